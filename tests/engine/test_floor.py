"""A floor for ranking, on the example site. The questions and their answers are model-labelled."""

from pathlib import Path
from statistics import mean

import pytest

from support.javascript import Engine

# A question, an agent's query for it, the start of the post's slug, and the words that answer.
QUESTIONS = [line.split("\t") for line in Path(__file__).with_name("questions.tsv").read_text().splitlines()]
UNANSWERED = [
    "Kubernetes ingress certificate",
    "SQLite replication backup",
    "git rebase signing",
    "nginx rate limit",
]


@pytest.fixture(scope="module")
def engine(example_output):
    engine = Engine([])
    engine.load = lambda path, fresh: (example_output / path).read_bytes()
    return engine


@pytest.mark.parametrize("column", [0, 1], ids=["questions", "queries"])
def test_the_first_result_is_the_right_post_and_shows_the_answer(engine, column):
    def is_answered(row):
        first = engine.search(row[column])["results"][0]
        return f"/{row[2]}" in first["url"] and row[3] in first["passage"]

    assert mean(map(is_answered, QUESTIONS)) >= 0.85, [row for row in QUESTIONS if not is_answered(row)]


def test_weak_tells_what_the_site_lacks_from_what_it_has(engine):
    assert all("weak" in engine.search(query) for query in UNANSWERED)
    assert mean("weak" in engine.search(row[1]) for row in QUESTIONS) <= 0.15
