"""Every post of a real blog, searched by its own title."""

from collections.abc import Iterator
from statistics import fmean

from ..bench import Bench
from ..metrics import crowded_titles
from ..results import Figure, Measurement, Row, Target

NEEDS = "blog"
PLACES = 3

EVERY_POST = Row("Blog posts in the top 3 for their own title", "{:.1%}", Target("at least", 0.98))
CROWDED = Row("Posts that share their title with more than two others", "{:,.0f}")
OTHER_POSTS = Row("The other posts in the top 3", "{:.1%}")


def rows(bench: Bench) -> list[Row]:
    return [EVERY_POST, CROWDED, OTHER_POSTS]


def measure(bench: Bench) -> Iterator[Measurement]:
    site = bench.blog_site()
    titles = [page.title for page in site.pages]
    crowded = crowded_titles(titles, PLACES)
    for engine, (rankings,) in bench.rankings(site, titles):
        placed = {
            page: float(page.id in top[:PLACES]) for page, top in zip(site.pages, rankings, strict=True)
        }
        others = [found for page, found in placed.items() if page.title.casefold() not in crowded]
        yield EVERY_POST, engine, Figure.of(fmean, placed.values())
        yield CROWDED, engine, Figure(len(placed) - len(others))
        if others:
            yield OTHER_POSTS, engine, Figure(fmean(others))
