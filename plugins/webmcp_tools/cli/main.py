"""The command line: its arguments, and its exit statuses."""

import argparse
from collections.abc import Sequence
from importlib.util import find_spec

from . import display
from .errors import InspectorError

COULD_NOT_RUN = 2
INTERRUPTED = 130
NO_SELENIUM = (
    "This command drives a browser, which needs the extra. With the path of your clone: "
    "pip install './pelican-webmcp-tools[inspect]'"
)
SUMMARIES = {
    "tools": "List a page's tools as the browser sees them.",
    "call": "Call one tool and print its reply.",
    "check": "Check that a site works for agents, and say how to fix what does not.",
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pelican-webmcp",
        description="See a Pelican site's WebMCP tools as an agent does, in a headless Chromium.",
        epilog="Exit status: 0 if all is well, 1 for a problem or an error reply, 2 if it could not run.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in SUMMARIES.items():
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


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    try:
        if not find_spec("selenium"):
            raise InspectorError(NO_SELENIUM)
        from .inspect.commands import COMMANDS  # Only now, since it imports selenium.

        return 0 if COMMANDS[options.command](options) else 1
    except InspectorError as error:
        display.error(str(error))
        if options.json:
            display.as_json({"error": str(error)})
        return COULD_NOT_RUN
    except KeyboardInterrupt:
        return INTERRUPTED
