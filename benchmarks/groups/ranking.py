"""Ranking on a judged collection: its questions, and words from its titles."""

from collections.abc import Iterator
from statistics import fmean

from ..bench import Bench
from ..corpora import read_questions
from ..metrics import ndcg, reciprocal_rank
from ..queries import title_queries
from ..results import Figure, Measurement, Row, Target

NEEDS = "judged"
TITLE_QUERIES = 400

QUESTIONS = Row("Judged questions, nDCG@10", "{:.3f}", Target("at least", 0.42))
CLEAN = Row("Title words, MRR@10", "{:.3f}", Target("at least", 0.97))
MISTYPED = Row("Title words with one typo, MRR@10", "{:.3f}", Target("at least", 0.96))


def rows(bench: Bench) -> list[Row]:
    return [QUESTIONS, CLEAN, MISTYPED]


def measure(bench: Bench) -> Iterator[Measurement]:
    assert bench.judged
    site, questions = bench.judged_site(), read_questions(bench.judged)
    titles = title_queries(site.pages, TITLE_QUERIES)
    gains, wanted = [question.gains for question in questions], [title.wanted for title in titles]
    for engine, (answers, clean, mistyped) in bench.rankings(
        site,
        [question.text for question in questions],
        [title.clean for title in titles],
        [title.mistyped for title in titles],
    ):
        yield QUESTIONS, engine, Figure.of(fmean, map(ndcg, answers, gains))
        yield CLEAN, engine, Figure.of(fmean, map(reciprocal_rank, clean, wanted))
        yield MISTYPED, engine, Figure.of(fmean, map(reciprocal_rank, mistyped, wanted))
