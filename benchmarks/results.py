"""What the benchmark measures: rows, their targets, and each engine's figure on them."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from .engines import ENGINES, OURS

COMPARISONS = {"at least": operator.ge, "at most": operator.le, "under": operator.lt}
PAGEFINDS = [engine.name for engine in ENGINES if engine.family == "pagefind"]


@dataclass(frozen=True)
class Figure:
    """`short` marks a cost that came without the ten results asked for, so it is no basis for comparison."""

    value: float
    samples: list[float] = field(default_factory=list)
    short: bool = False

    @classmethod
    def of(
        cls, summary: Callable[[list[float]], float], samples: Iterable[float], short: bool = False
    ) -> "Figure":
        values = list(samples)
        return cls(summary(values), values, short)


@dataclass(frozen=True)
class Target:
    """With `of_pagefind`, `limit` is a share of the lowest cost among Pagefind's configurations."""

    comparison: Literal["at least", "at most", "under"]
    limit: float
    of_pagefind: bool = False

    def compared_value(self, figures: Mapping[str, Figure]) -> float | None:
        """What is held against the limit, or None when a figure for it is missing."""
        if OURS.name not in figures:
            return None
        if not self.of_pagefind:
            return figures[OURS.name].value
        rival = best_pagefind(figures)
        return figures[OURS.name].value / figures[rival].value if rival else None

    def is_met(self, figures: Mapping[str, Figure]) -> bool | None:
        if (value := self.compared_value(figures)) is None:
            return None
        return bool(COMPARISONS[self.comparison](value, self.limit)) and not figures[OURS.name].short


def best_pagefind(figures: Mapping[str, Figure]) -> str | None:
    complete = [name for name in PAGEFINDS if name in figures and not figures[name].short]
    return min(complete, key=lambda name: figures[name].value, default=None)


@dataclass(frozen=True)
class Row:
    """`form` is a format string for the row's values. A row without a target is context for another."""

    label: str
    form: str
    target: Target | None = None


@dataclass
class Result:
    row: Row
    figures: dict[str, Figure] = field(default_factory=dict)
    skipped: str | None = None


# A row, an engine's name, and that engine's figure on the row.
Measurement = tuple[Row, str, Figure]
