"""Markdown from a cleaned body."""

import re
from textwrap import indent

import regex
from html_to_markdown import ConversionOptions, PreprocessingOptions, convert
from selectolax.lexbor import LexborNode

from . import links
from .clean import replace

OPTIONS = ConversionOptions(
    bullets="-",
    compact_tables=True,
    expand_abbreviations=False,
    extract_metadata=False,
    inline_data_media="alt_text_only",
    preprocessing=PreprocessingOptions(enabled=False),
    sub_symbol="~",
    sup_symbol="^",
)
BACKSLASH = "\ufdd3"
COMMENT = re.compile("<!--.*?-->", re.DOTALL)
# The converter can escape every special character or none. These are the ones that would be read as markup.
LOOKS_LIKE_MARKUP = (
    r"(?:<|&lt;)(?=[A-Za-z/!?])|&amp;(?=#?\w+;)|`|\](?=\()|\*(?=[^\s<][^<\n]*\*)|\b_(?=\w*_\b)"
)
MAY_NEED_ESCAPES = re.compile(r"[<&`*]|\]\(|\b_")
NEEDS_ESCAPE = regex.compile(
    r"""(?: <(pre|code|tt|kbd|samp)[ >] .*? </\1> | <(?:[^>"]++|"[^"]*+")*+> """
    # TeX that a script typesets in the browser is plain text to Pelican.
    r"""  | \$\$[^<$]++\$\$ | \$[^\s<$][^<$&]*+\$ | \\\([^<&]*?\\\) | \\\[[^<&]*?\\\] ) (*SKIP)(*FAIL)"""
    "|" + LOOKS_LIKE_MARKUP.replace("#", r"\#"),
    regex.DOTALL | regex.VERBOSE,
)
FOOTNOTE_REFERENCES = "a.footnote-ref, a.footnote-reference"
ADDRESS_HOLDERS = "a[href{0}], :is(img, iframe, video, audio, source)[src{0}]"


class TooDeepError(Exception):
    """The converter stopped before the end of a deeply nested body."""


class Converter:
    """Converts one body. What the converter would mangle is held back behind tokens, and put in last."""

    def __init__(self, html: str, site_url: str) -> None:
        self.site_url = site_url
        self.held: list[str] = []
        self.token = "webmcpheld"
        while self.token in html:
            self.token += "x"

    def convert(self, body: LexborNode, text: str) -> str:
        self.needs_escapes = bool(MAY_NEED_ESCAPES.search(text))
        for math in body.css("math.tex"):
            math.replace_with(self._hold(math.text()))
        self._hold_links(body)
        self._hold_footnotes(body)
        for title in body.css("dt, p.admonition-title"):
            title.inner_html = f"<strong>{title.inner_html}</strong>"
        return self._markdown(body)

    def _hold(self, markdown: str) -> str:
        self.held.append(markdown)
        return f"{self.token}{len(self.held) - 1}z"

    def _hold_links(self, body: LexborNode) -> None:
        elsewhere = ':not([href^="http" i], [src^="http" i], [href^="mailto:"], [src^="data:"])'
        selector = ADDRESS_HOLDERS.replace("{0}]", "]" + elsewhere)
        if "//" in self.site_url:
            selector += ", " + ADDRESS_HOLDERS.format(f'^="{links.escape_address(self.site_url)}/"')
        for node in {node.mem_id: node for node in body.css(selector)}.values():
            name = "href" if node.tag == "a" else "src"
            node.attrs[name] = self._hold(links.mark((node.attrs[name] or "").strip(), self.site_url))

    def _hold_footnotes(self, body: LexborNode) -> None:
        for reference in body.css(FOOTNOTE_REFERENCES):
            parent = reference.parent
            whole = parent if parent and parent.tag == "sup" else reference
            whole.replace_with(self._hold(f"[^{_label(reference)}]"))
        for listing in body.css("div.footnote:has(> ol)"):
            notes = listing.css("div.footnote > ol > li")
            definitions = [self._definition(str(number), note) for number, note in enumerate(notes, 1)]
            replace(listing, "div", "".join(f"<p>{definition}</p>" for definition in definitions))
        for note in body.css("table.footnote, aside.footnote"):
            if label := note.css_first("td.label, span.label"):
                name = _label(label)
                label.decompose()
                replace(note, "p", self._definition(name, note.css_first("td") or note))

    def _definition(self, label: str, note: LexborNode) -> str:
        return self._hold(f"[^{label}]: {indent(self._markdown(note), '    ').lstrip()}")

    def _markdown(self, node: LexborNode) -> str:
        html = COMMENT.sub("", node.inner_html or "").replace("&nbsp;", " ")
        if self.needs_escapes:
            html = NEEDS_ESCAPE.sub(BACKSLASH + r"\g<0>", html)
        result = convert(html, OPTIONS)
        if any("depth" in str(warning.message).lower() for warning in result.warnings):
            raise TooDeepError
        markdown = (result.content or "").strip("\n").rstrip().replace(BACKSLASH, "\\").replace("\u00ad", "")
        return re.sub(rf"{self.token}(\d+)z", lambda token: self.held[int(token[1])], markdown)


def _label(node: LexborNode) -> str:
    return re.sub(r"[\[\]\s]", "", node.text())


def escape_text(text: str) -> str:
    """One line of text, safe as a heading, a paragraph or the label of a link."""
    text = re.sub(r"[\\`*\[\]]|<(?=[A-Za-z/!?])|&(?=#?\w+;)|\b_|_\b|^[#>+-]|#(?<=\s#)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)(?=[.)] )", r"\1\\", text)
