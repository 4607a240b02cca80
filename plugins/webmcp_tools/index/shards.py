"""Pack the postings into files by ranges of words. runtime/search/terms.js unpacks them."""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise
from math import sqrt
from os.path import commonprefix

import numpy as np

from .arrays import Ints, batches, groups, offsets
from .tables import MAX_FILES, Tables
from .vocabulary import Vocabulary

# A number is written five bits to a character, the lowest first. The two ranges of characters tell the last
# one from the others, and JSON escapes neither.
LAST_DIGIT, MORE_DIGITS = ord("("), ord("]")
FOREIGN = "!"  # Before the postings of a term that is not English.
MIN_SHARD_BYTES = 2000


def encode(numbers: Ints) -> tuple[str, Ints]:
    """The text, and where each number starts in it."""
    lengths = 1 + np.searchsorted(32 ** np.arange(1, 7), numbers, side="right")
    starts = offsets(lengths)
    digits = numbers.repeat(lengths) >> 5 * (np.arange(starts[-1]) - starts[:-1].repeat(lengths)) & 31
    digits += MORE_DIGITS
    digits[starts[1:] - 1] += LAST_DIGIT - MORE_DIGITS
    return digits.astype(np.uint8).tobytes().decode(), starts


def encode_postings(term: Ints, doc: Ints, columns: Sequence[Ints]) -> list[str]:
    """For each term, the gaps between its documents and then each column: like values compress better."""
    _, order, starts = groups(term)
    bounds = np.append(starts, len(term))
    encoded: list[str] = []
    for first, last in batches(np.diff(bounds)):
        rows, edges = order[bounds[first] : bounds[last]], bounds[first : last + 1] - bounds[first]
        gaps = np.diff(doc[rows], prepend=0)
        gaps[edges[:-1]] = doc[rows[edges[:-1]]]
        pieces = []
        for column in (gaps, *(column[rows] for column in columns)):
            text, at = encode(column)
            pieces.append([text[start:end] for start, end in pairwise(at[edges].tolist())])
        encoded += map("".join, zip(*pieces, strict=True))
    return encoded


def add(tables: Tables, vocabulary: Vocabulary, postings: Sequence[str], foreign: Container[int]) -> None:
    """A shard has an entry for each term with a form or its stem in the shard's range."""
    postings = [FOREIGN + packed if term in foreign else packed for term, packed in enumerate(postings)]
    spellings = [
        (word, term)
        for term, stem in enumerate(vocabulary.stems)
        for word in dict.fromkeys([stem, *vocabulary.forms[term]])
    ]
    spellings.sort(key=lambda spelling: spelling[0].encode("utf-16-be"))  # As JavaScript compares strings.
    cuts = [0, *_cuts(spellings, postings), len(spellings)]
    for number, (start, end) in enumerate(pairwise(cuts)):
        terms = dict.fromkeys(term for _, term in spellings[start:end])
        tables.add("terms", number, [_entry(vocabulary, term, postings[term]) for term in terms])
    # Each boundary is the shortest start of a word that still sorts after the word before it.
    edges = ((spellings[cut - 1][0], spellings[cut][0]) for cut in cuts[1:-1])
    tables.facts["terms"] = " ".join(word[: len(commonprefix((before, word))) + 1] for before, word in edges)


def _entry(vocabulary: Vocabulary, term: int, postings: str) -> list[str]:
    stem, forms = vocabulary.stems[term], vocabulary.forms[term]
    return [postings, stem] if forms == [stem] else [postings, stem, *forms]


def _cuts(spellings: Sequence[tuple[str, int]], postings: Sequence[str]) -> Iterator[int]:
    """Where shards begin: between words that share few letters, and not between the forms of a large term."""
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for position, (_, term) in enumerate(spellings):
        first.setdefault(term, position)
        last[term] = position
    sizes = [len(word) + 4 for word, _ in spellings]
    opened = [0] * (len(spellings) + 1)
    for term, position in first.items():
        sizes[position] += len(postings[term])
        opened[position + 1] += len(postings[term])
        opened[last[term] + 1] -= len(postings[term])

    # Every query loads all boundaries and a few shards, so the best number grows with the root of the size.
    total = sum(sizes)
    target = max(MIN_SHARD_BYTES, 3 * sqrt(total), total / MAX_FILES["terms"] * 1.25)
    filled = cuts = 0
    for position, (size, straddling) in enumerate(zip(sizes, accumulate(opened), strict=False)):
        is_due = filled >= 0.75 * target or (size > target and filled >= 0.25 * target)
        if is_due and straddling <= filled / 8 and cuts + 1 < MAX_FILES["terms"]:
            before, word = spellings[position - 1][0], spellings[position][0]
            if before != word and len(commonprefix((before, word))) < 4 * (filled + size) / target:
                yield position
                filled, cuts = 0, cuts + 1
        filled += size
