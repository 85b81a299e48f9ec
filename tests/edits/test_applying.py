"""Each edit carries its own claims, so any one can be left out."""

import os
from datetime import datetime

import pytest

from autodream.dream.night import Options, begin
from autodream.edits.applying import apply_proposal
from autodream.edits.batch import Batch
from autodream.engines.model import ModelEngine
from autodream.hosts.choice import open_workspace
from support import FINISH, MEMORY, TODAY, Scripted, remember, revise

CLAY, KILN, APRONS = "Clay costs 14 euros a bag.", "Kiln firing is on Thursdays.", "Aprons hang by the door."


@pytest.fixture
def proposed(home):
    home.log(CLAY, KILN, APRONS)
    calls = [
        remember(CLAY),
        revise("mem_001", KILN, ["p2"]),
        remember(APRONS, sources=["p3"]),
        ("link", {"ids": ["mem_001", "mem_007"]}),
        ("search", {"query": "kiln"}),
        FINISH,
    ]
    night, model = begin(open_workspace(home.root, TODAY), Options(dry_run=True)), Scripted(calls)
    assignment = night.assignment(night.outset(model), Batch(night.mode, night.backlog.passages))
    return assignment, ModelEngine(model, night.snapshot.workspace.settings, 60).propose(assignment)


def test_a_proposal_has_each_edit_with_its_claims_and_has_changed_nothing(home, proposed):
    assignment, proposal = proposed
    claimed = [[(c.text, [p.text for p in c.passages]) for c in effect.claims] for _, effect, _ in proposal.edits]
    assert claimed == [[(CLAY, [CLAY])], [(KILN, [KILN])], [(APRONS, [APRONS])], []]
    assert assignment.operation.snapshot.files == {"MEMORY.md": MEMORY} == {"MEMORY.md": home.read()}


@pytest.mark.parametrize("dropped", range(3))
def test_a_dropped_edit_takes_only_its_own_text_and_leaves_its_passage_unread(proposed, dropped):
    assignment, proposal = proposed
    edited = apply_proposal(assignment, proposal.without([dropped]), (), is_last=True)
    kept = [text for position, text in enumerate((CLAY, KILN, APRONS)) if position != dropped]
    assert [claim.text for claim in edited.claims] == kept
    assert [text for text in (CLAY, KILN, APRONS) if text in edited.draft.main.render()] == kept
    assert edited.unread == {assignment.batch.passages[dropped].key}
    # The link follows the entry to its new id, and goes with it.
    related = [edited.draft.entry(other).text for other in edited.draft.index.records["mem_001"].related]
    assert related == ([] if dropped == 2 else [APRONS])


def test_applying_twice_gives_the_same_files(proposed):
    first, second = (apply_proposal(*proposed, (), is_last=True).files for _ in range(2))
    assert first == second and CLAY in first["MEMORY.md"]


def test_a_search_gives_out_no_id_that_the_second_application_would_not(home):
    home.dream(Scripted())
    home.append("memory/archive.md", "- [mem_006] (2026-01-01) Clay comes from Riverside.\n")
    home.log(CLAY, APRONS)
    calls = [
        remember("Aprons cost 99 euros.", sources=["p2"], file="episodes/aprons"),
        ("search", {"query": "clay aprons"}),
        remember(CLAY),
        ("move", {"ids": ["mem_002"], "file": "episodes/glaze", "section": "Timeline"}),
        ("link", {"ids": ["mem_006", "mem_007"]}),
    ]
    run = home.dream(model := Scripted(calls), mode="full")
    assert model.answers[1:] == ["nothing found", "ok mem_006", "ok", "ok"]
    assert (run.warnings, run.logs_pending, home.record(CLAY)["related"]) == ((), 0, ["mem_007"])


def test_an_episode_is_found_under_its_new_id_after_the_owner_took_the_old_one(home):
    home.dream(Scripted())

    def answer(prompt):
        home.append("MEMORY.md", "- [ ] Sweep up\n")
        move = {"ids": ["mem_002"], "file": "episodes/glaze", "section": "Timeline"}
        return [("move", move), ("link", {"ids": ["mem_001", "mem_006"]}), FINISH]

    home.dream(Scripted(answer), mode="full")
    assert home.record("Kiln firing")["related"] == [home.record("Episode: Glaze")["id"]] == ["mem_007"]


def test_a_file_that_is_only_touched_meanwhile_costs_no_edit(home):
    home.dream(Scripted(), "2026-03-05")
    home.write("MEMORY.md", home.read().replace("Tuesdays", "Mondays"))
    os.utime(home.root / "MEMORY.md", (sixth := datetime(2026, 3, 6, 12).timestamp(), sixth))
    home.log(KILN)

    def answer(prompt):
        os.utime(home.root / "MEMORY.md", (tenth := datetime(2026, 3, 10, 3).timestamp(), tenth))
        return [revise("mem_001", KILN), FINISH]

    assert home.dream(Scripted(answer)).logs_pending == 0 and KILN in home.read()


def test_an_edit_that_a_rule_stops_the_second_time_is_reported_under_that_rule(home):
    home.log(KILN)

    def answer(prompt):
        home.write("MEMORY.md", MEMORY.replace("## Studio", "## Studio (PERMANENT)"))
        return [revise("mem_001", KILN), FINISH]

    run = home.dream(Scripted(answer))
    assert ([rule for rule, _ in run.refused], run.warnings, run.logs_pending) == (["permanent"], (), 1)
