"""Under `pelican --autoreload`, which keeps one process for many builds."""

import json
import queue
import subprocess
import sys
import threading
import time

import pytest

from support.sites import article

QUIET_SECONDS = 2
PATIENCE_SECONDS = 120


class Watcher:
    def __init__(self, site):
        self.site = site
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", "pelican", "--autoreload", "--log-handler", "plain"],
            cwd=site.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, self.process.stdout)), daemon=True).start()

    def next_line(self):
        """The next line printed, or None once the watcher has been quiet for a while."""
        try:
            return self.lines.get(timeout=QUIET_SECONDS)
        except queue.Empty:
            return None

    def next_build(self, when_quiet=lambda: None):
        """What is printed up to the end of the next build."""
        printed, deadline = "", time.monotonic() + PATIENCE_SECONDS
        while "Done:" not in printed:
            assert time.monotonic() < deadline, printed
            if line := self.next_line():
                printed += line
            elif "re-generating" not in printed:
                when_quiet()
        return " ".join(printed.split())

    def save(self, name, text):
        """Replace a source in one step, so that no build reads half of it, and wait for the build."""
        source, unwatched = self.site.folder / "content" / name, self.site.folder / "unsaved"
        unwatched.write_text(text)
        unwatched.replace(source)
        # Pelican starts watching anew after each build, and misses what happens before that.
        self.next_build(when_quiet=source.touch)

    def titles(self):
        return {row["title"] for row in json.loads(self.site.read("webmcp/index.json"))["documents"]}


@pytest.fixture
def watcher(site):
    files = {"vole.md": article("Vole"), "diary.md": article("Diary", tags="Private")}
    running = Watcher(site.write(files, WEBMCP_EXCLUDE=[{"tag": "Privat"}]))
    yield running
    running.process.kill()
    running.process.wait()


def test_the_watcher_logs_a_late_fault_once_and_then_keeps_no_stale_state(watcher):
    assert "'Privat' matches nothing" in watcher.next_build()
    assert not (watcher.site.output / "webmcp").exists()
    assert not any("Done:" in line for line in iter(watcher.next_line, None))

    watcher.save("diary.md", article("Diary", tags="Privat"))
    assert watcher.titles() == {"Vole"}
    watcher.save("vole.md", article("Water vole"))
    assert watcher.titles() == {"Water vole"}
