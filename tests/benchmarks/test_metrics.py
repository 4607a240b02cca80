import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.metrics import crowded_titles, ndcg, reciprocal_rank

OTHERS = [f"other-{number}" for number in range(10)]


def test_ndcg_matches_a_case_worked_by_hand():
    expected = (1 + 3 / 2) / (3 + 1 / math.log2(3))
    assert ndcg(["fair", "unjudged", "good"], {"good": 3, "fair": 1}) == pytest.approx(expected)


@given(st.dictionaries(st.text(), st.integers(1, 4), min_size=1))
def test_the_ideal_order_scores_one_however_many_pages_are_judged(gains):
    assert ndcg(sorted(gains, key=gains.get, reverse=True), gains) == pytest.approx(1)


def test_ndcg_ignores_what_lies_below_the_tenth_place():
    assert ndcg([*OTHERS, "good"], {"good": 4}) == 0


def test_a_question_with_nothing_to_gain_scores_zero():
    assert ndcg(["a"], {"a": 0}) == 0


@pytest.mark.parametrize(("above", "expected"), [(0, 1), (1, 0.5), (9, 0.1), (10, 0)])
def test_reciprocal_rank_counts_the_first_ten_places(above, expected):
    assert reciprocal_rank([*OTHERS[:above], "wanted"], "wanted") == expected


def test_a_title_is_crowded_when_its_pages_outnumber_the_places():
    assert crowded_titles(["News", "news", "NEWS", "News", "Tips", "Tips", "Tips"], places=3) == {"news"}
