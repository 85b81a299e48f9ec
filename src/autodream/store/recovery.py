"""After a large loss: bringing back a page's last good version, or accepting that it is gone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from autodream.errors import Failure
from autodream.memory.blocks import Block
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.memory.forgotten import all_archived
from autodream.memory.grafting import graft, graft_markup, texts_in, unknown_entries
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.merge import conflict_line
from autodream.store.access import take_snapshot
from autodream.store.commit import Changeset, Done, Operation, commit
from autodream.store.damage import large_losses, last_good, refuse_conflicts
from autodream.store.history import event_numbers, load_reversal
from autodream.store.salvage import salvage
from autodream.store.settings import plain
from autodream.store.snapshot import Snapshot
from autodream.text.lines import bare_lines, fingerprint, tidy
from autodream.verify.change import Author

_UNDO_COPIES_TRIED = 60


def page_named(snapshot: Snapshot, what: str) -> str | None:
    layout, name = snapshot.workspace.layout, plain(what)
    if name.lower() in ("memory.md", layout.main.lower()):
        return layout.main
    return name if layout.role(name) in ENTRY_ROLES else None


def restore_page(snapshot: Snapshot, path: str) -> Done:
    """The caller holds the lock."""
    refuse_conflicts(snapshot)
    if salvaged := salvage(snapshot, snapshot.damaged):  # the crash that emptied a page may have hit these too
        snapshot = take_snapshot(snapshot.workspace)
    found, damaged = snapshot.files.get(path, ""), snapshot.draft()
    missing = [record for record in damaged.deleted if record.path == path]
    good = _best_copy(snapshot, path, {record.fingerprint for record in missing})
    if good is None:
        raise Failure(f"No earlier copy of {path} is kept here. If it is in git, `git checkout -- {path}` has one.")
    if set(bare_lines(good)) <= set(bare_lines(found)):
        raise Failure(f"Nothing is missing from {path} that its last good version had.")
    # Other damaged pages come back with it, or the index would take their entries for deleted.
    others = {other: _best_copy(snapshot, other, set()) for other in large_losses(snapshot, damaged) if other != path}
    restored = {**snapshot.files, **{other: text for other, text in others.items() if text}, path: good}
    draft = replace(snapshot, files=restored).draft()
    new = [
        block
        for each in restored
        if each == path or others.get(each)
        for block in _add_new_lines(draft, each, snapshot)
    ]
    changeset = Changeset.of(Operation.begin(snapshot, "restore", Author.REPAIR, spoilt=[draft.layout.main]), draft)
    operation = commit(changeset, owed=[*bare_lines(good), *(line for block in new for line in bare_lines(block.raw))])
    pages = ", ".join([path, *filter(others.get, others)])
    kept = f", and kept the {len(new)} written since" if new else ""
    gone = sum(record.path == path for record in draft.deleted)
    short = f" {gone} more had been in it, and no copy has them." if gone else ""
    told = f"Restored {pages} with its {len(Document(good).entries)} entries{kept}.{short}"
    return Done(operation.event.changes, "\n".join([told, *salvaged]))


def accept_losses(snapshot: Snapshot) -> list[str]:
    """Returns what to tell the owner. The caller holds the lock."""
    draft = snapshot.draft()
    losses, layout = large_losses(snapshot, draft), draft.layout
    if not losses:
        return []
    good = (
        _best_copy(snapshot, layout.main, {r.fingerprint for r in losses[layout.main]})
        if layout.main in losses
        else None
    )
    files = draft.finish() | ({layout.main_backup: good} if good else {})
    commit(Changeset.of(Operation.begin(snapshot, "repair", Author.OWNER), draft, files))
    told = [f"{path} stays as it is, without those {len(records)} entries." for path, records in losses.items()]
    return told + ([f"Its last good version is in {layout.main_backup}."] if good else [])


def _best_copy(snapshot: Snapshot, path: str, wanted: set[str]) -> str | None:
    """The latest of those that hold the most of what is missing."""
    best, most = None, -1
    for text in _copies(snapshot, path):
        if text and text.strip() and not conflict_line(text):
            held = len(wanted.intersection(fingerprint(block.text) for block in Document(text).entries))
            best, most = (text, held) if held > most else (best, most)
            if most == len(wanted):
                break
    return best


def _copies(snapshot: Snapshot, path: str) -> Iterator[str | None]:
    workspace, is_main = snapshot.workspace, path == snapshot.workspace.layout.main
    yield last_good(workspace) if is_main else None
    for number in islice(reversed(event_numbers(workspace)), _UNDO_COPIES_TRIED):
        reversal = load_reversal(workspace, number)
        yield from (after for _, after in reversal.steps.get(path, ())[-1:]) if reversal else ()
    yield snapshot.files.get(workspace.layout.main_backup) if is_main else None


def _add_new_lines(draft: Draft, path: str, snapshot: Snapshot) -> list[Block]:
    """An older copy also has what has since been reworded, moved or removed, and a cut one half a line."""
    found, good = Document(snapshot.files.get(path, "")), draft.files[path]
    archive = all_archived(draft.files, draft.layout)
    past = {tidy(item.text) for item in archive}
    missing = [line.strip() for line in set(bare_lines(good)) - set(bare_lines(found.render()))]
    new = [
        block
        for block in unknown_entries(found, texts_in(good) | Counter(past))
        if not any(record.archived or record.path != path for record in draft.worded(fingerprint(block.text)))
        and not any(line.startswith(block.raw.strip()) for line in missing)
    ]
    graft(draft, path, found, new)
    if new:
        graft_markup(
            draft, path, found, {line.strip() for line in bare_lines(draft.files.get(draft.layout.archive, ""))}
        )
    return new
