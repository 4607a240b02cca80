"""A short cut for a list in which nothing needs an escape. It writes what the walk would, in half the time.

The walk pays for each element, and a newsletter or a changelog is mostly lists of links.
"""

import re
from html import unescape

from selectolax.lexbor import LexborNode

from .emphasis import write_emphasis
from .inline import PLAIN_START, SPECIAL, UNUSUAL
from .marks import EMPHASIS, STRONG
from .walk import Walk

# The HTML is the parser's own, so its tags are in pairs and have one spelling.
LETTER = rf"[^{SPECIAL}$!{UNUSUAL}]"
TEXT = rf"{LETTER}++|!(?!<a )|&amp;(?= )|(?<=[^\W_])_(?=[^\W_])|\[{LETTER}++\](?![(:])"
CODE = rf"<code>(?! )(?:[^<&`\]{UNUSUAL}]++|&(?:lt|gt|amp);|\](?!:))++(?<! )</code>(?!<code>)"
STYLED = rf"<(?:em|strong)>(?! )(?:{TEXT})++(?<! )</(?:em|strong)>"
ADDRESS = r"https?:(?:[A-Za-z0-9_.~:/?#@!$'*+,=%-]++|&amp;)++"
LINK = rf'<a href="{ADDRESS}">(?! |https?:)(?:{TEXT}|{CODE}|{STYLED})++(?<! )</a>'
BLOCK_TAG = re.compile(r"<(/?(?:ul|li))> ?+")
PLAIN_LIST = re.compile(f"(?:</?(?:ul|li)> ?+{PLAIN_START}|{TEXT}|{LINK}|{CODE}|{STYLED})++")

LINK_START = re.compile(r'<a href="([^"]++)">')
SIGNS = {"code": "`", "em": EMPHASIS, "strong": STRONG}


def write_plain_list(walk: Walk, node: LexborNode) -> bool:
    """False, with nothing written, if the list needs any care."""
    if walk.is_one_line or walk.blocks.containers or walk.inline.spans or walk.inline.pieces or walk.anchors:
        return False
    html = (node.html or "").replace("\n", " ")
    while "  " in html:
        html = html.replace("  ", " ")
    if not PLAIN_LIST.fullmatch(html) or f'href="{walk.base.site_url}/' in html:
        return False

    pieces = LINK_START.split(html)
    text, markdown = "".join(pieces[::2]).replace("</a>", ""), "[".join(pieces[::2])
    for tag, sign in SIGNS.items():
        if f"<{tag}>" in text:
            text = text.replace(f"<{tag}>", "").replace(f"</{tag}>", "")
            markdown = markdown.replace(f"<{tag}>", sign).replace(f"</{tag}>", sign)
    markdown = write_emphasis(markdown).replace("%", "%%").replace("</a>", "](%s)") % tuple(pieces[1::2])
    lines, texts = BLOCK_TAG.split(markdown), BLOCK_TAG.split(text)
    for tag, line, text in zip(lines[1::2], lines[2::2], texts[2::2], strict=True):
        if tag == "li":
            walk.blocks.open_item(None)
        elif tag == "ul":
            walk.blocks.open_list()
        elif tag == "/ul":
            walk.blocks.close()
        if line:
            walk.write(unescape(text), unescape(line.rstrip()))
    return True
