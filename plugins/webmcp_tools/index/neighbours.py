"""What the documents most like a document say about each term.

Documents that answer one question resemble each other, so a question's ranking gains from a look at each
candidate's neighbours. That look is a sum over terms, so it can be taken here, term by term, and stored
with the postings: the browser downloads no table of neighbours.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, batches, offsets, spans, sum_by, top_of_each
from .postings import Postings

NEIGHBOURS = 4
# Likeness is judged by a document's most telling terms, and a term leads only to its strongest documents.
# That makes the work grow with the number of documents, and not with its square.
TELLING_TERMS = 40
DOCUMENTS_PER_TERM = 32
# A document that lacks a term gets a posting for it only if its neighbours stress it this much.
WORTH_A_POSTING = 0.16


def _find(postings: Postings, useful: NDArray[np.bool_], doc_count: int) -> tuple[Ints, Ints, Floats]:
    """Rows of document, neighbour and that neighbour's share, ordered by document."""
    frequency = np.bincount(postings.term)[postings.term]
    shared = np.flatnonzero(useful & (frequency > 1))
    value = postings.weight[shared] * np.log(doc_count / frequency[shared]) / np.log(doc_count + 1)
    telling = top_of_each(postings.doc[shared], value, TELLING_TERMS)
    doc, term, value = postings.doc[shared][telling], postings.term[shared][telling], value[telling]
    value = value / np.sqrt(np.bincount(doc, value**2) + 1e-12)[doc]

    strongest = top_of_each(term, value, DOCUMENTS_PER_TERM)
    list_length = np.bincount(term[strongest])
    list_start, first_row = offsets(list_length), offsets(np.bincount(doc))
    found = [(doc[:0], doc[:0], value[:0])]
    for first, last in batches(np.diff(first_row) * DOCUMENTS_PER_TERM):
        rows = np.arange(first_row[first], first_row[last])
        others = strongest[spans(list_start[term[rows]], list_length[term[rows]])]
        rows = rows.repeat(list_length[term[rows]])
        products = value[rows] * value[others] * (doc[rows] != doc[others])
        pairs, likeness = sum_by(doc[rows] * doc_count + doc[others], products)
        best = top_of_each(pairs // doc_count, likeness, NEIGHBOURS)
        found.append((pairs[best] // doc_count, pairs[best] % doc_count, likeness[best]))
    doc, neighbour, likeness = (np.concatenate(column) for column in zip(*found, strict=True))
    return doc, neighbour, likeness**2 / (np.bincount(doc, likeness**2) + 1e-12)[doc]


def blend(postings: Postings, is_content: NDArray[np.bool_], doc_count: int) -> tuple[Postings, Floats]:
    """The postings with some weightless ones added, and for each row the neighbours' mean weight."""
    term_count = max(1, len(is_content))
    useful = is_content[postings.term]
    doc, neighbour, share = _find(postings, useful, doc_count)
    sizes = np.bincount(postings.doc, minlength=doc_count)
    first_row, first_link = offsets(sizes), offsets(np.bincount(doc, minlength=doc_count))

    keys, near = [], []
    for first, last in batches(sizes * NEIGHBOURS):
        own = slice(first_row[first], first_row[last])
        own_keys = postings.doc[own] * term_count + postings.term[own]
        links = np.arange(first_link[first], first_link[last])
        rows = spans(first_row[neighbour[links]], sizes[neighbour[links]])
        links = links.repeat(sizes[neighbour[links]])
        distinct, mean = sum_by(
            np.concatenate((own_keys, doc[links] * term_count + postings.term[rows])),
            np.concatenate((np.zeros(len(own_keys)), share[links] * postings.weight[rows] * useful[rows])),
        )
        kept = mean >= WORTH_A_POSTING
        kept[np.searchsorted(distinct, own_keys)] = True
        keys.append(distinct[kept])
        near.append(mean[kept])

    all_keys = np.concatenate(keys)
    own_rows = np.searchsorted(all_keys, postings.doc * term_count + postings.term)
    weight = np.zeros(len(all_keys))
    in_title, passages = np.zeros((2, len(all_keys)), np.int64)
    weight[own_rows], in_title[own_rows], passages[own_rows] = (
        postings.weight,
        postings.in_title,
        postings.passages,
    )
    return Postings(
        all_keys // term_count, all_keys % term_count, weight, in_title, passages
    ), np.concatenate(near)
