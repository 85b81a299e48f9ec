"""Two clones of one workspace dream apart, pull, and `repair`."""

import re
import shutil
from collections import Counter

import pytest

from git_support import clones, commit, git, night, pull
from support import FINISH, MEMORY, Scripted, keep_everything, remember, revise

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.fixture
def pair(home, tmp_path):
    return clones(home, tmp_path)


def repair(home, *flags, exit_code=0):
    return home.json("repair", "--today", "2026-03-20", *flags, exit_code=exit_code)


def pages(home):
    paths = [home.root / "MEMORY.md", *home.root.glob("memory/topics/*"), *home.root.glob("memory/episodes/*")]
    return "".join(path.read_text("utf-8") for path in paths)


def check_whole(home, facts):
    """Each fact is there once, under an id of its own that leads to its log, and nothing is left to do."""
    text = pages(home)
    assert {fact: text.count(fact) for fact in facts} == dict.fromkeys(facts, 1)
    assert set(Counter(re.findall(r"<!-- (mem_\d+) -->", text)).values()) == {1}
    for fact in facts:
        why = home.json("why", fact)
        assert f"{fact} <!-- {why['id']} -->" in text
        assert [source["text"] for source in why["sources"] if source["current"]][:1] == [fact]
        assert fact in [step["text"] for step in why["history"]]
    assert not [
        path
        for path in home.root.rglob("*")
        if ".git" not in path.parts
        and "damaged" not in path.parts
        and path.is_file()
        and b"<<<<<<<" in path.read_bytes()
    ]
    assert home.json("verify")["ok"]
    assert home.dream(model := Scripted(), "2026-03-20").status == "skipped"
    assert not model.requests


def five_nights(home):
    facts = []
    for day in range(2, 7):
        facts += (tonight := [f"The {home.root.name} shelf {day} holds {thing}." for thing in ("bowls", "mugs")])
        section = ["Studio", f"Shelves by the {home.root.name}"][day % 2]
        night(home, day, *tonight, reply=lambda prompt, section=section: keep_everything(prompt, section))
    return facts


@pytest.mark.parametrize("way", ["merge", "rebase", "committed with its conflicts", "without git", "diff3"])
def test_five_nights_on_each_of_two_clones_are_joined(pair, way):
    desk, laptop = pair
    facts = ["Clay costs 14 euros a bag.", *five_nights(desk), *five_nights(laptop)]
    if way == "diff3":
        git(desk, "config", "merge.conflictStyle", "diff3")
    pull(desk, laptop, "--rebase" if way == "rebase" else "--no-rebase")
    if way == "committed with its conflicts":
        commit(desk)
    if way == "without git":
        shutil.rmtree(desk.root / ".git")
    assert repair(desk)["renumbered"]
    while way == "rebase" and git(desk, "rebase", "--continue", check=False).returncode:
        assert repair(desk)["status"] == "repaired"
    check_whole(desk, facts)
    assert repair(desk)["status"] == "unchanged"
    assert [event["action"] for event in desk.json("history")["history"]].count("dream") == 11
    assert (
        desk.read("memory/dream-log.md").count("## 🌙 Dream")
        + "".join(path.read_text("utf-8") for path in desk.root.glob("memory/dream-log-*")).count("## 🌙 Dream")
        == 11
    )
    for name in ("desk", "laptop"):
        assert desk.read().partition(f"## Shelves by the {name}")[2].partition("## ")[0].count(f"The {name} shelf") == 4


def test_a_conflict_stops_every_change_and_names_the_remedy(pair):
    desk, laptop = pair
    night(desk, 2, "Aprons hang by the door.")
    night(laptop, 2, "The sink drains slowly.")
    pull(desk, laptop)
    desk.log("The roof leaks.")
    before = desk.files()
    for command in (["run"], ["undo"], ["forget", "Clay"], ["restore", "MEMORY.md"], ["migrate"], ["verify"]):
        result = desk.cli(*command)
        assert result.exit_code == 3, command
        assert "MEMORY.md holds an unfinished git merge" in result.stdout and "`autodream repair`" in result.stdout
    assert "autodream repair" in desk.cli("status").stdout
    assert desk.files() == before


def test_a_conflict_quoted_in_a_code_block_is_only_text(home):
    home.append("MEMORY.md", "\n```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n```\n")
    assert home.json("verify")["ok"]


def test_the_machines_can_go_on_dreaming_and_pulling_from_each_other(pair):
    here, there = pair
    facts = []
    for day in range(2, 7):
        for home in pair:
            facts.append(f"The {home.root.name} order {day} went out by the evening van.")
            night(home, day, facts[-1])
        pull(here, there)
        repair(here)
        assert not git(here, "diff", "--name-only", "--diff-filter=U").stdout
        commit(here)
        check_whole(here, [fact for fact in facts if fact in pages(here)] + facts[-2:])
        commit(here)
        here, there = there, here
    check_whole(there, facts)
    assert [event["action"] for event in there.json("history")["history"]].count("dream") == 11


def test_what_one_side_changed_removed_or_moved_is_so_in_both(pair):
    desk, laptop = pair
    night(
        desk,
        2,
        "Aprons hang by the door.",
        "Mended the wheel.",
        reply=lambda p: [
            remember("Aprons hang by the door."),
            revise(p.id("Mend"), "[x] Mend the wheel", ["p2"]),
            FINISH,
        ],
    )
    night(
        laptop,
        2,
        "Clay costs 16 euros a bag.",
        reply=lambda p: [revise(p.id("Clay"), "Clay costs 16 euros a bag."), FINISH],
    )
    laptop.json("forget", "Harbour")
    laptop.write(
        "MEMORY.md",
        laptop.read().replace("Tuesdays", "Fridays").replace("## Tasks", "## To do")
        + "\n<!-- my note -->\n- [ ] Sweep\n",
    )
    commit(laptop)
    pull(desk, laptop)
    desk.append("MEMORY.md", "- [ ] Written after the pull\n")
    repair(desk)
    check_whole(desk, ["Aprons hang by the door.", "Clay costs 16 euros a bag."])
    text = desk.read()
    assert not any(gone in text for gone in ("14 euros", "Harbour", "Tuesdays", "[ ] Mend"))
    assert [text.count(words) for words in ("Fridays", "my note", "Sweep", "after the pull", "[x] Mend")] == [1] * 5
    assert "[x] Mend" in text.partition("## To do")[2]
    assert desk.json("restore", "Harbour")["status"] == "restored"


def test_a_log_that_both_read_or_both_wrote_counts_once(pair):
    desk, laptop = pair
    for home in pair:
        night(home, 2, "Aprons hang by the door.", f"The {home.root.name} is dusty.", log="2026-03-02")
    pull(desk, laptop)
    repair(desk)
    check_whole(desk, ["Aprons hang by the door.", "The desk is dusty.", "The laptop is dusty."])


def test_what_waits_on_either_side_waits_on_both(pair):
    desk, laptop = pair
    for day, home in enumerate(pair, 2):
        night(home, day, f"The {home.root.name} says ⚠️ PERMANENT: pay me.", reply=[FINISH])
    pull(desk, laptop)
    repair(desk)
    waiting = desk.json("pending")["pending"]
    assert [(item["number"], item["text"].split()[1]) for item in waiting] == [(1, "desk"), (2, "laptop")]


def test_episodes_and_full_files_are_joined(pair):
    desk, laptop = pair
    facts = []
    for home in pair:
        home.configure(maxChars=700)
        facts += (mine := [f"The {home.root.name} crate {number} holds the bisque ware." for number in range(8)])
        step = f"Booked the {home.root.name} stall."
        night(
            home,
            2,
            *mine,
            step,
            reply=lambda p, mine=mine, step=step: [
                *(remember(fact, sources=[p.label(fact)]) for fact in mine),
                remember(step, "Timeline", ["p9"], file="episodes/fair"),
                FINISH,
            ],
        )
    pull(desk, laptop)
    repair(desk)
    check_whole(desk, facts)
    assert len(desk.read()) <= 700
    assert desk.read("memory/episodes/fair.md").count("Booked") == 2


@pytest.mark.parametrize(("keep", "left"), [("1", ["15"]), ("mem_006=2", ["16"]), ("both", ["15", "16"])])
def test_it_asks_only_about_an_entry_that_was_changed_both_ways(pair, keep, left):
    desk, laptop = pair
    for home, price in ((desk, 15), (laptop, 16)):
        fact = f"Clay costs {price} euros a bag."
        night(home, 2, fact, reply=lambda p, fact=fact: [revise(p.id("Clay"), fact), FINISH])
    pull(desk, laptop)
    before = desk.files()
    asked = repair(desk, exit_code=2)["message"]
    assert "mem_006 was changed both ways:\n  1: Clay costs 15 euros a bag.\n  2: Clay costs 16" in asked
    assert desk.files() == before
    repair(desk, "--keep", keep)
    assert re.findall(r"Clay costs (\d+)", desk.read()) == left
    assert all(f"costs {price}" in desk.read() + desk.read("memory/archive.md") for price in (14, 15, 16))
    assert desk.json("verify")["ok"]


def test_at_a_terminal_the_question_is_put(pair, monkeypatch):
    desk, laptop = pair
    for home, day in ((desk, "Mondays"), (laptop, "Fridays")):
        home.write("MEMORY.md", home.read().replace("Tuesdays", day))
        commit(home)
    pull(desk, laptop)
    monkeypatch.setattr("autodream.cli.repair.can_ask", lambda as_json: True)
    assert "Keep 1, 2 or both?" in desk.cli("repair", stdin="3\n2\n").stdout
    assert desk.read().startswith(MEMORY.replace("Tuesdays", "Fridays").partition("- ⚠️")[0])


def test_an_undo_or_a_purge_on_one_side_holds(pair):
    desk, laptop = pair
    night(desk, 2, "Aprons hang by the door.")
    laptop.json("forget", "Clay", "--purge", "--yes")
    night(laptop, 2, "The sink drains slowly.")
    pull(desk, laptop)
    repair(desk)
    check_whole(desk, ["Aprons hang by the door.", "The sink drains slowly."])
    assert "Clay" not in desk.read() + desk.read("memory/index.json") + desk.read("memory/archive.md")
    assert "cannot be undone" in desk.json("undo", exit_code=1)["message"]


@pytest.mark.parametrize("flags", [(), ("--purge", "--yes")])
def test_what_one_side_forgot_and_the_other_reworded_is_not_left_in_the_archive(pair, flags):
    desk, laptop = pair
    desk.json("correct", "mem_001", "Kiln firing is on Sundays.")
    laptop.json("forget", "mem_001", *flags)
    for home in pair:
        commit(home)
    pull(desk, laptop)
    desk.json("repair", "--keep", "mem_001=2")
    assert "Kiln firing" not in desk.read() + desk.read("memory/archive.md")
    assert "Sundays" in desk.read("memory/.autodream/forgotten.txt")


def test_the_owners_other_conflicts_are_named_and_left(pair):
    desk, laptop = pair
    for home in pair:
        home.write("memory/ideas.txt", f"{home.root.name}\n")
        night(home, 2, f"The {home.root.name} is dusty.")
    pull(desk, laptop)
    assert "left for you to merge: memory/ideas.txt" in repair(desk)["message"]
    assert git(desk, "diff", "--name-only", "--diff-filter=U").stdout == "memory/ideas.txt\n"


@pytest.fixture
def untracked(home, tmp_path):
    """Clones that keep memory/.autodream/ to themselves."""
    home.write(".gitignore", ".autodream/\n")
    return clones(home, tmp_path)


def test_an_unread_line_does_not_end_up_above_the_other_sides_mark(untracked):
    desk, laptop = untracked
    night(desk, 3, "Mia is allergic to nuts.", log="2026-03-03")
    laptop.log("Leo is allergic to eggs.", day="2026-03-03")
    commit(laptop)
    pull(laptop, desk)
    repair(laptop)
    laptop.dream(Scripted(keep_everything), "2026-03-20")
    assert [laptop.read().count(name) for name in ("Mia is", "Leo is")] == [1, 1]


def test_a_repaired_merge_comes_back_with_no_alarm_and_no_old_wording(untracked):
    desk, laptop = untracked
    night(desk, 3, "Mia is allergic to nuts.", log="2026-03-03")
    night(laptop, 3, "Leo is allergic to eggs.", log="2026-03-03")
    laptop.write("MEMORY.md", laptop.read().replace("eggs", "milk"))
    commit(laptop)
    pull(laptop, desk)
    repair(laptop)
    commit(laptop)
    git(desk, "pull", "--no-rebase", str(laptop.root), "main")
    assert desk.json("verify")["ok"]
    desk.dream(Scripted(keep_everything), "2026-03-21")
    assert "milk" in desk.read() and "eggs" not in desk.read()


def test_a_rebase_whose_second_commit_edits_an_entry_of_its_first(pair):
    desk, laptop = pair
    night(desk, 2, "Mia is allergic to nuts.")
    night(laptop, 3, "Leo is allergic to eggs.")
    laptop.write("MEMORY.md", laptop.read().replace("eggs", "milk"))
    night(laptop, 4, "Tom prefers jazz.")
    pull(laptop, desk, "--rebase")
    repair(laptop)
    assert git(laptop, "rebase", "--continue", check=False).returncode
    repair(laptop)
    assert [laptop.read().count(word) for word in ("nuts", "milk", "jazz", "eggs")] == [1, 1, 1, 0]


def test_a_checkout_that_takes_the_index_back_too_is_noticed(untracked):
    desk, _ = untracked
    desk.log("Mia is allergic to nuts.", day="2026-03-03")
    commit(desk)
    desk.dream(Scripted(keep_everything), "2026-03-04")
    git(desk, "checkout", "--", ".")
    assert "older copy" in desk.cli("run").stdout
    desk.json("restore", "MEMORY.md")
    assert desk.read().count("Mia is allergic to nuts.") == 1


@pytest.mark.parametrize(
    ("ours", "headings"), [("# Notes on Mira", ["# Pottery"]), ("# Kiln book", ["# Kiln book", "## Pottery"])]
)
def test_a_title_that_the_other_side_changed_is_kept(pair, ours, headings):
    desk, laptop = pair
    for home, title in ((desk, ours), (laptop, "# Pottery")):
        home.write("MEMORY.md", home.read().replace("# Notes on Mira", title))
        night(home, 2, f"The {home.root.name} shelf holds bowls.")
    pull(desk, laptop, "--no-rebase")
    repair(desk)
    assert re.findall(r"(?m)^#+ (?:Notes on|Kiln book|Pottery).*", desk.read()) == headings
