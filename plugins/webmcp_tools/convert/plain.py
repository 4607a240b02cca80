"""Metadata as one line of plain text.

Pelican hands over raw text or HTML, by source format and settings, and does not say which. So only what is
surely markup is read as such: entities, comments, and elements that are closed. A typed `Vec<T>` stays.
"""

import re

from .body import to_text
from .marks import one_line

INLINE_TAGS = frozenset(
    "a abbr b bdi big cite code del dfn em font i ins kbd mark q rp rt ruby s samp small span strike "  # noqa: SIM905
    "strong sub sup time tt u var".split()
)
CLOSING_TAG = re.compile(r"</([A-Za-z][\w-]*+)\s*+>")
# What FORMATTED_FIELDS puts around a value.
PARAGRAPH = re.compile(r"\A<p(?:\s[^<>]*+)?>(.*)</p>\Z", re.DOTALL)
PICTURE = re.compile(r"<img\s[^<>]*+>")
MAYBE_MARKUP = re.compile(r"&(?!#?\w++;)|<(?:/?([A-Za-z][\w-]*+)(?=[\s/>])|(!--))?")


def as_read(title: str) -> str:
    """A title or a name, in which only inline elements count as markup."""
    return _plain(title, INLINE_TAGS, None)


def prose_as_read(text: str, ignore: str | None) -> str:
    """A description or the like, in which any element may hide something."""
    return _plain(text, None, ignore)


def _plain(text: str, tags: frozenset[str] | None, ignore: str | None) -> str:
    text = text.encode(errors="ignore").decode()  # YAML can spell a lone surrogate, which no file could hold.
    if "<" not in text and "&" not in text:
        return one_line(text)
    text = PICTURE.sub("", PARAGRAPH.sub(r"\1", text.strip()))
    closed = {tag.lower() for tag in CLOSING_TAG.findall(text)}
    elements = {"br", "wbr", *(closed & tags if tags else closed)}
    last_comment_end = text.rfind("-->")

    def keep_if_markup(found: re.Match[str]) -> str:
        if (found[1] or "").lower() in elements or (found[2] and found.start() < last_comment_end):
            return found[0]
        return "&amp;" if found[0] == "&" else "&lt;" + found[0][1:]

    return to_text(MAYBE_MARKUP.sub(keep_if_markup, text), ignore)
