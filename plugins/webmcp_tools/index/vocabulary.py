"""The site's terms. A term is a stem, and its forms are the site's words for it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis import words
from ..analysis.languages import stem_all
from .format import STOP


@dataclass(frozen=True)
class Vocabulary:
    stems: list[str]
    forms: list[list[str]]
    stemmers: list[str]
    languages: list[int]  # For each term, a bit for each of the stemmers that gave it.
    is_content: NDArray[np.bool_]  # False for a stop word.
    term_of: NDArray[np.int32]  # By stemmer and word.
    form_chars: NDArray[np.int32]  # By word.


def build(known: list[str], used: Mapping[str, NDArray[Any]], stop_words: Collection[str]) -> Vocabulary:
    """`used` has, for each stemmer, the numbers of the known words that its documents use."""
    spellings = [words.fold(word) or word for word in known]
    spellings = [STOP + form if form in stop_words else form for form in spellings]
    stemmed = [_stems(known, spellings, stemmer) for stemmer in used]
    forms: dict[str, set[str]] = defaultdict(set)
    languages: dict[str, int] = defaultdict(int)
    for number, (own, rows) in enumerate(zip(stemmed, used.values(), strict=True)):
        own_stems = set(compress(own, np.bincount(rows).tolist()))
        for stem in own_stems:
            languages[stem] |= 1 << number
        # A word that only documents in another language use should still find this language's inflections.
        for form, stem in zip(spellings, own, strict=True):
            if stem in own_stems:
                forms[stem].add(form)
    stems = sorted(forms)
    numbers = {stem: term for term, stem in enumerate(stems)}
    return Vocabulary(
        stems=stems,
        forms=[sorted(forms[stem]) for stem in stems],
        stemmers=list(used),
        languages=[languages[stem] for stem in stems],
        is_content=np.array([stem[0] != STOP for stem in stems], bool),
        term_of=np.array([[numbers.get(stem, -1) for stem in own] for own in stemmed], np.int32),
        form_chars=np.fromiter(map(len, spellings), np.int32),
    )


def _stems(known: list[str], forms: list[str], stemmer: str) -> list[str]:
    """Accents go after stemming, because the stemmers rely on them. A name or a stop word is its own stem."""
    return [
        form if stem == word or form[0] == STOP or not words.is_plain(word) else words.fold(stem) or form
        for word, form, stem in zip(known, forms, stem_all(known, stemmer), strict=True)
    ]
