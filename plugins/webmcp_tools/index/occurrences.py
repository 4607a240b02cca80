"""Every use of every word, as numbers."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis import words
from ..analysis.languages import stemmer_name
from ..model.document import Document
from . import vocabulary
from .format import FRONT_LINES, HEADING, PART_LINES
from .parts import Part

# Each is a chunk of its own, and no text holds it.
MARKS = NEW_LINE, NEW_PART, IN_HEADING = b"\xfd", b"\xfe", b"\xff"
SIGNS = (words.STEP, *MARKS)
# The lines before a document's text. Its labels are the headings and the description, once more.
LABELS, TITLE, TAGS = range(-FRONT_LINES - 1, 0)

Column = NDArray[np.signedinteger[Any]]


class DocumentWords(NamedTuple):
    """One document's uses. It depends on no other document, so the next build can have it from the cache."""

    distinct: str  # With spaces between.
    word: Column
    line: Column  # PART_LINES for each earlier part, plus the line in its own. Negative before the text.
    position: Column  # The words before it in its line.


class Occurrences(NamedTuple):
    """The whole site's, in the order of the text."""

    term: Column
    doc: Column
    line: Column
    position: Column
    form_chars: Column


class Splitter(dict[bytes, bytes]):
    """From a chunk to the numbers of its words and signs, as bytes that join at C speed."""

    def __init__(self) -> None:
        self.number_of = _numbering(*SIGNS)
        self.words: list[str] = []

    def __missing__(self, chunk: bytes) -> bytes:
        found = (chunk,) if chunk in MARKS else words.split(chunk)
        numbers = self[chunk] = array("i", map(self.number_of.__getitem__, found)).tobytes()
        return numbers

    def words_of(self, numbers: Column) -> str:
        unlisted = len(self.number_of) - len(self.words)
        self.words += reversed(list(islice(reversed(self.number_of), unlisted)))
        return " ".join(map(self.words.__getitem__, numbers.tolist()))


def in_document(document: Document, parts: list[Part], splitter: Splitter) -> DocumentWords:
    numbers = np.frombuffer(b"".join(map(splitter.__getitem__, _chunks(document, parts))), np.intc)
    is_step, is_line, is_part, is_heading = numbers == np.arange(len(SIGNS))[:, None]
    part = is_part.cumsum() - 2
    line = np.where(part < 0, LABELS, part * PART_LINES) + _since(is_line, is_part)
    position = _since(is_step + HEADING * is_heading, is_line | is_part)
    rows = np.flatnonzero(numbers >= len(SIGNS))
    distinct, word = np.unique(numbers[rows], return_inverse=True)
    return DocumentWords(splitter.words_of(distinct), *map(_narrow, (word, line[rows], position[rows])))


def in_site(
    documents: Sequence[Document], uses: Sequence[DocumentWords], stop_words: Collection[str]
) -> tuple[vocabulary.Vocabulary, Occurrences]:
    stemmers = [stemmer_name(document.lang) for document in documents]
    known = {stemmer: _numbering() for stemmer in sorted(set(stemmers))}
    numbers = [
        np.fromiter(map(known[stemmer].__getitem__, own.distinct.split()), np.int32)
        for stemmer, own in zip(stemmers, uses, strict=True)
    ]
    terms = vocabulary.build({stemmer: list(own) for stemmer, own in known.items()}, stop_words)
    shifts = {stemmer: sum(len(known[other]) for other in known if other < stemmer) for stemmer in known}

    def joined(columns: list[Column]) -> Column:
        return np.concatenate([np.zeros(0, np.int32), *columns])

    word = joined([numbers[doc][own.word] + shifts[stemmers[doc]] for doc, own in enumerate(uses)])
    return terms, Occurrences(
        term=terms.term_of[word],
        doc=np.arange(len(uses), dtype=np.int32).repeat([len(own.word) for own in uses]),
        line=joined([own.line for own in uses]),
        position=joined([own.position for own in uses]),
        form_chars=terms.form_chars[word],
    )


def _narrow(column: Column) -> Column:
    return column.astype(np.int16 if column.max(initial=0) < 2**15 else np.int32)


def _numbering(*first: object) -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count(len(first)).__next__, {key: number for number, key in enumerate(first)})


def _chunks(document: Document, parts: list[Part]) -> list[bytes]:
    labels = [document.subtitle, document.description, *(section.heading for section in document.sections)]
    front = "\n".join(
        " ".join(" ".join(texts).split()) for texts in (labels, [document.title], document.tags)
    )
    texts = [words.separate(front)]
    for part in parts:
        segments = ((IN_HEADING + b" ") * each.has_heading + words.separate(each.text) for each in part)
        texts.append(b"\n".join(segments))
    marked = b"".join(b" %b %b" % (NEW_PART, text) for text in texts)
    return marked.replace(b"\n", b" %b " % NEW_LINE).split()


def _since(steps: NDArray[Any], is_start: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The sum of the steps since the latest start."""
    total: NDArray[np.int64] = steps.cumsum()
    return total - np.maximum.accumulate(total * is_start)
