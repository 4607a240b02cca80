"""The versions and hardware behind a run's figures."""

import json
import os
import platform
import re
import subprocess
from importlib.metadata import version
from pathlib import Path

from .programs import HERE, ROOT, run


def describe(browser_version: str) -> dict[str, str]:
    packages = json.loads((HERE / "package.json").read_text())["devDependencies"]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return {
        "Plugin": _commit(),
        "Pelican": version("pelican"),
        "Pagefind": packages["pagefind"],
        "MiniSearch": packages["minisearch"],
        "lunr": packages["lunr"],
        "bm25s": version("bm25s"),
        "Chromium": browser_version,
        "Python": platform.python_version(),
        "Node.js": run("node", "--version").strip().removeprefix("v"),
        "System": f"{platform.system()} {platform.machine()}",
        "Hardware": f"{_processor()}, {os.cpu_count()} cores, {memory / 2**30:.0f} GiB",
    }


def _commit() -> str:
    try:
        command = ["git", "describe", "--always", "--dirty"]
        return subprocess.check_output(command, cwd=ROOT, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return "no git checkout"


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = (
        re.search(r"^model name\s*: (.+)", cpuinfo.read_text(), re.MULTILINE) if cpuinfo.exists() else None
    )
    return model[1] if model else platform.processor() or "unknown processor"
