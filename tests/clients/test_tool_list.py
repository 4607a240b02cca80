"""What a build publishes for MCP clients."""

import json

from support.sites import article


def test_tools_json_lists_every_tool_that_needs_no_page_whatever_its_on(wildlife_output):
    listed = json.loads((wildlife_output / "webmcp/tools.json").read_bytes())
    tools = {tool["name"]: tool for tool in listed.pop("tools")}
    root = "https://notes.example/blog/"
    assert listed == {"version": 1, "name": "Field notes", "url": root, "mcp": root + "mcp"}
    assert [*tools][4:] == ["find", "skim", "prices", "draft"]
    assert [*tools["find"]] == ["name", "title", "description", "inputSchema", "annotations"]
    assert tools["read_content"]["inputSchema"]["required"] == ["url"]


def test_llms_txt_names_the_address_and_a_documents_page_links_to_llms_txt(wildlife_output):
    introduction = (wildlife_output / "llms.txt").read_text("utf-8").partition("\n## ")[0]
    assert "https://notes.example/blog/mcp\n" in introduction
    assert '<link rel="describedby" href="../llms.txt"/>' in (wildlife_output / "pages/form.html").read_text()
    assert "describedby" not in (wildlife_output / "secret.html").read_text()


def test_the_worker_holds_no_content_and_goes_with_its_setting(site):
    before = site.build({"vole.md": article("Vole")}, WEBMCP_WORKER="edge/mcp.js").read("edge/mcp.js")
    assert site.build({"hare.md": article("Hare")}).read("edge/mcp.js") == before
    assert "edge/mcp.js" not in site.build(WEBMCP_WORKER=None).files()
    assert "mcp" not in json.loads(site.read("webmcp/tools.json"))
