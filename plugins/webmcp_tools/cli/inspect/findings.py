"""What a check has to say."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """Only a problem fails the check. `fix` is what the site's owner can do."""

    check: str
    status: Literal["ok", "note", "problem"]
    message: str
    fix: str = ""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
