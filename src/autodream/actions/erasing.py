"""Erasing an entry's words from every copy that we keep. Nothing else ever erases."""

import contextlib
import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from autodream.errors import Failure
from autodream.logs.passage import Passage
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.memory.layout import Role
from autodream.memory.markers import Mark
from autodream.memory.traces import Traces
from autodream.store.commit import own_files, state_writes, write_verified
from autodream.store.disk import encode, read_text
from autodream.store.history import event_name, events, next_event
from autodream.store.journal import Write
from autodream.store.listing import LARGEST_RECORD_FILE
from autodream.store.snapshot import Snapshot
from autodream.store.state import PENDING, dump
from autodream.store.waiting import without_forgotten, without_questions_on
from autodream.store.workspace import Workspace
from autodream.text.lines import map_texts, split_lines
from autodream.verify.change import Account, Author
from autodream.verify.protected import Protected, ProtectedText, protected_after, restorable

# An undo of any earlier change would put back an index that knows nothing of the purge, and a model's own words
# cannot be told from the entry's. So these go whole.
_DELETED = re.compile(r"\.autodream/(?:undo|exchanges|damaged)/.*")
_OUR_JSON = re.compile(r"\.autodream/.*\.json|export-[^/]*\.json")


class Purged(NamedTuple):
    ids: list[str]
    erased: list[str]  # files that were changed or deleted, besides our own state
    logs: list[str]  # file:line
    elsewhere: list[str]  # files that still hold the words, and are not ours to erase


def erase_everywhere(
    snapshot: Snapshot,
    draft: Draft,
    ids: Collection[str],
    texts: Sequence[str],
    remarks: Sequence[str],
    passages: Sequence[Passage],
    titles: Collection[str],
    dropped: Collection[str],
    account: Account,
) -> Purged:
    """Commit a draft that no longer has these entries, with their traces gone from everything else of ours.

    `dropped` are pages that were named for them, and went when they did.
    """
    workspace, layout = snapshot.workspace, draft.layout
    said = [*texts, *remarks]
    paths = {*dropped, *snapshot.files.keys() - draft.files.keys()}
    own, traces = Traces(texts, titles, paths), Traces(said, titles, paths)
    wider = Traces([*said, *(passage.text for passage in passages)], titles, paths)
    draft.index.stats = traces.erased_from_json(draft.index.stats)
    draft.index.extra = traces.erased_from_json(draft.index.extra)
    after = draft.finish()
    for path, text in after.items():
        if layout.role(path) is Role.REPORT:
            after[path] = traces.erased_from(_without_mentions(text, ids))
        elif layout.role(path) in (Role.EPISODE, Role.DERIVED):
            after[path] = _without_unprotected(text, own)
        elif layout.role(path) is Role.ARCHIVE:
            after[path] = Traces((), titles, paths).erased_from(text)
        elif path == layout.index_backup:
            after[path] = after[layout.index]
        elif layout.role(path) is Role.BACKUP:
            after[path] = own.erased_from(text)
    state = _own_state(snapshot, draft, after, ids, traces)
    if snapshot.pending.items or snapshot.pending.dismissed:
        pending = without_questions_on(without_forgotten(snapshot.pending, draft.index), texts, draft.index)
        state[PENDING] = dump(wider.erased_from_json(msgspec.to_builtins(pending)))
    for event in events(workspace):
        event.changes = [change for change in event.changes if change.id not in ids]
        state[event_name(event.number)] = dump(traces.erased_from_json(msgspec.to_builtins(event)))
    writes = {write.path: write for write in state_writes(workspace, state)}
    elsewhere = [
        path for path, text in after.items() if path not in (layout.index, layout.index_backup) and own.found_in(text)
    ]
    for path, text in _files_in_folder(workspace):
        inner = path.removeprefix(layout.at(""))
        if path in after or path in writes or path in paths or path in snapshot.logs:
            continue
        if _DELETED.fullmatch(inner):
            writes[path] = Write(path, None)
        elif path == layout.dashboard:  # emptied here, and drawn anew by the caller
            writes[path] = Write(path, b"")
        elif layout.role(path) is Role.BACKUP or _OUR_JSON.fullmatch(inner):
            if (erased := _erased(text, wider if inner.startswith(".") else traces)) != text:
                writes[path] = Write(path, encode(erased), is_private=True)
        elif own.found_in(text):
            elsewhere.append(path)
    change = snapshot.change(after, Author.PURGE, account=account)
    write_verified(snapshot, change, writes.values())
    erased_files = [path for path in (*change.changed, *writes) if not path.startswith(workspace.state_path(""))]
    logs = [passage.source for passage in passages] + _log_lines(snapshot, own)
    return Purged(sorted(ids), sorted(erased_files), sorted(set(logs)), sorted(elsewhere))


def _own_state(
    snapshot: Snapshot, draft: Draft, after: dict[str, str], ids: Collection[str], traces: Traces
) -> dict[str, bytes | None]:
    """Fresh protected text, so that `verify` does not miss what was erased, and the purge's line in the history."""
    workspace = snapshot.workspace
    removed = [
        ProtectedText(kept.id, kept.file, kept.section, traces.erased_from(kept.text))
        for kept in restorable(snapshot.protected, snapshot.files, draft.layout)
        if kept.id not in ids
    ]
    protected = protected_after(draft, after, Protected(removed=removed), after)
    event = msgspec.structs.replace(next_event(workspace, "purge"), details={"ids": sorted(ids)})
    event.entries_before, event.entries_after = draft.entries_found, len(draft.index.live)
    state = msgspec.structs.replace(snapshot.state, next_id=draft.next_id)
    return own_files(state, snapshot.ledger, protected, event, after.get(draft.layout.main, ""))


def _without_mentions(report: str, ids: Collection[str]) -> str:
    mentions = re.compile(rf"(?:{'|'.join(ids)})(?!\d)")
    return "".join(line for line in split_lines(report) if not mentions.search(line))


def _without_unprotected(text: str, traces: Traces) -> str:
    page = Document(text)
    for block in page.entries:
        if Mark.PERMANENT not in block.marks and traces.found_in(block.raw):
            page.remove([block])
    return page.render()


def _erased(text: str, traces: Traces) -> str:
    """JSON stays JSON. So does a string within it, as a bundle's index is."""
    try:
        value = json.loads(text.removeprefix("\ufeff")) if text.lstrip("\ufeff \r\n").startswith("{") else None
    except (ValueError, RecursionError):
        value = None
    if value is None:
        return traces.erased_from(text)
    erased = traces.erased_from_json(map_texts(value, lambda s: _erased(s, traces) if s.startswith("{") else s))
    return text if erased == value else json.dumps(erased, ensure_ascii=False, indent=1) + "\n"


def _files_in_folder(workspace: Workspace) -> Iterator[tuple[str, str]]:
    """Everything in the memory folder, dot-files too. Links are not followed."""
    for folder, _, names in os.walk(workspace.root / workspace.layout.folder):
        for file in (Path(folder, name) for name in sorted(names)):
            path = file.relative_to(workspace.root).as_posix()
            is_usable = file.is_file() and not file.is_symlink() and file.stat().st_size <= LARGEST_RECORD_FILE
            if is_usable and path != workspace.state_path("lock"):
                yield path, "" if workspace.layout.role(path) is Role.LOG else read_text(file) or ""


def _log_lines(snapshot: Snapshot, traces: Traces) -> list[str]:
    """Also in text that no dream reads, such as the host's own notes and what is marked private."""
    found = []
    for file in snapshot.logs:
        with contextlib.suppress(Failure, OSError):
            lines = split_lines(read_text(snapshot.workspace.resolve(file)) or "")
            found += [f"{file}:{number}" for number, line in enumerate(lines, 1) if traces.found_in(line)]
    return found
