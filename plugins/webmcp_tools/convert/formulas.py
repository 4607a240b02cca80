"""Bring the ways in which math is published to one: a `<math class="tex">` element that holds TeX."""

import re
from html import escape

from selectolax.lexbor import LexborNode

from .nodes import replace

FORMULAS = 'script[type^="math/tex"], math, .math, .arithmatex, .formula'
DELIMITER = re.compile(r"\$|\\[(\[]|\\begin")


def keep_as_tex(body: LexborNode) -> None:
    for node in reversed(body.css(FORMULAS)):
        tex, is_block = _read(node)
        if tex := tex.strip():
            fence = "" if DELIMITER.match(tex) else "$$" if is_block else "$"
            replace(
                node, "div" if is_block else "span", f"<math class=tex>{escape(fence + tex + fence)}</math>"
            )


def _read(node: LexborNode) -> tuple[str, bool]:
    """The TeX, if there is any, and whether it is a block."""
    if node.tag == "script":
        return node.text(), "display" in node.attrs.sget("type")
    if node.tag == "math":
        annotation = node.css_first('annotation[encoding="application/x-tex"]')
        tex = annotation.text() if annotation else node.attrs.sget("alttext")
        return tex, node.attrs.get("display") == "block"
    if node.css_first("math, p, img"):  # A wrapper, or a class that only happens to have this name.
        return "", False
    # Docutils typesets math as HTML by default. Its indices are all that can be won back.
    for index in node.css("sub, sup"):
        index.insert_before("_{" if index.tag == "sub" else "^{")
        index.insert_after("}")
    return node.text(), node.tag == "div"
