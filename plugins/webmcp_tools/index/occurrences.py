"""Every use of every term, as numbers. A term is a stem, and its forms are the site's words for it."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..analysis import words
from ..analysis.languages import stem_all, stemmer_name
from ..model.cache import Cache, Key
from ..model.document import Document
from .arrays import Ints, batches, offsets, spans
from .format import FRONT_LINES, HEADING, PART_LINES, STOP
from .parts import Part

# Each is a chunk of its own, and no text holds it.
MARKS = NEW_LINE, NEW_PART, IN_HEADING = b"\xfd", b"\xfe", b"\xff"
END = "[]"  # Likewise for words.
# The lines before a document's text. Its labels are the headings and the description, once more.
LABELS, TITLE, TAGS = range(-FRONT_LINES - 1, 0)


@dataclass(frozen=True)
class Vocabulary:
    stems: list[str]
    forms: list[list[str]]
    stemmers: list[str]
    languages: list[int]  # For each term, a bit for each of the stemmers that gave it.
    is_content: NDArray[np.bool_]  # False for a stop word.


@dataclass(frozen=True)
class Occurrences:
    """One row for each, in the order of the text."""

    term: Ints
    doc: Ints
    line: Ints  # PART_LINES for each earlier part, plus the line in its own. Negative before the text.
    position: Ints  # The words before it in its line.
    form_chars: Ints


@dataclass(frozen=True)
class _ChunkTable:
    """The words of each distinct chunk, in rows from `starts[chunk]` to `starts[chunk + 1]`."""

    starts: Ints
    term: Ints
    form_chars: Ints
    ends_position: Ints


def find(
    documents: Sequence[Document], parts: Sequence[list[Part]], stop_words: Collection[str], cache: Cache
) -> tuple[Vocabulary, Occurrences]:
    stemmers = sorted({stemmer_name(document.lang) for document in documents})
    known = {stemmer: _numbering(*MARKS) for stemmer in stemmers}
    numbered, sizes = array("i"), []
    for document, own_parts in zip(documents, parts, strict=True):
        chunks = _chunks(document, own_parts)
        numbered.extend(map(known[stemmer_name(document.lang)].__getitem__, chunks))
        sizes.append(len(chunks))
    vocabulary, table = _analyse({name: list(chunks) for name, chunks in known.items()}, stop_words, cache)

    # In the table, one language's chunks follow another's.
    first_number = dict(
        zip(stemmers, offsets(np.array([len(known[name]) for name in stemmers])), strict=False)
    )
    shifts = np.array([first_number[stemmer_name(document.lang)] for document in documents], np.int64)
    lengths = np.array(sizes, np.int64)
    bounds, columns = offsets(lengths), [[np.zeros(0, np.int32)] * 5]
    for first, last in batches(lengths):
        doc = np.arange(first, last).repeat(lengths[first:last])
        own = np.frombuffer(numbered, np.intc)[bounds[first] : bounds[last]].astype(np.int64)
        columns.append([column.astype(np.int32) for column in _expand(own, own + shifts[doc], doc, table)])
    return vocabulary, Occurrences(*map(np.concatenate, zip(*columns, strict=True)))


def _numbering(*first: Key) -> dict[Key, int]:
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


def _since(counter: Ints, is_start: NDArray[np.bool_]) -> Ints:
    """How far a rising counter has come since the latest start."""
    return counter - np.maximum.accumulate(counter * is_start)


def _expand(own_number: Ints, chunk: Ints, doc: Ints, table: _ChunkTable) -> tuple[Ints, ...]:
    """The columns of Occurrences for a run of whole documents."""
    is_line, is_part = own_number == 0, own_number == 1
    part = _since(np.cumsum(is_part), np.diff(doc, prepend=-1) > 0) - 1
    line = np.where(part < 0, LABELS, part * PART_LINES) + _since(np.cumsum(is_line), is_part)

    lengths = table.starts[chunk + 1] - table.starts[chunk]
    rows = spans(table.starts[chunk], lengths)
    is_first = np.diff(np.cumsum(is_line | is_part).repeat(lengths), prepend=-1) > 0
    position = _since(offsets(table.ends_position[rows])[:-1], is_first)
    position += HEADING * _since(offsets(own_number == 2)[1:], is_line | is_part).repeat(lengths)
    return table.term[rows], doc.repeat(lengths), line.repeat(lengths), position, table.form_chars[rows]


def _analyse(
    chunks: dict[str, list[bytes]], stop_words: Collection[str], cache: Cache
) -> tuple[Vocabulary, _ChunkTable]:
    """`chunks` has those of each stemmer's documents."""
    used, counts, steps = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    known: dict[str, list[str]] = {}
    for stemmer, own in chunks.items():
        number_of = _numbering(words.STEP, END)
        stream = f" {END} ".join([*[""] * len(MARKS), *cache.map(words.split, own[len(MARKS) :]), ""]).split(
            " "
        )
        numbers = np.array(list(map(number_of.__getitem__, filter(None, stream))), np.int64)
        rows = np.flatnonzero(numbers > 1)
        used.append(numbers[rows] - 2 + sum(map(len, known.values())))
        counts.append(np.diff(np.searchsorted(rows, np.flatnonzero(numbers == 1)), prepend=0))
        steps.append((numbers[rows + 1] == 0).astype(np.int64))
        known[stemmer] = list(number_of)[2:]

    analysed = {stemmer: _forms_and_stems(own, stemmer, stop_words) for stemmer, own in known.items()}
    vocabulary = _vocabulary(known, analysed, stop_words)
    term_of = {stem: term for term, stem in enumerate(vocabulary.stems)}
    pairs = [pair for own_pairs in analysed.values() for pair in own_pairs]
    terms = np.array([term_of[stem] for _, stem in pairs], np.int64)
    form_chars = np.array([len(form) for form, _ in pairs], np.int64)
    word = np.concatenate(used)
    return vocabulary, _ChunkTable(
        offsets(np.concatenate(counts)), terms[word], form_chars[word], np.concatenate(steps)
    )


def _vocabulary(
    known: dict[str, list[str]], analysed: dict[str, list[tuple[str, str]]], stop_words: Collection[str]
) -> Vocabulary:
    forms: dict[str, set[str]] = defaultdict(set)
    languages: dict[str, int] = defaultdict(int)
    for number, (stemmer, pairs) in enumerate(analysed.items()):
        for form, stem in pairs:
            forms[stem].add(form)
            languages[stem] |= 1 << number
        # A word that only documents in another language use should still find this language's inflections.
        foreign = [word for other, own in known.items() if other != stemmer for word in own]
        for form, stem in _forms_and_stems(foreign, stemmer, stop_words):
            if languages.get(stem, 0) >> number & 1:
                forms[stem].add(form)
    stems = sorted(forms)
    return Vocabulary(
        stems=stems,
        forms=[sorted(forms[stem]) for stem in stems],
        stemmers=list(known),
        languages=[languages[stem] for stem in stems],
        is_content=np.array([stem[0] != STOP for stem in stems], bool),
    )


def _forms_and_stems(known: list[str], stemmer: str, stop_words: Collection[str]) -> list[tuple[str, str]]:
    """Accents go after stemming, because the stemmers rely on them."""
    pairs = []
    for word, stem in zip(known, stem_all(known, stemmer), strict=True):
        form = words.fold(word) or word
        if form in stop_words:
            pairs.append((STOP + form, STOP + form))
        else:
            is_name = stem == word or not words.is_plain(word)
            pairs.append((form, form if is_name else words.fold(stem) or form))
    return pairs
