"""How often the first reply shows the answer to a question about a blog, or admits that there is none."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from ..bench import Bench
from ..corpora import Errand, read_errands
from ..engines import OURS
from ..replies import Reply, first_replies
from ..results import Figure, Measurement, Row, Target

NEEDS = "asked"

BY_QUERY = Row("Answer in the first reply, agents' queries", "{:.3f}", Target("at least", 0.83))
BY_QUESTION = Row("Answer in the first reply, whole questions", "{:.3f}", Target("at least", 0.58))
TOP_FIVE = Row("Right post in the top 5, agents' queries", "{:.3f}", Target("at least", 0.92))
ADMITTED = Row("Unanswerable queries flagged weak", "{:.3f}", Target("at least", 0.8))
FALSE_ALARMS = Row("Right first results flagged weak", "{:.3f}", Target("at most", 0.07))
SIZE = Row("Mean size of a reply, characters", "{:,.0f}", Target("at most", 5000))


def rows(bench: Bench) -> list[Row]:
    return [BY_QUERY, BY_QUESTION, TOP_FIVE, ADMITTED, FALSE_ALARMS, SIZE]


def measure(bench: Bench) -> Iterator[Measurement]:
    samples = defaultdict(list)
    for content, file in bench.asked.items():
        errands = read_errands(file)
        texts = [text for errand in errands for text in (errand.query, errand.question)]
        for engine, replies in first_replies(bench, bench.blog_site(content), texts):
            for errand, to_query, to_question in zip(errands, replies[::2], replies[1::2], strict=True):
                for row, sample in judge(errand, to_query, to_question):
                    if engine == OURS.name or row not in (ADMITTED, FALSE_ALARMS):
                        samples[row, engine].append(float(sample))
    for (row, engine), values in samples.items():
        yield row, engine, Figure.of(fmean, values)


def judge(errand: Errand, to_query: Reply, to_question: Reply) -> Iterator[tuple[Row, int]]:
    if not errand.pages:
        yield ADMITTED, to_query.is_weak
        return
    yield BY_QUERY, to_query.answers(errand)
    yield BY_QUESTION, to_question.answers(errand)
    yield TOP_FIVE, to_query.has_page(errand)
    yield from ((SIZE, reply.chars) for reply in (to_query, to_question))
    if to_query.has_page(errand, among=1):
        yield FALSE_ALARMS, to_query.is_weak
