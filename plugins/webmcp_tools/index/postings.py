"""Count each term in each document, and weigh it by BM25F."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..analysis.languages import base_language
from ..model.document import Document
from .arrays import Floats, Ints, batches, groups, offsets
from .passages import Passage
from .vocabulary import Chunker, Vocabulary

SATURATION = 2.0  # BM25's k1.
BODY, TITLE, LABELS = range(3)
# For each field, its weight and how much its length counts against it (BM25's b). Labels are the tags, the
# description and the headings; the last two are also counted in the body.
FIELD_WEIGHTS = np.array([1.0, 4.0, 2.5])
LENGTH_PENALTIES = np.array([0.75, 0.5, 0.3])
# The least and most that a field's length counts as, against the usual one. Without these, a word in a stub
# of two lines would outweigh the tag of a real post.
LENGTH_BOUNDS = ((0.5, np.inf), (0.5, 3), (0.5, 2))


@dataclass(frozen=True)
class Postings:
    """One row for each term of each document, ordered by document and then by term."""

    doc: Ints
    term: Ints
    weight: Floats  # Between 0 and 1.
    passages: Ints  # One bit for each passage that holds the term.


def _texts(document: Document, passages: list[Passage]) -> Iterator[tuple[int, int, str]]:
    """Each text with its field and its passage's bit."""
    yield TITLE, 0, document.title
    headings = (section.heading for section in document.sections)
    yield LABELS, 0, " ".join([*document.tags, document.description, *headings])
    for number, passage in enumerate(passages):
        yield BODY, 1 << number, " ".join(segment.text for segment in passage)


def count_terms(
    documents: Sequence[Document], passages: Sequence[list[Passage]], stop_words: Collection[str]
) -> tuple[Vocabulary, Postings]:
    chunker, numbered, texts = Chunker(), array("i"), []
    for id_, document in enumerate(documents):
        for field, bit, source in _texts(document, passages[id_]):
            numbers = chunker.number(source, base_language(document.lang))
            numbered.extend(numbers)
            texts.append((id_, field, bit, len(numbers)))
    vocabulary = chunker.vocabulary(stop_words)
    chunks = np.frombuffer(numbered, np.intc)
    text_doc, text_field, text_bit, text_length = np.array(texts, np.int64).T
    first_text, first_chunk = offsets(np.bincount(text_doc)), offsets(text_length)
    term_count = max(1, len(vocabulary.stems))

    keys, counts, bits = [], [], []
    for first, last in batches(np.diff(first_chunk[first_text])):
        start, end = first_text[first], first_text[last]
        term, lengths = vocabulary.expand(chunks[first_chunk[start] : first_chunk[end]].astype(np.int64))
        text = np.arange(start, end).repeat(text_length[start:end]).repeat(lengths)
        distinct, order, starts = groups(text_doc[text] * term_count + term)
        text = text[order]
        keys.append(distinct)
        counts.append(np.add.reduceat(np.eye(3, dtype=np.int32)[text_field[text]], starts, dtype=np.int32))
        bits.append(np.bitwise_or.reduceat(text_bit[text], starts))

    doc, term = np.divmod(np.concatenate(keys), term_count)
    count = np.concatenate(counts)
    is_content = vocabulary.is_content[term]
    frequency = np.zeros(len(doc))
    for field in (BODY, TITLE, LABELS):
        length = np.bincount(doc, count[:, field] * is_content, len(documents))
        relative = length / length[length > 0].mean() if length.any() else length
        penalty = 1 + LENGTH_PENALTIES[field] * (relative.clip(*LENGTH_BOUNDS[field]) - 1)
        frequency += FIELD_WEIGHTS[field] * count[:, field] / penalty[doc]
    weight = frequency / (frequency + SATURATION)
    return vocabulary, Postings(doc, term, weight, np.concatenate(bits))
