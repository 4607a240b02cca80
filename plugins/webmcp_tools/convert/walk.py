"""One walk over a cleaned tree gives its text and its Markdown, section by section."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import TypeAlias

from selectolax.lexbor import LexborNode

from .blocks import Blocks
from .code import code_of, fenced
from .escaping import escape_heading, escape_text
from .formulas import TEX_TAG, tex_to_markdown
from .inline import LINK, Inline
from .links import LinkBase
from .marks import EMPHASIS, STRONG, STRUCK, one_line, without_marks
from .outline import Draft
from .tables import Cell, is_for_layout, rows_of, table_to_markdown

# A visit yields the visits of its children instead of calling them, so that depth costs no Python stack.
Visit: TypeAlias = Iterator["Visit"]

HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
SPANS = {
    **dict.fromkeys(("em", "i"), EMPHASIS),
    **dict.fromkeys(("strong", "b"), STRONG),
    **dict.fromkeys(("del", "s", "strike"), STRUCK),
    **{tag: tag for tag in ("sub", "sup", "q")},  # Markdown has no sign for these.
}
INTEGER = re.compile(r"\s*[-+]?[0-9]{1,9}(?![0-9])")


class Walk:
    def __init__(self, title: str, base: LinkBase) -> None:
        self.title = title
        self.base = base
        self.drafts = [Draft()]
        self.blocks = Blocks()
        self.inline = Inline()
        self.is_one_line = False  # Within a heading or a cell, where Markdown has no blocks.
        # The ids that no text has followed yet, each with the count of words before it.
        self.anchors: list[tuple[str, int]] = []

    def through(self, root: LexborNode) -> list[Draft]:
        stack = [self.block(root)]
        while stack:
            for inner in stack[-1]:
                stack.append(inner)
                break
            else:
                stack.pop()
        self.drafts[-1].anchors += (anchor for anchor, _ in self.anchors)
        return self.drafts

    def children(self, parent: LexborNode) -> Visit:
        inline = self.inline
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                text = node.text_content or ""
                if inline.pieces or not text.isspace():
                    inline.add_text(text)
            elif tag != "-comment":
                if anchor := node.id:
                    self._add_anchor(anchor)
                if visit := VISITORS.get(tag, Walk.children)(self, node):
                    yield visit

    def _add_anchor(self, anchor: str) -> None:
        self.anchors.append((anchor, self.inline.words_taken + len(self.inline.words)))

    def _end_block(self) -> None:
        if self.is_one_line:
            self.inline.add_break()
        elif self.inline.pieces:
            if self.anchors:
                self._settle_anchors()
            text, markdown = self.inline.take()
            if markdown:
                self._write(text, markdown)

    def _settle_anchors(self) -> None:
        """An id belongs to the section of the first text after it, as a reST label does to its heading."""
        words = self.inline.words
        without_text = len(words) if self.inline.literals else None
        last = max((at for at, word in enumerate(words) if word.strip()), default=without_text)
        if last is not None:
            followed = bisect_right(self.anchors, self.inline.words_taken + last, key=lambda each: each[1])
            self.drafts[-1].anchors += (anchor for anchor, _ in self.anchors[:followed])
            del self.anchors[:followed]

    def _write(self, text: str, markdown: str, opens: Draft | None = None) -> None:
        gap, placed = self.blocks.place(markdown)
        self.drafts[-1].markdown.append(gap)
        if opens:
            self.drafts.append(opens)
        draft = self.drafts[-1]
        draft.markdown.append(placed)
        draft.texts.append(text)

    def _take_anchors(self) -> list[str]:
        anchors, self.anchors = self.anchors, []
        return [anchor for anchor, _ in anchors]

    # Blocks

    def block(self, node: LexborNode) -> Visit:
        self._end_block()
        yield from self.children(node)
        self._end_block()

    def paragraph(self, node: LexborNode) -> Visit:
        self._end_block()
        self.blocks.is_loose = True
        is_title = node.tag == "dt" or "admonition-title" in node.attrs.sget("class")
        yield from self._span(node, STRONG) if is_title else self.children(node)
        self._end_block()

    def heading(self, node: LexborNode) -> Visit:
        if self.is_one_line:
            yield from self.block(node)
            return
        self._end_block()
        earlier = len(self.anchors)
        yield from self._as_one_line(node)
        text, markdown = self.inline.take(as_one_line=True)
        text, level, anchors = one_line(text), HEADING_LEVELS[node.tag or ""], self._take_anchors()
        markdown = markdown and f"{'#' * level} {escape_heading(markdown)}"
        is_title = level == 1 and text == self.title and not any(map(str.strip, self.drafts[-1].texts))
        if is_title or not text:
            self.drafts[-1].anchors += anchors
            if markdown and not text:
                self._write("", markdown)
        else:
            own_id = node.id or _section_id(node) or next(iter(anchors[earlier:]), None)
            self._write(text, markdown, opens=Draft(text, level, own_id, anchors))

    def _as_one_line(self, node: LexborNode) -> Visit:
        self.is_one_line = True
        yield from self.children(node)
        self.is_one_line = False

    def quotation(self, node: LexborNode) -> Visit:
        return self._container(node, self.blocks.open_quotation)

    def bullets(self, node: LexborNode) -> Visit:
        return self._container(node, self.blocks.open_list)

    def numbers(self, node: LexborNode) -> Visit:
        start, is_reversed = _integer(node, "start"), "reversed" in node.attrs
        usual = sum(child.tag == "li" for child in node.iter()) if is_reversed else 1
        first = usual if start is None else start
        return self._container(node, lambda: self.blocks.open_list(first, -1 if is_reversed else 1))

    def _container(self, node: LexborNode, begin: Callable[[], None]) -> Visit:
        if self.is_one_line:
            yield from self._as_html(node)
            return
        self._end_block()
        begin()
        yield from self.children(node)
        self._end_block()
        self.blocks.close()

    def item(self, node: LexborNode) -> Visit:
        if self.is_one_line:
            yield from self._as_html(node)
            return
        self._end_block()
        holder = self.blocks.open_item(_integer(node, "value") if node.attributes else None)
        yield from self.children(node)
        self._end_block()
        if holder and holder.marker and holder.number is not None:
            self._write("", "")  # Without the empty item, the rest would be numbered anew.

    def _as_html(self, node: LexborNode) -> Visit:
        self.inline.add_block_tag(f"{node.tag}")
        yield from self.children(node)
        self.inline.add_block_tag(f"/{node.tag}")

    def rule(self, _: LexborNode) -> None:
        self._end_block()
        if not self.is_one_line:
            self._write("", "***" if self.blocks.containers else "---")  # `- ---` is no list item.

    def code_block(self, node: LexborNode) -> None:
        self._end_block()
        code = code_of(node)
        if self.is_one_line:
            self.inline.add_code(code)
        elif code.strip():
            self.drafts[-1].anchors += self._take_anchors()
            self._write(code, fenced(code, node))

    def table(self, node: LexborNode) -> Visit:
        if self.is_one_line or is_for_layout(node):
            yield from self.block(node)
            return
        self._end_block()
        yield from (self.block(child) for child in node.iter() if child.tag == "caption")
        rows, lines = [], []
        for row in filter(None, rows_of(node)):
            cells, texts = [], []
            for cell in row:
                yield from self._as_one_line(cell)
                text, markdown = self.inline.take(as_one_line=True)
                cells.append(Cell(markdown, cell))
                texts.append(text)
            rows.append(cells)
            lines.append(one_line(" ".join(texts)))
        if any(cell.markdown for row in rows for cell in row):
            self.drafts[-1].anchors += [*self._take_anchors(), *(each.id or "" for each in node.css("[id]"))]
            self._write("\n".join(lines), table_to_markdown(rows))

    # Within a block

    def span(self, node: LexborNode) -> Visit:
        return self._span(node, SPANS[node.tag or ""])

    def _span(self, node: LexborNode, kind: str, destination: str = "") -> Visit:
        is_outermost = self.inline.open(kind, destination)
        yield from self.children(node)
        if is_outermost:
            self.inline.close(kind)

    def link(self, node: LexborNode) -> Visit | None:
        attributes = node.attributes
        if name := attributes.get("name"):
            self._add_anchor(name)
        destination = "href" in attributes and self.base.destination(attributes["href"] or "")
        if "class" in attributes and "footnote-ref" in (attributes["class"] or ""):
            return self._footnote_reference(node, destination or "")
        if not destination:
            return self.children(node)
        only = node.first_child
        if only and not only.next and self.inline.add_plain_link(only.text_content or "", destination):
            return None
        return self._span(node, LINK, destination)

    def _footnote_reference(self, node: LexborNode, destination: str) -> Visit:
        """In plain text, its number would become part of the word before it."""
        start = len(self.inline.words)
        yield from self._span(node, LINK, destination) if destination else self.children(node)
        self.inline.words[start:] = [""] * len(self.inline.words[start:])

    def code(self, node: LexborNode) -> Visit | None:
        first = node.first_child
        has_elements = first and not (first.is_text_node and not first.next)
        if has_elements and node.css_first("pre"):
            return self.children(node)
        if has_elements and node.css_first("div"):
            self.code_block(node)
        elif has_elements and node.css_first("a[href], br, p, img, em, strong, sub, sup"):
            return self._span(node, "code")
        else:
            self.inline.add_code(node.text())
        return None

    def tex(self, node: LexborNode) -> None:
        if tex := without_marks(node.text()).strip():
            self.inline.add_literal(tex_to_markdown(tex), one_line(tex))

    def line_break(self, _: LexborNode) -> None:
        self.inline.add_break()

    def spaced(self, node: LexborNode) -> Visit:
        self.inline.add_text(" ")
        yield from self.children(node)
        self.inline.add_text(" ")

    def picture(self, node: LexborNode) -> None:
        attributes = node.attrs
        source = attributes.sget("src", "data:")
        if source.startswith("data:"):  # A script may load the real one later.
            later = (attributes.sget("data-src") or attributes.sget("srcset")).split()
            source = later[0].rstrip(",") if later else source
        self._picture(source, attributes.sget("alt"))

    def embedded_object(self, node: LexborNode) -> Visit | None:
        """Docutils embeds SVG pictures in this way."""
        if "data" not in node.attrs:
            return self.children(node)
        self._picture(node.attrs.sget("data"), node.text())
        return None

    def _picture(self, source: str, alt: str) -> None:
        alt = one_line(alt)
        if destination := self.base.destination(source):
            self.inline.add_literal(f"![{escape_text(alt)}]({destination})", f" {alt} ")
        elif alt:
            self.inline.add_text(f" {alt} ")

    def player(self, node: LexborNode) -> None:
        """What is inside is only for browsers that cannot show it."""
        source = (node.css_first("[src]") or node).attrs.sget("src")
        if source and LINK not in self.inline.spans and (destination := self.base.destination(source)):
            label = one_line(node.attrs.sget("title")) or node.tag or ""
            self.inline.add_text(" ")
            self.inline.add_literal(f"[{escape_text(label)}]({destination})")
            self.inline.add_text(" ")

    def checkbox(self, node: LexborNode) -> None:
        if node.attrs.get("type") == "checkbox" and "disabled" in node.attrs:  # In a list of tasks.
            self.inline.add_literal("[x]" if "checked" in node.attrs else "[ ]")
            self.inline.add_text(" ")


def _integer(node: LexborNode, attribute: str) -> int | None:
    value = node.attrs.get(attribute)
    found = INTEGER.match(value) if value else None
    return int(found[0]) if found else None


def _section_id(heading: LexborNode) -> str | None:
    """Docutils puts the id on the section that the heading opens."""
    parent = heading.parent
    if not parent or (parent.tag != "section" and "section" not in parent.attrs.sget("class").split()):
        return None
    before = heading.prev
    while before and before.tag not in HEADING_LEVELS:
        before = before.prev
    return None if before else parent.id


_VISITORS_BY_TAGS: dict[str, Callable[[Walk, LexborNode], Visit | None]] = {
    "address article aside caption center dd details dialog div dl fieldset figcaption figure footer form "
    "header hgroup legend main menu nav search section summary td textarea th tr": Walk.block,
    "p dt": Walk.paragraph,
    " ".join(HEADING_LEVELS): Walk.heading,
    "blockquote": Walk.quotation,
    "ul": Walk.bullets,
    "ol": Walk.numbers,
    "li": Walk.item,
    "hr": Walk.rule,
    "pre listing xmp": Walk.code_block,
    "table": Walk.table,
    " ".join(SPANS): Walk.span,
    "a": Walk.link,
    "code kbd samp tt": Walk.code,
    TEX_TAG: Walk.tex,
    "br": Walk.line_break,
    "button label option text": Walk.spaced,  # The last is SVG's.
    "img": Walk.picture,
    "object": Walk.embedded_object,
    "audio iframe video": Walk.player,
    "input": Walk.checkbox,
}
VISITORS = {tag: visitor for tags, visitor in _VISITORS_BY_TAGS.items() for tag in tags.split()}
