"""Listing, the overview, and the filters that listing and search share."""

import pytest

from support.sites import article, page

FILES = {
    "birds/wren.md": article("Wren", date="2021-12-31", tags="C, Small", author="First Author"),
    "birds/kite.md": article(
        "Kite", date="2022-01-01", tags="C++, small", authors="First Author, Second Author"
    ),
    "birds/rook.md": article("Rook", date="2022-02-28 23:30-08:00", tags="C#, Small", lang="de"),
    "fish/pike.md": article("Pike", "word " * 60, date="2024-06-15"),
    "pages/about.md": page("About"),
}
TOOLS = {
    f"{kind}_fish": {"kind": kind, "covers": {"category": "fish"}}
    for kind in ("list", "search", "read", "describe")
}


@pytest.fixture(scope="module")
def host(deploy):
    return deploy(FILES, WEBMCP_TOOLS=TOOLS, SITESUBTITLE="Seen &amp; heard")


@pytest.fixture(scope="module")
def tab(agent, host):
    return agent.visit(host.url)


@pytest.mark.parametrize(
    ("filters", "titles"),
    [
        ({}, ["Pike", "Rook", "Kite", "Wren", "About"]),
        ({"tag": "c"}, ["Wren"]),
        ({"tag": "SMALL", "lang": "en"}, ["Kite", "Wren"]),
        ({"author": "second author"}, ["Kite"]),
        ({"category": "Fish", "tag": "small"}, []),
        ({"type": "Page"}, ["About"]),
        ({"since": 2022}, ["Pike", "Rook", "Kite"]),
        ({"until": "2022-01"}, ["Kite", "Wren"]),
        ({"since": "2022-02-28", "until": "2022-02-28"}, ["Rook"]),
        ({"since": "2023", "until": "2023"}, []),
    ],
)
def test_filters_apply_alike_to_listing_and_search(tab, filters, titles):
    assert [row["title"] for row in tab.call("list_content", **filters)["results"]] == titles
    assert sorted(tab.titles("wren kite rook pike about much", **filters)) == sorted(titles)


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"tag": "Smlal"}, "nearest are: Small"),
        ({"author": "First"}, "nearest are: First Author"),
        ({"type": "post"}, '"article" or "page"'),
        ({"since": "2022-02-30"}, '"since" must be a real date'),
        ({"until": "last year"}, '"until" must be a real date'),
        ({"since": "2024", "until": "2021"}, "later than"),
    ],
)
def test_a_bad_filter_says_what_would_work(tab, filters, words):
    assert words in tab.call("list_content", **filters)["error"]


def test_a_listing_pages_to_its_end(tab, host):
    first, last = (tab.call("list_content", limit=3, offset=offset) for offset in (0, 3))
    assert (first["total"], first["next_offset"], last["next_offset"]) == (5, 3, None)
    assert first["results"][0]["summary"] == "word " * 39 + "word…"
    assert last["results"][1] == {
        "title": "About",
        "url": host.url + "pages/about.html",
        "date": None,
        "type": "page",
        "lang": "en",
        "summary": "Nothing much.",
        "tags": [],
    }


def test_the_overview_counts_names_most_used_first(tab, host):
    def counts(**named):
        return [{"name": name, "count": count} for name, count in named.items()]

    assert tab.call("describe_site") == {
        "name": "Field notes",
        "description": "Seen & heard",
        "url": host.url,
        "total": 5,
        "first_date": "2021-12-31",
        "last_date": "2024-06-15",
        "pages": [{"title": "About", "url": host.url + "pages/about.html"}],
        "languages": counts(en=4, de=1),
        "categories": counts(birds=3, fish=1),
        "tags": counts(**{"Small": 3, "C": 1, "C#": 1, "C++": 1}),
        "authors": counts(**{"First Author": 2, "Second Author": 1}),
    }


def test_a_tool_sees_only_what_it_covers(tab):
    assert tab.call("list_fish")["total"] == tab.call("describe_fish")["total"] == 1
    assert tab.call("search_fish", query="pike wren")["unmatched"] == ["wren"]
    assert "error" in tab.call("read_fish", url="wren")
    assert tab.call("read_fish", url="pike")["title"] == "Pike"
    assert "nearest are: fish." in tab.call("list_fish", category="birds")["error"]


def test_a_description_points_only_to_tools_that_see_as_much(agent, deploy):
    tools = {"search_site": {"covers": {"category": "fish"}}}
    descriptions = agent.visit(deploy(FILES, WEBMCP_TOOLS=tools).url).tools()
    assert "search_site" not in descriptions["list_content"]["description"]
    assert "list_content" in descriptions["search_site"]["description"]
