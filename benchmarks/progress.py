"""Say what the benchmark is doing, on standard error."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

console = Console(stderr=True, markup=False, highlight=False)


@contextmanager
def step(label: str) -> Iterator[None]:
    start = time.monotonic()
    with console.status(Text(label)):
        yield
    console.print(f"{time.monotonic() - start:6.1f} s  {label}")
