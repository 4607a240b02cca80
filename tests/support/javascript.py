"""The engine without a browser: our modules in QuickJS, on an index made without Pelican."""

import json

import quickjs

from support.documents import index_of
from webmcp_tools.kinds.declared import read_tools
from webmcp_tools.publish import bundler
from webmcp_tools.publish.mcp import server_modules

ROOT = "https://notes.test/"
HOST = """
const engine = core.createEngine({
  root: ROOT,
  load: (path, options) => new Promise((resolve, reject) => wanted.push({ path, options, resolve, reject })),
  stemmer: async name => modules["stem-" + name]?.stem
});
var wanted = [], reply;
var start = (spec, input) => {
  reply = undefined;
  engine.call(modules[spec.kind], spec, input).then(value => { reply = value; });
};
var answer = text => text === null ? wanted.shift().reject(Error("HTTP 404")) : wanted.shift().resolve(text);
"""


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


class Engine:
    """`files` is the host. `rounds` has the paths that the last call asked for in each round trip."""

    def __init__(self, documents, **tools):
        self.files = index_of(documents, tools)
        self.tools = {tool.name: tool for tool in read_tools(tools)}
        self.context = context_with(core="runtime/core/engine.js")
        self.context.eval(bundler.script("runtime/hosts/embedded/globals.js"))
        modules = bundler.module("runtime/core/format.js", server_modules())
        self.context.eval(f"const ROOT = {ROOT!r}, modules = (() => {{{modules}; return MODULES}})(); {HOST}")

    def load(self, path, fresh):
        return self.files.get(path)

    def call(self, name, /, **parameters):
        tool, self.rounds = self.tools[name], []
        spec = tool.spec(list(self.tools.values()), tool.runtime_options(None))
        self._run("start(...args)", spec, parameters)
        while wanted := evaluate(self.context, "wanted"):
            self.rounds.append([each["path"] for each in wanted])
            loaded = (self.load(each["path"], **each["options"]) for each in wanted)
            self._run("args.forEach(answer)", *(data and data.decode() for data in loaded))
        return evaluate(self.context, "reply")

    def _run(self, expression, *arguments):
        evaluate(self.context, f"[{expression}]", *arguments)
        while self.context.execute_pending_job():
            pass

    def search(self, query, **parameters):
        reply = self.call("search_site", query=query, **parameters)
        assert "error" not in reply, reply
        return reply

    def titles(self, query, **parameters):
        return [result["title"] for result in self.search(query, **parameters)["results"]]
