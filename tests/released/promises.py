"""The promises of docs/stability.md, held against the first release and its example site.

This needs the repository's history and installs that release, so a plain `./run test` does not collect it.
CI runs `./run test tests/released/promises.py`.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from support.sites import LEARN, ROOT, article

RELEASE = "0538f2d"
# Wording and the choice of excerpts are private.
PRIVATE_VALUES = {"description", "excerpt", "error", "marks"}
PAGE = "docs/learnings/"
SECRET = "content/learnings/secret.md"
# The order of results is private too, so each search has one answer.
CALLS = [
    ("search_site", {"query": "pickaxe"}),
    ("search_site", {"query": "zebrafihs", "tag": "FISH", "since": "2025", "until": "2025-03", "limit": "1"}),
    (
        "search_site",
        {"query": "zebrafish xylophone", "category": "learnings", "type": "article", "lang": "en"},
    ),
    ("search_site", {"query": "docker", "tag": "dokcer"}),
    ("read_content", {"url": "secret"}),
    ("read_content", {"url": "/docs/learnings/secret/", "section": "Diet", "max_chars": 500}),
    ("read_content", {"url": "nowhere"}),
    ("list_content", {"limit": 50}),
    ("list_content", {"category": "Guides", "limit": 2, "offset": 1}),
    ("describe_site", {}),
    ("search_learnings", {"keyword": "docker"}),
    ("search_guides", {"query": "nginx", "limit": 1}),
    ("estimate_fractional_cto_cost", {"revenue_band": "under-50m", "days_per_week": "2"}),
]


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def losses(old, new, path=""):
    """Where `new` lacks or changes something of `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new or key not in PRIVATE_VALUES:
                yield from losses(old[key], new.get(key, "<missing>"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}/{number}")
    elif old != new:
        yield path, old, new


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    run("git", "-C", ROOT, "archive", "--output", folder / "release.zip", RELEASE)
    shutil.unpack_archive(folder / "release.zip", folder / "checkout")
    body = "Striped.\n\n## Diet\n\nA *zebrafish* eats [plankton](https://example.org/)."
    (folder / "checkout" / SECRET).write_text(article("Zebrafish", body, tags="Fish"))
    return folder / "checkout"


@pytest.fixture(scope="module")
def released_scripts(checkout, pytestconfig):
    """The scripts of an environment with the release and its own dependencies, kept between runs."""
    folder = pytestconfig.cache.mkdir(f"release-{RELEASE}-{sys.implementation.cache_tag}")
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": folder}))
    if not shutil.which("pelican-webmcp", path=scripts):
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        # With our PYTHONPATH, pip could take something for installed.
        run(scripts / "python", "-I", "-m", "pip", "install", f"{checkout}[inspect]")
    return scripts


def build(site, output, python=sys.executable, **settings):
    """By default with today's plugin. The release's Python prefers the copy that it has installed."""
    if python == sys.executable:
        settings["PLUGIN_PATHS"] = [str(ROOT / "plugins")]
    extra = [f"{name}={json.dumps(value)}" for name, value in settings.items()]
    run(
        python,
        "-I",
        "-m",
        "pelican",
        "--fatal",
        "warnings",
        "-o",
        output,
        *(extra and ["-e", *extra]),
        cwd=site,
    )
    return output


@pytest.fixture(scope="module")
def old(checkout, released_scripts):
    output = build(checkout, checkout.parent / "old", released_scripts / "python")
    assert list(output.glob("webmcp/data-*")), "This is not the release's output."
    return output


@pytest.fixture(scope="module", params=["released theme", "today's theme"])
def new(request, checkout, tmp_path_factory):
    """An owner may have copied the theme, whose templates then meet today's partials and variables."""
    settings = {"THEME": LEARN} if request.param == "today's theme" else {}
    return build(checkout, tmp_path_factory.mktemp("new"), **settings)


def on_one_host(serve, old, new, look):
    """What `look(url)` sees of each build, with the hosts' addresses made the same."""
    return [json.loads(json.dumps(look(url)).replace(url, "/")) for url in (serve(old).url, serve(new).url)]


def test_tools_parameters_and_replies_only_grow(agent, serve, old, new):
    def look(url):
        tools = agent.visit(url + PAGE).tools()
        declared = {name: [tool["inputSchema"], tool["annotations"]] for name, tool in tools.items()}
        agent.run("window.dataLayer = []")
        return [declared, [agent.call(tool, **given) for tool, given in CALLS], agent.value("dataLayer")]

    before, after = on_one_host(serve, old, new, look)
    assert sum("error" in reply for reply in before[1]) == 2
    assert list(losses(before, after)) == []
    assert after[2] == before[2]


def test_a_link_that_the_release_made_still_fills_the_form(reader, serve, new):
    reader.visit(serve(new).url + "chat/?webmcp=call&name=Ada&message=Hello%20there")
    assert reader.wait_for("document.querySelector('textarea').value") == "Name: Ada\nMessage: Hello there"


def test_the_search_module_answers_as_before(reader, serve, old, new):
    search = (
        "import('/webmcp/search.js').then(({search}) => search('zebraf', {typing: true, highlight: true}))"
    )
    before, after = on_one_host(serve, old, new, lambda url: reader.visit(url).value(search))
    assert before["total"] == 1
    assert list(losses(before, after)) == []


def test_the_search_box_still_works(reader, serve, new):
    reader.visit(serve(new).url).driver.find_element("css selector", "[data-search-open]").click()
    reader.wait_for("document.querySelector('dialog[open] input:focus')").send_keys("zebrafish ")
    reader.wait_for("document.querySelector('dialog').textContent.includes('plankton')")
    reader.driver.switch_to.active_element.send_keys(Keys.ARROW_DOWN, Keys.ENTER)
    reader.wait_for("location.pathname === '/docs/learnings/secret/'")


def test_public_files_are_where_they_were(old, new):
    before, after = tree(old), tree(new)
    assert {name for name in before if not name.startswith(("webmcp/", "theme/"))} <= after.keys()
    assert list(losses(*(json.loads(files["webmcp/index.json"]) for files in (before, after)))) == []
    assert set(before["llms.txt"].splitlines()) <= set(after["llms.txt"].splitlines())
    copy = "docs/learnings/secret/index.html.md"
    assert after[copy] == before[copy]


@pytest.mark.parametrize("new", ["released theme"], indirect=True)
def test_the_commands_print_what_they_did(released_scripts, old, new):
    today = [sys.executable, "-m", "webmcp_tools.cli"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "plugins")}
    for command, *arguments in (["tools"], ["call", "search_learnings", "keyword=docker", "--page", PAGE]):
        before = run(released_scripts / "pelican-webmcp", command, old, *arguments, "--json")
        after = run(*today, command, new, *arguments, "--json", env=environment)
        assert list(losses(json.loads(before), json.loads(after))) == []
    assert json.loads(run(*today, "check", new, "--json", env=environment))


@pytest.fixture(scope="module")
def changed_site(checkout):
    site = shutil.copytree(checkout, checkout.parent / "changed")
    (site / SECRET).write_text(article("Zebrafish", tags="Fish", webmcp="false"))
    return site


@pytest.mark.parametrize("is_enabled", [True, False])
def test_a_build_over_the_releases_output_is_as_a_clean_one(changed_site, old, tmp_path, is_enabled):
    outputs = shutil.copytree(old, tmp_path / "kept"), tmp_path / "clean"
    kept, clean = (tree(build(changed_site, output, WEBMCP_ENABLED=is_enabled)) for output in outputs)
    assert kept == clean


def test_so_is_its_webmcp_folder_without_the_ledger(changed_site, old, tmp_path):
    outputs = shutil.copytree(old, tmp_path / "kept"), tmp_path / "clean"
    (tmp_path / "kept/webmcp/written.json").unlink()
    kept, clean = (tree(build(changed_site, output, WEBMCP_LLMS_TXT=False) / "webmcp") for output in outputs)
    assert kept == clean
