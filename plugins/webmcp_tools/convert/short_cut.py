"""Keep a body's simple blocks from the parser, the cleaning and the walk, which pay for each element."""

import re

from selectolax.lexbor import LexborNode

from .block_elements import HEADING_LEVELS, write_heading
from .clean import NESTING_TAG, parse_body
from .links import LinkBase
from .simple_blocks import Block, convert_simple
from .walk import Visitor, Walk

STAND_IN = "webmcp-simple"
# Markdown begins each block on a new line.
BLOCK_START = re.compile(r"\n(?=<(?!/|li>|a |code>|em>|strong>|span|t[dhr]\b))")


def parse_the_rest(html: str, base: LinkBase) -> tuple[LexborNode, dict[str, Visitor]] | None:
    """A body with a stand-in for each run of simple blocks, and the visitor that writes those.

    The parser has the last word: None unless it puts each stand-in into the body itself. One that lands in a
    comment, a script or any other element stood for something that may be hidden.
    """
    rest, runs = _set_aside(html, base)
    body = parse_body(rest)
    if not runs:
        return body, {}
    if body.attributes or not len(runs) == len(body.css(f"body > {STAND_IN}")) == len(body.css(STAND_IN)):
        return None
    waiting = iter(runs)
    return body, {STAND_IN: lambda walk, _: _write(walk, next(waiting))}


def _set_aside(html: str, base: LinkBase) -> tuple[str, list[list[Block]]]:
    rest: list[str] = []
    runs: list[list[Block]] = []
    run: list[Block] = []
    depth = 0  # A guess, so as to leave alone what is within a quotation or the like.
    for piece in BLOCK_START.split(html):
        if not depth and (block := convert_simple(piece, base.site_url)):
            if not run:
                rest.append(f"<{STAND_IN}></{STAND_IN}>")
                runs.append(run)
            run.append(block)
        else:
            slashes = NESTING_TAG.findall(piece)
            depth += slashes.count("") - slashes.count("/")
            rest.append(piece)
            run = []
    return "\n".join(rest), runs


def _write(walk: Walk, run: list[Block]) -> None:
    walk.end_block()
    for tag, text, markdown in run:
        if tag in HEADING_LEVELS:
            write_heading(walk, HEADING_LEVELS[tag], text, markdown)
            continue
        if walk.anchors:
            walk.drafts[-1].anchors += walk.take_anchors()
        if tag == "p":
            walk.write(text, markdown)
        else:  # As one block, which has its bullets and indents already.
            walk.blocks.open_list()
            bullet = walk.blocks.containers[-1].sign
            walk.write(text, markdown if bullet == "-" else re.sub("(?m)^-", bullet, markdown))
            walk.blocks.close()
