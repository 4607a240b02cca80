"""What one build worked out, for the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")
Entries = dict[tuple[Hashable, ...], Any]


class Cache:
    """The results of pure functions. `entries` has only this build's, so none of a withdrawn post stays."""

    def __init__(self, earlier: Entries | None = None) -> None:
        self._earlier = earlier or {}
        self.entries: Entries = {}

    def call(self, function: Callable[..., Value], *arguments: Hashable) -> Value:
        key = (function.__name__, *arguments)
        value: Value = self._earlier.get(key) or function(*arguments)
        self.entries[key] = value
        return value
