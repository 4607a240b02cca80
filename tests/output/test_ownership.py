"""We touch only our own files, and a build that dies leaves a working site."""

import errno
import itertools
import json
import os
import shutil

import pytest

from support.sites import Project, article, page
from webmcp_tools.model.errors import BuildError
from webmcp_tools.publish import output

FILES = {"otter.md": article("Otter")}


def version(digit, copy):
    folder = f"webmcp/data-{digit * 12}/"
    data = {f"{folder}terms-{n}.json": digit.encode() for n in range(2)}
    return {
        **data,
        "webmcp/site.json": json.dumps(list(data)).encode(),
        copy: b"copy",
        "llms.txt": digit.encode(),
    }


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    "fault", [Killed(), OSError(errno.ENOSPC, "No space left on device")], ids=["kill", "disk"]
)
def test_a_build_that_dies_at_any_step_leaves_a_whole_index_and_the_next_cleans_up(
    tmp_path, monkeypatch, fault
):
    old, new, last = version("a", "old.html.md"), version("b", "new.html.md"), version("c", "last.html.md")
    output.publish(tmp_path / "clean", last, ())
    for fatal_step in itertools.count():
        root = tmp_path / str(fatal_step)
        output.publish(root, old, ())
        steps = itertools.count()

        def dying(real, steps=steps, fatal_step=fatal_step):
            def step(*arguments, **options):
                if next(steps) == fatal_step:
                    raise fault
                return real(*arguments, **options)

            return step

        with monkeypatch.context() as patch:
            for name in ("write", "replace", "unlink", "mkdir"):
                patch.setattr(os, name, dying(getattr(os, name)))
            try:
                output.publish(root, new, ())
            except (Killed, BuildError):
                pass
            else:
                if next(steps) <= fatal_step:
                    break
        named = json.loads((root / "webmcp/site.json").read_bytes())
        assert [(root / name).read_bytes() for name in named] in ([b"a"] * 2, [b"b"] * 2)
        output.publish(root, last, ())
        assert contents(root) == contents(tmp_path / "clean")
    assert fatal_step > 10


def test_a_copy_is_still_ours_with_other_line_ends_and_an_edited_one_gets_a_warning(tmp_path, caplog):
    output.publish(tmp_path, {"a.md": b"one\n", "b.md": b"two\n", "x" * 253: b""}, ())
    (tmp_path / "a.md").write_bytes(b"one\r\n")
    (tmp_path / "b.md").write_bytes(b"edited")
    output.publish(tmp_path, {}, ())
    assert [path.name for path in tmp_path.iterdir()] == ["b.md"]
    assert "b.md is no longer public" in caplog.text


def test_a_damaged_ledger_does_not_freeze_the_index(tmp_path):
    output.publish(tmp_path, version("a", "a.md"), ())
    (tmp_path / "webmcp/written.json").write_text("{")
    output.publish(tmp_path, version("b", "a.md"), ())
    assert "bbbb" in (tmp_path / "webmcp/site.json").read_text()
    assert not list(tmp_path.glob("webmcp/data-a*"))


@pytest.mark.parametrize(
    "name", ["../outside.md", "a/../../outside.md", "linked/outside.md", "link.md", "x" * 300]
)
def test_nothing_is_written_outside_or_through_a_link(tmp_path, name):
    root = tmp_path / "output"
    root.mkdir()
    (root / "linked").symlink_to(tmp_path)
    (root / "link.md").symlink_to(tmp_path / "outside.md")
    output.publish(root, {name: b"ours", "webmcp/site.json": b"{}"}, ())
    assert [path.name for path in tmp_path.iterdir()] == ["output"]
    assert (root / "webmcp/site.json").exists()


def test_a_ledger_cannot_make_us_delete_outside(tmp_path):
    output.publish(tmp_path / "output", {"a.md": b"same"}, ())
    ledger = tmp_path / "output/webmcp/written.json"
    ledger.write_text(ledger.read_text().replace("a.md", "../a.md"))
    (tmp_path / "a.md").write_bytes(b"same")
    output.publish(tmp_path / "output", {}, ())
    assert (tmp_path / "a.md").exists()


def test_a_linked_webmcp_folder_stops_the_build(site, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    site.output.mkdir()
    (site.output / "webmcp").symlink_to(tmp_path / "elsewhere")
    assert site.attempt(FILES) == 1
    assert "not a link" in site.log
    assert list((tmp_path / "elsewhere").iterdir()) == []


@pytest.mark.parametrize("links", [False, True])
def test_the_sites_own_llms_txt_wins_even_after_we_wrote_one(site, links):
    site.build(FILES, WEBMCP_LLMS_TXT=True, STATIC_CREATE_LINKS=links)
    site.build({"llms.txt": "Mine"}, STATIC_PATHS=["llms.txt"])
    assert site.read("llms.txt") == "Mine"
    site.build(WEBMCP_ENABLED=False)
    assert site.read("llms.txt") == (site.folder / "content/llms.txt").read_text() == "Mine"


def test_files_placed_or_edited_by_hand_are_left_alone(site):
    site.build(
        FILES | {"pages/w.md": page("About WebMCP", save_as="webmcp/index.html")}, WEBMCP_LLMS_TXT=True
    )
    theirs = ["otter.html.md", "vole.html.md", "webmcp/notes.json"]
    for name in theirs:
        (site.output / name).write_text("Theirs")
    assert "Not writing" in site.build({"vole.md": article("Vole")}).log
    site.build(WEBMCP_ENABLED=False)
    assert [site.read(name) for name in theirs] == ["Theirs"] * 3
    assert {path.name for path in (site.output / "webmcp").iterdir()} == {"index.html", "notes.json"}


def test_switching_off_restores_the_bare_site(site, tmp_path):
    site.build(FILES, WEBMCP_LLMS_TXT="full").build(WEBMCP_ENABLED=False)
    assert contents(site.output) == contents(Project(tmp_path / "bare").build(FILES, PLUGINS=[]).output)


def test_a_lost_webmcp_folder_is_rebuilt_and_the_copies_are_ours_again(site):
    before = site.build(FILES, WEBMCP_LLMS_TXT=True).files()
    shutil.rmtree(site.output / "webmcp")
    assert site.build().files() == before


def test_every_name_works_on_nginx_and_github_pages(site):
    names = site.build(
        FILES, WEBMCP_TOOLS={"_odd": {"kind": "describe"}, ".odd": {"kind": "describe"}}
    ).files()
    ours = [name for name in names if name.startswith("webmcp/")]
    assert {name.rpartition(".")[2] for name in ours} == {"js", "json", "css"}
    assert not [name for name in ours if "/_" in name or "/." in name]
