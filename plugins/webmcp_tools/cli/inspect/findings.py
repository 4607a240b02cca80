"""What a check has to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """Only a problem fails the check. `fix` is what the site's owner can do."""

    check: str
    status: Literal["ok", "note", "problem"]
    message: str
    fix: str = ""


def some_of(items: Sequence[str], shown: int, separator: str = ", ") -> str:
    rest = [f"and {len(items) - shown:,} more"] if len(items) > shown else []
    return separator.join([*items[:shown], *rest])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
