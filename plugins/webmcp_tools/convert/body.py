"""Convert one body. These are pure functions of plain values, so their results can be kept."""

from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from ..model.document import Section
from .clean import MAX_DEPTH, drop_trimmings, is_too_deep, parse
from .escaping import escape_text
from .hidden import drop_hidden
from .links import LinkBase
from .marks import one_line
from .outline import to_sections
from .walk import Walk


@dataclass(frozen=True)
class Body:
    sections: tuple[Section, ...]
    warning: str | None = None  # It goes on from the name of the source: "is nested…".


def convert_body(html: str, title: str, base: LinkBase, ignore: str | None = None) -> Body:
    """An opening `<h1>` that repeats the title is left out, and so is what the selector `ignore` matches."""
    body = _visible_body(html, ignore)
    if html.count("<") > MAX_DEPTH and is_too_deep(body):
        text = one_line(body.text(separator=" "))
        warning = f"is nested too deeply, over {MAX_DEPTH:,} elements, so agents will read it as plain text."
        return Body((Section(text, escape_text(text)),), warning)
    drop_trimmings(body)
    return Body(to_sections(Walk(title, base).through(body)))


def to_text(html: str, ignore: str | None = None) -> str:
    """All of it, as one line."""
    return one_line(" ".join(section.text for section in convert_body(html, "", LinkBase(), ignore).sections))


def _visible_body(html: str, ignore: str | None) -> LexborNode:
    body = parse(f"<!doctype html><body>{html}").body
    assert body is not None
    drop_hidden(body, ignore)
    return body
