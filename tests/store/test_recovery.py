"""Damage between two dreams is noticed, named with its remedy, and mended."""

import re
import shutil
from pathlib import Path

import pytest

from support import FINISH, MEMORY, TODAY, Home, Scripted, keep_everything, remember, revise

FACTS = [f"Shelf {number} holds the blue bowls." for number in range(12)]
STATE = "memory/.autodream"


@pytest.fixture
def dreamt(home):
    home.log(*FACTS[:8], day="2026-03-07")
    home.dream(Scripted(keep_everything), "2026-03-08")
    home.older = home.read()
    home.log(*FACTS[8:], "Firing moves to Thursdays.", day="2026-03-08")
    firing = lambda prompt: revise(prompt.id("Kiln firing"), "Kiln firing is on Thursdays.", ["p5"])  # noqa: E731
    home.dream(Scripted(lambda prompt: [*keep_everything(prompt)[:4], firing(prompt), FINISH]), "2026-03-09")
    home.log("Aprons hang by the door.")
    return home


DAMAGE = {
    "emptied": lambda home: home.write("MEMORY.md", ""),
    "deleted": lambda home: (home.root / "MEMORY.md").unlink(),
    "only a title": lambda home: home.write("MEMORY.md", "# Notes on Mira\n"),
    "cut short": lambda home: home.write("MEMORY.md", home.read().partition("upplies")[0]),
    "the night before's": lambda home: home.write("MEMORY.md", home.older),
    "the oldest": lambda home: home.write("MEMORY.md", MEMORY),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_large_loss_stops_everything_until_the_file_is_restored(dreamt, damage):
    good, backup = dreamt.read(), dreamt.read("memory/MEMORY.md.bak")
    damage(dreamt)
    before = dreamt.files()
    for command in (["run"], ["verify"], ["forget", "Shelf 1 "], ["migrate", "--to", "2"], ["repair"]):
        result = dreamt.cli(*command)
        assert result.exit_code == 3, command
        assert result.stdout.count("`autodream restore MEMORY.md`") == 1 and "--accept-loss" in result.stdout
    assert "restore MEMORY.md" in dreamt.cli("status").stdout
    assert dreamt.files() == before
    dreamt.json("restore", "MEMORY.md", "--today", TODAY)
    assert (dreamt.read(), dreamt.read("memory/MEMORY.md.bak")) == (good, backup)
    assert dreamt.json("verify")["ok"]
    assert dreamt.json("why", FACTS[9])["sources"][0]["text"] == FACTS[9]
    assert dreamt.dream(model := Scripted()).status == "dreamed"
    assert list(model.prompt.passages.values()) == ["Aprons hang by the door."]


def test_no_request_is_made_on_a_damaged_file(dreamt):
    dreamt.write("MEMORY.md", "")
    with pytest.raises(Exception, match=r"MEMORY\.md is empty, and had 17 entries"):
        dreamt.dream(model := Scripted())
    assert not model.requests


def test_a_file_emptied_while_the_model_answers_is_not_built_on(dreamt):
    def answer(prompt):
        dreamt.write("MEMORY.md", "")
        return keep_everything(prompt)

    assert dreamt.dream(Scripted(answer)).failure.exit_code == 3
    dreamt.json("restore", "MEMORY.md")
    assert all(fact in dreamt.read() for fact in FACTS)


@pytest.mark.parametrize("rest", ["", MEMORY])
def test_lines_written_into_the_damaged_file_are_kept_in_their_sections(dreamt, rest):
    good = dreamt.read()
    dreamt.write("MEMORY.md", rest + "\n## Tasks\n- [ ] Sweep\n  - the yard too\n\n## Pets\n- The cat is Pip.\n")
    assert "kept the 3 written since" in dreamt.json("restore", "MEMORY.md")["message"]
    assert dreamt.read() == good + "- [ ] Sweep\n  - the yard too\n\n## Pets\n\n- The cat is Pip.\n"


def test_what_was_added_before_a_quiet_night_comes_back_too(dreamt):
    dreamt.dream(Scripted())
    dreamt.append("MEMORY.md", "- [ ] Sweep\n")
    assert dreamt.dream(Scripted()).status == "skipped"
    dreamt.write("MEMORY.md", "")
    dreamt.json("restore", "MEMORY.md")
    assert "Sweep" in dreamt.read()


def test_the_owner_can_accept_the_loss_and_think_again(dreamt):
    good = dreamt.read()
    dreamt.write("MEMORY.md", "# Notes\n- A fresh start.\n")
    dreamt.json("repair", "--accept-loss")
    assert dreamt.read("memory/MEMORY.md.bak") == good
    assert dreamt.dream(Scripted()).status == "dreamed"
    assert "Shelf" not in dreamt.read()
    dreamt.json("undo"), dreamt.json("undo")
    dreamt.json("restore", "MEMORY.md")
    assert all(fact in dreamt.read() for fact in [*FACTS, "A fresh start."])


def test_a_few_deleted_lines_stay_deleted(dreamt):
    dreamt.write("MEMORY.md", re.sub(r".*Shelf (1|5|9) .*\n", "", dreamt.read()))
    assert dreamt.json("verify")["ok"]
    assert dreamt.dream(Scripted(keep_everything), rescan=True).status == "dreamed"
    assert not re.search("Shelf (1|5|9) ", dreamt.read())


def test_a_lost_page_comes_back_as_well(home):
    home.log(*FACTS)
    home.dream(Scripted(lambda prompt: keep_everything(prompt, file="topics/shelves")))
    good = home.read(page := "memory/topics/shelves.md")
    (home.root / page).unlink()
    assert f"`autodream restore {page}`" in home.json("run", exit_code=3)["message"]
    home.json("restore", page)
    assert home.read(page) == good


def test_a_workspace_of_the_first_release_can_be_restored(tmp_path):
    home = Home(shutil.copytree(Path(__file__).parents[1] / "releases/1.0.0", tmp_path / "released"))
    good = home.read()
    home.write("MEMORY.md", "")
    home.json("run", exit_code=3)
    home.json("restore", "MEMORY.md")
    assert home.read() == good


def halve(home, path):
    data = (home.root / path).read_bytes()
    home.write(path, data[: len(data) // 2])
    return data[: len(data) // 2]


@pytest.mark.parametrize("command", ["run", "repair"])
@pytest.mark.parametrize(
    "name", ["state.json", "ledger.json", "protected.json", "history/000002.json", "undo/000002.json.gz"]
)
def test_a_damaged_state_file_is_named_and_a_copy_kept(dreamt, name, command):
    dreamt.configure(model="offline")
    cut = halve(dreamt, f"{STATE}/{name}")
    assert f"{STATE}/{name} is damaged" in dreamt.json("verify", exit_code=3)["violations"][0]["message"]
    assert f"{STATE}/{name} was damaged" in dreamt.json(command, "--today", TODAY)["message"]
    assert [path.read_bytes() for path in dreamt.root.glob(f"{STATE}/damaged/*")] == [cut]
    assert dreamt.json("verify")["ok"]


def test_no_command_writes_over_a_damaged_state_file(dreamt):
    cut = halve(dreamt, f"{STATE}/ledger.json")
    assert "autodream repair" in dreamt.json("forget", "Harbour", exit_code=3)["message"]
    assert (dreamt.root / STATE / "ledger.json").read_bytes() == cut


def test_a_damaged_list_of_protected_text_does_not_silence_verify(dreamt):
    halve(dreamt, f"{STATE}/protected.json")
    dreamt.write("MEMORY.md", re.sub(".*PERMANENT.*\n", "", dreamt.read()))
    assert "never fire the kiln" in dreamt.cli("verify").stdout
    assert "never fire the kiln" in dreamt.json("run", "--model=offline", "--today", TODAY)["message"]


@pytest.mark.parametrize("spoil", [halve, lambda home, path: (home.root / path).unlink()], ids=["cut", "deleted"])
def test_undo_never_passes_over_a_damaged_record_to_the_dream_before(dreamt, spoil):
    spoil(dreamt, f"{STATE}/history/000002.json")
    good = dreamt.read()
    assert "history/000002.json" in dreamt.json("undo", exit_code=3)["message"]
    assert dreamt.read() == good
    dreamt.json("repair")
    assert dreamt.json("undo")["number"] == 2
    assert dreamt.read() == dreamt.older


def test_a_damaged_index_does_not_replace_its_backup(dreamt):
    backup = dreamt.read("memory/index.json.bak")
    halve(dreamt, "memory/index.json")
    run = dreamt.dream(Scripted([remember("Aprons hang by the door."), FINISH]))
    assert "memory/index.json is damaged" in run.warnings[0]
    assert dreamt.read("memory/index.json.bak") == backup


def test_a_lower_case_memory_file_is_named_and_no_blank_one_made(empty):
    empty.write("memory.md", MEMORY)
    if (empty.root / "MEMORY.md").exists():
        pytest.skip("this file system ignores case")
    empty.log("Clay costs 14 euros a bag.")
    assert "does not load memory.md, only MEMORY.md. Rename it" in empty.json("run", exit_code=1)["message"]
    assert not (empty.root / "MEMORY.md").exists()
    empty.write("MEMORY.md", MEMORY)
    assert "memory.md is read by neither" in empty.json("run")["warnings"][0]


@pytest.mark.parametrize(
    ("opener", "name"), [("<private>", "`<private>`"), ("```sh", "code fence"), ("<!-- a", "HTML comment")]
)
def test_what_is_left_open_in_memory_is_named_with_its_line(home, opener, name):
    home.write("MEMORY.md", MEMORY.replace("## Tasks", f"{opener}\n## Tasks"))
    for command in ("verify", "run", "run", "status"):
        assert f"MEMORY.md, line 9: this {name}" in home.json(command)["warnings"][0]


@pytest.mark.parametrize("index", ["emptied", "deleted"])
def test_a_loss_is_noticed_when_the_index_has_gone_too(dreamt, index):
    good = dreamt.read()
    dreamt.write("MEMORY.md", "")
    for path in dreamt.root.glob("memory/index.json*"):
        path.write_text("") if index == "emptied" else path.unlink()
    assert "restore MEMORY.md" in dreamt.cli("run").stdout
    assert "restore MEMORY.md" in dreamt.cli("doctor", "--model", "offline").stdout
    dreamt.json("restore", "MEMORY.md", "--today", TODAY)
    assert dreamt.read() == good


def test_half_a_line_is_not_kept_beside_the_whole(dreamt):
    dreamt.write("MEMORY.md", dreamt.read().partition("Shelf 1 holds")[0] + "Shelf 1 ho\n- The sink leaks.\n")
    dreamt.json("restore", "MEMORY.md", "--today", TODAY)
    assert [dreamt.read().count(text) for text in ("Shelf 1 ho", "The sink leaks.")] == [1, 1]
