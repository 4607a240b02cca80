"""Read and check the WEBMCP_* settings."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .errors import BuildError, did_you_mean, is_text, require, require_known
from .kinds import KINDS, Tool
from .schema import warn_of_long_descriptions
from .selectors import EVERYTHING, NOTHING, Selector, parse_selector

logger = logging.getLogger(__name__)

DEFAULTS: dict[str, Any] = {
    "WEBMCP_ENABLED": True,
    "WEBMCP_TOOLS": {},
    "WEBMCP_EXCLUDE": [],
    "WEBMCP_INCLUDE_HIDDEN": False,
    "WEBMCP_INJECT": True,
    "WEBMCP_LLMS_TXT": False,
    "WEBMCP_ORIGIN_TRIAL": None,
    "WEBMCP_DATA_LAYER": "dataLayer",
}
DEFAULT_TOOLS = {
    "search_site": {"kind": "search"},
    "read_content": {"kind": "read"},
    "list_content": {"kind": "list"},
    "describe_site": {"kind": "describe"},
}
TOOL_NAME = re.compile(r"[A-Za-z0-9_.-]{1,128}")
ADVISED_NAME_CHARS = 30
MAX_DESCRIPTION_CHARS = 500


@dataclass(frozen=True)
class Config:
    tools: tuple[Tool, ...]
    exclude: Selector
    include_hidden: Selector
    inject: bool
    llms_txt: bool
    llms_full_txt: bool
    trial_tokens: tuple[str, ...]
    data_layer: str | None


def read_config(settings: Mapping[str, Any]) -> Config | None:
    """The checked settings, or None when the plugin is switched off."""
    for name in settings:
        if name.startswith("WEBMCP_") and name not in DEFAULTS:
            logger.warning(f"{name} is not a setting, so it has no effect.{did_you_mean(name, DEFAULTS)}")
    given = {name: settings.get(name, default) for name, default in DEFAULTS.items()}
    for name in ("WEBMCP_ENABLED", "WEBMCP_INJECT"):
        require(isinstance(given[name], bool), name, "True or False", given[name])
    if not given["WEBMCP_ENABLED"]:
        return None

    llms, data_layer = given["WEBMCP_LLMS_TXT"], given["WEBMCP_DATA_LAYER"]
    is_valid = isinstance(llms, bool) or llms == "full"
    require(is_valid, "WEBMCP_LLMS_TXT", "True, False or 'full'", llms, words=["full"])
    require(data_layer is False or is_text(data_layer), "WEBMCP_DATA_LAYER", "a name or False", data_layer)
    return Config(
        tools=_read_tools(given["WEBMCP_TOOLS"]),
        exclude=_read_selector("WEBMCP_EXCLUDE", given["WEBMCP_EXCLUDE"]),
        include_hidden=_read_include_hidden(given["WEBMCP_INCLUDE_HIDDEN"]),
        inject=given["WEBMCP_INJECT"],
        llms_txt=bool(llms),
        llms_full_txt=llms == "full",
        trial_tokens=_read_tokens(given["WEBMCP_ORIGIN_TRIAL"]),
        data_layer=data_layer or None,
    )


def _read_include_hidden(setting: Any) -> Selector:
    if isinstance(setting, bool):
        return EVERYTHING if setting else NOTHING
    return _read_selector("WEBMCP_INCLUDE_HIDDEN", setting)


def _read_selector(name: str, setting: Any) -> Selector:
    """A selector without keys matches everything, but whoever sets one of these to `{}` means nothing."""
    return NOTHING if setting == {} else parse_selector(name, setting)


def _read_tokens(setting: Any) -> tuple[str, ...]:
    if setting is None or setting == "":  # As read from an environment variable that is not set.
        return ()
    tokens = setting if isinstance(setting, list | tuple) else [setting]
    require(all(map(is_text, tokens)), "WEBMCP_ORIGIN_TRIAL", "a token or a list of tokens", setting)
    return tuple("".join(token.split()) for token in tokens)


def _read_tools(setting: Any) -> tuple[Tool, ...]:
    require(isinstance(setting, Mapping), "WEBMCP_TOOLS", "a dict of tool names to options", setting)
    tools = []
    for name, options in {**DEFAULT_TOOLS, **setting}.items():
        where = f"WEBMCP_TOOLS[{name!r}]"
        valid_name = isinstance(name, str) and TOOL_NAME.fullmatch(name)
        require(valid_name, f"{where}: a tool's name", "1 to 128 of A-Z, a-z, 0-9, '_', '.' and '-'", name)
        if options is not False:
            require(isinstance(options, Mapping), where, "a dict of options, or False", options)
            tools.append(_read_tool(where, name, {**DEFAULT_TOOLS.get(name, {}), **options}))
        elif name not in DEFAULT_TOOLS and (hint := did_you_mean(name, DEFAULT_TOOLS)):
            logger.warning(f"{where} removes no tool.{hint}")
    return tuple(tools)


def _read_tool(where: str, name: str, options: dict[str, Any]) -> Tool:
    if "kind" not in options:
        misspelt = next((key for key in options if did_you_mean(key, ["kind"])), None)
        hint = f" Is {misspelt!r} meant to be 'kind'?" if misspelt else did_you_mean(name, DEFAULT_TOOLS)
        raise BuildError(f"{where} needs the option 'kind', one of: {', '.join(sorted(KINDS))}.{hint}")
    require_known(where, "kind", options["kind"], KINDS)
    kind = KINDS[options["kind"]]

    for option in options:
        require_known(where, "option", option, kind.accepted_options())
    if missing := [repr(option) for option in kind.required_options if option not in options]:
        raise BuildError(f"{where}: a {kind.kind} tool needs the option {' and '.join(missing)}.")
    for option in options.keys() & {"title", "description"}:
        require(is_text(options[option]), f"{where}[{option!r}]", "some text", options[option])
    if (length := len(options.get("description", ""))) > MAX_DESCRIPTION_CHARS:
        raise BuildError(
            f"{where}: the description has {length} characters, and the limit is {MAX_DESCRIPTION_CHARS}."
        )
    if len(name) > ADVISED_NAME_CHARS:
        logger.warning(f"{where}: browsers advise names of at most {ADVISED_NAME_CHARS} characters.")

    tool = kind(name, where, options)
    warn_of_long_descriptions(where, tool.input_schema)
    return tool
