"""A post's metadata, as its author meant it."""

import re
from pathlib import Path
from typing import Any

from ..convert.plain import as_read
from ..selectors import Subject, name_key
from .addresses import page_address

HEAD_CHARS = 65_536
FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(.*?)(?:^(?:\1|\.\.\.)[ \t]*$|\Z)", re.DOTALL | re.MULTILINE
)
FRONT_MATTER_ENTRY = re.compile(r"""^ ?["']?(\w+)["']?[ \t]*[:=][ \t]*(.*(?:\n[ \t]*- .*)*)""", re.MULTILINE)
CATEGORY_LINE = re.compile(
    r"""^\s*:?category\s*:|<meta\s[^>]*name=["']?category""", re.IGNORECASE | re.MULTILINE
)


def source_head(content: Any, chars: int = HEAD_CHARS) -> str:
    try:
        with Path(content.source_path).open(encoding="utf-8-sig", errors="replace") as source:
            return source.read(chars)
    except (OSError, TypeError):  # Another plugin made this content up.
        return ""


def declared(content: Any) -> list[tuple[str, str]]:
    """Every key and value in lower case, with those of front matter that Pelican read only in part."""
    entries = [
        (key, each)
        for key, value in content.metadata.items()
        for each in (value if isinstance(value, list) and value else [value])
    ]
    if FRONT_MATTER.match(source_head(content, 200)) and (
        front_matter := FRONT_MATTER.match(source_head(content))
    ):
        entries += FRONT_MATTER_ENTRY.findall(front_matter[2])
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


def category_of(content: Any, type_: str) -> str | None:
    """Pelican gives pages the default category or their folder's name, which nobody meant."""
    name = str(getattr(content, "category", None) or "")
    if name and type_ == "page":
        defaults = (content.settings.get("DEFAULT_CATEGORY"), Path(content.source_path or "").parent.name)
        if name in defaults and not CATEGORY_LINE.search(source_head(content)):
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
