"""Measures of ranking quality. A ranking is a list of page ids, best first."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

DEPTH = 10


def ndcg(ranking: Sequence[str], gains: Mapping[str, int]) -> float:
    """nDCG@10 with linear gains. A page that nobody judged gains nothing."""
    ideal = _discounted(sorted(gains.values(), reverse=True))
    return _discounted([gains.get(page, 0) for page in ranking]) / ideal if ideal else 0.0


def _discounted(gains: Sequence[int]) -> float:
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains[:DEPTH], start=1))


def reciprocal_rank(ranking: Sequence[str], wanted: str) -> float:
    return 1 / (ranking.index(wanted) + 1) if wanted in ranking[:DEPTH] else 0.0


def crowded_titles(titles: Iterable[str], places: int) -> set[str]:
    """The case-folded titles of more pages than there are places: no engine can place them all."""
    return {title for title, pages in Counter(map(str.casefold, titles)).items() if pages > places}
