"""Convert a paragraph, heading or list in which nothing can be hidden or needs an escape, without a parser.

The result is what the parser and the walk would give. A block that needs any care is left to them.
"""

import re
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from .blocks import MAX_LEVELS
from .inline import PLAIN_START

LETTER = r"[^\\`<>&\[\]*_~$!]"
HARMLESS_SIGN = rf"""!(?!<a) | \$(?![^<$]*+\$) | _(?<=[^\W_]_)(?=[^\W_]) | \[{LETTER}++\](?![(:])
    | &(?:amp;(?!\#?\w++;) | (?:gt|quot|[lr][sd]quo|[mn]dash|hellip);)"""
# These three follow a `<`.
LINK = r"""/a>(?<![ ]</a>)
    | a[ ]href="(?:https?|mailto):(?:[A-Za-z0-9_.~:/?#@!$'*+,=%-]++|&amp;)++">(?![ ]|https?:|</)"""
CODE = r"code>(?![ ])(?:[^<>&`\]]++|&(?:lt|gt|amp|quot);|\](?!:))++(?<![ ])</code>(?!<code>)"
# Asterisks are read as emphasis wherever a space or punctuation is on their outer side.
EMPHASIS = r"""(?<=[ (>]<)(?<!em><)(?<!strong><)(?:em|strong)>(?![ ]|</)(?=(?:[^<]++|</?[ac])*+</[es])
    | (?<![ ]<)/(?:em|strong)>(?=[ .,:;!?)]|</?[ahlpu])"""
LINE = rf"""[ ]?+{PLAIN_START}(?!&gt;|</|<ul)
    {LETTER}*+ (?: (?:<(?:{LINK}|{CODE}|{EMPHASIS})|{HARMLESS_SIGN}) {LETTER}*+ )*+"""
BEFORE_LINE = r"\A<(?:p|h[1-6])> | (?:<ul>|(?:</li>[ ]?</ul>[ ]?)*</li>)[ ]?<li>"
SIMPLE_BLOCK = re.compile(
    rf"(?:(?:{BEFORE_LINE}){LINE})++(?:</(?:p|h\d)>[ ]?|(?:</li>[ ]?</ul>[ ]?)++)", re.X
)

SIGNS = {"code": "`", "/code": "`", "em": "*", "/em": "*", "strong": "**", "/strong": "**"}


class Block(NamedTuple):
    tag: str
    text: str
    markdown: str  # A heading's has no `#`, and a list's has `-` for its bullets.


@lru_cache(512)  # Many posts share their headings, and a paragraph or two.
def convert_simple(html: str, site_url: str) -> Block | None:
    html = html.replace("\n", " ")
    while "  " in html:
        html = html.replace("  ", " ")
    if not (SIMPLE_BLOCK.fullmatch(html) and html.isprintable()) or f'href="{site_url}/' in html:
        return None
    pieces = html.replace(">", "<").split("<")  # Text and tags, in turns.
    block_tag = pieces[1]
    if not _write_tags(pieces):
        return None
    return Block(block_tag, unescape("".join(pieces[::2]).strip()), unescape("".join(pieces).strip()))


def _write_tags(pieces: list[str]) -> bool:
    """Puts Markdown in the place of each tag. False if the parser would have to mend their nesting."""
    open_tags: list[str] = []
    address = ""
    for at in range(1, len(pieces), 2):
        tag = pieces[at]
        if tag[0] == "/":
            if not open_tags or open_tags.pop() != tag:
                return False
            if tag == "/a":
                pieces[at], address = f"]({address})", ""
            elif tag in SIGNS:
                pieces[at] = SIGNS[tag]
            else:
                pieces[at - 1], pieces[at] = pieces[at - 1].rstrip(), ""
        elif tag[0] == "a":
            if address:
                return False
            pieces[at], address = "[", tag[8:-1]
            open_tags.append("/a")
        else:
            if tag == "li":
                pieces[at - 1], pieces[at + 1] = "\n", pieces[at + 1].lstrip()
                pieces[at] = "  " * (len(open_tags) // 2) + "- "
            elif tag in SIGNS:
                pieces[at] = SIGNS[tag]
            elif len(open_tags) < 2 * MAX_LEVELS:
                pieces[at - 1], pieces[at] = pieces[at - 1].rstrip(), ""
            else:
                return False
            open_tags.append("/" + tag)
    return not open_tags
