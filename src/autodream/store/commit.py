"""The one path from a changed draft to the disk: back up, verify, write."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from autodream.errors import Failure, Unsafe, Violation
from autodream.memory.changes import combine, entry_changes, unified_diff
from autodream.memory.draft import Draft
from autodream.memory.dream_log import append_report
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.store.damage import RULE, described
from autodream.store.disk import encode
from autodream.store.history import Event, Reversal, dump_reversal, event_name, event_numbers, prune, reversal_name
from autodream.store.journal import Write, write_all
from autodream.store.ledger import Ledger
from autodream.store.listing import read_files
from autodream.store.snapshot import SEARCHED_ROLES, Snapshot
from autodream.store.state import LAST_GOOD, LEDGER, PROTECTED, STATE, State, dump
from autodream.store.workspace import Workspace
from autodream.verify.change import Author, Change, Claim
from autodream.verify.protected import protected_after

_SHARED_ROLES = MEMORY_ROLES | {Role.DERIVED, Role.ARCHIVE, Role.REPORT}


class Operation:
    """One undoable piece of work, in one commit or several. The caller holds the lock, unless it is a dry run."""

    def __init__(self, snapshot: Snapshot, action: str, author: Author, dry_run: bool = False) -> None:
        self.snapshot = snapshot
        self.workspace = snapshot.workspace
        self.author = author
        self.dry_run = dry_run
        self.commits = 0
        self.origin = snapshot.files
        self.spoilt: set[str] = set()  # files found damaged, which must not take the place of a backup
        number = max(event_numbers(self.workspace), default=0) + 1
        self.event = Event(number=number, action=action, at=self.workspace.now())
        self.reversal = Reversal(had_dreamed=snapshot.state.has_dreamed, last_dream=snapshot.state.last_dream)

    def refresh(self) -> bool:
        """Read the workspace again. True if someone else has changed its memory."""
        if self.dry_run:
            return False
        latest = read_files(self.workspace)
        has_changed = latest.files != self.snapshot.files
        files = latest.files if has_changed else self.snapshot.files  # one copy of a large index is enough
        _search_changed_pages(self.snapshot, files)
        self.snapshot = replace(self.snapshot, files=files, off_limits=latest.off_limits)
        if not self.commits:
            self.origin = files
        return has_changed

    def commit(
        self,
        draft: Draft,
        claims: Sequence[Claim] = (),
        *,
        files: Mapping[str, str] | None = None,
        report: Callable[[Event], str] | None = None,
        state: State | None = None,
        ledger: Ledger | None = None,
        also: Iterable[Write] = (),
        owed: Collection[str] = (),
    ) -> None:
        """Write the draft, or `files` in its place. `report` may add to the event, and words any dream-log text."""
        from autodream.verify.rules import backups_due  # a quiet night commits nothing, and the rules are slow to load

        snapshot, layout = self.snapshot, self.workspace.layout
        before, after = snapshot.files, dict(draft.render() if files is None else files)
        _search_changed_pages(snapshot, after)
        event = structs.replace(
            self.event,
            changes=combine(self.event.changes, entry_changes(draft, before)),
            entries_before=self.event.entries_before if self.commits else draft.entries_found,
            entries_after=len(draft.index.live),
            diff=unified_diff(self.origin, after, layout, snapshot.redactor),
        )
        if report and (text := report(event)):
            after |= append_report(after, layout, text)
        if draft.index.damaged and layout.index in before:
            self.spoilt.add(layout.index)
            after[layout.at(f"index.damaged-{self.workspace.today}.json.bak")] = before[layout.index]
        after |= backups_due(self.origin, after, layout, self.spoilt)
        change = self._change(after, claims, owed)
        state = structs.replace(state or snapshot.state, next_id=draft.next_id)
        ledger = ledger or snapshot.ledger
        protected = protected_after(draft, after, snapshot.protected, before)
        reversal = self._reversal_after(change)
        own = {
            STATE: dump(state),
            LEDGER: dump(ledger),
            PROTECTED: dump(protected),
            event_name(event.number): dump(event),
        }
        own[reversal_name(event.number)] = dump_reversal(reversal)
        own[LAST_GOOD] = encode(after.get(layout.main, ""))
        write_verified(snapshot, change, [*state_writes(self.workspace, own), *also], self.dry_run)
        self.snapshot = replace(snapshot, files=after, state=state, ledger=ledger, protected=protected)
        self.event, self.reversal = event, reversal
        self.commits += 1

    def _change(self, after: Mapping[str, str], claims: Sequence[Claim], owed: Collection[str]) -> Change:
        workspace = self.workspace
        return Change(
            workspace.layout,
            self.snapshot.files,
            after,
            workspace.budget,
            workspace.settings.preserve_patterns,
            claims,
            self.author,
            self.origin,
            spoilt=self.spoilt,
            owed=owed,
        )

    def _reversal_after(self, change: Change) -> Reversal:
        steps = {path: list(known) for path, known in self.reversal.steps.items()}
        for path in change.changed_with(*MEMORY_ROLES, Role.DERIVED, Role.ARCHIVE):
            known, before = steps.setdefault(path, []), change.before.get(path)
            if known and known[-1][1] == before:
                before = known.pop()[0]
            known.append((before, change.after.get(path)))
        backups = (change.layout.main_backup, change.layout.index_backup)
        created = [path for path in backups if path in change.after and path not in self.origin]
        return structs.replace(self.reversal, steps=steps, index=self.origin.get(change.layout.index), created=created)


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
        key=lambda p: (layout.role(p) is not Role.BACKUP, p in change.before, p != layout.archive, p == layout.main),
    ):
        role, text = layout.role(path), change.after.get(path)
        base = change.before.get(path, "") if role in _SHARED_ROLES else None
        writes.append(Write(path, None if text is None else encode(text), role is Role.BACKUP, base))
    write_all(workspace, [*writes, *also])
    prune(workspace)


def check_writable(workspace: Workspace, paths: Sequence[str]) -> list[str]:
    """Raises if one of these files must not be written; else gives the host's warnings."""
    for path in paths:
        real = workspace.resolve(path)
        if real.exists() and not os.access(real, os.W_OK):
            raise Failure(f"{path} is read-only, so nothing was changed.")
    return workspace.host.check_writable(paths)


def state_writes(workspace: Workspace, files: Mapping[str, bytes | None]) -> list[Write]:
    return [Write(workspace.state_path(name), data, is_private=True) for name, data in files.items()]
