"""Naming a document, a section of it, and a part of that."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.sites import article

GUIDE = """Intro.

## Docker {#whale}

About.

### Example

first

### Example

second

## Podman

### Example

third
"""
BLOCKS = "\n\n".join(f"Paragraph {n} 🦦 has words.\n\n```\ncode {n}\n\nmore\n```" for n in range(60))
FILES = {
    "guide.md": article("Guide", GUIDE, modified="2025-04-01", author="The Author", tags="Tools"),
    "odd.md": article("Odd", url="caf é/", save_as="caf é/index.html"),
    "twin.md": article("Twin", slug="twin"),
    "twin-fr.md": article("Jumeau", slug="twin", lang="fr"),
    "long.md": article("Long", BLOCKS + "\n\n" + "🦦" * 1500 + " end" * 300),
    "headed.md": article("Headed", "One. " * 80 + "\n\n## Two\n\n" + "Two. " * 80),
    "huge.md": article("Huge", "Many words. " * 20_000),
    **{f"small{n}.md": article(f"Small {n}") for n in range(20)},
}


@pytest.fixture(scope="module")
def host(deploy):
    return deploy(FILES, "/blog/", SITEURL="https://example.org/blog")


@pytest.fixture(scope="module")
def tab(agent, host):
    return agent.visit(host.url + "guide.html?from=feed#whale")


def test_the_open_page_is_the_default(tab, host):
    reply = tab.call("read_content")
    markdown = reply.pop("markdown")
    assert markdown.startswith("Intro.\n\n## Docker\n")
    assert reply == {
        "title": "Guide",
        "url": host.url + "guide.html",
        "date": "2025-03-01",
        "modified": "2025-04-01",
        "authors": ["The Author"],
        "category": "misc",
        "tags": ["Tools"],
        "sections": ["Docker", "Docker > Example", "Docker > Example (2)", "Podman", "Podman > Example"],
        "related": [],
        "total_chars": len(markdown),
        "next_offset": None,
    }


@pytest.mark.parametrize(
    ("url", "title"),
    [
        *[
            (url, "Odd")
            for url in ("odd", "caf é/", "caf%20%C3%A9", "/blog/caf é/index.html", "{root}caf é/?a=1")
        ],
        *[(url, "Guide") for url in ("/guide.html", "{root}guide", "guide.html.md")],
        ("https://example.org/blog/guide.html", "Guide"),
        ("twin.html", "Twin"),
        ("huge", "Huge"),
    ],
)
def test_a_document_answers_to_each_of_its_names(tab, host, url, title):
    assert tab.call("read_content", url=url.format(root=host.url))["title"] == title


def test_a_slug_of_several_documents_lists_them(tab, host):
    error = tab.call("read_content", url="twin")["error"]
    assert host.url + "twin.html" in error
    assert host.url + "twin-fr.html" in error


@pytest.mark.parametrize(
    "url", ["tags.html", "https://example.com/blog/guide.html", "../../x", "http://[", "%"]
)
def test_an_address_that_is_no_document_is_never_requested(tab, host, url):
    host.reset()
    assert "search_site or list_content" in tab.call("read_content", url=url)["error"]
    assert all("/webmcp/" in hit.path for hit in host.log)


@pytest.mark.parametrize(
    "parameters", [{"section": "Docker"}, {"section": "docker"}, {"section": "whale"}, {"url": "guide#whale"}]
)
def test_a_section_includes_its_subsections(tab, parameters):
    expected = "## Docker\n\nAbout.\n\n### Example\n\nfirst\n\n### Example\n\nsecond"
    assert tab.call("read_content", **parameters)["markdown"] == expected


def test_an_unknown_section_lists_the_choices(tab):
    assert '"Docker > Example (2)"' in tab.call("read_content", section="Example")["error"]


def test_a_huge_document_is_not_downloaded_with_its_neighbours(tab, host):
    host.reset()
    assert all(tab.call("read_content", url=f"small{n}")["markdown"] for n in range(20))
    assert not [hit.path for hit in host.log if b"Many words" in hit.body]


@settings(max_examples=12)
@given(st.integers(500, 3000))
def test_parts_join_to_the_whole_and_spare_code_blocks(tab, size):
    whole = tab.call("read_content", url="long", max_chars=20_000)
    parts, offset = [], 0
    while offset is not None:
        reply = tab.call("read_content", url="long", offset=offset, max_chars=size)
        parts.append(reply["markdown"])
        offset = reply["next_offset"]
    assert "".join(parts) == whole["markdown"]
    assert whole["total_chars"] == len(whole["markdown"])
    assert all(0 < len(part) <= size and part.count("```") % 2 == 0 for part in parts)


def test_a_heading_stays_with_its_text(tab):
    first = tab.call("read_content", url="headed", max_chars=500)
    assert tab.call("read_content", url="headed", offset=first["next_offset"])["markdown"].startswith(
        "## Two"
    )


def test_an_offset_past_the_end_says_where_the_end_is(tab):
    assert "at most 13" in tab.call("read_content", url="odd", offset=14)["error"]
