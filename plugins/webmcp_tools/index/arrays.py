"""The few array idioms that the index is built from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .format import LAST_DIGIT, MORE_DIGITS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# Working on this many values at a time reuses the same memory, which is far quicker than getting more.
BATCH = 50_000


def offsets(lengths: NDArray[Any]) -> Ints:
    """Where each of consecutive runs starts, and then where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)), dtype=np.int64)


def spans(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, joined."""
    ends = offsets(lengths)
    return np.repeat(starts - ends[:-1], lengths) + np.arange(ends[-1])


def stable_order(keys: NDArray[Any]) -> Ints:
    """Sorting plain numbers is several times faster than a stable argsort."""
    bits = len(keys).bit_length()
    order: Ints = np.left_shift(keys, bits, dtype=np.int64)
    order |= np.arange(len(keys))
    order.sort()
    order &= (1 << bits) - 1
    return order


def sum_by(keys: Ints, values: Floats) -> tuple[Ints, Floats]:
    order = stable_order(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return keys[order[starts]], np.add.reduceat(values[order], starts)


def top_of_each(owners: Ints, values: Floats, count: int) -> Ints:
    """The positions of each owner's `count` highest values, by owner. Values lie between 0 and 1."""
    order = stable_order(owners << 20 | np.rint((1 - values.clip(0, 1)) * 1e6).astype(np.int64))
    sizes = np.bincount(owners)
    return order[spans(offsets(sizes)[:-1], np.minimum(sizes, count))]


def batches(sizes: Ints) -> Iterator[tuple[int, int]]:
    """Ranges of consecutive items whose sizes add up to about a batch."""
    starts = np.flatnonzero(np.diff(offsets(sizes)[:-1] // BATCH, prepend=-1))
    return pairwise([*starts.tolist(), len(sizes)])


def encode(numbers: Ints) -> tuple[str, Ints]:
    """The numbers as text, and where each starts in it. A negative one is a space."""
    is_space, numbers = numbers < 0, numbers.clip(0)
    # For each further digit, the numbers that have it. Most have none.
    longer = [np.flatnonzero(numbers >> 5)]
    while len(longer[-1]):
        longer.append(longer[-1][numbers[longer[-1]] >> 5 * len(longer) + 5 > 0])
    starts = offsets(1 + np.bincount(np.concatenate(longer), minlength=len(numbers)))
    digits = np.empty(starts[-1], np.uint8)
    digits[starts[:-1]] = np.where(is_space, ord(" "), (numbers.astype(np.uint8) & 31) + LAST_DIGIT)
    for place, rows in enumerate(longer, 1):
        digits[starts[rows] + place - 1] += MORE_DIGITS - LAST_DIGIT
        digits[starts[rows] + place] = (numbers[rows] >> 5 * place & 31) + LAST_DIGIT
    return digits.tobytes().decode(), starts


def encode_runs(numbers: Ints, bounds: Ints) -> list[str]:
    """The text of each run of numbers. `bounds` has where each starts, and then where the last one ends."""
    text, starts = encode(numbers)
    return [text[start:end] for start, end in pairwise(starts[bounds].tolist())]
