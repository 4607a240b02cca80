"""The three commands. Each returns whether all was well."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from difflib import get_close_matches

from .. import display
from ..errors import CommandError
from .checks import check_site
from .replies import error_in
from .tab import Tab, open_tab
from .target import open_target
from .tool_input import read_input

NO_TOOLS = "This page has no tools. `pelican-webmcp check` says why."


@contextmanager
def _visit(options: Namespace) -> Iterator[Tab]:
    with open_target(options.target, options.page) as target, open_tab(target) as tab:
        yield tab


def tools(options: Namespace) -> bool:
    with _visit(options) as tab:
        listed = tab.tools()
    (display.as_json if options.json else display.tools)(list(listed.values()))
    if not listed:
        display.error(NO_TOOLS)
    return bool(listed)


def call(options: Namespace) -> bool:
    with _visit(options) as tab:
        if not (listed := tab.tools()):
            raise CommandError(NO_TOOLS)
        if options.tool not in listed:
            guess = "".join(f" Did you mean {name}?" for name in get_close_matches(options.tool, listed, 1))
            raise CommandError(f"No tool {options.tool} on this page.{guess} It has: {', '.join(listed)}.")
        reply = tab.call(options.tool, read_input(options.input, listed[options.tool]["inputSchema"]))
    (display.as_json if options.json else display.reply)(reply)
    return error_in(reply) is None


def check(options: Namespace) -> bool:
    with _visit(options) as tab:
        # One cause can fail several checks; it is told once.
        findings = list({finding.message: finding for finding in check_site(tab)}.values())
    ok = all(finding.status != "problem" for finding in findings)
    if options.json:
        display.as_json({"ok": ok, "page": tab.url, "findings": [asdict(finding) for finding in findings]})
    else:
        display.findings(findings)
    return ok


COMMANDS = {"tools": tools, "call": call, "check": check}
