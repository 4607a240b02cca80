"""Our Markdown, rendered again, has the text and the blocks of the page that it came from."""

from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from webmcp_tools.convert import links
from webmcp_tools.convert.body import convert_body
from webmcp_tools.convert.escaping import escape_text
from webmcp_tools.convert.formulas import TYPED_TEX

render = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).render
INLINE = ("em", "strong", "del", "sub", "code", "a")


def markdown(html):
    marked = "".join(section.markdown for section in convert_body(html, "", links.LinkBase()).sections)
    return links.resolve(marked, "/{}".format, str)


def shape(html):
    """Each character with the inline markup that it is in, and each block with its text."""
    body = LexborHTMLParser("<body>" + html.replace("<s>", "<del>").replace("</s>", "</del>")).body
    characters, blocks = [], []
    for node in body.traverse(include_text=True):
        if node.is_text_node:
            around, holder = set(), node
            while holder := holder.parent:
                around.add((holder.tag, holder.attributes.get("href")))
            style = {each for each in around if each[0] in INLINE and ("pre", None) not in around}
            characters += ((character, style) for character in "".join(node.text().split()))
        elif node.tag in ("img", "hr"):
            characters.append((node.tag, node.attributes.get("src")))
        elif node.tag not in (*INLINE, "p", "div", "-comment") and node.text().strip():
            text = node.text().removesuffix("\n") if node.tag == "pre" else "".join(node.text().split())
            blocks.append((node.tag, node.attributes.get("start") or "1", text))
    return characters, blocks


def wrap(tag, children, attributes=""):
    return children.map(lambda inner: f"<{tag}{attributes}>{inner}</{tag}>")


def several(children, most=3):
    return st.lists(children, min_size=1, max_size=most).map("".join)


TOKENS = [
    *"*_~`[]()!<>&\\#-+=|:.$\"' \n",
    *("a", "b1", " ", "**", "__", "~~", "~~~", "```", "1.", "2) ", "- ", "# ", "---", "[a]:", "](", "<b>"),
    *("&amp;", "<a@b.c>", "<!--", "http://x.test/", "重点", "「", "」", "€", "\t", "    "),
]
typed = several(st.sampled_from(TOKENS), 5)
text = typed.map(escape).map("{}<!---->".format)
addresses = st.sampled_from(
    ["https://x.test/a_(b)", "https://x.test/?a&amp;copy;", "/a*b*", "http://x.test/"]
)
leaves = st.one_of(text, text, wrap("code", text), st.just("<br>"), st.just('<img src="a.png" alt="[*">'))


def styled(children):
    return st.one_of(*(wrap(tag, several(children)) for tag in ("em", "strong", "del", "sub")))


unlinked = st.recursive(leaves, styled, max_leaves=4)
link = st.builds('<a href="{}">{}</a>'.format, addresses, several(unlinked))
inline = several(st.one_of(unlinked, link, styled(link)), 4)
table = st.builds(
    "<table><thead><tr><th>a{}<th>{}</thead><tbody><tr><td>b{}<td>{}</table>".format, *[inline] * 4
)
simple_blocks = st.one_of(
    wrap("p", inline), inline, wrap("h2", inline), wrap("pre", typed.map(escape)), table, st.just("<hr>")
)


def containers(children):
    items = several(wrap("li", several(children)))
    numbered = several(wrap("li", several(children)).map(lambda item: item.replace("<li>", "<li>n", 1)))
    return st.one_of(
        wrap("blockquote", several(children)),
        wrap("ul", items),
        *(wrap("ol", numbered, f' start="{start}"') for start in (0, 1, 9)),
    )


@settings(max_examples=300)
@given(several(st.recursive(simple_blocks, containers, max_leaves=5)))
def test_generated_html_survives(html):
    nodes = LexborHTMLParser(html).body.traverse(include_text=True)
    if not any(node.is_text_node and TYPED_TEX.search(node.text()) for node in nodes):  # TeX stays as typed.
        assert shape(render(markdown(html))) == shape(html), markdown(html)


@given(typed.map(str.split).map(" ".join).filter(bool))
def test_escaped_text_stays_text_wherever_it_is_put(line):
    safe = escape_text(line)
    for source, tag in ((safe, "p"), (f"# {safe}", "h1"), (f"[{safe}](x)", "a")):
        assert LexborHTMLParser(render(source)).css_first(tag).text() == line


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("snake_case, 2 * 3, a[1], ~5 to ~9, C:\\dir, R&amp;D, #1 &lt; $2!", None),
        ("-1 is no list, nor 1.5, and *args has no partner", None),
        ("Look!<a href='https://x.test/'>a</a>", "Look\\![a](https://x.test/)"),
        ("<a href='https://x.test/'>https://x.test/</a>", "<https://x.test/>"),
        ("<a href='https://x.test/a_(b)'>[pdf] c]</a>", "[[pdf] c\\]](https://x.test/a_(b))"),
        ("<a href='javascript:go()'>Go</a>", "Go"),
        ("\\&lt;b&gt;", "\\\\\\<b>"),
        ("[a]: here", "\\[a]: here"),
        ("a ~~b~~", "a \\~\\~b~~"),
        ("one\n- two<br># three<br><br>4. four", "one - two  \n\\# three<br>  \n4\\. four"),
        ("<b> a </b>b <i><b>c</b></i>", "**a** b _**c**_"),
        ("这是<b>「重点」</b>内容和<b>要点</b>", "这是<strong>「重点」</strong>内容和**要点**"),
        ("<b><p>a<p>b</b>", "**a**\n\n**b**"),
        ("<blockquote>a</blockquote><blockquote>b<p>c</blockquote>", "> a\n\n> b\n>\n> c"),
        ("<ul><li>a</ul><ul><li>b</li><ul><li>c</ul></ul>", "- a\n\n+ b\n  - c"),
        ("<ol start=0><li>a<li><li>c</ol>", "0. a\n1. \n2. c"),
        ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
        ("<table><tr><td>a<td><ul><li>b</ul></table>", "|  |  |\n| --- | --- |\n| a | <ul><li>b</li></ul> |"),
        (
            "<table><tr><th rowspan=2>a<th colspan=2>b<tr><td>c<td>d</table>",
            "| a | b |  |\n| --- | --- | --- |\n|  | c | d |",
        ),
    ],
)
def test_escapes_are_few_and_enough(html, expected):
    assert markdown(html) == (expected or LexborHTMLParser(html).body.text())


@pytest.mark.parametrize(
    "tex",
    [
        r"\(\alpha_1 * \{x\} * y\)",
        r"\[a \\[2pt] b\]",
        r"$0<x \le a_1 * b_1$",
        "$$\na_1 % why\n    - b_1\n$$",
        "\\begin{align*}\na &= 1 \\\\\nb &= 2\n\\end{align*}",
    ],
)
@pytest.mark.parametrize("holder", ["<p>So {} holds.</p>", '<p>So <span class="math">{}</span> holds.</p>'])
def test_tex_comes_back_as_typed(tex, holder):
    assert markdown(holder.format(escape(tex))) == f"So {tex} holds."


def test_what_only_looks_like_tex_is_still_text():
    assert markdown("$5 *or* $6") == "$5 \\*or* $6"
    assert "<img" not in render(markdown(escape("$$ <img src=x onerror=go()> $$")))


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ("<pre><div>a</div><div><br></div><div>  b</div></pre>", ""),
        ('<pre><code class="hljs language-c++">a\n\n  b\n</code></pre>', "c++"),
        (
            '<div class="highlight-rust notranslate"><div class="highlight"><pre>a\n\n  b</pre></div></div>',
            "rust",
        ),
        ('<pre class="code python literal-block">a<br><br>&nbsp; b</pre>', "python"),
        ('<pre class="code literal-block">a\n\n  b</pre>', ""),
        ('<pre data-lang="go"><span class="line">a</span><span class="line"></span>  b</pre>', "go"),
        ('<code class="lang-js"><div>a</div><div></div><div>  b</div></code>', "js"),
    ],
)
def test_code_keeps_its_lines_and_language(html, language):
    assert markdown(html) == f"```{language}\na\n\n  b\n```"
