"""Chromium with native WebMCP, on the benchmark's host."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from webmcp_tools.cli.inspect import chromium

from .engines import Engine
from .host import Host, Traffic
from .metrics import DEPTH
from .sites import BenchSite

CALL = "return import(`/harness/${arguments[0]}.js`).then(module => module[arguments[1]](...arguments[2]))"
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Few enough queries that the slowest engine answers within Selenium's timeouts.
BATCH = 20


@dataclass(frozen=True)
class Answer:
    ranking: list[str]
    ms: float


def fell_short(answers: Sequence[Answer]) -> bool:
    """Whether more than a fifth of the results asked for are missing."""
    return sum(len(answer.ranking) for answer in answers) < 0.8 * DEPTH * len(answers)


class Browser:
    def __init__(self) -> None:
        self.host = Host()
        self.driver = chromium.launch(flags=[self.host.browser_flag, LOOPBACK_ONLY])
        self.driver.set_script_timeout(110)
        self.version = str(self.driver.capabilities["browserVersion"])

    def visit(self, root: Path, page: str) -> None:
        """Open a page with an empty cache, in a new tab: the old one keeps scripts in memory."""
        old = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        new = self.driver.current_window_handle
        self.driver.switch_to.window(old)
        self.driver.close()
        self.driver.switch_to.window(new)
        self.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        self.host.serve(root)
        self.driver.get(self.host.url + page)

    def call(self, module: str, function: str, *arguments: object) -> Any:
        """Call a function of browser/ in the page."""
        return self.driver.execute_script(CALL, module, function, list(arguments))

    def open(self, engine: Engine, site: BenchSite, *, latency_ms: int = 0, lockstep: bool = False) -> int:
        """Get ready for an engine's first query. Returns the bytes that the page fetched for it at load."""
        self._root = engine.install(site).parent
        self.visit(self._root, f"{site.pages[0].id}.html")
        self.call("driver", "connect", engine.adapter, engine.options)
        at_load = self.host.serve(self._root, latency_ms=latency_ms, lockstep=lockstep)
        return sum(size for path, size in at_load.bytes if path.startswith("/webmcp/"))

    def ask(self, queries: Sequence[str]) -> list[Answer]:
        return [
            Answer([PurePosixPath(url).stem for url in answer["urls"]], answer["ms"])
            for start in range(0, len(queries), BATCH)
            for answer in self.call("driver", "ask", queries[start : start + BATCH])
        ]

    def traffic(self) -> Traffic:
        """What was requested since `open`."""
        return self.host.serve(self._root)

    def close(self) -> None:
        self.driver.quit()
        self.host.close()
