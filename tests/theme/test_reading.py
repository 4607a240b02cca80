"""An article in the browser."""

import re
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from support.sites import LEARN, article

FILLER = "\n\n".join(["The tide comes in."] * 25)
LONG = f"""
## Habitat
{FILLER}

### Example
{FILLER}

#### Too deep

## Größe & Gewicht
{FILLER}

### Example
Short.
"""
WIDE = f"""
    :::python
    print("{"wide " * 60}")

| {" | ".join(["Column"] * 20)} |
|{"---|" * 20}

{"unbreakable" * 20}

<iframe title="Map" width="900"></iframe>
"""
REST = """
Egret
=====

:date: 2025-01-01

Plumage
-------

.. code-block:: python
   :linenos: table

   colour = "white"

Legs
----

.. code-block:: python
   :linenos: inline

   count = 2
   print(count)
"""
SESSIONS = {
    "```console\n$ cd a\n(venv) $ make \\\n  all\nDone, for $ 5.\n```": "cd a\nmake \\\n  all",
    "```\n# First:\n$ cat <<EOF\nline\nEOF\nline\n$ ls\n```": "cat <<EOF\nline\nEOF\nls",
    "```bash\n$ echo $HOME\n/home/a\n```": "echo $HOME",
    "```pycon\n>>> if a:\n...     b()\n1\n```": "if a:\n    b()",
    "```php\n$a = 1;\n$ b\n```": "$a = 1;\n$ b",
}
# The classes of what surrounds a post, on a post's own elements.
STYLES = "".join(Path(LEARN, f"static/css/{name}.css").read_text() for name in ("layout", "document"))
CLASSES = sorted({"copy", "icon", *re.findall(r"\.([a-z][\w-]+)", STYLES)} - {"prose", "js-only", "js"})
SPY_ON_CLIPBOARD = "navigator.clipboard.writeText = async text => (window.copied ??= []).push(text)"
BACKGROUND = "getComputedStyle(document.body).backgroundColor"
WHITE = "rgb(255, 255, 255)"


@pytest.fixture(scope="module", params=[[], ["minify"]], ids=["plain", "minified"])
def host(request, deploy):
    files = {
        "long.md": article("Heron", LONG),
        "wide.md": article("W" * 60, WIDE, tags="t" * 60),
        "rest.rst": REST,
        "sessions.md": article("Sessions", "\n\n".join(SESSIONS)),
        "many.md": article("Many", "".join(f"## Part {n}\n\nText.\n\n" for n in range(90))),
        "classes.md": article(
            "Classes", "".join(f'<div class="{name}"><a href="/">x</a></div>' for name in ["", *CLASSES])
        ),
        "mixed.md": article("Mixed", "## News\n\n#### Local\n\n## Jobs\n\n# Quote"),
        "arabic.md": article("بلشون", WIDE + LONG, lang="ar"),
    }
    host = deploy(files, THEME=LEARN, PLUGINS=request.param, SITENAME="A site with a very long name indeed")
    host.headers["Content-Security-Policy"] = "default-src 'self'; require-trusted-types-for 'script'"
    return host


def wait_for_current(screen, fragment):
    screen.wait_for(f"document.querySelector('.outline [aria-current]').hash === '{fragment}'")


def test_headings_without_ids_get_links_and_a_contents_list(screen, host):
    assert screen.visit(host.url + "long.html").console() == []
    anchors = ["#habitat", "#example", "#größe-gewicht", "#example-2"]
    assert screen.each(".outline a", "decodeURI(node.hash)") == anchors
    assert screen.each(".outline .nested") == ["Example", "Example"]
    assert screen.each("h4 .heading-link", "[node.hash, node.ariaLabel]") == [
        ["#too-deep", "Link to “Too deep”"]
    ]


def test_the_contents_list_goes_by_nesting_rather_than_level(screen, host):
    screen.visit(host.url + "mixed.html")
    assert screen.each(".outline li") == ["News", "Local", "Jobs", "Quote"]
    assert screen.each(".outline .nested") == ["Local"]
    assert screen.driver.find_element("id", "news").accessible_name == "News"


def test_a_shared_link_to_a_generated_id_lands_on_its_heading(screen, host):
    screen.visit(host.url + "long.html#größe-gewicht")
    screen.wait_for("Math.abs(document.getElementById('größe-gewicht').getBoundingClientRect().top - 76) < 5")
    assert screen.each(".outline [aria-current]") == ["Größe & Gewicht"]


def test_the_contents_list_follows_the_scroll_to_the_last_heading(screen, host):
    screen.visit(host.url + "long.html")
    wait_for_current(screen, "#habitat")
    screen.run("document.getElementById('example').scrollIntoView()")
    wait_for_current(screen, "#example")
    screen.run("scrollTo(0, 1e6)")
    wait_for_current(screen, "#example-2")
    assert screen.each(".outline nav", "node.getBoundingClientRect().top > 0") == [True]


def test_on_a_phone_the_contents_list_opens_from_a_button(screen, host):
    screen.resize(375)
    screen.visit(host.url + "long.html")
    assert not screen.shows(".outline a")
    screen.click(".outline button")
    screen.click(".outline .nested a")
    assert screen.value("location.hash") == "#example"
    assert not screen.shows(".outline a")


def test_rest_sections_keep_their_own_ids(screen, host):
    screen.visit(host.url + "rest.html")
    assert screen.each(".outline a", "node.hash") == ["#plumage", "#legs"]


def test_a_page_without_headings_has_no_contents_list(screen, host):
    screen.visit(host.url + "wide.html")
    assert not screen.shows(".outline")


def test_copying_code_leaves_out_the_line_numbers(screen, host):
    screen.visit(host.url + "rest.html", SPY_ON_CLIPBOARD)
    screen.each(".copy", "node.click()")
    assert screen.value("copied") == ['colour = "white"', "count = 2\nprint(count)"]
    assert screen.each(".copy") == ["Copied", "Copied"]


def test_without_a_clipboard_the_code_is_selected_instead(screen, host):
    screen.visit(host.url + "rest.html", "delete Navigator.prototype.clipboard")
    screen.click(".copy")
    assert screen.value("getSelection().toString().trim()") == 'colour = "white"'


@pytest.mark.parametrize("path", ["wide.html", "arabic-ar.html", "", "tags.html", "archives.html"])
def test_nothing_wide_makes_a_phone_scroll_sideways(screen, host, path):
    screen.resize(320)
    assert screen.visit(host.url + path).value("document.documentElement.scrollWidth") <= 320


def test_the_keyboard_can_reach_blocks_that_scroll(screen, host):
    screen.visit(host.url + "wide.html")
    screen.wait_for("document.querySelector('.prose [tabindex]')")
    assert screen.each(".prose [tabindex='0']", "node.tagName") == ["PRE", "TABLE"]


def test_a_right_to_left_page_is_mirrored_but_its_code_is_not(screen, host):
    screen.visit(host.url + "arabic-ar.html")
    contents, text = screen.each("article, .outline", "node.getBoundingClientRect().left")
    assert contents < text
    assert screen.each(".prose, pre", "getComputedStyle(node).direction") == ["rtl", "ltr"]


def test_the_first_tab_stop_skips_to_the_content(screen, host):
    screen.visit(host.url + "long.html")
    screen.type(Keys.TAB, Keys.ENTER, Keys.TAB)
    assert screen.value("document.querySelector('main').contains(document.activeElement)")


@pytest.mark.parametrize(("system", "other"), [("dark", "light"), ("light", "dark")])
def test_each_click_on_the_switch_changes_the_colours(screen, host, system, other):
    screen.prefer(system)
    usual = screen.visit(host.url).value(BACKGROUND)
    assert (usual == WHITE) == (system == "light")
    screen.click(".scheme-switch")
    assert screen.value(BACKGROUND) != usual
    assert screen.driver.find_element("css selector", ".scheme-switch").accessible_name == f"Colours: {other}"
    screen.click(".scheme-switch")
    assert screen.value(BACKGROUND) == usual
    assert screen.value("document.documentElement.dataset.scheme") == "auto"


def test_the_chosen_colours_apply_before_the_body_is_parsed(screen, host):
    screen.visit(host.url)
    screen.click(".scheme-switch")
    watch = """new MutationObserver(() => {
        if (document.body) window.first ??= document.documentElement.dataset.scheme ?? "unset";
    }).observe(document, {childList: true, subtree: true})"""
    assert screen.visit(host.url + "long.html", watch).value("first") == "dark"


def test_the_switch_works_when_storage_is_blocked(screen, host):
    screen.visit(host.url, "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})")
    screen.click(".scheme-switch")
    assert screen.value("document.documentElement.dataset.scheme") == "dark"
    assert screen.console() == []


def test_print_is_light_and_has_only_the_article(screen, host):
    screen.prefer("dark", media="print")
    screen.visit(host.url + "long.html")
    assert screen.value(BACKGROUND) == WHITE
    assert not screen.shows("nav, button, .site-footer")


def test_print_has_the_whole_of_a_wide_table(screen, host):
    screen.resize(700)
    screen.prefer(media="print")
    screen.visit(host.url + "wide.html")
    assert max(screen.each("th", "node.getBoundingClientRect().right")) <= 700


def test_the_keyboard_reaches_the_contents_list_before_the_text(screen, host):
    screen.visit(host.url + "long.html")
    screen.type(Keys.TAB, Keys.ENTER, Keys.TAB)
    assert screen.value("document.activeElement.textContent") == "Habitat"


@pytest.mark.parametrize("width", [375, 1280])
def test_a_long_contents_list_shows_the_current_heading(screen, host, width):
    screen.resize(width)
    screen.visit(host.url + "many.html#part-60")
    wait_for_current(screen, "#part-60")
    if width == 375:
        screen.click(".outline button")
    screen.wait_for(
        "(({x, y}) => document.elementFromPoint(x + 5, y + 5)?.hash === '#part-60')"
        "(document.querySelector('.outline [aria-current]').getBoundingClientRect())"
    )


def test_copying_a_session_gives_the_commands(screen, host):
    screen.visit(host.url + "sessions.html", SPY_ON_CLIPBOARD)
    screen.each(".copy", "node.click()")
    assert screen.value("copied") == list(SESSIONS.values())


def test_a_posts_own_classes_pick_up_no_style_of_the_themes(screen, host):
    screen.visit(host.url + "classes.html")
    styles = (
        "[node, node.firstChild].map(one => (all => [...all].map(key => all[key]))(getComputedStyle(one)))"
    )
    plain, *classed = screen.each(".prose > div", styles)
    assert [name for name, style in zip(CLASSES, classed, strict=True) if style != plain] == []


def test_a_page_is_copied_as_markdown_or_says_that_it_was_not(screen, example):
    screen.visit(example.url + "chat/", SPY_ON_CLIPBOARD)
    example.faulty, example.fault = ".md", lambda handler, _: handler.reply(404, b"Not found")
    screen.click("[data-copy-from]")
    screen.wait_for("document.querySelector('[data-copy-from]').textContent === 'Could not copy'")
    example.reset()
    screen.click("[data-copy-from]")
    assert screen.wait_for("window.copied") == [(example.folder / "chat/index.html.md").read_text("utf-8")]
