"""From a proposal to a finished draft. Nothing here writes a file.

An engine's edits are applied anew, since someone may have changed memory meanwhile, or some may have been dropped.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from autodream.edits import upkeep
from autodream.edits.batch import Assignment, Proposal
from autodream.edits.edit import Mistake, Refused
from autodream.edits.editor import Editor
from autodream.edits.marked import settle_marks
from autodream.edits.promotion import promote
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.draft import Draft
from autodream.store.pending import Pending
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
        refused=[violation for refusal in editor.refusals for violation in refusal.violations],
        warnings=[refusal.warning for refusal in editor.refusals if refusal.warning],
    )


def apply_proposal(assignment: Assignment, proposal: Proposal, repeats: Sequence[Passage], is_last: bool) -> Edited:
    """The engine's edits but those left out, and then code's. `repeats` only confirm entries."""
    editor = open_editor(assignment)
    unread, warnings = _replay(editor, proposal)
    refused = [violation for refusal in editor.refusals for violation in refusal.violations]
    editor.apply(upkeep.CountRepeats(repeats))
    warnings += promote(editor, editor.staged) if editor.staged and is_last else ()
    warnings += settle_marks(editor, unread)
    upkeep.pass_time(editor)
    editor.apply(upkeep.Sign(proposal.remarks))
    claims = [claim for effect in editor.effects for claim in effect.claims]
    doubts = [
        f"“{shorten(claim.text, 60)}” names {', '.join(names)}, which its sources do not."
        for claim in claims
        if (names := unknown_names(claim, editor.snapshot.files.values()))
    ]
    warnings += [text for effect in editor.effects for text in effect.warnings]
    files, told = editor.draft.finish(), [*doubts, *warnings]
    stored = {key: text for effect in editor.effects for key, text in effect.stored.items()}
    account = Account(
        marked={p: stored.get(p.key, "") for p in proposal.batch.passages if p.marks and p.key not in unread},
        grounds={entry_id: claim for effect in editor.effects for entry_id, claim in effect.grounds.items()},
    )
    kept = editor.draft, files, editor.staged, _queue_after(editor, proposal)
    return Edited(*kept, claims, account, unread, editor.losses, refused, told, editor.details)


def _queue_after(editor: Editor, proposal: Proposal) -> Pending:
    """When a passage is read again, what this dream makes of it takes the place of what waited."""
    pending, new = editor.snapshot.pending, [*proposal.waiting, *(item for e in editor.effects for item in e.waiting)]
    used = {(p.key, p.day) for effect in editor.effects if effect.assertion for p in effect.cited}
    again = {item.identity for item in new}
    settled = [
        item
        for item in pending.items
        if item.sources and item.identity not in again and used.issuperset((s.key, s.day) for s in item.sources)
    ]
    return pending.without(settled).with_items(new)


def without(editor: Editor, positions: Collection[int]) -> tuple[Editor, list[int]]:
    """An editor with all these edits but some, in which every entry has the id that the engine was told.

    Also gives the positions of the others that fall with them.
    """
    fresh, fallen = open_editor(editor.assignment), []
    fresh.draft.next_id = editor.draft.next_id
    for position, (edit, _, made) in enumerate(editor.applied):
        fresh.draft.planned_ids = [entry_id for entry_id in made if entry_id not in fresh.draft.index.records]
        try:
            if position not in positions:
                fresh.apply(edit)
        except Mistake:
            fallen.append(position)
    fresh.draft.planned_ids = []
    return fresh, fallen


def apply_calendar(assignment: Assignment) -> Edited:
    editor = Editor(assignment)
    upkeep.pass_time(editor, by_age=False)
    warnings = [text for effect in editor.effects for text in effect.warnings]
    return Edited(
        editor.draft, editor.draft.finish(), None, editor.snapshot.pending, [], Account(), set(), 0, [], warnings, {}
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


def _replay(editor: Editor, proposal: Proposal) -> tuple[set[str], list[str]]:
    """Returns the keys of the passages that dropped edits cited, and warnings."""
    editor.aliases, unread, warnings = _same_entries(proposal, editor.draft), set[str](), list(proposal.warnings)
    for position, (edit, tried, made) in enumerate(proposal.edits):
        editor.aliases |= dict.fromkeys(made, "")
        if position not in proposal.left_out:
            try:
                effect = editor.apply(edit)
            except Mistake as mistake:
                warnings += [] if isinstance(mistake, Refused) else [_DROPPED]
            else:
                # An entry that was new to the engine may now be one that someone else has added.
                now = chain(
                    zip(made, editor.applied[-1].made, strict=False), zip(tried.touched, effect.touched, strict=False)
                )
                editor.aliases |= {old: new for old, new in now if old in made}
                continue
        unread.update(passage.key for passage in tried.cited)
    editor.aliases = {}
    return unread, warnings


def _same_entries(proposal: Proposal, draft: Draft) -> dict[str, str]:
    """Each id that the engine saw, and the id of the entry with the same words now, if there is one."""
    for path in dict.fromkeys(path for path, _, _ in proposal.seen.values()):
        draft.page(path)
    ids_by_text: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry_id, (path, _, text) in reversed(draft.found.items()):
        ids_by_text[path, text].append(entry_id)
    return {seen_id: (ids_by_text[path, text] or [""]).pop() for seen_id, (path, _, text) in proposal.seen.items()}
