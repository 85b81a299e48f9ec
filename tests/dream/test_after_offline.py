"""The offline engine uses no log up: the next model reads them all, and may replace what it wrote."""

import json

from autodream.models.protocol import Outage
from support import FINISH, MEMORY, Scripted, remember, revise

ALLERGY, CHATTER = "Ola is allergic to penicillin.", "Had soup for lunch."


def test_a_model_reads_what_offline_has_and_then_nobody_does(home):
    home.log(ALLERGY, CHATTER)
    assert home.dream().logs_read == 1
    assert ALLERGY in home.read() and "consolidated" not in home.read("memory/2026-03-09.md")
    assert home.dream().status == "skipped"
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == [ALLERGY, CHATTER]
    assert "consolidated" in home.read("memory/2026-03-09.md")
    assert home.dream(model).status == home.dream().status == "skipped"


def test_only_the_part_of_a_log_that_no_model_has_read_comes_again(home):
    home.log(CHATTER, day="2026-03-10")
    home.dream(Scripted())
    home.log(ALLERGY, day="2026-03-10")
    home.dream()
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == [ALLERGY]


def test_a_log_that_was_renamed_between_offline_dreams_still_waits(home):
    home.log(ALLERGY, CHATTER, "Swept the floor.")
    home.dream()
    (home.root / "memory/2026-03-09.md").rename(home.root / "memory/2026-03-09-studio.md")
    assert home.dream().status == "skipped"
    home.dream(model := Scripted())
    assert len(model.prompt.passages) == 3


def test_a_log_that_only_confirmed_an_entry_outlasts_a_stopped_dream(home):
    home.log(
        *(f"Note {number} on the shelves, the dust and the morning light." * 9 for number in range(40)),
        day="2026-03-01",
    )
    home.log("Glaze comes from Harbour Supplies. It got wet.")
    home.dream()

    def fail(prompt):
        raise Outage("The server is down.")

    assert home.dream(Scripted([FINISH], fail, context_tokens=8000)).operation.commits
    home.dream(model := Scripted())
    assert "It got wet" in model.prompt


def test_an_undone_dream_of_a_models_leaves_its_logs_for_the_next(home):
    home.log(ALLERGY, CHATTER)
    home.dream()
    home.dream(Scripted([remember(CHATTER, sources=["p2"]), FINISH]))
    home.cli("undo")
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == [ALLERGY, CHATTER]


def test_logs_that_release_one_read_offline_and_marked_are_read_too(home):
    home.log(CHATTER)
    home.dream(Scripted())
    ledger = json.loads(home.read("memory/.autodream/ledger.json"))
    old = {"version": 1, "logs": ledger["logs"], "offline": ["memory/2026-03-09.md"]}
    home.write("memory/.autodream/ledger.json", json.dumps(old))
    home.dream(model := Scripted())
    assert CHATTER in model.prompt


def test_a_model_is_told_what_was_copied_until_it_takes_it_up(home):
    home.log(ALLERGY)
    home.dream()
    model = Scripted(lambda prompt: [revise(prompt.id(ALLERGY), "Ola: allergic to penicillin."), FINISH])
    home.dream(model)
    assert f"{ALLERGY} (copied)" in model.prompt
    home.log(CHATTER, day="2026-03-10")
    home.dream(model := Scripted())
    assert "Ola: allergic" in model.prompt and "copied" not in model.prompt


def test_dropping_copies_does_not_count_as_loss(home):
    tasks = [
        "Order clay",
        "Book the stall",
        "Renew insurance",
        "Paint the sign",
        "Fix the tap",
        "Sell the van",
        "Hire Ben",
    ]
    home.log(*(f"[ ] {task}" for task in tasks))
    home.dream()

    def retire_all(prompt):
        return [*(("retire", {"id": prompt.id(task), "reason": "junk"}) for task in tasks), FINISH]

    assert not home.dream(Scripted(retire_all)).refused
    assert home.read() == MEMORY


def test_offlines_doubts_end_when_a_model_reads_their_passages(home):
    home.log("The kiln firing has moved to the big shed, on Fridays from now on.")
    home.dream()
    assert home.json("pending")["pending"]
    home.dream(Scripted())
    assert not home.json("pending")["pending"]
