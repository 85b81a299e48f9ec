"""Damaged state, links, permissions, clocks, and workspaces that move."""

import os
import shutil
import stat
import subprocess

import pytest

from support import MEMORY, TODAY, Home, Scripted, keep_everything

CLAY = "Clay costs 14 euros a bag."
needs_links = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and file modes")


@pytest.fixture
def dreamt(home):
    home.log(CLAY)
    home.dream(Scripted(keep_everything))
    return home


@pytest.mark.parametrize("damage", ["delete", "empty", "halve", "garble", "wrong shape"])
def test_any_damaged_state_or_index_file_costs_no_memory(dreamt, tmp_path, damage):
    files = [
        dreamt.root / "memory/index.json",
        *(p for p in (dreamt.root / "memory/.autodream").rglob("*") if p.is_file()),
    ]
    for number, original in enumerate(files):
        home = Home(shutil.copytree(dreamt.root, tmp_path / str(number)))
        file = home.root / original.relative_to(dreamt.root)
        data = file.read_bytes()
        contents = {"empty": b"", "halve": data[: len(data) // 2], "garble": b"\xff\x00" * 9, "wrong shape": b"[1]"}
        file.unlink() if damage == "delete" else file.write_bytes(contents[damage])
        home.log("Aprons hang by the door.", day=TODAY)
        assert home.dream(Scripted(keep_everything)).status == "dreamed", file
        assert [home.read().count(words) for words in (CLAY, "Aprons", "mem_006")] == [1, 1, 1], file
        assert [home.cli(command).exit_code for command in ("verify", "history", "status", "undo")] == [0] * 4, file


def test_state_from_a_newer_release_is_not_overwritten(dreamt):
    dreamt.write("memory/.autodream/state.json", '{"version": 2}')
    assert "newer autodream" in dreamt.json("run", exit_code=1)["message"]
    assert dreamt.read("memory/.autodream/state.json") == '{"version": 2}'


@needs_links
def test_a_linked_memory_file_in_scope_stays_a_link(home):
    (home.root / "MEMORY.md").rename(home.root / "memory/core.md")
    (home.root / "MEMORY.md").symlink_to("memory/core.md")
    home.log(CLAY)
    home.dream(Scripted(keep_everything))
    assert (home.root / "MEMORY.md").is_symlink()
    assert CLAY in home.read("memory/core.md")
    home.cli("undo")
    assert home.read("memory/core.md") == MEMORY


@needs_links
@pytest.mark.parametrize("link", ["MEMORY.md", "memory", "memory/.autodream", "memory/archive.md", "memory/index.json"])
def test_a_link_that_leaves_the_workspace_stops_the_run(empty, tmp_path, link):
    outside = Home(tmp_path / "outside")
    outside.write("note.md", "- Not yours.\n")
    before = outside.files()
    if link == "memory":
        (empty.root / link).rmdir()
    (empty.root / link).symlink_to(outside.root / ("note.md" if link.endswith((".md", ".json")) else "memory"))
    assert empty.json("run", exit_code=3)["refused"][0]["rule"] == "scope"
    assert outside.files() == before
    assert not list((outside.root / "memory").iterdir())


@needs_links
def test_modes_are_kept_and_a_read_only_log_is_read_once_and_not_marked(home):
    home.log(CLAY)
    (home.root / "memory/2026-03-09.md").chmod(0o444)
    (home.root / "MEMORY.md").chmod(0o640)
    home.dream(Scripted(keep_everything))
    assert home.read("memory/2026-03-09.md") == f"- {CLAY}\n"
    modes = {"MEMORY.md": 0o640, "memory/archive.md": 0o640, "memory/.autodream/undo/000001.json.gz": 0o600}
    assert {path: stat.S_IMODE((home.root / path).stat().st_mode) for path in modes} == modes
    assert home.dream(Scripted()).status == "skipped"


def test_a_clock_that_goes_backwards_loses_nothing_and_blocks_nothing(dreamt):
    for day in range(1, 6):
        dreamt.log(f"Shelf {day} holds the blue bowls.", day=f"2025-01-0{day}")
    assert dreamt.json("status", "--today", "2025-01-06")["due"]
    assert dreamt.dream(Scripted(keep_everything), today="2025-01-06").status == "dreamed"
    assert dreamt.read().count("Shelf") == 5
    dreamt.cli("undo")
    assert ("Shelf" in dreamt.read(), CLAY in dreamt.read()) == (False, True)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("way", ["move", "clone", "clone with CRLF"])
def test_a_moved_or_cloned_workspace_reads_nothing_twice_and_can_undo(dreamt, tmp_path, way):
    new = tmp_path / "new"
    if way == "move":
        dreamt.root.rename(new)
    else:
        git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", "-c", f"core.autocrlf={'CRLF' in way}"]
        for words in (["init"], ["add", "."], ["commit", "-m", "memory"], ["clone", ".", str(new)]):
            subprocess.run([*git, *words], cwd=dreamt.root, check=True, capture_output=True)
    home, model = Home(new), Scripted()
    assert home.dream(model).status == "skipped"
    assert not model.requests
    assert home.cli("verify").exit_code == 0
    assert home.cli("undo").exit_code == 0
    assert home.read() == (MEMORY.replace("\n", "\r\n") if "CRLF" in way else MEMORY)
