"""The site's MCP address, if it has one, tried as a client would."""

from collections.abc import Iterator
from typing import Any

from ....model.origin import Origin
from ....publish.mcp import ENDPOINT, TOOL_LIST
from .. import web
from ..findings import Finding, counted
from .files import ServedSite

VERSION = "2025-11-25"
HELLO = {"protocolVersion": VERSION, "capabilities": {}, "clientInfo": {"name": "check", "version": "1"}}
FIX = (
    "Deploy to a host that runs the file of WEBMCP_WORKER, with the output folder bound as ASSETS. "
    "If the host serves only static files, remove that setting."
)


class _EndpointError(Exception):
    """The message completes a sentence that starts with the address."""


def check_endpoint(site: ServedSite) -> Iterator[Finding]:
    if not isinstance(published := site.entry(TOOL_LIST, "mcp"), str):
        return
    if site.target.is_folder:
        fix = "Run check on the deployed site's URL."
        yield Finding("mcp", "note", "The MCP address was not tried, as only a host can run the worker.", fix)
        return
    url = site.root + ENDPOINT
    try:
        _ask(site, url, "initialize", HELLO)
        tools = _ask(site, url, "tools/list", {}).get("tools", [])
    except _EndpointError as error:
        # A preview need not run the worker of the address that it was built for.
        is_promised = Origin.of(published) in (None, site.target.origin)
        yield Finding("mcp", "problem" if is_promised else "note", f"The MCP address {url} {error}.", FIX)
    else:
        yield Finding("mcp", "ok", f"The MCP address {url} offers {counted(len(tools), 'tool')}.")


def _ask(site: ServedSite, url: str, method: str, params: dict[str, Any]) -> dict[str, Any]:
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    headers = {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": VERSION}
    response = web.post(url, site.target.origin, message, headers)
    match response.json():
        case {"result": dict(result)}:
            return result
        case {"error": {"message": str(cause)}}:
            raise _EndpointError(f"fails on {method}: {cause.rstrip('.')}")
    raise _EndpointError(response.failure or "answers, but not as an MCP server")
