"""Each edit carries its own claims, so any one can be left out."""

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
    claimed = [[(c.text, [p.text for p in c.passages]) for c in effect.claims] for _, effect in proposal.edits]
    assert claimed == [[(CLAY, [CLAY])], [(KILN, [KILN])], [(APRONS, [APRONS])], []]
    assert assignment.operation.snapshot.files == {"MEMORY.md": MEMORY} == {"MEMORY.md": home.read()}


@pytest.mark.parametrize("dropped", range(3))
def test_a_dropped_edit_takes_only_its_own_text_and_leaves_its_passage_unread(proposed, dropped):
    assignment, proposal = proposed
    edited = apply_proposal(assignment, proposal, {dropped}, (), is_last=True)
    kept = [text for position, text in enumerate((CLAY, KILN, APRONS)) if position != dropped]
    assert [claim.text for claim in edited.claims] == kept
    assert [text for text in (CLAY, KILN, APRONS) if text in edited.draft.main.render()] == kept
    assert edited.unread == {assignment.batch.passages[dropped].key}
    # The link follows the entry to its new id, and goes with it.
    related = [edited.draft.entry(other).text for other in edited.draft.index.records["mem_001"].related]
    assert related == ([] if dropped == 2 else [APRONS])


def test_applying_twice_gives_the_same_files(proposed):
    first, second = (apply_proposal(*proposed, (), (), is_last=True).draft.render() for _ in range(2))
    assert first == second and CLAY in first["MEMORY.md"]
