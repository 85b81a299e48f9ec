"""The owner's latest word wins, by hand or through a log, and `forget` takes only what was meant."""

import os
from datetime import datetime

import pytest

from support import FINISH, MEMORY, Scripted, holders, remember, revise, rules_of


def touch(home, path, when):
    os.utime(home.root / path, (moment := datetime.fromisoformat(f"2026-03-{when}").timestamp(), moment))


@pytest.fixture
def swimming(home):
    home.append("MEMORY.md", "\n## Kids\n- Swimming is at 16:00.\n")
    home.dream(Scripted(), "2026-03-05")
    return home


def to_five(prompt):
    return [revise(prompt.id("Swimming"), "Swimming is at 17:00.", [prompt.label("17:00")]), FINISH]


@pytest.mark.parametrize(
    ("logged", "rest", "edited", "result"),
    [
        ("07 10:00", [], "08 09:00", "17:30"),
        ("08 10:00", [], "08 12:00", "17:30"),
        ("08 18:00", ["Swept the yard."], "08 12:00", "17:30"),
        ("08 15:00", [], "08 12:00", "17:00"),
        ("09 10:00", ["Swept the yard."], "08 12:00", "17:00"),
    ],
)
def test_a_hand_edit_is_evidence_dated_when_it_was_made(swimming, logged, rest, edited, result):
    swimming.log("Swimming moves to 17:00.", *rest, day=f"2026-03-{logged[:2]}")
    swimming.write("MEMORY.md", swimming.read().replace("16:00", "17:30"))
    touch(swimming, f"memory/2026-03-{logged[:2]}.md", logged)
    touch(swimming, "MEMORY.md", edited)
    run = swimming.dream(Scripted(to_five, repeat=True))
    assert f"Swimming is at {result}." in swimming.read()
    assert not run.alarms
    assert any("same day" in warning for warning in run.warnings) == (logged[:2] == edited[:2] and result == "17:30")


@pytest.mark.parametrize("line", ["Swimming is at 17:30.", "From now on the kids go swimming, 17:30 sharp. Swimming!"])
def test_it_stands_through_a_retirement_and_a_rescan_and_the_model_is_told(swimming, line):
    swimming.log("Swimming moves to 17:00.")
    swimming.write("MEMORY.md", swimming.read().replace("Swimming is at 16:00.", line))
    model = Scripted(lambda prompt: [("retire", {"id": prompt.id("Swimming"), "reason": "moved"}), *to_five(prompt)])
    assert rules_of(swimming.dream(model)) == {"grounded"}
    assert f"{line} (edited by hand on 2026-03-09)" in model.prompt
    swimming.dream(Scripted(to_five), "2026-03-12", rescan=True)
    assert line in swimming.read() and "17:00" not in swimming.read()


def test_a_line_added_by_hand_can_still_be_ticked_or_gain_a_detail(swimming):
    swimming.log("Ordered the clay.")
    swimming.append("MEMORY.md", "- [ ] Order clay\n")
    swimming.dream(Scripted(lambda prompt: [revise(prompt.id("Order clay"), "[x] Order clay"), FINISH]))
    assert "[x] Order clay" in swimming.read()


@pytest.mark.parametrize(
    "call",
    [
        lambda p: ("reinforce", {"id": p.id("peanuts"), "sources": ["p1"]}),
        lambda p: ("reinforce", {"id": p.id("unattended"), "sources": ["p1"]}),
        lambda p: remember("Ola is allergic to cats.", sources=["p1", "p2"]),
    ],
)
def test_citing_a_marked_passage_is_not_storing_it(home, call):
    home.append("MEMORY.md", "- ⚠️ PERMANENT: Ola is allergic to peanuts\n")
    home.log("⚠️ PERMANENT: Ola is allergic to penicillin", "Ola is allergic to cats.")
    home.dream(Scripted(lambda prompt: [call(prompt), FINISH]))
    assert home.read().count("⚠️ PERMANENT: Ola is allergic to penicillin") == 1


def test_a_marked_passage_that_memory_holds_is_not_stored_twice(home):
    home.log(
        "⚠️ PERMANENT: Never fire the kiln unattended!", "⚠️ PERMANENT: Remember that Ola can't take penicillin, allergy"
    )
    confirm = lambda p: ("reinforce", {"id": p.id("unattended"), "sources": ["p1"]})  # noqa: E731
    home.dream(Scripted(lambda p: [confirm(p), remember("Ola has a penicillin allergy.", sources=["p2"]), FINISH]))
    assert home.read().count("PERMANENT") == 2


OLD, NEW = "Mira takes 50 mcg of levothyroxine.", "Mira takes 75 mcg of levothyroxine, 50 tablets a box."


@pytest.fixture
def revised(home):
    home.log(OLD, day="2026-03-01")
    home.dream(Scripted([remember(OLD), FINISH]), "2026-03-02")
    home.log(NEW)
    home.dream(Scripted(lambda prompt: [revise(prompt.id("50 mcg"), NEW), FINISH]))
    home.json("dashboard")
    return home


@pytest.mark.parametrize("flags", [[], ["--purge", "--yes"]])
def test_forgetting_an_old_value_leaves_the_entry(revised, flags):
    before = revised.read()
    revised.json("forget", "50 mcg", *flags)
    assert revised.read() == before
    assert "50 mcg" not in revised.read("memory/dashboard.html")
    assert [source["text"] for source in revised.json("why", "75 mcg")["sources"]] == [NEW]
    assert not flags or holders(revised, ["50 mcg"]) == {"memory/2026-03-01.md"}
    revised.dream(model := Scripted(), rescan=True)
    assert list(model.prompt.passages.values()) == [NEW]


def test_a_forgotten_wording_can_be_restored_to_its_entry(revised):
    assert f"The entry itself stays: {NEW}" in revised.json("forget", "50 mcg")["message"]
    revised.json("restore", "50 mcg")
    assert f"{OLD} <!-- mem_006 -->" in revised.read() and NEW not in revised.read()


def test_a_number_is_not_the_beginning_of_another(home):
    home.append("MEMORY.md", "- The deposit is 500 euros.\n")
    home.json("forget", "50 euros", exit_code=1)


def test_forget_says_what_else_would_go_before_it_does(home, monkeypatch):
    home.append("MEMORY.md", "- Vexley orders mugs\n  - in blue\n")
    before = home.read()
    assert "mem_007  in blue" in home.json("forget", "Vexley", exit_code=2)["message"]
    monkeypatch.setattr("autodream.cli.entries.can_ask", lambda as_json: True)
    assert "in blue" in home.cli("forget", "Vexley", stdin="n\n").stdout
    assert home.read() == before
    assert home.cli("forget", "Vexley", stdin="y\n").exit_code == 0
    assert home.read() == MEMORY


@pytest.mark.parametrize("first", ["nothing", "forget", "a later dream"])
@pytest.mark.parametrize("file", ["", "procedures", "topics/fertility-clinic"])
def test_a_purge_erases_the_heading_that_a_dream_made_for_the_entry(home, file, first):
    home.log("Mira sees Dr Quill on Mondays.", "The wheel squeaks.")
    calls = [
        remember("Mira sees Dr Quill on Mondays.", "Fertility Clinic", file=file),
        remember("The wheel squeaks.", sources=["p2"]),
    ]
    home.dream(Scripted([*calls, ("finish", {"insights": ["The fertility visits clash with firing."]})]))
    home.json("export"), home.json("dashboard")
    if first != "nothing":
        home.json("forget", "Quill")
    if first == "a later dream":
        home.dream(Scripted(), mode="full")
    home.json("forget", "Quill", "--purge", "--yes")
    assert holders(home, ["fertility"]) == set()
    assert "## Studio" in home.read() and home.json("verify")["ok"]


@pytest.mark.parametrize(
    "insight", ["“Mira sees Dr Quill on Mondays” clashes with firing", "The visits to Dr Quill are new."]
)
def test_an_insight_that_echoes_a_forgotten_entry_is_off_the_dashboard(home, insight):
    home.log("Mira sees Dr Quill on Mondays.")
    home.dream(
        Scripted([remember("Mira sees Dr Quill on Mondays."), ("finish", {"insights": [insight, "Glaze is late."]})])
    )
    home.json("forget", "Quill")
    home.json("dashboard")
    assert "Quill" not in home.read("memory/dashboard.html")
    assert "Glaze is late." in home.read("memory/dashboard.html")


def test_restoring_a_parent_leaves_a_child_that_was_forgotten_by_itself(home):
    home.append("MEMORY.md", "\n## Clients\n- Acme account\n  - Contact is Wilma\n  - Pays net 30\n")
    home.json("forget", "Wilma")
    home.json("forget", "Acme account", "--yes")
    home.json("restore", "Acme account")
    assert "  - Pays net 30" in home.read() and "Wilma" not in home.read()
