"""The one path from a changed draft to the disk: compare, back up, verify, write."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import Struct, structs

from autodream.errors import Failure, Unsafe, Violation
from autodream.memory.changes import EntryChange, combine, entry_changes, unified_diff
from autodream.memory.draft import Draft
from autodream.memory.dream_log import append_report
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.store.damage import RULE, described, intact_draft
from autodream.store.disk import encode
from autodream.store.history import (
    Event,
    Reversal,
    dump_reversal,
    event_name,
    next_event,
    prune,
    reversal_name,
)
from autodream.store.journal import Write, write_all
from autodream.store.ledger import Ledger
from autodream.store.listing import read_files
from autodream.store.pending import Pending
from autodream.store.snapshot import SEARCHED_ROLES, Snapshot
from autodream.store.state import LAST_GOOD, LEDGER, PENDING, PROTECTED, STAGED, STATE, Staged, State, dump
from autodream.store.workspace import Workspace
from autodream.verify.change import Account, Author, Change, Claim
from autodream.verify.protected import Protected, protected_after

_SHARED_ROLES = MEMORY_ROLES | {Role.DERIVED, Role.ARCHIVE, Role.REPORT}


@dataclass(frozen=True)
class Operation:
    """One undoable piece of work as it stands, before its first commit or after its latest."""

    snapshot: Snapshot
    origin: Mapping[str, str]  # the files before its first commit
    author: Author
    event: Event
    reversal: Reversal
    dry_run: bool
    spoilt: frozenset[str]  # files found damaged, which must not take the place of a backup
    commits: int = 0

    @classmethod
    def begin(
        cls, snapshot: Snapshot, action: str, author: Author, dry_run: bool = False, spoilt: Iterable[str] = ()
    ) -> "Operation":
        """The caller holds the lock, unless it is a dry run."""
        reversal = Reversal(had_dreamed=snapshot.state.has_dreamed, last_dream=snapshot.state.last_dream)
        event = next_event(snapshot.workspace, action)
        return cls(snapshot, snapshot.files, author, event, reversal, dry_run, frozenset(spoilt))

    def recording(self, **fields: object) -> "Operation":
        """With more said in its event."""
        return replace(self, event=structs.replace(self.event, **fields))

    def undone_by(self, **fields: object) -> "Operation":
        """With more for an undo to reverse."""
        return replace(self, reversal=structs.replace(self.reversal, **fields))

    def refreshed(self) -> "Operation":
        """On the files as they are now. Raises if someone has damaged them meanwhile."""
        if self.dry_run:
            return self
        latest = read_files(self.snapshot.workspace)
        snapshot = replace(self.snapshot, off_limits=latest.off_limits)
        if latest.files != snapshot.files:  # else one copy of a large index is enough
            _search_changed_pages(snapshot, latest.files)
            times = {p: time for p, time in snapshot.times.items() if latest.files.get(p) == snapshot.files.get(p)}
            snapshot = replace(snapshot, files=latest.files, times={**latest.times, **times})
            intact_draft(snapshot)
        return replace(self, snapshot=snapshot, origin=self.origin if self.commits else snapshot.files)


class Changeset(Struct, frozen=True):
    """What one commit would make of the files."""

    operation: Operation  # whose event already tells of this
    draft: Draft
    files: Mapping[str, str]

    @classmethod
    def of(cls, operation: Operation, draft: Draft, files: Mapping[str, str] | None = None) -> "Changeset":
        """`files` are written in place of the draft's."""
        snapshot, event, after = operation.snapshot, operation.event, draft.finish() if files is None else files
        _search_changed_pages(snapshot, after)
        told = operation.recording(
            changes=combine(event.changes, entry_changes(draft, snapshot.files)),
            entries_before=event.entries_before if operation.commits else draft.entries_found,
            entries_after=len(draft.index.live),
            diff=unified_diff(operation.origin, after, draft.layout, snapshot.redactor),
        )
        return cls(told, draft, after)


class Done(NamedTuple):
    """What a command changed, and what to say of it."""

    changes: list[EntryChange]
    message: str


def commit(
    changeset: Changeset,
    claims: Sequence[Claim] = (),
    *,
    report: str = "",
    state: State | None = None,
    ledger: Ledger | None = None,
    staged: Staged | None = None,
    pending: Pending | None = None,
    account: Account | None = None,
    also: Iterable[Write] = (),
    owed: Collection[str] = (),
) -> Operation:
    """Write a changeset with its backups, history and undo copy; or raise Unsafe, with nothing written."""
    from autodream.verify.rules import backups_due  # a quiet night commits nothing, and the rules are slow to load

    operation, draft = changeset.operation, changeset.draft
    snapshot, workspace, layout = operation.snapshot, operation.snapshot.workspace, draft.layout
    before, after, spoilt = snapshot.files, dict(changeset.files), operation.spoilt
    after |= append_report(after, layout, report) if report else {}
    if draft.index.damaged and layout.index in before:
        spoilt |= {layout.index}
        after[layout.at(f"index.damaged-{workspace.today}.json.bak")] = before[layout.index]
    after |= backups_due(operation.origin, after, layout, spoilt)
    pending = pending or snapshot.pending
    waiting = {key for item in pending.items for key in item.keys}
    change = snapshot.change(after, operation.author, claims=claims, origin=operation.origin, spoilt=spoilt, owed=owed)
    change = replace(change, account=account or Account(), waiting=waiting)
    written = replace(
        snapshot,
        files=after,
        state=structs.replace(state or snapshot.state, next_id=draft.next_id),
        ledger=ledger or snapshot.ledger,
        staged=staged or snapshot.staged,
        pending=pending,
        protected=protected_after(draft, after, snapshot.protected, before),
    )
    event, reversal = operation.event, _reversal_after(operation, change)
    if pending != snapshot.pending:
        reversal = structs.replace(
            reversal, state_files={PENDING: dump(snapshot.pending).decode(), **reversal.state_files}
        )
    own = own_files(written.state, written.ledger, written.protected, event, after.get(layout.main, ""))
    own |= {reversal_name(event.number): dump_reversal(reversal), **({STAGED: dump(staged)} if staged else {})}
    own |= {PENDING: dump(pending)} if pending != snapshot.pending else {}
    write_verified(snapshot, change, [*state_writes(workspace, own), *also], operation.dry_run)
    return replace(operation, snapshot=written, reversal=reversal, spoilt=spoilt, commits=operation.commits + 1)


def _reversal_after(operation: Operation, change: Change) -> Reversal:
    steps, origin = {path: list(known) for path, known in operation.reversal.steps.items()}, operation.origin
    for path in change.changed_with(*MEMORY_ROLES, Role.DERIVED, Role.ARCHIVE):
        known, before = steps.setdefault(path, []), change.before.get(path)
        if known and known[-1][1] == before:
            before = known.pop()[0]
        known.append((before, change.after.get(path)))
    backups = (change.layout.main_backup, change.layout.index_backup)
    created = [path for path in backups if path in change.after and path not in origin]
    return structs.replace(operation.reversal, steps=steps, index=origin.get(change.layout.index), created=created)


def _search_changed_pages(snapshot: Snapshot, files: Mapping[str, str]) -> None:
    changed = (path for path, text in files.items() if text != snapshot.files.get(path))
    snapshot.redactor.learn_from(
        (path, files[path]) for path in changed if snapshot.workspace.layout.role(path) in SEARCHED_ROLES
    )


def write_verified(snapshot: Snapshot, change: Change, also: Iterable[Write] = (), dry_run: bool = False) -> None:
    """Every write to memory, by any command, comes through here."""
    from autodream.verify.rules import verify

    workspace, layout = snapshot.workspace, snapshot.workspace.layout
    unread = [path for path in change.changed if path in snapshot.off_limits and layout.role(path) is not Role.BACKUP]
    if snapshot.damaged and not dry_run and change.author is not Author.REPAIR:
        raise Unsafe([Violation(RULE, described(workspace, name).rstrip(".")) for name in snapshot.damaged])
    if violations := verify(change) + [
        Violation("scope", f"{path} was not read, so it is not written") for path in unread
    ]:
        raise Unsafe([Violation(rule, snapshot.redactor(message)) for rule, message in violations])
    if dry_run:
        return
    check_writable(workspace, change.changed_with(*_SHARED_ROLES))
    writes = []
    # Backups and new homes come first, so that no line is ever absent from the disk.
    for path in sorted(
        change.changed,
        key=lambda p: (
            layout.role(p) is not Role.BACKUP and p != layout.forgotten,
            p in change.before,
            p != layout.archive,
            p == layout.main,
        ),
    ):
        role, text = layout.role(path), change.after.get(path)
        base = change.before.get(path, "") if role in _SHARED_ROLES else None
        is_private = role is Role.BACKUP or path == layout.forgotten
        writes.append(Write(path, None if text is None else encode(text), is_private, base))
    write_all(workspace, [*writes, *also])
    prune(workspace)


def check_writable(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    """Raises if one of these files must not be written; else gives the host's warnings."""
    for path in paths:
        real = workspace.resolve(path)
        if real.exists() and not os.access(real, os.W_OK):
            raise Failure(f"{path} is read-only, so nothing was changed.")
    return workspace.host.check_writable(paths)


def own_files(
    state: State, ledger: Ledger, protected: Protected, event: Event, main: str | None
) -> dict[str, bytes | None]:
    """What every change leaves in our folder. `main` is MEMORY.md, if it is whole."""
    files = {STATE: state, LEDGER: ledger, PROTECTED: protected, event_name(event.number): event}
    return {**{name: dump(part) for name, part in files.items()}, **({} if main is None else {LAST_GOOD: encode(main)})}


def state_writes(workspace: Workspace, files: Mapping[str, bytes | None]) -> list[Write]:
    return [Write(workspace.state_path(name), data, is_private=True) for name, data in files.items()]
