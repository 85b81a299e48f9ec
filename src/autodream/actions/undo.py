"""Reversing the latest dream or command, while keeping what others have written since."""

from collections.abc import Sequence

from msgspec import structs

from autodream.errors import Failure, Unsafe, Violation
from autodream.memory.changes import unified_diff
from autodream.memory.dream_log import append_report
from autodream.memory.index import parse_index, render_index
from autodream.memory.memory import Memory
from autodream.memory.merge import merge
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.reports.messages import undo_note
from autodream.store.access import held
from autodream.store.commit import own_files, state_writes, write_verified
from autodream.store.damage import RULE, described, refuse_conflicts
from autodream.store.disk import encode
from autodream.store.history import Event, damaged_history, event_name, event_numbers, load_reversal, reversal_name
from autodream.store.marking import remove_markers
from autodream.store.snapshot import Snapshot
from autodream.store.state import load
from autodream.store.workspace import Workspace
from autodream.text.lines import shorten
from autodream.verify.change import Author
from autodream.verify.protected import protected_after


def undo(workspace: Workspace, keep_read: bool, dry_run: bool) -> tuple[Event, str]:
    """Returns the event undone and the diff."""
    with held(workspace, dry_run) as snapshot:
        done = _undo(snapshot, keep_read, dry_run)
    if not dry_run:
        refresh_dashboard(workspace)
    return done


def _undo(snapshot: Snapshot, keep_read: bool, dry_run: bool) -> tuple[Event, str]:
    workspace, layout = snapshot.workspace, snapshot.workspace.layout
    refuse_conflicts(snapshot)
    event = _latest(snapshot)
    reversal = load_reversal(workspace, event.number)
    if reversal is None:
        saved = workspace.state_path(reversal_name(event.number))
        cause = "undo.damaged" if workspace.resolve(saved).exists() else "undo.no_copies"
        raise Failure(snapshot.words(cause, action=event.action, day=str(event.at.date()), file=saved))

    restored = {
        path: _reverse(path, snapshot.files.get(path), steps, snapshot) for path, steps in reversal.steps.items()
    }
    restored[layout.index] = _with_config(reversal.index, snapshot.files.get(layout.index), event)
    restored |= dict.fromkeys(reversal.created)
    after = {path: text for path, text in {**snapshot.files, **restored}.items() if text is not None}
    after |= append_report(after, layout, undo_note(event.action, event.dream, workspace.today, snapshot.catalog))

    state = structs.replace(snapshot.state, has_dreamed=reversal.had_dreamed, last_dream=reversal.last_dream)
    memory = Memory(after, layout, workspace.today, workspace.settings.preserve_patterns, state.next_id)
    ledger = snapshot.ledger if keep_read else snapshot.ledger.without(reversal.read)
    protected = protected_after(memory, after, snapshot.protected, snapshot.files)
    main = None if memory.deleted else after.get(layout.main, "")
    own = own_files(state, ledger, protected, structs.replace(event, undone=True), main)
    own[reversal_name(event.number)] = None
    own |= {name: None if text is None else encode(text) for name, text in reversal.state_files.items()}
    change = snapshot.change(after, Author.UNDO, undoes=reversal.steps)
    write_verified(snapshot, change, state_writes(workspace, own), dry_run)
    if not dry_run and not keep_read:
        remove_markers(workspace, reversal.markers)
    return event, unified_diff(snapshot.files, after, layout, snapshot.redactor)


def _latest(snapshot: Snapshot) -> Event:
    """A record that cannot be read is not passed over, or the change before it would be undone in its place."""
    workspace = snapshot.workspace
    unusable = {name for name in damaged_history(workspace, whole=False) if name.startswith("history/")}
    for name in sorted(unusable.union(map(event_name, event_numbers(workspace))), reverse=True):
        event = load(workspace, name, Event)
        if event is None:
            raise Unsafe([Violation(RULE, f"Nothing was undone: {described(workspace, name).rstrip('.')}")])
        if not event.undone:
            return event
    raise Failure(snapshot.words("undo.nothing"))


def _reverse(
    path: str, text: str | None, steps: Sequence[tuple[str | None, str | None]], snapshot: Snapshot
) -> str | None:
    for before, after in reversed(steps):
        if text in (before, after):
            text = before
        if text is None or text is before:
            continue
        merged, clashes = merge(after or "", before or "", text)
        text = merged or before
        if clashes:
            edited = shorten(snapshot.redactor(clashes[0]), 100)
            raise Unsafe([Violation("conserved", snapshot.words("undo.edited", text=edited, file=path))])
    return text


def _with_config(old: str | None, current: str | None, event: Event) -> str | None:
    """The old index, with any setting that the owner has changed in it since."""
    if old is None or current is None or event.action != "dream":
        return old
    index, latest = parse_index(old), parse_index(current)
    if latest.damaged or index.config == latest.config:
        return old
    index.config = latest.config
    return render_index(index)
