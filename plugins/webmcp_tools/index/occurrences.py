"""Every use of every word, as numbers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis import words
from ..model.cache import Cache
from ..model.document import Document
from . import vocabulary
from .arrays import Ints, batches, offsets, spans
from .format import FRONT_LINES, HEADING, PART_LINES
from .parts import Part

# Each is a chunk of its own, and no text holds it. Its number is its place here.
MARKS = NEW_DOCUMENT, NEW_PART, NEW_LINE, IN_HEADING = b"\xfc", b"\xfd", b"\xfe", b"\xff"
# The lines before a document's text. Its labels are the headings and the description, once more.
LABELS, TITLE, TAGS = range(-FRONT_LINES - 1, 0)

Column = NDArray[np.signedinteger[Any]]


class Occurrences(NamedTuple):
    """The whole site's, in the order of the text."""

    term: Column
    doc: Column
    line: Column  # PART_LINES for each earlier part, plus the line in its own. Negative before the text.
    position: Column  # The words before it in its line.
    form_chars: Column


def marked_text(document: Document, parts: list[Part]) -> bytes:
    """Its chunks and marks, with white space between."""
    labels = [document.subtitle, document.description, *(section.heading for section in document.sections)]
    front = (" ".join(" ".join(texts).split()) for texts in (labels, [document.title], document.tags))
    texts = [NEW_DOCUMENT + b" " + words.separate("\n".join(front))]
    for part in parts:
        segments = ((IN_HEADING + b" ") * each.has_heading + words.separate(each.text) for each in part)
        texts.append(b"\n".join(segments))
    return (b" %b " % NEW_PART).join(texts).replace(b"\n", b" %b " % NEW_LINE)


def collect(
    texts: Sequence[bytes], stemmers: Sequence[str], stop_words: Collection[str], cache: Cache
) -> tuple[vocabulary.Vocabulary, Occurrences]:
    """`texts` has each document's marked text, and `stemmers` its stemmer."""
    numbering = _numbering(*MARKS)
    streams = [_numbers(numbering, text.split()) for text in texts]
    chunks = _Chunks([()] * len(MARKS) + cache.map(words.split, islice(numbering, len(MARKS), None)))

    names = sorted(set(stemmers))
    language = np.array([names.index(stemmer) for stemmer in stemmers])
    is_used = np.zeros((len(names), len(chunks.sizes)), bool)
    for row, stream in zip(language, streams, strict=True):
        is_used[row, stream] = True
    used = {name: chunks.word[row.repeat(chunks.sizes)] for name, row in zip(names, is_used, strict=True)}
    terms = vocabulary.build(chunks.words, used, stop_words)

    bounds = offsets(np.array([chunks.sizes[stream].sum() for stream in streams], np.int64))
    columns = np.empty((len(Occurrences._fields), bounds[-1]), np.int32)
    for first, last in batches(np.diff(bounds)):
        word, doc, line, position = chunks.spell_out(np.concatenate(streams[first:last], dtype=np.int64))
        term = terms.term_of[language[first + doc], word]
        columns[:, bounds[first] : bounds[last]] = term, first + doc, line, position, terms.form_chars[word]
    return terms, Occurrences(*columns)


def _numbering(*first: Any) -> dict[Any, int]:
    """Gives each new key the next number."""
    return defaultdict(count(len(first)).__next__, zip(first, count()))


def _numbers(numbering: dict[Any, int], keys: Iterable[Any]) -> Column:
    return np.fromiter(map(numbering.__getitem__, keys), np.int32)


class _Chunks:
    """The words of each distinct chunk, one chunk's after another's."""

    def __init__(self, splits: list[tuple[str, ...]]) -> None:
        numbering = _numbering(words.STEP)
        signs = _numbers(numbering, chain.from_iterable(splits)) - 1
        lengths = np.fromiter(map(len, splits), np.int64)
        steps, bounds = offsets(signs < 0), offsets(lengths)
        self.words: list[str] = list(numbering)[1:]
        self.word = signs[signs >= 0]
        self.steps_before = (steps[:-1] - steps[bounds[:-1]].repeat(lengths))[signs >= 0]
        self.steps = np.diff(steps[bounds])
        self.sizes = lengths - self.steps
        self.starts = offsets(self.sizes)
        self.steps[MARKS.index(IN_HEADING)] = HEADING

    def spell_out(self, stream: Ints) -> tuple[Column, ...]:
        """Each word's number, document, line and position, from the chunks of some documents."""
        is_document, is_part, is_line = stream == np.arange(MARKS.index(IN_HEADING))[:, None]
        part = _since(is_part, is_document) - 1
        line = np.where(part < 0, LABELS, part * PART_LINES) + _since(is_line, is_part | is_document)
        steps, sizes = self.steps[stream], self.sizes[stream]
        position = _since(steps, is_line | is_part | is_document) - steps
        rows = spans(self.starts[stream], sizes)
        doc, line, position = (each.repeat(sizes) for each in (is_document.cumsum() - 1, line, position))
        return self.word[rows], doc, line, position + self.steps_before[rows]


def _since(steps: NDArray[Any], is_start: NDArray[np.bool_]) -> Ints:
    """The sum of the steps since the latest start."""
    total: Ints = steps.cumsum()
    return total - np.maximum.accumulate(total * is_start)
