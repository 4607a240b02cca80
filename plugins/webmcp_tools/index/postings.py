"""What each document says of each term. A posting holds facts of its own document alone, so an edit to one
post changes only the terms that it touches; the weights are worked out by the reader."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .arrays import Ints, batches, encode_runs, offsets, stable_order
from .format import COUNT_SHIFT, FRONT_LINES, TITLE_SHIFT
from .occurrences import LABELS, TAGS, TITLE, Occurrences

MAX_LABEL_COUNT = 3


@dataclass(frozen=True)
class Postings:
    """One row for each document of each term, ordered by term and then by document."""

    term: Ints
    doc: Ints
    in_text: Ints
    in_labels: Ints
    title: Ints  # 0 unless the title has the term.
    rows: list[str]  # For each term, its columns as text.
    places: list[str]  # For each term, where it stands in each document's text. A stop word has none.


def collect(found: Occurrences, is_content: NDArray[np.bool_], doc_count: int) -> Postings:
    order, bounds = stable_order(found.term), offsets(np.bincount(found.term))
    title_lengths = _title_lengths(found, is_content, doc_count)
    columns: list[tuple[Ints, ...]] = [(np.zeros(0, np.int64),) * 5]
    rows: list[str] = []
    places: list[str] = []
    for first, last in batches(np.diff(bounds)):
        picked = order[bounds[first] : bounds[last]]
        term, doc, line, position, form_chars = (column[picked].astype(np.int64) for column in found)
        is_new = np.diff(term * doc_count + doc, prepend=-1) > 0
        at = np.flatnonzero(is_new)
        term_starts = offsets(np.bincount(term[at] - first))

        in_text = np.add.reduceat(line >= 0, at, dtype=np.int64)
        in_labels = np.add.reduceat((line == LABELS) | (line == TAGS), at, dtype=np.int64).clip(
            max=MAX_LABEL_COUNT
        )
        # Which forms the title uses, by their lengths modulo 4: enough to tell `wing` from `wings`.
        forms = np.bitwise_or.reduceat((line == TITLE) << form_chars % TITLE_SHIFT, at)
        content = is_content[term[at]]
        title = (title_lengths[content.astype(int), doc[at]] << TITLE_SHIFT | forms) * (forms > 0)
        in_text = np.where(content, in_text, in_text.clip(max=1))
        columns.append((term[at], doc[at], in_text, in_labels, title))
        rows += _encode_rows(
            doc[at], in_text << COUNT_SHIFT | in_labels << 1 | (title > 0), title, term_starts
        )

        placed = (line > LABELS) & is_content[term]
        places += _encode_places(
            (np.cumsum(is_new) - 1)[placed], line[placed] + FRONT_LINES, position[placed], term_starts
        )
    term, doc, in_text, in_labels, title = map(np.concatenate, zip(*columns, strict=True))
    return Postings(term, doc, in_text, in_labels, title, rows, places)


def _title_lengths(found: Occurrences, is_content: NDArray[np.bool_], doc_count: int) -> Ints:
    """Each title's distinct terms: all of them, and then those that are no stop words."""
    rows = found.line == TITLE
    term, doc = np.divmod(
        np.unique(found.term[rows].astype(np.int64) * doc_count + found.doc[rows]), max(1, doc_count)
    )
    return np.array([np.bincount(each, minlength=doc_count) for each in (doc, doc[is_content[term]])])


def _encode_rows(doc: Ints, counts: Ints, title: Ints, term_starts: Ints) -> list[str]:
    """Column after column, as like values compress better."""
    gaps = np.diff(doc, prepend=0)
    gaps[term_starts[:-1]] = doc[term_starts[:-1]]
    titles = encode_runs(title[title > 0], offsets(title.clip(max=1))[term_starts])
    return list(
        map(
            " ".join,
            zip(encode_runs(gaps, term_starts), encode_runs(counts, term_starts), titles, strict=True),
        )
    )


def _encode_places(posting: Ints, line: Ints, position: Ints, term_starts: Ints) -> list[str]:
    """Pairs of a step in lines and a position, which is a step too within a line. A space ends a posting."""
    is_first = np.diff(posting, prepend=-1) > 0
    line_step = np.where(is_first, line, np.diff(line, prepend=0))
    numbers = np.full(2 * len(posting) + term_starts[-1], -1)
    at = 2 * np.arange(len(posting)) + posting
    numbers[at] = line_step
    numbers[at + 1] = np.where(is_first | (line_step > 0), position, np.diff(position, prepend=0))
    bounds = 2 * np.searchsorted(posting, term_starts) + term_starts
    return [text.rstrip() for text in encode_runs(numbers, bounds)]
