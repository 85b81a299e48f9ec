"""A workspace as each of two machines had it, and as it was before they parted."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from autodream.exchange.repair.git import Commits, Git
from autodream.memory.forgotten import all_archived
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Memory
from autodream.memory.merge import side_of
from autodream.store.disk import encode, read_text
from autodream.store.history import files_in
from autodream.store.listing import is_loaded
from autodream.store.snapshot import Snapshot
from autodream.store.state import ADMITTED, LEDGER, PENDING, PROTECTED, STAGED, STATE, State, Stored, decode
from autodream.store.workspace import Workspace
from autodream.text.lines import fingerprint

_STATE_FILES = (STATE, LEDGER, PROTECTED, STAGED, PENDING, ADMITTED)


@dataclass(eq=False)
class Side:
    workspace: Workspace
    texts: Mapping[str, str]  # memory files and state files

    @cached_property
    def files(self) -> dict[str, str]:
        state, forgotten = self.workspace.state_path(""), self.workspace.layout.forgotten
        return {path: text for path, text in self.texts.items() if not path.startswith(state) or path == forgotten}

    @cached_property
    def history(self) -> dict[str, str]:
        folder = self.workspace.state_path("history/")
        return {path.removeprefix(folder): text for path, text in self.texts.items() if path.startswith(folder)}

    @cached_property
    def memory(self) -> Memory:
        workspace, next_id = self.workspace, self.load(STATE, State).next_id
        memory = Memory(self.files, workspace.layout, workspace.today, workspace.settings.preserve_patterns, next_id)
        for path in memory.paths(*ENTRY_ROLES):
            memory.page(path)
        return memory

    @cached_property
    def wordings(self) -> dict[str, set[str]]:
        """The fingerprints of all that each entry says or has said."""
        wordings = {record.id: {record.fingerprint} - {""} for record in self.memory.index.records.values()}
        for item in all_archived(self.files, self.workspace.layout):
            wordings.setdefault(item.id, set()).add(fingerprint(item.text))
        return wordings

    def load(self, name: str, shape: type[Stored]) -> Stored:
        return decode(name, encode(self.texts.get(self.workspace.state_path(name), "")), shape) or shape()


class Sides(NamedTuple):
    base: Side  # empty if it is not known
    ours: Side
    theirs: Side


def sides_from_git(snapshot: Snapshot, git: Git, commits: Commits) -> Sides:
    workspace, found = snapshot.workspace, _as_found(snapshot)
    tracked = git.paths(commits.ours) | git.paths(commits.theirs)
    history = workspace.state_path("history/")
    wanted = {*found, *(path for path in tracked if is_loaded(workspace, path) or path.startswith(history))}
    base, ours, theirs = (_texts(workspace, git, commit, wanted, found) if commit else {} for commit in commits)
    for path, text in found.items():
        # The merge did not touch this file, so it may have changed since it was committed, or never have been.
        if theirs.get(path) == ours.get(path):
            ours[path] = theirs[path] = text
        elif theirs.get(path) == base.get(path):
            ours[path] = text
    return Sides(*(Side(workspace, texts) for texts in (base, ours, theirs)))


def sides_from_marks(snapshot: Snapshot) -> Sides:
    """Without git, each side also has what was merged without conflict."""
    found = _as_found(snapshot)
    ours, theirs = ({path: side_of(text, side) for path, text in found.items()} for side in ("ours", "theirs"))
    return Sides(*(Side(snapshot.workspace, texts) for texts in ({}, ours, theirs)))


def _as_found(snapshot: Snapshot) -> dict[str, str]:
    workspace = snapshot.workspace
    names = [*_STATE_FILES, *(f"history/{path.name}" for path in files_in(workspace, "history"))]
    state = {path: read_text(workspace.resolve(path)) for path in map(workspace.state_path, names)}
    return {**snapshot.files, **{path: text for path, text in state.items() if text is not None}}


def _texts(
    workspace: Workspace, git: Git, commit: str, paths: Collection[str], found: Mapping[str, str]
) -> dict[str, str]:
    """Git knows a linked file by its real name, and may store other line ends than it checks out."""
    real = {workspace.resolve(path).relative_to(workspace.root).as_posix(): path for path in paths}
    texts = {real[path]: data.decode("utf-8", "surrogateescape") for path, data in git.read(commit, real).items()}
    return {
        path: text.replace("\n", "\r\n") if "\r" not in text and "\r\n" in found.get(path, "")[:2000] else text
        for path, text in texts.items()
    }
