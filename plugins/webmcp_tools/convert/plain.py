"""Metadata as one line of plain text."""

import re
from html import unescape

from .marks import without_marks

INLINE_TAGS = (
    "a|abbr|b|bdi|big|cite|code|del|dfn|em|font|i|ins|kbd|mark|q|s|samp|small|span|strike|strong|sub|sup|"
    "time|tt|u|var"
)
CLOSING_TAG = re.compile(rf"</({INLINE_TAGS})>")
# What FORMATTED_FIELDS puts around a value.
PARAGRAPH = re.compile(r"\A\s*<p(?:\s[^<>]*)?>(.*)</p>\s*\Z", re.DOTALL)
LINE_BREAK = re.compile(r"<br\s*/?>")
EMPTY_TAG = re.compile(r"<wbr\s*/?>|<img\s[^<>]*>|<!--[^>]*-->")
ENTITY = re.compile(r"&#?\w+;")


def one_line(text: str) -> str:
    # YAML can spell a lone surrogate, which no file could hold.
    return " ".join(without_marks(text).encode(errors="ignore").decode().split())


def as_read(title: str) -> str:
    """A title or the like, as a reader sees it.

    Pelican hands over raw text or HTML, by source format and settings, and does not say which. So only
    what is surely markup goes: entities, and inline elements that are closed. A typed `Vec<T>` stays.
    """
    title = PARAGRAPH.sub(r"\1", title)
    if closed := "|".join(set(CLOSING_TAG.findall(title))):
        title = re.sub(rf"</?(?:{closed})(?:\s[^<>]*)?>", "", title)
    title = EMPTY_TAG.sub("", LINE_BREAK.sub(" ", title))
    return one_line(ENTITY.sub(lambda entity: unescape(entity[0]), title))
