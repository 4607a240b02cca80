"""What one build worked out, for the next."""

from collections.abc import Callable, Hashable, Iterable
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

    def map(self, function: Callable[[Any], Value], items: Iterable[Hashable]) -> Iterable[Value]:
        """For many small, distinct arguments, which share one entry."""
        key = (function.__name__,)
        earlier = self._earlier.get(key, {})
        self.entries[key] = {item: earlier.get(item) or function(item) for item in items}
        return list(self.entries[key].values())


class NoCache(Cache):
    """For a build that no other follows. Results that are let go leave their memory to the next step."""

    def call(self, function: Callable[..., Value], *arguments: Hashable) -> Value:
        return function(*arguments)

    def map(self, function: Callable[[Any], Value], items: Iterable[Hashable]) -> Iterable[Value]:
        return map(function, items)
