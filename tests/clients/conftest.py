import pytest

from support.sites import Project, article, page

FILES = {
    "otter.md": article(
        "Ötter [1] <b>",
        "## Diet\n\nIt eats fish, 鱼 and 🦀. See [voles]({filename}vole.md), [a map](a/../x.png?it's) "
        "and [others](//Example.org:443/a/../b).\n\n## Den\n\nIt was running to its holt.",
        tags="River",
    ),
    "vole.md": article("Vole", "It eats grass.", date="2024-01-01"),
    "secret.md": article("Secret", "Hush.", webmcp="false"),
    "pages/form.md": page("Form", '<form><textarea name="message"></textarea></form>'),
    "mcp.md": article(
        "About MCP", "A protocol.", date="2023-01-01", url="tag/mcp", save_as="tag/mcp/index.html"
    ),
    "js/own.js": "export default () => 1",
}
TOOLS = {
    "find": {"kind": "keyword_search", "on": {"url": "otter.html"}},
    "skim": {"kind": "summary_search"},
    "prices": {
        "kind": "table",
        "description": "Prices.",
        "rows": [{"item": "Éel", "cost": 3}],
        "ranges": ["cost"],
    },
    "draft": {"kind": "prefill", "url": "pages/form.html", "fields": {"message": "Text"}},
    "draft_here": {"kind": "prefill", "url": None, "fields": {"message": "Text"}, "on": {"url": "pages/*"}},
    "own": {"kind": "script", "module": "js/own.js", "description": "The site's own."},
}


@pytest.fixture(scope="session")
def wildlife_output(tmp_path_factory):
    settings = {"STATIC_PATHS": ["js"], "WEBMCP_WORKER": "_worker.js", "WEBMCP_LLMS_TXT": True}
    project = Project(tmp_path_factory.mktemp("wildlife"))
    return project.build(FILES, SITEURL="https://notes.example/blog", WEBMCP_TOOLS=TOOLS, **settings).output


@pytest.fixture(scope="module")
def wildlife(serve, wildlife_output):
    """The Host of a site with a tool of every kind, under a sub-path."""
    return serve(wildlife_output, "/blog/")
