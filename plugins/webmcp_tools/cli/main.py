"""The command line: its arguments, and its exit statuses."""

import argparse
import gc
from collections.abc import Sequence
from importlib.util import find_spec

from . import display
from .errors import CommandError

COULD_NOT_RUN = 2
INTERRUPTED = 130
# The modules that each extra brings.
EXTRAS = {"inspect": ("selenium",), "mcp": ("mcp", "quickjs")}
MCP_SUMMARY = "Serve a site's tools to an MCP client, with no browser."
INSPECTOR_SUMMARIES = {
    "tools": "List a page's tools as the browser sees them.",
    "call": "Call one tool and print its reply.",
    "check": "Check that a site works for agents, and say how to fix what does not.",
}


def port(text: str) -> int:
    if not 0 <= (number := int(text)) <= 65535:
        raise ValueError(text)
    return number


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pelican-webmcp",
        description="Serve a Pelican site's tools over MCP, or inspect them in a headless Chromium.",
        epilog="Exit status: 0 if all is well, 1 for a problem or an error reply, 2 if it could not run.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    server = commands.add_parser("mcp", help=MCP_SUMMARY, description=MCP_SUMMARY)
    server.add_argument("site", metavar="SITE", help="the address of a site's root, or an output folder")
    server.add_argument("--http", type=port, metavar="PORT", help="listen at http://127.0.0.1:PORT/mcp")
    server.set_defaults(json=False)
    for name, summary in INSPECTOR_SUMMARIES.items():
        command = commands.add_parser(name, help=summary, description=summary, epilog=parser.epilog)
        add = command.add_argument
        add("target", metavar="TARGET", help="an output folder, which is served on loopback, or a URL")
        add("--page", default="", metavar="PATH", help="the page to open, relative to TARGET")
        add("--json", action="store_true", help="print JSON, for scripts")
        if name == "call":
            add("tool", metavar="TOOL", help="the tool's name")
            add("input", nargs="*", default=[], metavar="INPUT", help="one JSON object, or key=value pairs")
    return parser


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = make_parser()
    options, rest = parser.parse_known_args(arguments)
    # argparse drops the input that follows an option, as in `call . search_site --json query=x`.
    if rest and (options.command != "call" or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    options.input = [*getattr(options, "input", []), *rest]
    return options


def _require_extra(extra: str) -> None:
    if not all(map(find_spec, EXTRAS[extra])):
        raise CommandError(
            f"This command needs the extra [{extra}], so run, with the path of your clone: "
            f"pip install './pelican-webmcp-tools[{extra}]'"
        )


def _serve(options: argparse.Namespace) -> int:
    _require_extra("mcp")
    # The SDK builds hundreds of models as it loads. They stay, so no collection need ever walk them.
    gc.disable()
    from .mcp.server import serve

    gc.freeze()
    gc.enable()
    serve(options.site, options.http)
    return 0


def _inspect(options: argparse.Namespace) -> int:
    _require_extra("inspect")
    from .inspect.commands import COMMANDS

    return 0 if COMMANDS[options.command](options) else 1


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    try:
        return _serve(options) if options.command == "mcp" else _inspect(options)
    except CommandError as error:
        display.error(str(error))
        if options.json:
            display.as_json({"error": str(error)})
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        return INTERRUPTED
