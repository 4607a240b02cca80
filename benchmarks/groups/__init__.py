"""The groups of rows. Each names the data that it needs, lists its rows, and measures them."""

from collections.abc import Iterator
from typing import Protocol

from ..bench import Bench
from ..results import Measurement, Row
from . import build, cold, learnings, mcp, ranking, scale, table, titles, warm


class Group(Protocol):
    @property
    def NEEDS(self) -> str | None: ...

    def rows(self, bench: Bench) -> list[Row]: ...

    def measure(self, bench: Bench) -> Iterator[Measurement]: ...


GROUPS: dict[str, Group] = {
    "ranking": ranking,
    "titles": titles,
    "cold": cold,
    "warm": warm,
    "build": build,
    "scale": scale,
    "learnings": learnings,
    "table": table,
    "mcp": mcp,
}
