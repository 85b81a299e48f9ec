"""One import, from a bundle that has been read to the commit."""

import itertools
from collections.abc import Collection
from datetime import UTC
from typing import Literal

from msgspec import Struct

from autodream.edits.budget import settle_budget
from autodream.errors import Failure
from autodream.exchange.bundle import Bundle, printable
from autodream.exchange.layers import Layer, layer_of
from autodream.exchange.matching import Incoming
from autodream.exchange.merging import BundleMerge, Conflict
from autodream.memory.changes import EntryChange
from autodream.memory.draft import Draft
from autodream.memory.index import render_index
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.store.commit import Changeset, Operation, check_writable, commit
from autodream.store.damage import large_losses, refuse_conflicts, refuse_losses
from autodream.store.disk import encode
from autodream.store.journal import Write
from autodream.store.listing import LARGEST_PAGE, MEGABYTE
from autodream.store.snapshot import Snapshot
from autodream.verify.change import Author

MOST_CONFLICTS = 10


class MarkedEntry(Struct):
    id: str
    file: str
    marks: list[str]
    text: str


class Imported(Struct):
    status: Literal["imported", "unchanged", "stopped"]
    conflicts: list[Conflict]
    warnings: list[str]
    changes: list[EntryChange] = []
    renumbered: dict[str, str] = {}
    protected: list[MarkedEntry] = []
    backup: str | None = None


def import_bundle(
    snapshot: Snapshot, bundle: Bundle, wanted: Collection[Layer], *, is_confirmed: bool, dry_run: bool
) -> Imported:
    refuse_conflicts(snapshot)
    layout, draft, incoming = snapshot.workspace.layout, snapshot.draft(), Incoming(bundle, wanted, snapshot)
    merge, spoilt = BundleMerge(draft, incoming), large_losses(snapshot, draft)
    index_before = render_index(draft.index)
    merge.run()
    refuse_losses(snapshot, draft)  # unless the bundle has mended them
    warnings = [*snapshot.warnings, *incoming.warnings, *merge.warnings]
    if len(merge.conflicts) > MOST_CONFLICTS and not (is_confirmed or dry_run):
        return Imported("stopped", merge.conflicts, warnings)
    edited = [path for path, page in draft.pages.items() if page.render() != snapshot.files.get(path, "")]
    archive = snapshot.files.get(layout.archive, "")
    if not edited and render_index(draft.index) == index_before and merge.archive(archive) == archive:
        return Imported("unchanged", merge.conflicts, warnings)

    episodes = [path for path in edited if layout.role(path) is Role.EPISODE and path not in merge.whole]
    warnings += settle_budget(snapshot, draft, episodes)
    files = _files(draft, merge)
    changed = [path for path in files if layout.role(path) in MEMORY_ROLES and files[path] != snapshot.files.get(path)]
    for path in changed:
        if len(encode(files[path])) > LARGEST_PAGE:
            raise Failure(f"Nothing was imported: {path} would pass the limit of {LARGEST_PAGE // MEGABYTE} MB.")
    if not dry_run:
        warnings += check_writable(snapshot.workspace, changed)
    folder, copies = _backup(snapshot)
    operation = Operation.begin(snapshot, "import", Author.OWNER, dry_run, spoilt).recording(warnings=warnings)
    changes = commit(Changeset.of(operation, draft, files), merge.claims, also=copies).event.changes
    records = (draft.index.records[change.id] for change in changes if change.kind in ("added", "revised"))
    protected = [
        MarkedEntry(record.id, record.path, list(record.marks), printable(record.summary))
        for record in records
        if record.is_protected
    ]
    backup = folder if copies and not dry_run else None
    return Imported("imported", merge.conflicts, warnings, changes, merge.renumbered, protected, backup)


def _files(draft: Draft, merge: BundleMerge) -> dict[str, str]:
    # A file that arrives whole has not been edited, so its date line stays.
    draft.files |= merge.whole
    files = draft.finish()
    # The bundle's archive is joined last, so that the history does not say this import archived those entries.
    archive = merge.archive(files.get(draft.layout.archive, ""))
    return files | {draft.layout.archive: archive} if archive else files


def _backup(snapshot: Snapshot) -> tuple[str, list[Write]]:
    """The suffix keeps the copies out of the host's search, which takes every .md."""
    workspace, layout = snapshot.workspace, snapshot.workspace.layout
    stem = layout.at(f"pre-import-backup-{workspace.now().astimezone(UTC):%Y%m%dT%H%M%SZ}")
    folders = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    folder = next(folder for folder in folders if not (workspace.root / folder).exists())
    return folder, [
        Write(f"{folder}/{path.removeprefix(layout.at(''))}.bak", encode(text), is_private=True)
        for path, text in snapshot.files.items()
        if layer_of(path, layout)
    ]
