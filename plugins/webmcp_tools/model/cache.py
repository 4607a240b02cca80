"""What one build worked out, for the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Entries = dict[str, dict[Any, Any]]


class Cache:
    """`entries` has only what this build asked for, so nothing of a withdrawn post stays."""

    def __init__(self, earlier: Entries | None = None) -> None:
        self._earlier = earlier or {}
        self.entries: Entries = {}

    def map(self, function: Callable[[Key], Value], keys: list[Key]) -> list[Value]:
        """`function` must depend on nothing but its argument."""
        earlier = self._earlier.get(function.__name__, {})
        values = [earlier[key] if key in earlier else function(key) for key in keys]
        self.entries.setdefault(function.__name__, {}).update(zip(keys, values, strict=True))
        return values
