"""The engine without a browser: our modules in QuickJS, on an index made without Pelican."""

import json

import quickjs

from webmcp_tools.publish import bundler


def context_with(**modules):
    """A JavaScript context in which each keyword names the exports of a module."""
    context = quickjs.Context()
    for name, path in modules.items():
        source = bundler.module("runtime/core/format.js", {"wanted": path})  # An entry that exports nothing.
        context.eval(f"globalThis.{name} = (() => {{{source}; return MODULES.wanted}})()")
    return context


def evaluate(context, expression, *arguments):
    return json.loads(
        context.eval(f"((...args) => JSON.stringify({expression}))(...{json.dumps(arguments)})")
    )
