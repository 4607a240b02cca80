import random

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.corpora import Page
from benchmarks.queries import keywords, mistype, questions, title_queries


@given(st.text("abc", min_size=2, max_size=9), st.integers())
def test_a_typo_is_one_edit_away(word, seed):
    def shortened(text):
        return {text, *(text[:at] + text[at + 1 :] for at in range(len(text)))}

    typo = mistype(word, random.Random(seed))
    assert typo != word
    assert shortened(typo) & shortened(word)


def test_title_words_are_asked_only_where_they_fit_one_title():
    titles = ["Laminar flow", "Laminar flow", "A supersonic wing", "Heat"]
    (query,) = title_queries([Page(str(number), title, "") for number, title in enumerate(titles)], 10)
    assert (query.wanted, query.clean) == ("2", "supersonic wing")
    assert query.mistyped.endswith(" wing")
    assert query.mistyped != query.clean


def test_keywords_share_ten_pages_and_are_not_on_most():
    texts = ["every kernel module"] * 10 + ["every rare pair"] * 9 + ["every page"] * 50
    drawn = keywords([Page(str(number), "", text) for number, text in enumerate(texts)], 10)
    assert {frozenset(query.split()) for query in drawn} == {frozenset({"kernel", "module"})}


def test_whole_questions_come_before_statements():
    statement = "The driver loads its firmware when the device appears."
    question = "How do I load the firmware of a device?"
    assert questions([Page("1", "", f"{statement} Too short? {question}")], 5) == [question, statement]
