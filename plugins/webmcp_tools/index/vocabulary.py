"""The site's terms. A term is a stem, and its forms are the site's words for it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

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
    # For each known word, one stemmer's after another's.
    term_of: NDArray[np.int32]
    form_chars: NDArray[np.int32]


def build(known: dict[str, list[str]], stop_words: Collection[str]) -> Vocabulary:
    """`known` has the words of each stemmer's documents."""
    forms: dict[str, set[str]] = defaultdict(set)
    languages: dict[str, int] = defaultdict(int)
    pairs: list[tuple[str, str]] = []
    for number, (stemmer, own) in enumerate(known.items()):
        for form, stem in (own_pairs := _forms_and_stems(own, stemmer, stop_words)):
            forms[stem].add(form)
            languages[stem] |= 1 << number
        pairs += own_pairs
        # A word that only documents in another language use should still find this language's inflections.
        foreign = [word for other, theirs in known.items() if other != stemmer for word in theirs]
        for form, stem in _forms_and_stems(foreign, stemmer, stop_words):
            if languages.get(stem, 0) >> number & 1:
                forms[stem].add(form)
    stems = sorted(forms)
    numbers = {stem: term for term, stem in enumerate(stems)}
    return Vocabulary(
        stems=stems,
        forms=[sorted(forms[stem]) for stem in stems],
        stemmers=list(known),
        languages=[languages[stem] for stem in stems],
        is_content=np.array([stem[0] != STOP for stem in stems], bool),
        term_of=np.array([numbers[stem] for _, stem in pairs], np.int32),
        form_chars=np.array([len(form) for form, _ in pairs], np.int32),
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
