"""The full-text index. docs/search.md explains the ranking."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..analysis.languages import STOP_WORDS, base_language, stemmer
from ..model.document import Document
from . import neighbours, passages, shards, spelling, titles
from .postings import Postings, count_terms
from .tables import Tables

# runtime/search/terms.js divides by these.
WEIGHT_STEPS = 31
NEAR_STEPS = 10


def add(tables: Tables, documents: Sequence[Document]) -> None:
    languages = [code for code, _ in Counter(base_language(each.lang) for each in documents).most_common()]
    main_language = next(iter(languages), "en")
    # Agents ask in English whatever the site's language.
    stop_lists = {code: STOP_WORDS.get(code, "") for code in [main_language, *languages, "en"]}
    tables.facts["stopWords"] = [stop_lists.pop(main_language), *filter(None, stop_lists.values())]
    if not documents:
        tables.facts |= {"otherStemmers": False, "terms": ""}
        tables.add("terms", 0, [])
        tables.add_hashed("spelling", {}, file_bytes=1)
        return

    stop_words = frozenset(tables.facts["stopWords"][0].split())
    cut = [passages.cut(document) for document in documents]
    passages.add(tables, documents, cut)
    vocabulary, postings = count_terms(documents, cut, stop_words)
    foreign = _foreign_terms(documents, postings)
    tables.facts["otherStemmers"] = bool(foreign)
    spelling.add(tables, vocabulary, np.bincount(postings.term).tolist())

    postings, near = neighbours.blend(postings, vocabulary.is_content, len(documents))
    columns = [
        np.ceil(postings.weight * WEIGHT_STEPS).astype(np.int64),
        np.rint(near * NEAR_STEPS).astype(np.int64),
        titles.column(documents, vocabulary, postings, stop_words),
        postings.passages,
    ]
    shards.add(tables, vocabulary, shards.encode_postings(postings.term, postings.doc, columns), foreign)


def _foreign_terms(documents: Sequence[Document], postings: Postings) -> set[int]:
    """The terms that are mostly stemmed as another language than English, whose endings we do not know."""
    languages = [base_language(document.lang) for document in documents]
    stemmed = {code for code in set(languages) - {"en"} if stemmer(code)}
    votes = np.array([1 if code in stemmed else -1 for code in languages])
    return set(np.flatnonzero(np.bincount(postings.term, votes[postings.doc]) >= 0).tolist())
