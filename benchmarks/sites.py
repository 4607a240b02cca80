"""Real Pelican builds of a corpus, with and without the plugin."""

import json
import shutil
import sys
from collections.abc import Callable
from compileall import compile_dir
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from .corpora import Page, read_page
from .programs import HERE, ROOT, run
from .progress import step

PELICAN_DEFAULTS: dict[str, object] = {"TIMEZONE": "UTC", "SLUGIFY_SOURCE": "basename"}
# Nothing but the posts, so that every engine indexes the same pages and no navigation.
POSTS_ONLY = PELICAN_DEFAULTS | {
    "THEME": str(HERE / "theme"),
    "DIRECT_TEMPLATES": [],
    "ARTICLE_URL": "{slug}.html",
    "ARTICLE_SAVE_AS": "{slug}.html",
    "ARTICLE_LANG_URL": "{slug}.html",
    "ARTICLE_LANG_SAVE_AS": "{slug}.html",
    **dict.fromkeys(["AUTHOR_SAVE_AS", "CATEGORY_SAVE_AS", "TAG_SAVE_AS"], ""),
    **dict.fromkeys(["FEED_ALL_ATOM", "CATEGORY_FEED_ATOM", "TRANSLATION_FEED_ATOM"]),
    **dict.fromkeys(["AUTHOR_FEED_ATOM", "AUTHOR_FEED_RSS"]),
}


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    peak_bytes: int


def run_pelican(settings: Path, output: Path) -> Usage:
    pelican = (sys.executable, "-m", "pelican", "--quiet", "--settings", settings, "--output", output)
    seconds, peak = run(sys.executable, "-m", "benchmarks.usage", *pelican).split()
    return Usage(float(seconds), int(peak))


def kept(folder: Path, fill: Callable[[Path], object], label: str) -> Path:
    """The folder, filled now unless an earlier run finished it."""
    if not folder.exists():
        draft = folder.with_name(f"{folder.name}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        with step(label):
            fill(draft)
        draft.rename(folder)
    return folder


@dataclass
class BenchSite:
    """A corpus and its builds, which live in `folder`."""

    name: str
    content: Path
    folder: Path

    def build(
        self, output: Path, *, plugin: bool, settings: dict[str, object] = POSTS_ONLY, is_fresh: bool = True
    ) -> Usage:
        name = "with_plugin" if plugin else "bare"
        settings = settings | {
            "PATH": str(self.content),
            "CACHE_PATH": str(self.folder / f"cache-{name}"),
            "PLUGIN_PATHS": [str(ROOT / "plugins")],
            "PLUGINS": ["webmcp_tools"] if plugin else [],
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        file = self.folder / f"{name}.py"
        file.write_text("".join(f"{name} = {value!a}\n" for name, value in settings.items()))
        if is_fresh:
            shutil.rmtree(output, ignore_errors=True)
        return run_pelican(file, output)

    def build_pair(self, settings: dict[str, object], *, is_fresh: bool = True) -> tuple[Usage, Usage]:
        """A bare build and one with the plugin.

        A shared machine's speed drifts by more than the plugin costs. So the two run at the same time on one
        core, where the drift hits both alike until the bare one ends.
        """
        build = partial(self.build, settings=settings, is_fresh=is_fresh)
        with ThreadPoolExecutor() as pool:
            bare = pool.submit(build, self.folder / "timed-bare", plugin=False)
            with_plugin = build(self.folder / "timed", plugin=True)
            return bare.result(), with_plugin

    def compare_builds(
        self, repeats: int, settings: dict[str, object] = POSTS_ONLY
    ) -> list[tuple[Usage, Usage]]:
        compile_dir(ROOT / "plugins", quiet=1)  # As pip has done for Pelican, and would for the plugin.
        with step(f"Time {repeats} pairs of builds of {self.name}"):
            return [self.build_pair(settings) for _ in range(repeats)]

    @cached_property
    def with_plugin(self) -> Path:
        """Built afresh in every run, since the plugin is what changes."""
        with step(f"Build {self.name} with the plugin"):
            self.build(output := self.folder / "with-plugin", plugin=True)
        return output

    @cached_property
    def bare(self) -> Path:
        """The build that the peers index and search."""
        return kept(
            self.folder / "bare", lambda output: self.build(output, plugin=False), f"Build {self.name} bare"
        )

    @cached_property
    def pages_file(self) -> Path:
        """The built pages as JSON."""

        def extract(folder: Path) -> None:
            pages = [vars(read_page(file)) for file in sorted(bare.glob("*.html"))]
            (folder / "pages.json").write_text(json.dumps(pages))

        bare = self.bare
        return kept(self.folder / "text", extract, f"Extract the text of {self.name}") / "pages.json"

    @cached_property
    def pages(self) -> list[Page]:
        return [Page(**page) for page in json.loads(self.pages_file.read_text())]
