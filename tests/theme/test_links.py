"""Whatever the URL settings, every address in a page leads to a file that was written."""

from urllib.parse import unquote, urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.sites import LEARN, article, page

HOST = "https://notes.test"
FILES = {
    "birds/heron.md": article("Heron", date="2024-01-05", tags="Waders, Grey", lang="en"),
    "birds/heron-de.md": article("Reiher", date="2024-01-05", slug="heron", lang="de", tags="Watvögel"),
    "birds/plover.md": article("Plover", date="2024-02-05", tags="Waders", authors="Ada, Bo"),
    "birds/unwritten.md": article("Unwritten", date="2024-02-06", save_as=""),
    "birds/moved.md": article("Moved", date="2025-02-07", save_as="elsewhere/index.html"),
    "fish/pike.md": article("Pike", date="2025-03-05", tags="?"),
    "moths/draft.md": article("Draft", status="draft", category="Moths", tags="Unlisted", author="Cy"),
    "moths/hidden.md": article("Hidden", status="hidden", tags="Unlisted", author="Cy"),
    "pages/about.md": page("About"),
    "pages/chat.md": page("Chat", template="chat"),
    "pages/tools.md": page("Tools", template="tools"),
}
EVERYTHING_ON = {
    "DEFAULT_PAGINATION": 1,
    "DIRECT_TEMPLATES": ["index", "tags", "categories", "authors", "archives", "search", "404"],
    "YEAR_ARCHIVE_SAVE_AS": "{date:%Y}/index.html",
    "MONTH_ARCHIVE_SAVE_AS": "{date:%Y}/{date:%m}/index.html",
    "MENUITEMS": [("Everything", "archives.html")],
}
FOLDERS = {
    f"{kind}_{setting}": f"{kind.lower()}/{{slug}}/{file}"
    for kind in ("ARTICLE", "PAGE", "CATEGORY", "TAG", "AUTHOR")
    for setting, file in (("URL", ""), ("SAVE_AS", "index.html"))
}
FEEDS = {
    "FEED_ALL_ATOM": "feeds/all.xml",
    "FEED_RSS": "feeds/rss.xml",
    "CATEGORY_FEED_ATOM": "feeds/category-{slug}.xml",
    "TAG_FEED_RSS": "feeds/tag-{slug}.xml",
    "AUTHOR_FEED_ATOM": "feeds/author-{slug}.xml",
    "TRANSLATION_FEED_ATOM": "feeds/{lang}.xml",
}
SWITCHED_OFF = dict.fromkeys(
    [
        f"{name}_SAVE_AS"
        for name in ("TAG", "TAGS", "CATEGORY", "CATEGORIES", "AUTHOR", "AUTHORS", "ARCHIVES")
    ],
    "",
)
STYLES = {
    "defaults": ("/", {}),
    "sub-path": ("/blog/", {"SITEURL": f"{HOST}/blog", "THEME_STATIC_DIR": "assets/learn", **FEEDS}),
    "relative": ("/a/b/", {"RELATIVE_URLS": True, "DIRECT_TEMPLATES": ["index", "archives"], **FOLDERS}),
    "folders": (
        "/",
        {
            **FOLDERS,
            "TAGS_SAVE_AS": "tags/index.html",
            "PAGINATION_PATTERNS": [
                (1, "{url}", "{save_as}"),
                (2, "{base_name}/page/{number}/", "{base_name}/page/{number}/index.html"),
            ],
        },
    ),
    "no-extension": (
        "/",
        {"SITEURL": HOST, "ARTICLE_URL": "{slug}", "TAG_URL": "tag/{slug}", "TAGS_URL": "tags"},
    ),
    "switched-off": ("/", {**SWITCHED_OFF, "MENUITEMS": []}),
    "no-listings": ("/", {"DIRECT_TEMPLATES": [], "PAGINATED_TEMPLATES": {}, "MENUITEMS": []}),
    "subsites": (
        "/",
        {"SITEURL": HOST, "PLUGINS": ["i18n_subsites", "webmcp_tools"], "I18N_SUBSITES": {"de": {}}},
    ),
    "index-elsewhere": ("/", {"INDEX_SAVE_AS": "blog/index.html"}),
    "paginated-archive": ("/", {"PAGINATED_TEMPLATES": {"archives": 2, "period_archives": 1}}),
}


def dead_links(output, prefix):
    """Each (page, address) that a static host with clean URLs would not find."""
    for file in output.rglob("*.html"):
        name = file.relative_to(output).as_posix()
        for node in LexborHTMLParser(file.read_text(encoding="utf-8")).css("[href], [src]"):
            address = node.attributes.get("href") or node.attributes.get("src")
            url = urlsplit(urljoin(HOST + prefix + name, address or "missing"))
            path = unquote(url.path).removeprefix(prefix)
            found = any((output / f"{path}{end}").is_file() for end in ("", "index.html", ".html"))
            if url.hostname == "notes.test" and not (url.path.startswith(prefix) and found):
                yield name, address


@pytest.mark.parametrize("style", STYLES)
def test_no_link_is_dead(site, style):
    prefix, settings = STYLES[style]
    site.build(FILES, THEME=LEARN, WEBMCP_LLMS_TXT=True, **{**EVERYTHING_ON, **settings})
    assert len(list(site.output.rglob("*.html"))) >= len(FILES) - 1
    assert list(dead_links(site.output, prefix)) == []


def test_no_link_of_the_example_site_is_dead(example_output):
    assert list(dead_links(example_output, "/")) == []


def test_an_empty_site_says_so_and_links_to_nothing_missing(site, build):
    html = build({})
    assert "Nothing here yet." in html("index.html").css_first("main").text()
    assert list(dead_links(site.output, "/")) == []


def test_a_page_can_be_the_home_and_the_articles_join_the_menu(build):
    home = page("Welcome", save_as="index.html", url="", status="hidden")
    html = build({"pages/home.md": home, "a.md": article("Heron")}, INDEX_SAVE_AS="blog/index.html")
    assert html("a.html").css_first(".brand").attributes["href"] == "/"
    assert html("a.html").css_first(".menu a").attributes["href"] == "/blog/"
    assert html("blog/index.html").css_first("h1").text() == "Articles"


def test_previous_and_next_stay_in_the_category_and_the_language(build):
    html = build(
        {
            "birds/a.md": article("First", date="2024-01-01"),
            "birds/a-de.md": article("Erster", date="2024-01-01", slug="a", lang="de"),
            "fish/x.md": article("Between", date="2024-01-02"),
            "birds/b.md": article("Second", date="2024-01-03"),
            "birds/b-de.md": article("Zweiter", date="2024-01-03", slug="b", lang="de"),
            "birds/c.md": article("Third", date="2024-01-04"),
        }
    )

    def neighbours(name):
        return {link.attributes["rel"]: link.attributes["href"] for link in html(name).css(".neighbours a")}

    assert neighbours("a.html") == {"next": "/b.html"}
    assert neighbours("b.html") == {"prev": "/a.html", "next": "/c.html"}
    assert neighbours("b-de.html") == {"prev": "/a-de.html", "next": "/c.html"}
    assert neighbours("x.html") == {}


def test_pagination_offers_the_ends_and_the_nearest_pages(build):
    html = build({f"{number}.md": article(f"Post {number}") for number in range(9)}, DEFAULT_PAGINATION=1)
    middle = html("index5.html")
    assert [item.text() for item in middle.css(".pagination li")] == ["1", "…", "4", "5", "6", "…", "9"]
    assert middle.css_first(".pagination [aria-current]").text() == "5"
    assert middle.css_first("title").text() == "Articles · Page 5 · Field notes"
