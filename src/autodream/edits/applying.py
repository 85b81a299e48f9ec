"""From a proposal to a finished draft. Nothing here writes a file.

An engine's edits are applied anew, since someone may have changed memory meanwhile, or some may have been dropped.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from autodream.edits import upkeep
from autodream.edits.batch import Assignment, Deferred, Proposal
from autodream.edits.edit import Applied, Mistake, Refused
from autodream.edits.editor import Editor
from autodream.edits.marked import settle_marks
from autodream.edits.promotion import promote
from autodream.edits.queueing import Queuer, needs_approval, queue_after
from autodream.edits.tools.base import Tool
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.draft import Draft
from autodream.memory.index import ID
from autodream.store.pending import MOST_HELD, Pending, Waiting
from autodream.store.state import Staged
from autodream.text.lines import shorten
from autodream.verify.change import Account, Claim
from autodream.verify.claims import unknown_names

_MOST_DROPPED = 8
_DROPPED = "An edit was dropped because an entry that it was for changed during the dream, or was itself left out."


class Edited(NamedTuple):
    draft: Draft  # only to be read
    files: Mapping[str, str]
    staged: Staged | None  # under gated promotion
    pending: Pending
    claims: list[Claim]
    account: Account
    unread: set[str]  # keys of the passages that dropped edits cited
    losses: int  # in the whole dream so far
    refused: list[Violation]
    warnings: list[str]
    details: dict[str, Any]
    lapsed: Sequence[Waiting] = ()  # for which the queue had no room


def open_editor(assignment: Assignment) -> Editor:
    editor = Editor(assignment)
    editor.apply(upkeep.SetUp())
    editor.apply(upkeep.CountHits(assignment.hits))
    editor.applied.clear()  # every editor starts so, and they are no part of a proposal
    return editor


def proposal_of(editor: Editor) -> Proposal:
    """What an engine has tried in an editor that it opened."""
    return Proposal(
        editor.batch,
        tuple(editor.applied),
        seen=dict(editor.draft.found),
        refused=editor.violations,
        warnings=[refusal.warning for refusal in editor.refusals if refusal.warning],
    )


def apply_proposal(assignment: Assignment, proposal: Proposal, repeats: Sequence[Passage], is_last: bool) -> Edited:
    """The engine's edits but those left out, and then code's. `repeats` only confirm entries."""
    editor = open_editor(assignment)
    unread, deferred, warnings = _replay(editor, proposal)
    refused = editor.violations
    editor.apply(upkeep.CountRepeats(repeats))
    warnings += promote(editor, editor.staged) if editor.staged and is_last else ()
    warnings += settle_marks(
        editor, unread.union(editor.draft.index.forgotten_passages, *(item.keys for item in deferred))
    )
    upkeep.pass_time(editor)
    editor.apply(upkeep.Sign(proposal.remarks))
    claims = [claim for effect in editor.effects for claim in effect.claims]
    doubts = [
        f"“{shorten(claim.text, 60)}” names {', '.join(names)}, which its sources do not."
        for claim in claims
        if (names := unknown_names(claim, editor.snapshot.files.values()))
    ]
    files = editor.draft.finish()
    stored = {key: text for effect in editor.effects for key, text in effect.stored.items()}
    queue = queue_after(editor, deferred)
    unowed = unread.union(editor.draft.index.forgotten_passages, *(item.keys for item in queue.overflow))
    account = Account(
        marked={p: stored.get(p.key, "") for p in proposal.batch.passages if p.marks and p.key not in unowed},
        grounds={entry_id: claim for effect in editor.effects for entry_id, claim in effect.grounds.items()},
    )
    return Edited(
        draft=editor.draft,
        files=files,
        staged=editor.staged,
        pending=queue.without(queue.overflow),
        claims=claims,
        account=account,
        unread=unread,
        losses=editor.losses,
        refused=refused,
        warnings=[*doubts, *warnings, *editor.warnings],
        details=editor.details,
        lapsed=queue.overflow,
    )


def without(editor: Editor, positions: Collection[int]) -> tuple[Editor, list[int]]:
    """An editor with all these edits but some, in which everything has the id that the engine was told.

    Also gives the positions of the others that fall with them: those that would no longer do what was reviewed.
    """
    fallen: list[int] = []
    while True:
        fresh = open_editor(editor.assignment)
        fresh.draft.next_id = editor.draft.next_id
        for position, applied in enumerate(editor.applied):
            try:
                if position not in positions and position not in fallen and not _redo(applied, editor, fresh):
                    fallen.append(position)
                    break  # it cannot be taken back, so start again
            except Mistake:
                fallen.append(position)
        else:
            return fresh, fallen


def _redo(applied: Applied, editor: Editor, fresh: Editor) -> bool:
    """Whether it says the same as before."""
    candidates = [int(name[1:]) for name in applied.made if name.startswith("c")]
    fresh.draft.planned_ids = [
        name for name in applied.made if ID.fullmatch(name) and name not in fresh.draft.index.records
    ]
    if fresh.staged and candidates:
        fresh.staged.next_number = candidates[0]
    try:
        now, before = fresh.apply(applied.edit).assertion, applied.effect.assertion
    finally:
        fresh.draft.planned_ids = []
        if fresh.staged and editor.staged:
            fresh.staged.next_number = editor.staged.next_number
    return not now or (before is not None and (now.text, now.replaces) == (before.text, before.replaces))


def apply_calendar(assignment: Assignment) -> Edited:
    editor = Editor(assignment)
    upkeep.pass_time(editor, by_age=False)
    return Edited(
        draft=editor.draft,
        files=editor.draft.finish(),
        staged=None,
        pending=editor.snapshot.pending,
        claims=[],
        account=Account(),
        unread=set(),
        losses=0,
        refused=[],
        warnings=editor.warnings,
        details={},
    )


def unsafe_edits(count: int, is_safe_without: Callable[[Collection[int]], bool]) -> set[int] | None:
    """The positions of the few edits that make a batch unsafe. None if there are many, or the fault lies elsewhere."""
    dropped: set[int] = set()
    while not is_safe_without(dropped):
        first_unsafe = bisect_left(
            range(count), True, key=lambda kept: not is_safe_without({*dropped, *range(kept, count)})
        )
        if first_unsafe == 0 or first_unsafe - 1 in dropped or len(dropped) == _MOST_DROPPED:
            return None
        dropped.add(first_unsafe - 1)
    return dropped


def _replay(editor: Editor, proposal: Proposal) -> tuple[set[str], list[Waiting], list[str]]:
    """Returns the keys of the passages that dropped edits cited, what is left to the owner, and warnings."""
    editor.aliases, unread, warnings = _same_entries(proposal, editor.draft), set[str](), list(proposal.warnings)
    approval, queuer = editor.snapshot.workspace.settings.approval, Queuer(editor)
    room = MOST_HELD - len(editor.snapshot.pending.of_kind("held"))
    for position, applied in enumerate(proposal.edits):
        editor.aliases |= dict.fromkeys(applied.made, "")
        tool = applied.edit if isinstance(applied.edit, Tool) else None
        is_wanted = position not in proposal.left_out
        if is_wanted and tool and (needs_approval(approval, applied.effect) or queuer.builds_on_waiting(tool)):
            # What only arranges or confirms an entry that is not there yet is not worth the owner's time.
            if not needs_approval("always", applied.effect):
                continue
            if len(queuer.items) < room:
                queuer.add(Deferred(applied))
                continue
        elif is_wanted:
            try:
                _apply_again(editor, applied)
                continue
            except Mistake as mistake:
                warnings += [] if isinstance(mistake, Refused) else [_DROPPED]
        unread.update(passage.key for passage in applied.effect.cited)
    for rejected in proposal.rejected:
        queuer.add(rejected)
    editor.aliases = {}
    return unread, queuer.items, warnings


def _apply_again(editor: Editor, applied: Applied) -> None:
    edit, tried, made = applied
    effect = editor.apply(edit)
    # An entry that was new to the engine may now be one that someone else has added.
    now = chain(zip(made, editor.applied[-1].made, strict=False), zip(tried.touched, effect.touched, strict=False))
    editor.aliases |= {old: new for old, new in now if old in made}


def _same_entries(proposal: Proposal, draft: Draft) -> dict[str, str]:
    """Each id that the engine saw, and the id of the entry with the same words now, if there is one."""
    for path in dict.fromkeys(path for path, _, _ in proposal.seen.values()):
        draft.page(path)
    ids_by_text: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry_id, (path, _, text) in reversed(draft.found.items()):
        ids_by_text[path, text].append(entry_id)
    return {seen_id: (ids_by_text[path, text] or [""]).pop() for seen_id, (path, _, text) in proposal.seen.items()}
