"""From text to term numbers. A term is a stem; its forms are the words of the site that have that stem.

Text is cut into chunks at ASCII spaces and punctuation, which runs at C speed. The slow work of splitting
and stemming is then done once for each distinct chunk, not once for each use.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..analysis import words
from ..analysis.languages import stemmer
from .arrays import Ints, offsets, spans

# Stop words sort apart under this prefix, so that their long lists burden no other word's shard.
STOP = "~"
SEPARATORS = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "._'+#" else 32 for byte in range(256)
)


@dataclass(frozen=True)
class Vocabulary:
    stems: list[str]
    forms: list[list[str]]
    is_content: NDArray[np.bool_]  # False for a stop word.
    _chunk_starts: Ints
    _chunk_terms: Ints

    def expand(self, chunks: Ints) -> tuple[Ints, Ints]:
        """The terms of these chunks in a row, and how many each chunk gave."""
        lengths = self._chunk_starts[chunks + 1] - self._chunk_starts[chunks]
        return self._chunk_terms[spans(self._chunk_starts[chunks], lengths)], lengths


class Chunker:
    """Numbers the chunks of many texts, and then works out their vocabulary."""

    def __init__(self) -> None:
        next_number = count().__next__
        self._numbers: dict[str, dict[bytes, int]] = defaultdict(lambda: defaultdict(next_number))

    def number(self, text: str, language: str) -> list[int]:
        return list(map(self._numbers[language].__getitem__, text.encode().translate(SEPARATORS).split()))

    def vocabulary(self, stop_words: Collection[str]) -> Vocabulary:
        chunk_count = sum(map(len, self._numbers.values()))
        starts, lengths = np.zeros(chunk_count, np.int64), np.zeros(chunk_count, np.int64)
        used: list[int] = []
        next_number = count().__next__
        word_numbers: dict[str, dict[str, int]] = {}
        for language, chunks in self._numbers.items():
            number_of = word_numbers[language] = defaultdict(next_number)
            bounds = [len(used)]
            for chunk in chunks:
                used += map(number_of.__getitem__, words_of(chunk))
                bounds.append(len(used))
            starts[list(chunks.values())] = bounds[:-1]
            lengths[list(chunks.values())] = np.diff(bounds)

        # Words were numbered one language after another, so these pairs come in the same order.
        analysed = {
            language: _analyse(list(known), language, stop_words) for language, known in word_numbers.items()
        }
        term_of: dict[str, int] = defaultdict(count().__next__)
        forms: dict[str, set[str]] = defaultdict(set)
        word_terms = []
        for pairs in analysed.values():
            for form, stem in pairs:
                word_terms.append(term_of[stem])
                forms[stem].add(form)
        # A word that only documents in another language use should still find this language's inflections.
        for language, pairs in analysed.items():
            if foreign := [
                word for other, known in word_numbers.items() if other != language for word in known
            ]:
                own_stems = {stem for _, stem in pairs}
                for form, stem in _analyse(foreign, language, stop_words):
                    if stem in own_stems:
                        forms[stem].add(form)

        terms = np.array(word_terms, np.int64)[np.array(used, np.int64)[spans(starts, lengths)]]
        return Vocabulary(
            stems=list(term_of),
            forms=[sorted(forms[stem]) for stem in term_of],
            is_content=np.array([not stem.startswith(STOP) for stem in term_of], bool),
            _chunk_starts=offsets(lengths),
            _chunk_terms=terms,
        )


def words_of(chunk: bytes) -> list[str]:
    """What `words.split` gives, with a shortcut for the chunks that are a single ASCII word."""
    bare = chunk.strip(b".'_")
    is_word = bare.isalpha() and (bare.islower() or bare.istitle() or bare.isupper())
    if (is_word or bare.isdigit()) and len(bare) <= words.MAX_WORD_CHARS:
        return [bare.decode().lower()]
    return words.split(chunk.decode(), for_index=True)


def _analyse(known: list[str], language: str, stop_words: Collection[str]) -> list[tuple[str, str]]:
    """Each word's form and stem. Accents go after stemming, because the stemmers rely on them."""
    stem_all = stemmer(language)
    pairs = []
    for word, stem in zip(known, stem_all(known) if stem_all else known, strict=True):
        form = words.fold(word)
        if form in stop_words:
            pairs.append((STOP + form, STOP + form))
        else:
            is_name = stem == word or not stem or not words.is_plain(word)
            pairs.append((form, form if is_name else words.fold(stem)))
    return pairs
