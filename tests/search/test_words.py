"""Python splits the documents and JavaScript splits the query, so the two must agree."""

import mimetypes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.sites import ROOT
from webmcp_tools.analysis.words import fold, split
from webmcp_tools.index import vocabulary

# Text, the words of a query with that text, and what the index holds beyond those.
CASES = [
    ("Hello, WORLD!", "hello world", ""),
    ("Crème bru\u0302le\u0301e", "creme brulee", ""),
    ("Straße Øl Łódź İstanbul ΟΔΟΣ", "strasse ol lodz istanbul οδοσ", ""),
    ("Ｃ＋＋ ﬁle ｶﾞｽ", "c++ file ガス", "ガ ス"),
    ("C, C++, C# and F#.", "c c++ c# and f#", ""),
    ("C++11 notepad++ issue#12 a+b", "c++ 11 notepad++ issue 12 a b", "notepad"),
    ("os.path.join()", "os.path.join os path join", ""),
    ("snake_case __init__", "snake_case snake case init", ""),
    ("WebMCP XMLParser URLs iPhone", "webmcp xmlparser urls iphone", "web mcp xml parser phone"),
    ("python3 1.75.0", "python3 1.75.0 1 75 0", "python 1.75"),
    ("hy\u00adphen well-known", "hyphen well known", ""),
    ("author’s don't we'll", "author dont we", ""),
    ("O'Reilly 'quoted'", "oreilly o reilly quoted", ""),
    ("L’homme c'est lorsqu'il dell'anno l'été C's", "homme est il anno ete c", ""),
    ("静态网站", "静态 态网 网站", "静 态 网 站"),
    ("用Python写", "用 python 写", ""),
    ("한국어", "한국 국어", "한 국 어"),
    ("น้ำ", "น้ \u0e49\u0e4d \u0e4d\u0e32", "น \u0e49 \u0e4d \u0e32"),
    ("हिन्दी שָׁלוֹם", "हिन्दी שלום", ""),
    ("x" * 81 + " 🦦 ***", "", ""),
]
PIECES = [
    *"aBcÉéßİſ1_.'’+# -,ー静か한ก้",
    "\u0301",
    "\u00ad",
    "\u00a0",
    "Ａ",
    "𠮷",
    "🦦",
    "Web",
    "XML",
    "'s",
    "Qu'",
    "++",
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def in_python(text):
    return [sorted(map(fold, split(text, for_index=for_index))) for for_index in (False, True)]


@pytest.fixture(scope="module")
def in_javascript(reader, serve):
    mimetypes.add_type("text/javascript", ".js")
    reader.visit(serve(ROOT / "plugins/webmcp_tools/runtime/core").url + "letters.js")
    script = """Promise.all([import('/search/words.js'), import('/letters.js')]).then(([words, {fold}]) =>
      [words.tokenize(arguments[0]).flatMap(words.queryWords), words.indexWords(arguments[0])]
        .map(found => found.map(fold)))"""
    return lambda text: [sorted(words) for words in reader.value(script, text)]


@pytest.mark.parametrize(("text", "query", "extras"), CASES)
def test_both_sides_split_as_the_table_says(in_javascript, text, query, extras):
    expected = [sorted(query.split()), sorted(f"{query} {extras}".split())]
    assert in_python(text) == expected
    assert in_javascript(text) == expected


@settings(max_examples=400)
@given(texts)
def test_both_sides_agree_on_any_text(in_javascript, text):
    assert in_javascript(text) == in_python(text)


@settings(max_examples=400)
@given(texts)
def test_the_indexers_shortcut_gives_the_same_words(text):
    chunks = text.encode().translate(vocabulary.SEPARATORS).split()
    assert [word for chunk in chunks for word in vocabulary.words_of(chunk)] == split(text, for_index=True)
