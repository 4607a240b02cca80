"""Convert a paragraph, heading or list in which nothing can be hidden or needs an escape, without a parser.

The result is what the parser and the walk would give. A block that needs any care is left to them.
"""

import re
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from .blocks import MAX_LEVELS
from .escaping import LINK_DEFINITION
from .inline import BLANK, PLAIN_START
from .links import SAFE_IN_ADDRESS
from .marks import MARKS

# The parser or the walk changes or drops these.
NOT_AS_TYPED = rf"<>&{BLANK}{MARKS}\xad\0\ud800-\udfff".replace(" ", "")
LETTER = rf"[^\\`\[\]*_~$!{NOT_AS_TYPED}]"
HARMLESS_SIGN = rf"""!(?!<a) | \$(?![^<$]*+\$) | _(?<=[^\W_]_)(?=[^\W_]) | \[{LETTER}++\](?!\()
    | [*_~](?<=[ ].)(?=[ ])
    | &(?:amp;(?!\#?\w++;) | lt;(?=[ ]|&gt;) | (?:gt|quot|[lr][sd]quo|[mn]dash|hellip);)"""
# These three follow a `<`.
LINK = rf"""/a>(?<![ ]</a>)
    | a[ ]href="(?:https?|mailto):(?:[{SAFE_IN_ADDRESS}]++|&amp;)++">(?![ ]|https?:|</)"""
CODE = rf"code>(?![ ])(?:[^`{NOT_AS_TYPED}]++|&(?:lt|gt|amp|quot);)++(?<![ ])</code>(?!<code>)"
# Asterisks are read as emphasis wherever a space or punctuation is on their outer side.
EMPHASIS = r"""(?<=[ (>]<)(?<!em><)(?<!strong><)(?:em|strong)>(?![ ]|</)(?=(?:[^<]++|</?[ac])*+</[es])
    | (?<![ ]<)/(?:em|strong)>(?=[ .,:;!?)|]|</?[ahlpu])"""
UNSTYLED = rf"{LETTER}*+ (?: (?:<(?:{LINK}|{CODE})|{HARMLESS_SIGN}) {LETTER}*+ )*+"
# A line has emphasis, or else one run of its signs, which so finds no partner.
LINE = rf"""[ ]?+{PLAIN_START}(?![*_~]|&gt;|</|<ul)
    {UNSTYLED} (?: (?:\*++|_++|~++) {UNSTYLED} | (?:<(?:{EMPHASIS}) {UNSTYLED})*+ )"""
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
    if not SIMPLE_BLOCK.fullmatch(html) or f'href="{site_url}/' in html:
        return None
    pieces = html.replace(">", "<").split("<")  # Text and tags, in turns.
    block_tag = pieces[1]
    if not _write_tags(pieces):
        return None
    markdown = unescape("".join(pieces).strip())
    if "]:" in markdown and any(LINK_DEFINITION.match(line.lstrip("- ")) for line in markdown.split("\n")):
        return None
    return Block(block_tag, unescape("".join(pieces[::2]).strip()), markdown)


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
