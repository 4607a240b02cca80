"""The results as an SVG: a panel of bars for each row with a target and more than one engine."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure as Canvas

from .engines import OURS
from .report import SHORT_NOTE, cell
from .results import Result

COLUMNS = 3
OUR_COLOUR, PEER_COLOUR = "#0b6bcb", "#a9b1ba"
# Text stays text, and the same figures give the same file.
STYLE: Any = {"font.size": 8, "svg.fonttype": "none", "svg.hashsalt": "benchmarks"}


def draw(results: Sequence[Result], file: Path) -> None:
    measured = [result for result in results if result.row.target and result.figures]
    panels = [result for result in measured if len(result.figures) > 1] or measured
    lines = max(1, math.ceil(len(panels) / COLUMNS))
    with matplotlib.rc_context(STYLE):
        canvas = Canvas(figsize=(4 * COLUMNS, 1.9 * lines), layout="constrained")
        for place, result in enumerate(panels, start=1):
            _draw_panel(canvas.add_subplot(lines, COLUMNS, place), result)
        if any(figure.short for result in panels for figure in result.figures.values()):
            canvas.supxlabel(SHORT_NOTE, fontsize=8)
        canvas.savefig(file, metadata={"Date": None})


def _draw_panel(axes: Any, result: Result) -> None:
    assert result.row.target
    names = list(result.figures)
    values = [figure.value for figure in result.figures.values()]
    bars = axes.barh(
        names, values, color=[OUR_COLOUR if name == OURS.name else PEER_COLOUR for name in names]
    )
    axes.bar_label(bars, [cell(result, name) for name in names], padding=3)
    better = "more" if result.row.target.comparison == "at least" else "less"
    axes.set_title(f"{result.row.label} ({better} is better)", fontsize=8, fontweight="bold", loc="right")
    axes.margins(x=0.3)
    axes.invert_yaxis()
    axes.set_xticks([])
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
