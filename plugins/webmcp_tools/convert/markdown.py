"""Markdown from a cleaned body."""

import dataclasses
import re
from textwrap import indent

from html_to_markdown import ConversionOptions, PreprocessingOptions, convert
from selectolax.lexbor import LexborNode

from .escaping import escape_html_text
from .links import LinkBase
from .marks import BACKSLASH, NOTE
from .nodes import footnote_label, replace

PLAIN = ConversionOptions(
    extract_metadata=False, highlight_style="none", preprocessing=PreprocessingOptions(enabled=False)
)
# Any one of these options halves the converter's speed, so only a body that needs them gets them.
RICH = dataclasses.replace(
    PLAIN,
    compact_tables=True,
    expand_abbreviations=False,
    inline_data_media="alt_text_only",
    sub_symbol="~",
    sup_symbol="^",
)
NEEDS_RICH = 'table, abbr, sub, sup, svg, [src^="data:"]'
COMMENT = re.compile("<!--.*?-->", re.DOTALL)
LINE_PREFIX = re.compile(r"(?:[ >]|[-*+] |\d+\. )*")
EMBEDS = "img[src], iframe[src], video[src], audio[src], source[src]"


class TooDeepError(Exception):
    """The converter stopped before the end of a deeply nested body."""


class Converter:
    """Converts one body. What the converter would mangle is held back behind tokens, and put in last."""

    def __init__(self, html: str, base: LinkBase) -> None:
        self.base = base
        self.held: list[str] = []
        self.token = "webmcpheld"
        while self.token in html:
            self.token += "x"

    def convert(self, body: LexborNode) -> str:
        for math in body.css("math.tex"):
            math.replace_with(self._hold(math.text()))
        self._hold_links(body)
        self._hold_footnotes(body)
        for title in body.css("dt, p.admonition-title"):
            title.inner_html = f"<strong>{title.inner_html}</strong>"
        # Each table goes alone, so that the rest is converted at full speed.
        for table in body.css("table:not(table table)"):
            replace(table, "p", self._hold(self._markdown(table.html or "", RICH)))
        return self._markdown_within(body)

    def _hold(self, markdown: str) -> str:
        self.held.append(markdown)
        return f"{self.token}{len(self.held) - 1}z"

    def _hold_links(self, body: LexborNode) -> None:
        # Most links lead elsewhere, and the selector passes over them faster than a loop can.
        elsewhere = "" if "//" in self.base.site_url else ':not([href^="https:"], [href^="http:"])'
        for node in body.css(f"a[href]{elsewhere}, {EMBEDS}"):
            name = "href" if node.tag == "a" else "src"
            if marked := self.base.mark(node.attrs.sget(name).strip()):
                node.attrs[name] = self._hold(marked)

    def _hold_footnotes(self, body: LexborNode) -> None:
        for listing in body.css("div.footnote:has(> ol)"):
            notes = listing.css("div.footnote > ol > li")
            definitions = [self._definition(str(number), note) for number, note in enumerate(notes, 1)]
            replace(listing, "div", "".join(f"<p>{definition}</p>" for definition in definitions))
        for note in body.css("table.footnote, aside.footnote"):
            if label := note.css_first("td.label, span.label"):
                name = footnote_label(label)
                label.decompose()
                replace(note, "p", self._definition(name, note.css_first("td") or note))

    def _definition(self, label: str, note: LexborNode) -> str:
        return self._hold(f"[^{label}]: {indent(self._markdown_within(note), '    ').lstrip()}")

    def _markdown_within(self, node: LexborNode) -> str:
        return self._markdown(node.inner_html or "", RICH if node.css_first(NEEDS_RICH) else PLAIN)

    def _markdown(self, html: str, options: ConversionOptions) -> str:
        result = convert(escape_html_text(COMMENT.sub("", html).replace("&nbsp;", " ")), options)
        if any("depth" in str(warning.message).lower() for warning in result.warnings):
            raise TooDeepError
        markdown = (result.content or "").strip("\n").rstrip().replace(BACKSLASH, "\\").replace("\u00ad", "")
        return re.sub(rf"{self.token}(\d+)z", self._put_back, NOTE.sub(r"[^\1]", markdown))

    def _put_back(self, token: re.Match[str]) -> str:
        """What was held, fitted to the table row, quotation or list item that it stands in."""
        held = self.held[int(token[1])]
        if "|" not in held and "\n" not in held:
            return held
        line = token.string[token.string.rfind("\n", 0, token.start()) + 1 : token.start()]
        if line.lstrip(" >").startswith("|"):
            return " ".join(held.split()).replace("|", r"\|")
        prefix = LINE_PREFIX.match(line)
        return held.replace("\n", "\n" + re.sub("[^>]", " ", prefix[0] if prefix else ""))
