"""Gated promotion, the dream record, the user model and skill drafts."""

from datetime import date

import pytest

from autodream.dream.night import Options
from autodream.dream.pipeline import dream
from autodream.edits.promotion import Dimensions
from autodream.hosts.choice import open_workspace
from autodream.store.host import Hit
from support import FINISH, MEMORY, Scripted, keep_everything, remember, rules_of

FACT = "The kiln needs a slow first hour for large bowls."


def mention(home, day, topic, text=FACT, **judgement):
    home.write(f"memory/2026-03-{day:02}.md", f"## {topic}\n- {text}\n")
    return home.dream(Scripted([remember(FACT, **judgement), FINISH]), today=f"2026-03-{day + 1:02}")


def test_the_worked_score():
    assert Dimensions(1, 1, 1, 0.5, 1, 0.5).score == 0.895


def test_a_fact_stays_staged_until_it_has_recurred_in_three_topics(home):
    home.configure(promotion="gated")
    run = mention(home, 1, "Orders")
    assert (run.status, home.read()) == ("dreamed", MEMORY)
    assert run.event.details["closest"] == {"text": FACT, "gate": "mentions", "value": 1, "needed": 3}
    mention(home, 2, "Classes")
    run = mention(home, 3, "Classes", "Again: large bowls need the kiln's first hour slow.", candidate="c1")
    assert run.event.details["closest"]["gate"] == "topics"
    run = mention(home, 4, "Repairs")
    assert FACT in home.read()
    assert home.record(FACT)["referenceCount"] == 4
    assert run.event.details["counts"].items() >= {"staged": 0, "promoted": 1}.items()

    assert home.cli("undo").exit_code == 0
    assert FACT not in home.read()
    home.dream(Scripted([remember(FACT), FINISH]), today="2026-03-05")
    assert FACT in home.read()


def test_a_low_score_or_old_mentions_keep_a_fact_staged(home):
    home.configure(promotion="gated")
    for day, topic in enumerate(("Orders", "Classes", "Repairs"), 1):
        run = mention(home, day, topic, relevance=0.5)
    assert run.event.details["closest"]["gate"] == "score"
    home.write("memory/2026-05-01.md", f"## Fair\n- {FACT}\n")
    run = home.dream(Scripted([remember(FACT), FINISH]), today="2026-05-02")
    assert run.event.details["closest"]["value"] == 1


def test_at_most_five_are_promoted_and_marked_passages_skip_the_gate(home):
    home.configure(promotion="gated")
    facts = "".join(f"- The kiln takes {shelves} shelves of glaze ware.\n" for shelves in range(2, 9))
    for day, topic in enumerate(("Orders", "Classes", "Repairs", "Fair", "Shop"), 1):
        home.write(f"memory/2026-03-0{day}.md", f"## {topic}\n{facts}")
    home.log("🔥 HIGH: Mira is allergic to latex.")
    run = home.dream(Scripted(keep_everything))
    assert home.read().count("shelves") == 5
    assert "latex" in home.read()
    assert run.event.details["counts"]["staged"] == 2


def test_the_dream_record_counts_decay_and_keeps_themes(home):
    home.dream(Scripted())
    home.dream(Scripted([("finish", {"themes": ["kiln"], "gaps": ["No glaze prices"]})]), "2026-06-10", "full")
    details = home.json("history")["history"][0]["details"]
    assert details["counts"] == {"staged": 0, "promoted": 0, "merged": 0, "pruned": 0, "decayed": 4}
    assert (details["themes"], details["gaps"]) == (["kiln"], ["No glaze prices"])
    assert "Kiln firing" in home.read()


def test_search_hits_count_as_references_once(home):
    home.dream(Scripted())
    hit = Hit("MEMORY.md", 4, 4, "- Kiln firing is on Tuesdays.", [date(2026, 3, 11), date(2026, 3, 12)])
    for day in (12, 13):
        home.log(f"Swept the floor for {day} minutes.", day=f"2026-03-{day}")
        workspace = open_workspace(home.root, "2026-03-14")
        workspace.host.search_hits = lambda: [hit]
        dream(workspace, Scripted(), Options())
    assert home.record("Kiln firing").items() >= {"referenceCount": 3, "lastReferenced": "2026-03-12"}.items()
    assert home.record("Glaze")["referenceCount"] == 1


def predict(text, sources):
    return "predict", {"about": "timing", "text": text, "confidence": "medium", "sources": sources}


def test_predictions_carry_evidence_and_go_to_the_archive_when_wrong(home):
    home.configure(userModel=True)
    home.log("Mira asked for the kiln schedule at 07:30.")
    calls = [
        predict("Asks about the kiln near 07:30 on Tuesdays.", ["p1", "mem_001"]),
        predict("Fires the kiln at 11:15.", ["p1"]),
    ]
    run = home.dream(Scripted([*calls, FINISH]), mode="full")
    assert rules_of(run) == {"grounded"}
    assert "## Timing\n\n- Asks about the kiln near 07:30 on Tuesdays. (medium; memory/2026-03-09.md:1, mem_001)" in (
        home.read("memory/user-model.md")
    )
    home.dream(
        Scripted(lambda p: [("drop_prediction", {"id": p.id("Asks about"), "reason": "wrong"}), FINISH]), mode="full"
    )
    assert "07:30" not in home.read("memory/user-model.md")
    assert "Asks about the kiln" in home.read("memory/archive.md")


def skill(name="Load the kiln", steps=("Wash the shelves.", "Stack the pots.", "Set cone 6.")):
    arguments = {"name": name, "triggers": ["load the kiln"], "tools": ["shelves"], "output": "A loaded kiln"}
    return "draft_skill", {**arguments, "steps": list(steps), "sources": ["p1"]}


@pytest.fixture
def loaded(home):
    home.log("To load the kiln: wash the shelves, stack the pots, set cone 6. It worked.")
    return home


def test_one_raw_skill_draft_a_dream_and_undo_removes_it(loaded):
    loaded.configure(skillDrafts=True)
    before = loaded.files()
    run = loaded.dream(Scripted([skill(), skill("Stack the kiln"), FINISH]))
    assert [path.name for path in (loaded.root / "memory/skill-drafts").iterdir()] == ["load-the-kiln.md"]
    text = loaded.read(run.event.details["skillDraft"])
    assert "status: raw\n" in text
    assert "1. Wash the shelves.\n2. Stack the pots.\n3. Set cone 6.\n" in text
    loaded.cli("undo")
    assert loaded.files() == before


def test_a_prediction_and_a_draft_can_cite_pasted_lines(home):
    home.configure(userModel=True, skillDrafts=True)
    lines = "Wash the shelves.\nDry them.\nStack the pots.\nShut the door.\nSet cone 6.\nThe kiln is loaded at 07:30.\n"
    home.write("memory/2026-03-09.md", f"user: This is how I load the kiln.\n{lines}\nassistant: Thanks.\n")
    run = home.dream(Scripted([predict("Loads the kiln at 07:30.", ["p1"]), skill(), FINISH]), mode="full")
    assert "at 07:30. (medium; memory/2026-03-09.md:1)" in home.read("memory/user-model.md")
    assert "3. Set cone 6." in home.read(run.event.details["skillDraft"])


@pytest.mark.parametrize(
    ("is_on", "call"),
    [
        (False, skill()),
        (True, skill(steps=["Wash the shelves.", "Stack the pots."])),
        (True, skill(steps=["Wash.", "Stack.", "Set cone 9."])),
    ],
)
def test_a_draft_that_is_off_short_or_invented_is_not_written_or_reported(loaded, is_on, call):
    loaded.configure(skillDrafts=is_on)
    run = loaded.dream(Scripted([call, FINISH]))
    assert not (loaded.root / "memory/skill-drafts").exists()
    assert "skillDraft" not in run.event.details
