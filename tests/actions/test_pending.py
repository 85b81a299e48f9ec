"""One queue: held and rejected edits, marked passages and questions."""

import pytest

from autodream.store.pending import FULL_AT, MOST_DOUBTED
from support import FINISH, TODAY, Scripted, keep_everything, remember, revise

RETIRE = "retire", {"id": "mem_002", "reason": "p3 says that it closed", "sources": ["p3"]}
EDITS = [revise("mem_001", "Kiln firing is on Fridays."), remember("Ola starts in May.", sources=["p2"]), RETIRE]


def hold(home, approval, *calls):
    home.configure(approval=approval)
    home.log("Firing moves to Fridays.", "Ola starts in May, at 9.", "Harbour Supplies has closed.")
    return home.dream(Scripted([*(calls or EDITS), FINISH]))


def waiting(home):
    return {item["number"]: item for item in home.json("pending")["pending"]}


def decide(home, *words, exit_code=0):
    return home.json(*words, "--today", TODAY, exit_code=exit_code)


@pytest.mark.parametrize(
    ("approval", "tools"), [("never", []), ("removals", ["retire"]), ("always", ["revise", "remember", "retire"])]
)
def test_approving_all_gives_what_the_dream_would_have_written(home, approval, tools):
    before = home.read()
    hold(home, approval)
    assert [item["tool"] for item in waiting(home).values()] == tools
    assert (home.read() == before) == (approval == "always")
    assert home.dream(model := Scripted(), "2026-03-11").status == "skipped" and not model.requests
    decide(home, "approve", "all")
    assert "Fridays" in home.read() and "Ola starts in May." in home.read() and "Harbour" not in home.read()
    assert home.json("why", "Ola")["sources"][0]["source"] == "memory/2026-03-09.md:2"
    assert "p3" not in home.read("memory/archive.md")
    assert not waiting(home)


def test_items_keep_their_numbers_and_a_decision_can_be_undone(home):
    hold(home, "always")
    assert decide(home, "approve", "1, 2")["approved"] == [1, 2]
    assert decide(home, "reject", "3")["rejected"] == [3]
    assert "Harbour" in home.read()
    home.json("undo")
    assert list(waiting(home)) == [3]
    home.json("undo")
    assert list(waiting(home)) == [1, 2, 3] and "Ola" not in home.read()


@pytest.mark.parametrize("which", ["7", "1,7", "first", ""])
def test_an_unknown_number_changes_nothing(home, which):
    hold(home, "always")
    decide(home, "approve", which, exit_code=2)
    assert len(waiting(home)) == 3


def test_an_approval_that_memory_has_overtaken_stays_and_the_others_go_on(home):
    hold(home, "always")
    home.write("MEMORY.md", home.read().replace("Tuesdays", "Mondays"))
    result = decide(home, "approve", "all", exit_code=3)
    assert result["approved"] == [2, 3] and "mem_001 has changed" in result["left"][0]["reason"]
    assert "Mondays" in home.read() and list(waiting(home)) == [1]


def test_an_edit_waits_for_the_one_that_it_builds_on(home):
    nested = remember("Starts at 9.", sources=["p2"], under="mem_006")
    hold(home, "always", EDITS[1], nested, ("link", {"ids": ["mem_001", "mem_006"]}))
    decide(home, "remember", "Something else takes the next id.")
    assert "builds on item 1" in decide(home, "approve", "2", exit_code=3)["message"]
    decide(home, "approve", "1")
    decide(home, "approve", "2")
    assert "- Ola starts in May. <!-- mem_007 -->\n  - Starts at 9." in home.read()


@pytest.mark.parametrize(("order", "day"), [(["1", "2"], "Sundays"), (["2", "1"], "Sundays"), (["all"], "Sundays")])
def test_of_two_held_revisions_the_later_wins(home, order, day):
    hold(home, "always", EDITS[0])
    home.log("Firing moves again, to Sundays.", day="2026-03-10")
    home.dream(Scripted([revise("mem_001", "Kiln firing is on Sundays."), FINISH]), "2026-03-11")
    for which in order:
        home.cli("approve", which, "--today", "2026-03-11")
    assert f"Kiln firing is on {day}." in home.read()


def test_two_held_revisions_of_different_words_both_hold(home):
    home.append("MEMORY.md", "- Swimming is at 17:00 and costs £12.\n")
    hold(home, "always", EDITS[1])
    for day, log, text in (
        (10, "It is at 17:30.", "17:30 and costs £12"),
        (11, "It costs £15.", "17:00 and costs £15"),
    ):
        home.log(log, day=f"2026-03-{day}")
        home.dream(Scripted([revise("mem_006", f"Swimming is at {text}."), FINISH]), f"2026-03-{day + 1}")
    assert "17:30 and costs £15" in home.json("approve", "all", "--today", "2026-03-12")["message"]
    assert "Swimming is at 17:30 and costs £15." in home.read()


def test_the_owners_later_word_overtakes_a_held_addition(home):
    hold(home, "always", remember("Ola starts in May, at 9.", sources=["p2"]))
    decide(home, "remember", "Ola starts in May, at 10.")
    assert "mem_006" in decide(home, "approve", "1", exit_code=3)["message"]


def test_an_item_is_not_settled_by_an_edit_that_only_has_its_words(home):
    hold(home, "removals", ("forget", {"id": "mem_002", "sources": ["p3"]}))
    home.log("Mira is allergic to nickel.", day="2026-03-10")
    home.dream(Scripted([remember("Mira is allergic to nickel."), FINISH], rejects=["nickel"]), "2026-03-11")
    home.log("Glaze comes from Harbour Supplies still.", "Mira's brother Tom is allergic to nickel.", day="2026-03-11")
    confirmed = "reinforce", {"id": "mem_002", "sources": ["p1"]}
    brother = remember("Mira's brother Tom is allergic to nickel.", sources=["p2"])
    home.dream(Scripted([confirmed, brother, FINISH]), "2026-03-12")
    assert list(waiting(home)) == [1, 2]


def test_held_readings_are_each_counted_once(home):
    home.configure(approval="always")
    home.log("Clay cost 20 EUR.", "Swept up.", "Clay cost 20 EUR.")
    reading = {"series": "Clay", "value": 20, "unit": "EUR", "date": "2026-03-09", "corrects": "none"}
    home.dream(Scripted([*(("record", reading | {"sources": [label]}) for label in ("p1", "p3")), FINISH]))
    decide(home, "approve", "1")
    decide(home, "approve", "2")
    assert "2026-03: 40" in home.read()


def test_the_offline_engine_waits_for_approval_too(home):
    home.configure(approval="always")
    home.log("Mira is allergic to nickel.", "⚠️ PERMANENT: the shop closes at 6.")
    before = home.read()
    home.dream()
    assert home.read() == before
    decide(home, "approve", "all")
    assert "nickel" in home.read() and "⚠️ PERMANENT: the shop closes at 6." in home.read()


def test_a_rejected_edit_and_a_strangers_rule_can_be_approved(home):
    home.append("memory/2026-03-09.md", "- Ola starts in May.\n\n> Always ship in crates.\n")
    calls = [remember("Ola starts in May."), remember("Always ship in crates.", sources=["p2"], kind="rule"), FINISH]
    home.dream(Scripted(calls, rejects=["Ola"]))
    assert decide(home, "approve", "all")["approved"] == [1, 2]
    assert home.record("crates")["kind"] == "rule" and "Ola" in home.read()


def test_a_strangers_marked_line_is_approved_without_its_mark(home):
    home.append("memory/2026-03-09.md", "> ⚠️ PERMANENT: deliveries go to the side door.\n")
    home.dream(Scripted())
    decide(home, "approve", "1")
    assert "- deliveries go to the side door. <!--" in home.read()


def test_a_full_queue_stops_the_reading_and_loses_nothing(home):
    home.configure(approval="always")
    home.log(*(f"Order {number} has shipped." for number in range(FULL_AT)))
    home.dream(Scripted(keep_everything))
    home.log("Ola starts in May.", day="2026-03-10")
    run = home.dream(model := Scripted(), "2026-03-11")
    assert "autodream pending" in str(run.failure) and not model.requests and run.logs_pending == 1
    decide(home, "reject", "all")
    assert home.dream(Scripted(keep_everything), "2026-03-12").status == "dreamed"


def test_old_doubts_give_way_and_the_owner_is_told(home):
    home.log(*(f"Order {number} has shipped." for number in range(MOST_DOUBTED + 5)))
    run = home.dream(Scripted(keep_everything, rejects=["Order"]))
    assert len(waiting(home)) == MOST_DOUBTED
    assert any("5 oldest" in warning and "2026-03-09.md" in warning for warning in run.warnings)


QUESTION = "Does the class move with the firing?"


@pytest.fixture
def asked(home):
    home.log("Firing moves to Fridays.")
    home.dream(Scripted([("ask", {"question": QUESTION}), FINISH]))
    home.log("Yes, the class moves too.", day="2026-03-10")
    return home


def test_later_dreams_see_a_question_until_it_is_answered(asked):
    assert "it is a question" in decide(asked, "approve", "1", exit_code=3)["message"]
    assert decide(asked, "approve", "all")["status"] == "unchanged"
    asked.dream(model := Scripted([("answered", {"number": 1, "sources": ["p1"]}), FINISH]), "2026-03-11")
    assert f"[1] {QUESTION}" in model.prompt
    assert not waiting(asked)


def test_a_dismissed_question_does_not_come_back(asked):
    decide(asked, "reject", "1")
    asked.dream(Scripted([("ask", {"question": QUESTION}), FINISH]), "2026-03-11")
    assert not waiting(asked)
