"""Warm calls of a `table` tool. Its rows are drawn from made-up words, with a fixed seed."""

import random
import string
from collections.abc import Iterator
from datetime import date, timedelta
from statistics import median, quantiles

from ..bench import Bench
from ..engines import OURS
from ..progress import step
from ..results import Figure, Measurement, Row, Target
from ..sites import POSTS_ONLY, BenchSite

NEEDS = None
ROWS = 5000
CALLS = 200

FIRST = Row(f"Table of {ROWS:,} rows, first call", "{:.0f} ms")
MEDIAN = Row(f"Table of {ROWS:,} rows, warm call, median", "{:.1f} ms", Target("under", 20))
SLOW = Row(f"Table of {ROWS:,} rows, warm call, 95th percentile", "{:.1f} ms", Target("under", 20))


def rows(bench: Bench) -> list[Row]:
    return [FIRST, MEDIAN, SLOW]


def draw_talks(chance: random.Random) -> list[dict[str, str]]:
    words = [
        "".join(chance.choices(string.ascii_lowercase + "éü", k=chance.randint(2, 10))) for _ in range(3000)
    ]
    return [
        {
            "Title": " ".join(chance.choices(words, k=6)),
            "Abstract": " ".join(chance.choices(words, k=30)),
            "City": chance.choice(words[:200]),
            "Date": str(date(2010, 1, 1) + timedelta(chance.randrange(5000))),
            "Price": f"{chance.uniform(0, 500):.2f}",
        }
        for _ in range(ROWS)
    ]


def inputs_for(talk: dict[str, str]) -> list[dict[str, object]]:
    """Each finds this talk. A word of two letters is the dearest, as it must match whole."""
    words = sorted(talk["Abstract"].split(), key=len)
    return [
        {"query": f"{words[0]} {words[-1]}", "city": talk["City"], "max_date": talk["Date"], "sort": "price"},
        {"query": words[0]},
        {"query": talk["Title"]},
        {"min_price": float(talk["Price"]), "sort": "-price"},
        {"sort": "-date", "limit": 50},
    ]


def measure(bench: Bench) -> Iterator[Measurement]:
    if OURS not in bench.engines:
        return
    chance = random.Random(1)
    talks = draw_talks(chance)
    tool = {
        "kind": "table",
        "description": "Talks.",
        "rows": talks,
        "filters": ["City"],
        "ranges": ["Date", "Price"],
    }
    with step(f"Call a table of {ROWS:,} rows"):
        site = BenchSite("a table", bench.work / "table/content", bench.work / "table")
        site.content.mkdir(parents=True, exist_ok=True)
        (site.content / "post.md").write_text("Title: Post\nDate: 2025-01-01\n\nText.")
        site.build(
            output := site.folder / "output",
            plugin=True,
            settings=POSTS_ONLY | {"WEBMCP_TOOLS": {"talks": tool}},
        )
        bench.browser.visit(output, "post.html")
        inputs = [each for talk in chance.choices(talks, k=CALLS // 5) for each in inputs_for(talk)]
        first, *warm = (
            each["roundTrip"] for each in bench.browser.call("webmcp", "timeCalls", "talks", inputs)
        )
    yield FIRST, OURS.name, Figure(first)
    yield MEDIAN, OURS.name, Figure.of(median, warm)
    yield SLOW, OURS.name, Figure.of(lambda times: quantiles(times, n=20)[-1], warm)
