"""Split a body into sections, each with its text and its Markdown."""

import logging
from collections import Counter
from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from ..model.document import Section
from .clean import parse
from .escaping import escape_text
from .links import LinkBase
from .markdown import Converter, TooDeepError
from .marks import HEADING, HEADING_CLOSE, HEADING_OPEN
from .nodes import text_of
from .plain import one_line

logger = logging.getLogger(__name__)

HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
MAX_STEPS_TO_HEADING = 12


@dataclass
class Heading:
    text: str = ""
    level: int = 0
    id: str | None = None
    anchors: list[str] = field(default_factory=list)


def to_text(html: str) -> str:
    return one_line(text_of(parse(html)))


def to_sections(html: str, *, title: str, base: LinkBase, source: str) -> tuple[Section, ...]:
    body = parse(html)
    title_id = _drop_repeated_title(body, title)
    headings = _mark_headings(body)
    headings[0].anchors += [title_id] if title_id else []
    parts = _split(text_of(body), at_line_start=False)
    texts = {number: " ".join(part.split()) for number, part in parts.items()}
    try:
        markdowns = _split(Converter(html, base).convert(body), at_line_start=True)
    except TooDeepError:
        logger.warning(f"{source} is nested too deeply for Markdown, so agents will read it as plain text.")
        markdowns = {number: escape_text(part) + "\n\n" for number, part in texts.items() if part}
    return tuple(
        Section(
            text=texts.get(number, ""),
            markdown=markdowns.get(number, ""),
            name=name,
            heading=heading.text,
            level=heading.level,
            heading_id=heading.id,
            anchors=tuple(heading.anchors),
        )
        for number, (heading, name) in enumerate(zip(headings, [None, *_names(headings[1:])], strict=True))
    )


def _drop_repeated_title(body: LexborNode, title: str) -> str | None:
    """Returns the id that it had."""
    first = next((node for node in body.iter(include_text=True) if node.text().strip()), None)
    if not first or first.tag != "h1" or one_line(first.text()) != title:
        return None
    anchor = first.id
    first.decompose()
    return anchor


def _mark_headings(body: LexborNode) -> list[Heading]:
    """The headings in order, after a blank one that stands for the text before them.

    A numbered mark in each finds it again in the text and in the Markdown.
    """
    headings = [Heading()]
    waiting: list[str] = []
    for node in body.css(":is(h1, h2, h3, h4, h5, h6, [id], a[name])"):
        level = HEADING_LEVELS.get(node.tag or "")
        if level and (heading := _read_heading(node, level)).text and node.first_child:
            node.first_child.insert_before(f"{HEADING_OPEN}{len(headings)}{HEADING_CLOSE}")
            heading.anchors += waiting
            waiting.clear()
            headings.append(heading)
        elif anchor := node.id or node.attributes.get("name"):
            (waiting if _leads_to_heading(node) else headings[-1].anchors).append(anchor)
    return headings


def _leads_to_heading(anchor: LexborNode) -> bool:
    """Whether a heading begins before any text does, as after a reST label or at the top of a section."""
    node: LexborNode | None = anchor
    for _ in range(MAX_STEPS_TO_HEADING):
        if not node or (node.is_text_node and node.text().strip()):
            break
        if node.tag in HEADING_LEVELS:
            return True
        inner = node.first_child
        while not inner and node.parent and not node.next:
            node = node.parent
        node = inner or node.next
    return False


def _read_heading(node: LexborNode, level: int) -> Heading:
    inside = list(node.traverse())[1:]
    ids_inside = [each.id for each in inside]
    for link in [each for each in inside if each.tag == "a" and each.attrs.sget("href").startswith("#")]:
        if any(map(str.isalnum, link.text())):
            link.unwrap()
        else:
            link.decompose()  # A permalink mark such as ¶.
    # Docutils puts the id on the section that the heading opens.
    parent = node.parent
    section_id = parent.id if parent and _opens_section(node, parent) else None
    anchor = next(filter(None, [node.id, section_id, *ids_inside]), None)
    return Heading(one_line(text_of(node)), level, anchor, [anchor] if anchor else [])


def _opens_section(heading: LexborNode, parent: LexborNode) -> bool:
    if parent.tag != "section" and "section" not in (parent.attributes.get("class") or "").split():
        return False
    return next(child for child in parent.iter() if child.tag in HEADING_LEVELS).mem_id == heading.mem_id


def _split(marked: str, *, at_line_start: bool) -> dict[int, str]:
    """The parts by their heading's number. Joined, they are the whole without its marks."""
    first, *rest = HEADING.split(marked)
    parts, last = {0: first}, 0
    for number, part in zip(map(int, rest[::2]), rest[1::2], strict=True):
        # In Markdown the mark stands after the `##`, which belongs to the new part.
        cut = parts[last].rfind("\n") + 1 if at_line_start else len(parts[last])
        parts[last], parts[number], last = parts[last][:cut], parts[last][cut:] + part, number
    return parts


def _names(headings: list[Heading]) -> list[str]:
    """A repeated heading is prefixed by its parent, and numbered if that is not enough."""
    uses = Counter(heading.text for heading in headings)
    taken = {text for text, count in uses.items() if count == 1}
    numbers: Counter[str] = Counter()
    ancestors: list[Heading] = []
    names = []
    for heading in headings:
        while ancestors and ancestors[-1].level >= heading.level:
            ancestors.pop()
        name = heading.text
        if uses[name] > 1:
            name = base = f"{ancestors[-1].text} > {name}" if ancestors else name
            while name in taken:
                numbers[base] += 1
                name = f"{base} ({numbers[base] + 1})"
            taken.add(name)
        names.append(name)
        ancestors.append(heading)
    return names
