"""What the documents most like a document say about each term.

Documents that answer one question resemble each other, so a question's ranking gains from a look at each
candidate's neighbours. That look is a sum over terms, so it can be taken here, term by term, and stored
with the postings: the browser downloads no table of neighbours.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints, batches, offsets, spans, sum_by, top_of_each
from .postings import Postings

NEIGHBOURS = 3
# Candidates come from a document's most telling terms, and a term leads only to its strongest documents.
# That makes the work grow with the number of documents, and not with its square.
TELLING_TERMS = 24
DOCUMENTS_PER_TERM = 24
CANDIDATES = 20
# A document that lacks a term gets a posting for it only if its neighbours stress it this much.
WORTH_A_POSTING = 0.15
DOCUMENTS_AT_A_TIME = 32


class _Vectors:
    """Each document as a unit vector over the terms that it shares with others."""

    def __init__(self, postings: Postings, useful: NDArray[np.bool_], doc_count: int) -> None:
        frequency = np.bincount(postings.term)[postings.term]
        shared = useful & (frequency > 1)
        self.doc, self.term = postings.doc[shared], postings.term[shared]
        value = postings.weight[shared] * np.log((doc_count + 1) / frequency[shared])
        self.value: Floats = value / np.sqrt(np.bincount(self.doc, value**2))[self.doc]
        self.doc_count = doc_count

    def candidates(self) -> tuple[Ints, Ints]:
        """Pairs of a document and another that is probably like it, ordered by the first."""
        strongest = top_of_each(self.term, self.value, DOCUMENTS_PER_TERM)
        list_length = np.bincount(self.term[strongest])
        list_start = offsets(list_length)
        telling = top_of_each(self.doc, self.value, TELLING_TERMS)
        first_row = offsets(np.bincount(self.doc[telling]))
        found = [self.doc[:0]]
        for first, last in batches(np.diff(first_row) * DOCUMENTS_PER_TERM):
            rows = telling[first_row[first] : first_row[last]]
            lengths = list_length[self.term[rows]]
            rows, others = rows.repeat(lengths), strongest[spans(list_start[self.term[rows]], lengths)]
            differ = self.doc[rows] != self.doc[others]
            rows, others = rows[differ], others[differ]
            keys = self.doc[rows] * self.doc_count + self.doc[others]
            pairs, overlap = sum_by(keys, self.value[rows] * self.value[others])
            found.append(pairs[top_of_each(pairs // self.doc_count, overlap, CANDIDATES)])
        doc, other = np.divmod(np.concatenate(found), self.doc_count)
        return doc, other

    def cosines(self, doc: Ints, other: Ints) -> Floats:
        sizes = np.bincount(self.doc, minlength=self.doc_count)
        first_row, first_pair = offsets(sizes), offsets(np.bincount(doc, minlength=self.doc_count))
        width = int(self.term.max(initial=0)) + 1
        dense = np.zeros(DOCUMENTS_AT_A_TIME * width, np.float32)
        cosines = np.zeros(len(doc))
        for first in range(0, self.doc_count, DOCUMENTS_AT_A_TIME):
            last = min(first + DOCUMENTS_AT_A_TIME, self.doc_count)
            own, pairs = slice(first_row[first], first_row[last]), slice(first_pair[first], first_pair[last])
            cells = (self.doc[own] - first) * width + self.term[own]
            dense[cells] = self.value[own]
            lengths = sizes[other[pairs]]
            rows = spans(first_row[other[pairs]], lengths)
            products = (
                dense[((doc[pairs] - first) * width).repeat(lengths) + self.term[rows]] * self.value[rows]
            )
            cosines[pairs] = np.add.reduceat(products, offsets(lengths)[:-1])
            dense[cells] = 0
        return cosines


def _find(postings: Postings, useful: NDArray[np.bool_], doc_count: int) -> tuple[Ints, Ints, Floats]:
    """Rows of document, neighbour and that neighbour's share, ordered by document."""
    vectors = _Vectors(postings, useful, doc_count)
    doc, other = vectors.candidates()
    likeness = vectors.cosines(doc, other)
    best = top_of_each(doc, likeness, NEIGHBOURS)
    doc, vote = doc[best], likeness[best] ** 2
    return doc, other[best], vote / np.bincount(doc, vote)[doc]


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
    weight, passages = np.zeros(len(all_keys)), np.zeros(len(all_keys), np.int64)
    weight[own_rows], passages[own_rows] = postings.weight, postings.passages
    return Postings(all_keys // term_count, all_keys % term_count, weight, passages), np.concatenate(near)
