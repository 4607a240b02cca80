"""Python splits the documents and JavaScript splits the query, so the two must agree."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.javascript import context_with, evaluate
from webmcp_tools.analysis import words
from webmcp_tools.analysis.languages import stem_all
from webmcp_tools.publish import bundler

# Text, and the words at each of its positions.
CASES = [
    ("Hello, WORLD!", "hello | world"),
    ("Crème bru\u0302le\u0301e", "creme | brulee"),
    ("Straße Øl Łódź İstanbul ΟΔΟΣ", "strasse | ol | lodz | istanbul | οδοσ"),
    ("Ｃ＋＋ ﬁle ｶﾞｽ", "c++ ++ | file | ガ ガス | ス"),
    ("C, C# and F#.", "c | c# | and | f#"),
    ("notepad++ issue#12 a+b", "notepad++ notepad ++ | issue | 12 | a | b"),
    ("os.path.join() Vue.js", "ospathjoin os path join | vuejs vue js"),
    ("snake_case __init__", "snakecase snake case | init"),
    ("WebMCP XMLParser URLs", "webmcp web mcp | xmlparser xml parser | urls"),
    ("python3 v1.75.0 v2", "python3 python 3 | 1.75.0 1.75 | v2 2"),
    ("hy\u00adphen Wi-Fi Wi‑Fi", "hyphen | wifi wi fi | wifi wi fi"),
    ("12,500 12 500 12.500", "12500 | 12500 12 500 | 12.500 12500"),
    ("1,2 1.5 2019 100", "1 | 2 | 1.5 | 2019 | 100"),
    ("--dry-run -v", "dryrun --dryrun dry run | v -v"),
    ("a?.b the ? sign, or ??.", "a | ?. b | the | ? sign | or | ??. ??"),
    ("author’s don't we'll", "author | dont | we"),
    ("O'Reilly 'quoted'", "oreilly o reilly | quoted"),
    ("L’homme c'est lorsqu'il dell'anno C's", "homme | est | il | anno | c"),
    ("用Python写网站", "用 | python | 写 写网 | 网 网站 | 站"),
    ("한국", "한 한국 | 국"),
    ("हिन्दी שָׁלוֹם", "हिन्दी | שלום"),
    ("والكتاب کم ۱۴۰۲ ١٤٠٢", "والكتاب كتاب | كم | 1402 | 1402"),
    ("x" * 81 + " 🦦️ 👍🏽", "🦦 👍"),
]
PIECES = [
    *"aBcvÉéßİſ1_.'’+# -,?:=(ー静か한ก้وبی۴१|/>\u200c",
    *["\u0301", "\u00ad", "\u00a0", "Ａ", "𠮷", "🦦", "Web", "XML", "'s", "Qu'", "++", "500", "الك"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def in_python(text):
    chunks = words.separate(text).split()
    found = " ".join(word for chunk in chunks for word in words.split(chunk)).split(words.STEP)
    return [sorted(map(words.fold, position.split())) for position in found if position.split()]


@pytest.fixture(scope="module")
def in_javascript():
    context = context_with(words="runtime/core/words.js", letters="runtime/core/letters.js")

    def split(text):
        script = (
            "words.tokenize(args[0]).map(each => [each.words.map(letters.fold), words.takesPosition(each)])"
        )
        positions = [[]]
        for found, steps in evaluate(context, script, text):
            positions[-1] += found
            positions += [[]] * steps
        return [sorted(position) for position in positions if position]

    return split


@pytest.mark.parametrize(("text", "positions"), CASES)
def test_both_sides_split_as_the_table_says(in_javascript, text, positions):
    expected = [sorted(position.split()) for position in positions.split(" | ")]
    assert in_python(text) == expected
    assert in_javascript(text) == expected


@settings(max_examples=1500)
@given(texts)
def test_both_sides_agree_on_any_text(in_javascript, text):
    assert in_javascript(text) == in_python(text)


@pytest.mark.parametrize("name", bundler.stemmers())
def test_both_sides_stem_alike(name):
    sample = "installations chevaux Häusern corriendo parlando книгами kitaplarımız taloissa huizen والكتب"
    forms = f"{sample} βιβλίων किताबें bilarna házakban".lower().split()
    context = context_with(snowball=bundler.stemmers()[name])
    assert evaluate(context, "args[0].map(snowball.stem)", forms) == stem_all(forms, name)
