"""A post's metadata, as its author meant it."""

import re
from pathlib import Path
from textwrap import dedent
from typing import Any

from ..convert.plain import as_read
from ..model.subject import Subject, name_key
from .addresses import page_address

HEAD_CHARS = 65_536
FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(.*?)(?:^(?:\1|\.\.\.)[ \t]*$|\Z)", re.DOTALL | re.MULTILINE
)
# An underlined first line is a reST title.
UNFENCED_HEADER = re.compile(r"\s*(?![^\n]*\n[^\w\s]{3})(\w+:.*?)(?:\n[ \t]*\n|\Z)", re.DOTALL)
HEADER_ENTRY = re.compile(
    r"""^[ ]?["']?(\w+)["']?[ \t]*[:=][ \t]*
    (?:\n[ \t]++(?!-[ ]|\w+:))?  # The value may stand on the next line,
    (.*(?:\n[ \t]*-[ ].*)*)      # or be a list of lines.
    """,
    re.MULTILINE | re.VERBOSE,
)
MARKED_UP_CATEGORY = re.compile(
    r"""^:category:|<meta\s[^>]*name=["']?category""", re.IGNORECASE | re.MULTILINE
)


def source_head(content: Any) -> str:
    try:
        with Path(content.source_path).open(encoding="utf-8-sig", errors="replace") as source:
            return source.read(HEAD_CHARS)
    except (OSError, TypeError):  # Another plugin made this content up.
        return ""


def header_entries(source: str) -> list[tuple[str, str]]:
    """All of a Markdown header. Pelican gives up at the first list or badly wrapped line in it."""
    found = FRONT_MATTER.match(source) or UNFENCED_HEADER.match(source)
    return HEADER_ENTRY.findall(dedent(found.groups()[-1])) if found else []


def declared(content: Any) -> list[tuple[str, str]]:
    """Every key and value in lower case, with those of a header that Pelican read only in part."""
    entries = [
        (key, each)
        for key, value in content.metadata.items()
        for each in (value if isinstance(value, list) and value else [value])
    ]
    entries += header_entries(source_head(content))
    return [(str(key).lower(), str(value).strip().strip("\"'").lower()) for key, value in entries]


def loosely_named(metadata: list[tuple[str, str]], *keys: str) -> list[str]:
    """The names under these keys, without the brackets, quotes and dashes of YAML that Pelican left in."""
    values = (re.sub(r"\s#.*", "", value) for key, value in metadata if key in keys)
    return [name.strip(" \t\"'") for value in values for name in re.split(r"[\[\],;]|(?:^|\n)\s*- ", value)]


def joined(value: Any) -> str:
    """A value that spans lines reaches us as a list."""
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")


def names(content: Any, attribute: str) -> tuple[str, ...]:
    """Tags or authors by name, since `C`, `C++` and `C#` share a slug."""
    distinct: dict[str, str] = {}
    for each in getattr(content, attribute, None) or ():
        if name := as_read(str(each)):
            distinct.setdefault(name_key(name), name)
    return tuple(distinct.values())


def _names_a_category(source: str) -> bool:
    keys = {key.lower() for key, _ in header_entries(source)}
    return "category" in keys or bool(MARKED_UP_CATEGORY.search(source))


def category_of(content: Any, type_: str) -> str | None:
    """Pelican gives pages the default category or their folder's name, which nobody meant."""
    name = str(getattr(content, "category", None) or "")
    if name and type_ == "page":
        defaults = (content.settings.get("DEFAULT_CATEGORY"), Path(content.source_path or "").parent.name)
        if name in defaults and not _names_a_category(source_head(content)):
            return None
    return as_read(name) or None


def subject_of(content: Any, type_: str) -> Subject:
    category = category_of(content, type_)
    return Subject(
        url=(page_address(content.url, content.save_as), page_address("", content.save_as)),
        category=(category,) if category else (),
        tag=names(content, "tags"),
        type=(type_,),
    )
