"""What the ranking needs to tell a title that is the query from one that merely resembles it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..analysis.words import fold, split
from ..model.document import Document
from .arrays import Ints
from .postings import Postings
from .vocabulary import STOP, Vocabulary


def column(
    documents: Sequence[Document], vocabulary: Vocabulary, postings: Postings, stop_words: frozenset[str]
) -> Ints:
    """For each posting, 0 unless its term is in the title.

    Above the lowest four bits is the number of words that a query needs to match the whole title. Those four
    tell which forms the title uses, by their lengths modulo 4: enough to tell `wing` from `wings`.
    """
    titles = [set(map(fold, split(document.title, for_index=True))) for document in documents]
    wanted = set().union(*titles)
    terms_of = defaultdict(list)
    for term, forms in enumerate(vocabulary.forms):
        for form in forms:
            if (word := form.removeprefix(STOP)) in wanted:
                terms_of[word].append(term)

    term_count = len(vocabulary.stems)
    values: dict[int, int] = defaultdict(int)
    for id_, (document, words) in enumerate(zip(documents, titles, strict=True)):
        asked = set(map(fold, split(document.title, for_index=False)))
        # Stop words count only in a query that has nothing else.
        lengths = {True: len(asked), False: len(asked - stop_words)}
        for word in words:
            for term in terms_of[word]:
                values[id_ * term_count + term] |= (
                    max(1, lengths[word in stop_words]) << 4 | 1 << len(word) % 4
                )

    keys, titled = postings.doc * term_count + postings.term, np.array(list(values), np.int64)
    rows = np.searchsorted(keys, titled).clip(max=len(keys) - 1)
    result = np.zeros(len(keys), np.int64)
    # A form can belong to several languages' terms, and only one of them is this document's.
    own = keys[rows] == titled
    result[rows[own]] = np.array(list(values.values()), np.int64)[own]
    return result
