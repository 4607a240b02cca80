"""A short cut for the paragraphs, headings and lists in which nothing can be hidden or needs an escape.

They are most of a post, and cleaning and walking pay for each element. So these are converted from their HTML
and taken out of the tree first. The result is what the walk would write.
"""

import re
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from .block_elements import HEADING_LEVELS, write_heading
from .blocks import MAX_LEVELS
from .links import LinkBase
from .walk import Walk

STAND_IN_TAG = "webmcp-simple"

# The HTML is the parser's own, so its tags are in pairs and have one spelling.
LETTER = r"[^\\`<&\[\]*_~$!]"
HARMLESS_SIGN = rf"""!(?!<a) | &(?:gt;|amp;(?!\#?\w++;)) | \$(?![^<$]*+\$) | _(?<=[^\W_]_)(?=[^\W_])
    | \[{LETTER}++\](?![(:])"""
# These three follow a `<`.
LINK = r"""/a>(?<![ ]</a>)
    | a[ ]href="(?:https?|mailto):(?:[A-Za-z0-9_.~:/?#@!$'*+,=%-]++|&amp;)++">(?![ ]|https?:|</)"""
CODE = r"code>(?![ ])(?:[^<&`\]]++|&(?:lt|gt|amp);|\](?!:))++(?<![ ])</code>(?!<code>)"
# Asterisks are read as emphasis wherever a space or punctuation is on their outer side.
EMPHASIS = r"""(?<=[ (>]<)(?<!em><)(?<!strong><)(?:em|strong)>(?![ ]|</)(?=(?:[^<]++|</?[ac])*+</[es])
    | (?<![ ]<)/(?:em|strong)>(?=[ .,:;!?)]|</?[ahlpu])"""
LINE = rf"""[ ]?+(?![-#+=|:]|&gt;|\d++[.)]|</|<ul)
    {LETTER}*+ (?: (?:<(?:{LINK}|{CODE}|{EMPHASIS})|{HARMLESS_SIGN}) {LETTER}*+ )*+"""
BEFORE_LINE = r"\A<(?:p|h\d)> | (?:<ul>|(?:</li>[ ]?</ul>[ ]?)*</li>)[ ]?<li>"
SIMPLE_BLOCK = re.compile(rf"(?:(?:{BEFORE_LINE}){LINE})++(?:</(?:p|h\d)>|(?:</li>[ ]?</ul>[ ]?)++)", re.X)

SIGNS = {"code": "`", "/code": "`", "em": "*", "/em": "*", "strong": "**", "/strong": "**"}


class Block(NamedTuple):
    tag: str
    text: str
    markdown: str


class SimpleBlocks:
    def __init__(self, body: LexborNode, base: LinkBase) -> None:
        """Takes them out of the body, and leaves a stand-in for each run of them."""
        self._runs: dict[int, list[Block]] = {}
        if body.attributes or body.text(deep=False).strip():
            return
        run: list[Block] = []
        for node in list(body.iter()):
            tag = node.tag
            is_candidate = tag in ("p", "ul") or tag in HEADING_LEVELS
            if is_candidate and (block := _convert(node.html, base.site_url)):
                if not run:
                    node.insert_before(node.parser.create_node(STAND_IN_TAG))
                    assert node.prev
                    self._runs[node.prev.mem_id] = run
                run.append(block)
                node.decompose(recursive=False)
            elif tag != "-comment":
                run = []

    def visit(self, walk: Walk, node: LexborNode) -> None:
        if node.mem_id not in self._runs:  # An author has typed the tag.
            walk.children(node)
            return
        walk.end_block()
        for tag, text, markdown in self._runs[node.mem_id]:
            if tag in HEADING_LEVELS:
                write_heading(walk, HEADING_LEVELS[tag], text, markdown)
                continue
            if walk.anchors:
                walk.drafts[-1].anchors += walk.take_anchors()
            if tag == "p":
                walk.write(text, markdown)
            else:
                _write_list(walk, text, markdown)


def _write_list(walk: Walk, text: str, markdown: str) -> None:
    """As one block, which has its bullets and indents already."""
    walk.blocks.open_list()
    holder = walk.blocks.containers[-1]
    walk.write(text, holder.sign + markdown[1:].replace("\n-", f"\n{holder.sign}"))
    walk.blocks.close()


@lru_cache(512)  # Many posts share their headings, and a paragraph or two.
def _convert(html: str, site_url: str) -> Block | None:
    html = html.replace("\n", " ")
    while "  " in html:
        html = html.replace("  ", " ")
    if not (SIMPLE_BLOCK.fullmatch(html) and html.isprintable()) or f'href="{site_url}/' in html:
        return None
    pieces = html.replace(">", "<").split("<")  # Text and tags, in turns.
    block_tag, depth, link_end = pieces[1], 0, ""
    for at in range(1, len(pieces), 2):
        tag = pieces[at]
        if tag == "/a":
            pieces[at] = link_end
        elif tag[0] == "a":
            pieces[at], link_end = "[", f"]({tag[8:-1]})"
        elif tag in SIGNS:
            pieces[at] = SIGNS[tag]
        elif tag == "li":
            pieces[at - 1 : at + 2] = "\n", "  " * (depth - 1) + "- ", pieces[at + 1].lstrip()
        else:
            pieces[at - 1], pieces[at] = pieces[at - 1].rstrip(), ""
            depth += (tag == "ul") - (tag == "/ul")
            if depth > MAX_LEVELS:
                return None
    return Block(block_tag, unescape("".join(pieces[::2]).strip()), unescape("".join(pieces).strip()))
