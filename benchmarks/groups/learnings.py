"""A warm `search_learnings` call on the example site."""

from collections.abc import Iterator
from statistics import median

from ..bench import Bench
from ..engines import OURS
from ..programs import ROOT
from ..progress import step
from ..results import Figure, Measurement, Row, Target
from ..sites import run_pelican

NEEDS = None
KEYWORDS = ["astro", "mcp", "docker", "AI agents", "build cache", "xylophone"]
ROUNDS = 50

OWN = Row("Warm search_learnings, inside the tool", "{:.2f} ms", Target("under", 1))
ROUND_TRIP = Row("Warm search_learnings, through executeTool", "{:.2f} ms", Target("under", 1))


def rows(bench: Bench) -> list[Row]:
    return [OWN, ROUND_TRIP]


def measure(bench: Bench) -> Iterator[Measurement]:
    if OURS not in bench.engines:
        return
    with step("Call search_learnings on the example site"):
        run_pelican(ROOT / "pelicanconf.py", output := bench.work / "example")
        bench.browser.visit(output, "docs/learnings/")
        inputs = [{"keyword": keyword} for keyword in KEYWORDS] * ROUNDS
        _cold, *timings = bench.browser.call("webmcp", "timeCalls", "search_learnings", inputs)
    yield OWN, OURS.name, Figure.of(median, (timing["own"] for timing in timings))
    yield ROUND_TRIP, OURS.name, Figure.of(median, (timing["roundTrip"] for timing in timings))
