"""Reduce a body to what a reader reads, in forms that a Markdown converter understands."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .formulas import keep_as_tex
from .marks import NOTE_CLOSE, NOTE_OPEN, without_marks
from .nodes import footnote_label, replace

HIDDEN = (
    'script:not([type^="math/tex"]), style, template, title, noembed, noframes, [hidden], '
    '[style*="display:none" i], [style*="display: none" i]'
)
TRIMMINGS = (
    ".katex-html, .MathJax_Preview, "
    ".linenos, .lineno, .linenodiv, pre .ln, td.gutter, .line-numbers-rows, "
    "a.headerlink, a.footnote-backref, span.backrefs"
)
# A generated list of contents repeats the headings, and would win searches over the sections themselves.
CONTENTS_LIST = "div.toc, div.contents.topic, nav.contents"
# A cell of a Markdown table is one line, which would flatten these.
BLOCKS_IN_CELLS = "pre, h1, h2, h3, h4, h5, h6"
# Docutils writes `<pre class="code python literal-block">`; most others write `language-python`.
LANGUAGE_CLASS = re.compile(r"(?:\blang(?:uage)?-|^code (?!literal-block))([\w+#.-]+)")


def parse(html: str) -> LexborNode:
    """The cleaned body. The steps go backwards, so that inner elements come before those around them."""
    body = LexborHTMLParser(f"<!doctype html><body>{without_marks(html)}").body
    assert body is not None
    _drop(body, HIDDEN)
    keep_as_tex(body)
    _drop(body, TRIMMINGS)
    for selector, simplify in SIMPLIFIERS.items():
        for node in reversed(body.css(selector)):
            simplify(node)
    return body


def _drop(body: LexborNode, selector: str) -> None:
    for node in reversed(body.css(selector)):
        node.decompose()


def _empty_frame(frame: LexborNode) -> None:
    """No browser shows what is inside, which is parsed as text, comments and all."""
    frame.inner_html = ""


def _drop_contents_list(node: LexborNode) -> None:
    if node.css_first('a[href^="#"]') and not node.css_first('a:not([href^="#"]), h2, h3, pre'):
        node.decompose()


def _unroll_layout_table(table: LexborNode) -> None:
    if table.css_first(BLOCKS_IN_CELLS):
        rows = (row for group in table.iter() for row in group.iter())
        replace(table, "div", "".join(f"<div>{cell.inner_html}</div>" for row in rows for cell in row.iter()))


def _simplify_code(block: LexborNode) -> None:
    holders = filter(None, (block.css_first("code"), block, block.parent))
    languages = (LANGUAGE_CLASS.search(holder.attrs.sget("class")) for holder in holders)
    attribute = next((f' class="language-{match[1]}"' for match in languages if match), "")
    for line_break in block.css("br"):
        line_break.replace_with("\n")
    block.inner_html = f"<code{attribute}>{escape(block.text(), quote=False)}</code>"


def _mark_footnote_reference(link: LexborNode) -> None:
    """Left as text, its number would become part of the word before it."""
    whole = link.parent if link.parent and link.parent.tag == "sup" else link
    whole.replace_with(NOTE_OPEN + footnote_label(link) + NOTE_CLOSE)


def _simplify_embed(node: LexborNode) -> None:
    if node.tag == "noscript":  # Often the only copy of an embedded snippet or picture.
        replace(node, "span", node.inner_html or "")
    elif node.tag == "object":  # Docutils embeds SVG pictures in this way.
        replace(
            node, "span", f'<img src="{escape(node.attrs.sget("data"))}" alt="{escape(node.text().strip())}">'
        )
    else:  # A block of its own, or its link would join whatever comes before it.
        replace(node, "p", node.html or "")


def _free_heading(summary: LexborNode) -> None:
    """The converter puts a summary in bold, inside which a heading is none."""
    replace(summary, "div", summary.inner_html or "")


def _load_lazy_picture(image: LexborNode) -> None:
    sources = (image.attrs.sget("data-src") or image.attrs.sget("srcset")).split()
    if sources and image.attrs.sget("src", "data:").startswith("data:"):
        image.attrs["src"] = sources[0].rstrip(",")


SIMPLIFIERS = {
    CONTENTS_LIST: _drop_contents_list,
    "iframe": _empty_frame,
    "noscript, object[data], body > iframe, body > video, body > audio": _simplify_embed,
    "summary:has(h1, h2, h3, h4, h5, h6)": _free_heading,
    "img": _load_lazy_picture,
    "table:not(.footnote)": _unroll_layout_table,
    "pre": _simplify_code,
    "a.footnote-ref, a.footnote-reference": _mark_footnote_reference,
}
