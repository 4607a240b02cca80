"""The JavaScript files of one build.

A page's tag loads a tiny loader. Only in a browser with WebMCP does that load the registration of the
page's tools, and only a call loads a tool's module.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import rjsmin

from . import bundler
from .kinds import KINDS, Published, Tool
from .layout import FOLDER, FORMAT, tool_module
from .schema import Schema
from .selectors import EVERYTHING, Subject
from .settings import Config

SEARCH_BOX = Path(__file__).parent / "search_box"
NOT_LOADED = "The tool did not load. Try again."
# What webmcp/search.js takes beyond the tool's parameters.
SEARCH_BOX_OPTIONS = {"highlight": {"type": "boolean"}, "typing": {"type": "boolean"}}


def _digest(parts: Iterable[str | bytes], length: int) -> str:
    return sha256(b"\0".join(p.encode() if isinstance(p, str) else p for p in parts)).hexdigest()[:length]


class Scripts:
    """Names here depend on the settings and on code, never on content: a new post changes no other page."""

    def __init__(self, config: Config, static_sources: Iterable[bytes]) -> None:
        self.config = config
        runtime = (path.read_bytes() for path in sorted(bundler.RUNTIME.rglob("*.js")))
        declared = (
            repr((tool.name, tool.input_schema, sorted(tool.options.items()))) for tool in config.tools
        )
        self.version = _digest([*runtime, *declared, *static_sources], 6)
        self._files: dict[str, str] = {}
        self._loaders: dict[str, str] = {}

    def module_address(self, tool: Tool) -> str:
        return f"{tool_module(tool.name)}?{self.version}"

    def loader(self, page: Subject, tools: Sequence[Tool]) -> str | None:
        """The name of the script for a page's tag, if it needs one."""
        extras: dict[str, list[Any]] = defaultdict(list)
        for entry, options in filter(None, (tool.page_script(page) for tool in self.config.tools)):
            extras[entry].append(options)
        if not tools and not extras:
            return None
        key = repr(([tool.name for tool in tools], extras))
        if key not in self._loaders:
            # The extras come first, so that a page whose loader fails still runs them.
            loader = "".join(bundler.script(entry, OPTIONS=options) for entry, options in extras.items())
            registration = self._registration(tools) if tools else ""
            loader += bundler.script("loader.js") if tools else ""
            name = self._loaders[key] = f"{FOLDER}{_digest([loader, registration], 8)}.js"
            self._files[name] = loader
            if registration:
                self._files[name.removesuffix("js") + "tools.js"] = registration
        return self._loaders[key]

    def _registration(self, tools: Sequence[Tool]) -> str:
        entries = []
        for tool in tools:
            definition = {
                "name": tool.name,
                "title": tool.title,
                "description": tool.description(tools),
                "inputSchema": tool.input_schema,
                "annotations": {"readOnlyHint": tool.read_only},
            }
            as_text = {"content": [{"type": "text", "text": NOT_LOADED}], "isError": True}
            failure = as_text if tool.replies_with_text else {"error": NOT_LOADED}
            head_start = [bundler.Name("fetchManifest")] if tool.head_start else []
            entries.append([definition, failure, *head_start])
        return bundler.script(
            *(["head-start.js"] if any(tool.head_start for tool in tools) else []),
            "register.js",
            TOOLS=entries,
            VERSION=self.version,
            DATA_LAYER=self.config.data_layer or "",
        )

    def files(self, published: Published) -> dict[str, bytes]:
        """Modules come before the scripts that load them."""
        files = {}
        for tool in self.config.tools:
            options = tool.browser_options(published)
            files[tool_module(tool.name)] = self._module(
                f"kinds/{tool.kind}.js", tool, tool.input_schema, options
            )
        search = KINDS["search"]("", "", {})
        schema = {**search.input_schema, "properties": search.input_schema["properties"] | SEARCH_BOX_OPTIONS}
        files[FOLDER + "search.js"] = self._module("search.js", search, schema, {})
        for path in sorted(SEARCH_BOX.glob("*.*")):
            source = path.read_text(encoding="utf-8")
            files[FOLDER + path.name] = rjsmin.jsmin(source) if path.suffix == ".js" else source
        return {
            name: source.encode() for name, source in {**files, **dict(sorted(self._files.items()))}.items()
        }

    def _module(self, entry: str, tool: Tool, schema: Schema, options: dict[str, Any]) -> str:
        described = {
            "name": tool.name,
            "schema": _without_prose(schema),
            "text": tool.replies_with_text,
            "clamped": tool.clamped_parameters,
            "covers": tool.covers is not EVERYTHING,
            "siblings": tool.siblings([each for each in self.config.tools if each.on.includes(tool.on)]),
            "options": options,
        }
        return bundler.module(entry, TOOL=described, FORMAT=FORMAT)


def _without_prose(schema: Schema) -> Schema:
    """The registration has already brought the descriptions to the page."""
    parameters = {
        name: {keyword: value for keyword, value in parameter.items() if keyword != "description"}
        for name, parameter in schema["properties"].items()
    }
    return {**schema, "properties": parameters}
