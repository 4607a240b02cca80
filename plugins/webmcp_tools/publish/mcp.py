"""What a site publishes for MCP clients: the list of its tools, and the worker that serves them."""

import json
from collections.abc import Sequence
from typing import Any

from ..kinds import KINDS
from ..model.document import Site
from ..model.layout import FOLDER
from . import bundler

TOOL_LIST = FOLDER + "tools.json"
ENDPOINT = "mcp"


def server_modules() -> dict[str, str]:
    """A server's `MODULES`. It has them all, since a language subsite or a later deploy may need any."""
    kinds = {name: f"kinds/{name}/tool.js" for name, kind in sorted(KINDS.items()) if not kind.needs_page}
    return kinds | {f"stem-{name}": path for name, path in bundler.stemmers().items()}


def tool_list(site: Site, definitions: Sequence[dict[str, Any]], mcp_url: str | None) -> bytes:
    address = {"mcp": mcp_url} if mcp_url else {}
    listed = {"version": 1, "name": site.name, "url": site.url, **address, "tools": definitions}
    return json.dumps(listed, ensure_ascii=False, indent=2).encode()


def worker(site: Site) -> bytes:
    """It holds code and no content, so a new post does not change it."""
    reader = KINDS["read"]("", "", {}).spec([], {})
    reader["schema"]["properties"]["max_chars"] = {"default": 2**31}
    facts = {"name": site.name, "url": site.url, "reader": reader}
    return bundler.module("runtime/hosts/worker/worker.js", server_modules(), SITE=facts).encode()
