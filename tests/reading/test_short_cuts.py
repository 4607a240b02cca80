"""The converter's short cuts write what its full rules would."""

import re
from html import escape

import pytest

from support.html_writer import ADDRESSES, TOKENS, Writer
from webmcp_tools.convert import inline, short_cut
from webmcp_tools.convert.body import convert_body
from webmcp_tools.convert.links import LinkBase

BASE = LinkBase("https://own.test")
USUAL = (
    *("a", "b1", "c d", "é", "a_b", "a & b", "[x]a", "a\nb", "a!", "%s", "(a)", "a."),
    *("a~", "b*", "a * b", "a < b", "a[x]:", "👩\u200d💻"),
)
UNUSUAL = (*TOKENS, "1", ";", "&b;", "$a_1$", "https://x.test/", *"\0\r\x1c\u00a0\u00ad\ufdd8\u2003")
NEIGHBOURS = (
    *("Text", "<a id='x'></a>", "<p></p>", "<hr>", "<!--x-->", "<p hidden>", "<!--", "-->", "<b hidden>"),
    *(
        f"<{slash}{tag}>"
        for tag in ("em", "div", "h2", "table", "td", "svg", "script")
        for slash in ("", "/")
    ),
)
SLIPS = (
    "<em>",
    "</em>",
    "</a>",
    '<a href="https://x.test/">',
    "</li>",
    "</ul>",
    "</p>",
    ">",
    "&rsquo;",
    "&ast;",
)


class SimpleWriter(Writer):
    """Of blocks that are simple, or nearly."""

    def typed(self):
        text = escape(self.several(lambda: self.choice(USUAL if self.random() < 0.9 else UNUSUAL)))
        return text + self.choice(SLIPS) * (self.random() < 0.03)

    def inline(self, depth=2, is_in_link=False):
        tag = self.choice(["", "", "", "a", "a", "code", "em", "strong"] if depth else [""])
        if tag == "code":
            return f"<code>{self.typed()}</code>"
        if not tag or (tag == "a" and is_in_link):
            return self.typed()
        inner = self.several(self.inline, depth - 1, is_in_link or tag == "a", most=2)
        if tag != "a":
            before, after = self.choices([" ", ""], k=2)
            return f"{before}<{tag}>{inner}</{tag}>{after}"
        usual = ["https://x.test/?a=%s&amp;copy=1", "mailto:a_b@x.test"] * 8
        address = self.choice([*ADDRESSES, *usual, "https://own.test/a"])
        return f'<a href="{address}">{inner if self.random() < 0.95 else address}</a>'

    def line(self):
        return super().line() if self.random() < 0.5 else self.typed()

    def bullets(self, depth=2):
        def item():
            inner = self.several(self.bullets, depth - 1, most=2) if depth and self.random() < 0.2 else ""
            return f"<li>{self.line() if self.random() < 0.95 else ''}{inner}</li>{gap}"

        gap = self.choice(["", "\n"])
        return f"<ul>{gap}{self.several(item, most=2)}</ul>{gap}"

    def block(self):
        tag = self.choice(["p", "h1", "h2", "ul", "ul", ""])
        if tag == "ul":
            return self.bullets().rstrip() + "\n"
        return f"<{tag}>{self.line()}</{tag}>\n" if tag else f"{self.choice(NEIGHBOURS)}\n"


@pytest.fixture
def in_full(monkeypatch):
    def convert(html, ignore=None):
        with monkeypatch.context() as patch:
            patch.setattr(short_cut, "convert_simple", lambda *_: None)
            patch.setattr(inline, "PLAIN_LINE", re.compile("(?!)"))
            return convert_body(html, "a", BASE, ignore)

    return convert


def test_generated_blocks_come_out_the_same(in_full, monkeypatch):
    writer, taken, write = SimpleWriter(1), [], short_cut._write
    monkeypatch.setattr(short_cut, "_write", lambda walk, run: taken.extend(run) or write(walk, run))
    for _ in range(4000):
        html = writer.several(writer.block)
        assert convert_body(html, "a", BASE) == in_full(html), html
    for sign in ("](", "`", "**", "\n- ", "\n  - ", "a~", " < ", "]:"):
        assert sum(sign in block.markdown for block in taken) >= 20, sign
    assert sum(any(sign in block.markdown for sign in ("](", "`", "*")) for block in taken) > 400


@pytest.mark.parametrize(
    ("html", "ignore", "text"),
    [
        ("<p>Kept</p>\n<p>Gone</p>", "p + p", "Kept"),
        ("<p>Kept <em>gone</em></p>", "em", "Kept"),
        ("<p>Kept</p>", "body > :not(p)", "Kept"),
        ("<p>Gone</p>\n<body data-nosnippet>", None, ""),
        ("<!--\n<p>Gone</p>\n<br>-->\n<p>Kept</p>", None, "Kept"),
        ("<span hidden>\n<p>Gone</p>\n<br></span>\n<p>Kept</p>", None, "Kept"),
        ("<p>One</p>\n<div><webmcp-simple>Two</webmcp-simple></div>", None, "One\nTwo"),
        ("<p>One</p>\n" + "<div>" * 1100 + "Two", None, "One Two"),
        ("<ul><li>a" * 40 + "</li></ul>" * 40, None, "\n".join("a" * 40)),
    ],
    ids=[
        "sibling",
        "within",
        "unmatched",
        "body",
        "comment",
        "hidden",
        "typed stand-in",
        "too deep",
        "deep list",
    ],
)
def test_what_surrounds_a_simple_block_still_counts(in_full, html, ignore, text):
    body = convert_body(html, "a", BASE, ignore)
    assert body == in_full(html, ignore)
    assert body.sections[0].text == text
