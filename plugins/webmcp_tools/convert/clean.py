"""Reduce a body to what a reader reads, in forms that a Markdown converter understands."""

import re
from html import escape
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

UNREAD = (
    "script, style, template, title, noembed, noframes, [hidden], "
    '[style*="display:none" i], [style*="display: none" i], '
    ".linenos, .lineno, .linenodiv, pre .ln, td.gutter, .line-numbers-rows, "
    "a.headerlink, a.footnote-backref, span.backrefs"
)
# A generated list of contents repeats the headings, and would win searches over the sections themselves.
CONTENTS_LIST = "div.toc, div.contents.topic, nav.contents"
MATH = 'script[type^="math/tex"], math, .math, .arithmatex'
TEX_DELIMITER = re.compile(r"\$|\\[(\[]|\\begin")
# Docutils writes `<pre class="code python literal-block">`; most others write `language-python`.
LANGUAGE_CLASS = re.compile(r"(?:\blang(?:uage)?-|^code (?!literal-block))([\w+#.-]+)")
BLOCKS = frozenset(
    "address article aside blockquote br button caption dd details div dl dt fieldset figcaption figure "  # noqa: SIM905
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table td "
    "textarea th ul".split()
)


def parse(html: str) -> LexborNode:
    """The cleaned body. Math is left as `<math>` elements that hold TeX, where the source has it."""
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    assert body is not None
    for node in reversed(body.css(MATH)):
        _keep_tex(node)
    for node in reversed(body.css(f"{UNREAD}, .katex-html, .MathJax_Preview")):
        node.decompose()
    for node in reversed(body.css(CONTENTS_LIST)):
        if node.css_first('a[href^="#"]') and not node.css_first('a:not([href^="#"]), h2, h3, pre'):
            node.decompose()
    for table in reversed(body.css("table:has(> tbody > tr > td.code)")):
        if len(cells := table.css("td")) == 1:  # Its other cell held the line numbers.
            replace(table, "div", cells[0].inner_html or "")
    for block in reversed(body.css("pre")):
        _simplify_code(block)
    return body


def text_of(node: LexborNode) -> str:
    """A space goes at block edges only: one between all text nodes would split highlighted code."""
    for block in [each for each in islice(node.traverse(), 1, None) if each.tag in BLOCKS]:
        block.insert_before(" ")
        block.insert_after(" ")
    return node.text()


def replace(node: LexborNode, tag: str, inner_html: str, **attributes: str) -> None:
    replacement = node.parser.create_node(tag)
    replacement.inner_html = inner_html
    for name, value in attributes.items():
        replacement.attrs[name] = value
    node.replace_with(replacement)


def _keep_tex(node: LexborNode) -> None:
    attributes = node.attributes
    if node.tag == "script":
        tex, is_block = node.text(), "display" in (attributes.get("type") or "")
    elif node.tag == "math":
        annotation = node.css_first('annotation[encoding="application/x-tex"]')
        tex = annotation.text() if annotation else attributes.get("alttext") or ""
        is_block = attributes.get("display") == "block"
    elif node.css_first("math, p, img"):
        return
    else:
        tex, is_block = node.text(), node.tag == "div"
    if tex := tex.strip():
        fence = "" if TEX_DELIMITER.match(tex) else "$$" if is_block else "$"
        replace(node, "div" if is_block else "span", f"<math class=tex>{escape(fence + tex + fence)}</math>")


def _simplify_code(block: LexborNode) -> None:
    classes = (
        node.attributes.get("class") for node in (block.css_first("code"), block, block.parent) if node
    )
    language = next((match[1] for each in classes if (match := LANGUAGE_CLASS.search(each or ""))), None)
    for line_break in block.css("br"):
        line_break.replace_with("\n")
    attribute = f' class="language-{language}"' if language else ""
    block.inner_html = f"<code{attribute}>{escape(block.text(), quote=False)}</code>"
