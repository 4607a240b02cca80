"""What a site publishes for MCP clients: the list of its tools, and the worker that serves them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from ..kinds import KINDS
from ..model.document import Site
from ..model.layout import FOLDER
from . import bundler

TOOL_LIST = FOLDER + "tools.json"
ENDPOINT = "mcp"


def kind_modules(kinds: Iterable[str]) -> dict[str, str]:
    """A server's `MODULES`."""
    return {kind: f"kinds/{kind}/tool.js" for kind in sorted(kinds)}


def tool_list(site: Site, definitions: Sequence[dict[str, Any]], mcp_url: str | None) -> bytes:
    address = {"mcp": mcp_url} if mcp_url else {}
    listed = {"version": 1, "name": site.name, "url": site.url, **address, "tools": definitions}
    return json.dumps(listed, ensure_ascii=False, indent=2).encode()


def worker(site: Site, kinds: Iterable[str]) -> bytes:
    """It holds code and no content, so a new post does not change it."""
    reader = KINDS["read"]("", "", {}).spec([], {})
    reader["schema"]["properties"]["max_chars"] = {"default": 2**31}
    facts = {"name": site.name, "url": site.url, "reader": reader}
    return bundler.module(
        "runtime/hosts/worker/worker.js", kind_modules({*kinds, "read"}), SITE=facts
    ).encode()
