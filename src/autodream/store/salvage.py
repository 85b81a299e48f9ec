"""Going on after a state file was damaged: a copy is kept, the file is made anew, and the owner is told the cost."""

import contextlib
import itertools
from collections.abc import Sequence
from datetime import datetime

from autodream.memory.memory import Memory
from autodream.store.commit import state_writes
from autodream.store.damage import last_good
from autodream.store.history import Event
from autodream.store.journal import write_all
from autodream.store.snapshot import Snapshot
from autodream.store.state import ADMITTED, LEDGER, PENDING, PROTECTED, STAGED, STATE, dump
from autodream.store.workspace import Workspace
from autodream.verify.protected import Protected, protected_after

_COSTS = {
    STATE: "Only the streak and the time of the last dream are lost",
    LEDGER: "Logs that are not marked as consolidated are read again",
    PROTECTED: "The list of protected text is made anew from the last good MEMORY.md",
    STAGED: "Staged candidates start again",
    PENDING: "What waited for you is only in that copy",
    ADMITTED: "Untrusted logs must be admitted again",
    "history": "The record of that change is lost",
    "undo": "That change can no longer be undone",
}


def salvage(snapshot: Snapshot, names: Sequence[str]) -> list[str]:
    """Returns what to tell the owner. The caller holds the lock, and takes a new snapshot."""
    workspace, told = snapshot.workspace, []
    files: dict[str, bytes | None] = {}
    for name in names:
        files[name] = _replacement(snapshot, name)
        kept = "is missing"
        with contextlib.suppress(FileNotFoundError):
            data, copy = workspace.resolve(workspace.state_path(name)).read_bytes(), name_for_copy(workspace, name)
            files[copy], kept = data, f"was damaged, and is kept as {workspace.state_path(copy)}"
        told.append(f"{workspace.state_path(name)} {kept}. {_COSTS[name.partition('/')[0]]}.")
    if files:
        write_all(workspace, state_writes(workspace, files))
    return told


def name_for_copy(workspace: Workspace, name: str) -> str:
    names = (f"damaged/{workspace.today}-{number}-{name.replace('/', '-')}" for number in itertools.count(1))
    return next(copy for copy in names if not workspace.resolve(workspace.state_path(copy)).exists())


def last_protected(snapshot: Snapshot) -> Protected:
    """The protected text as of the last change, even if its own file is damaged."""
    if PROTECTED not in snapshot.damaged:
        return snapshot.protected
    workspace, good = snapshot.workspace, last_good(snapshot.workspace)
    files = {**snapshot.files, workspace.layout.main: good} if good else snapshot.files
    memory = Memory(files, workspace.layout, workspace.today, workspace.settings.preserve_patterns)
    return protected_after(memory, files, Protected(), files)


def _replacement(snapshot: Snapshot, name: str) -> bytes | None:
    """A change keeps its place in the history, so that `undo` never passes over it to an earlier one."""
    workspace = snapshot.workspace
    if name.startswith("history/"):
        number = int(name.removeprefix("history/").removesuffix(".json"))
        saved = workspace.resolve(workspace.state_path(name))
        at = (
            datetime.fromtimestamp(saved.stat().st_mtime, workspace.now().tzinfo) if saved.exists() else workspace.now()
        )
        return dump(Event(number=number, action="change", at=min(at.replace(microsecond=0), workspace.now())))
    return dump(last_protected(snapshot)) if name == PROTECTED else None
