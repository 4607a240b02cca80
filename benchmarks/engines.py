"""The engines, each in the configurations that are measured, and how their indexes are made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from webmcp_tools.analysis.languages import stemmer_name

from .corpora import Page
from .metrics import DEPTH
from .programs import HERE, npx, run
from .sites import BenchSite, kept


@dataclass(frozen=True)
class Engine:
    """`adapter` is the module in browser/ that drives the engine, and `options` go to it."""

    family: str
    name: str
    adapter: str
    options: dict[str, object] = field(default_factory=dict)

    @property
    def loads_whole_index(self) -> bool:
        return self.adapter == "whole-index"

    def install(self, site: BenchSite) -> Path:
        """The folder of this engine's files, which lies in the root of a built site."""
        if self == OURS:
            return site.with_plugin / "webmcp"
        folder, pages = site.bare / str(self.options["folder"]), site.pages_file

        def write_index(output: Path) -> None:
            if self.family == "pagefind":
                npx("pagefind", "--site", site.bare, "--glob", "*.html", "--output-path", output)
                return
            settings = "tuned" if self.options["tuned"] else "default"
            run("node", HERE / "peers/write-index.js", self.family, settings, pages, output / "index.json")
            bundle = ("--bundle", "--minify", "--format=esm", f"--outfile={output / 'runtime.js'}")
            npx("esbuild", HERE / f"peers/{self.family}.js", *bundle)

        return kept(folder, write_index, f"Index {site.name} for {self.name}")


def _pagefind(name: str, **options: object) -> Engine:
    return Engine("pagefind", name, "pagefind", {"folder": "pagefind", **options})


def _whole_index(name: str, *, tuned: bool) -> Engine:
    family, suffix = name.lower(), " tuned" if tuned else ""
    folder = f"{family}{suffix}".replace(" ", "-")
    return Engine(family, name + suffix, "whole-index", {"folder": folder, "tuned": tuned})


# The best of a grid search on Cranfield's questions and title words.
PAGEFIND_RANKING = {"termSimilarity": 4, "metaWeights": {"title": 0.5}}

OURS = Engine("ours", "Ours", "webmcp")
ENGINES = [
    OURS,
    _pagefind("Pagefind"),
    # Without its worker, Pagefind downloads less and saves a round trip.
    _pagefind("Pagefind lean", settings={"noWorker": True}),
    _pagefind("Pagefind tuned", anyWord=True, settings={"noWorker": True, "ranking": PAGEFIND_RANKING}),
    _whole_index("MiniSearch", tuned=False),
    _whole_index("MiniSearch", tuned=True),
    _whole_index("lunr", tuned=False),
    _whole_index("lunr", tuned=True),
]
REFERENCE = "bm25s"
REFERENCE_STOP_WORDS = {"en": "en_plus", **{lang: lang for lang in ("de", "es", "fr", "ru", "tr")}}
UNSPACED = ("zh", "ja", "th")
FAMILIES = [*dict.fromkeys(engine.family for engine in ENGINES), REFERENCE]


def rank_with_reference(pages: Sequence[Page], queries: Sequence[str], lang: str = "en") -> list[list[str]]:
    """Textbook BM25 over title and text, with stems and stop words. It is no browser engine."""
    import bm25s
    import Stemmer

    def tokenize(texts: Sequence[str]) -> object:
        if lang in UNSPACED:  # By pairs of characters, as Lucene does it.
            return bm25s.tokenize(
                list(texts), token_pattern=r"(?=(\w\w))", stopwords=None, show_progress=False
            )
        name = stemmer_name(lang)
        stemmer, stop_words = Stemmer.Stemmer(name) if name else None, REFERENCE_STOP_WORDS.get(lang)
        return bm25s.tokenize(list(texts), stopwords=stop_words, stemmer=stemmer, show_progress=False)

    index = bm25s.BM25()
    index.index(tokenize([f"{page.title} {page.text}" for page in pages]), show_progress=False)
    found, scores = index.retrieve(tokenize(queries), k=min(DEPTH, len(pages)), show_progress=False)
    return [
        [pages[number].id for number, score in zip(*row, strict=True) if score > 0]
        for row in zip(found, scores, strict=True)
    ]
