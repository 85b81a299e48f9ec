"""`repair` after a git pull: from the conflicts on disk to one commit."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from autodream.edits.budget import settle_budget
from autodream.exchange.repair.git import Git
from autodream.exchange.repair.joining import Choice, Clash, Join
from autodream.exchange.repair.sides import Sides, sides_from_git, sides_from_marks
from autodream.exchange.repair.state import (
    joined_admitted,
    joined_history,
    joined_ledger,
    joined_pending,
    joined_staged,
    joined_state,
)
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.memory.grafting import graft, texts_in, unknown_entries
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.merge import both_sides_of_log, conflict_line, side_of
from autodream.store.commit import state_writes, write_verified
from autodream.store.damage import conflicted_files
from autodream.store.disk import encode, read_text, replace_file
from autodream.store.history import Event, event_name, events, files_in
from autodream.store.salvage import name_for_copy
from autodream.store.snapshot import Snapshot
from autodream.store.state import ADMITTED, LAST_GOOD, LEDGER, PENDING, PROTECTED, STAGED, STATE, dump
from autodream.verify.change import Author
from autodream.verify.protected import Protected, protected_after


class Joined(NamedTuple):
    entries: int
    renumbered: dict[str, str]
    files: list[str]  # that were written or deleted
    warnings: list[str]


@dataclass
class UnfinishedMerge:
    """Making one changes nothing."""

    snapshot: Snapshot
    git: Git
    sides: Sides
    commit: str  # of the other side; empty if git does not know it
    join: Join

    @classmethod
    def find(cls, snapshot: Snapshot, git: Git) -> "UnfinishedMerge | None":
        conflicted = conflicted_files(snapshot)
        commits = git.merging(conflicted) if conflicted or git.unmerged() else None
        is_joined = commits and any(e.details.get("joined") == commits.theirs for e in events(snapshot.workspace))
        if not conflicted and (not commits or is_joined):
            return None
        sides = sides_from_git(snapshot, git, commits) if commits and not is_joined else sides_from_marks(snapshot)
        return cls(snapshot, git, sides, commits.theirs if commits else "", Join(sides))

    @property
    def clashes(self) -> list[Clash]:
        redact = self.snapshot.redactor
        return [Clash(entry_id, redact(first), redact(second)) for entry_id, first, second in self.join.clashes]

    def finish(self, choices: Mapping[str, Choice]) -> Joined:
        """The caller holds the lock."""
        snapshot, workspace = self.snapshot, self.snapshot.workspace
        owed, files = self.join.owed, self.join.files(choices)
        state = joined_state(self.sides, self.sides.ours.memory.next_id)
        draft = replace(snapshot, files=files, state=state).draft()
        self._add_later_lines(draft)
        warnings = settle_budget(snapshot, draft, draft.paths(Role.EPISODE))
        after, state.next_id = draft.finish(), draft.next_id
        removed = [kept for side in self.sides[1:] for kept in side.load(PROTECTED, Protected).removed]
        own = self._history(len(draft.index.live)) | {
            STATE: dump(state),
            LEDGER: dump(joined_ledger(self.sides)),
            PROTECTED: dump(protected_after(draft, after, Protected(removed=removed), after)),
            LAST_GOOD: encode(after.get(workspace.layout.main, "")),
        }
        for name, join in ((STAGED, joined_staged), (PENDING, joined_pending), (ADMITTED, joined_admitted)):
            if workspace.resolve(workspace.state_path(name)).exists():
                own[name] = dump(join(self.sides))
        logs = self._join_logs()
        change = snapshot.change(after, Author.REPAIR, owed=owed)
        write_verified(snapshot, change, state_writes(workspace, own | self._copies()))
        written = [*change.changed, *logs, *map(workspace.state_path, own)]
        return Joined(len(draft.index.live), self.join.renumbered, written, warnings)

    def _add_later_lines(self, draft: Draft) -> None:
        """What the agent or the owner has written since the pull."""
        for path in (path for path in self.snapshot.files if draft.layout.role(path) in MEMORY_ROLES):
            known = sum((texts_in(each.files.get(path, "")) for each in self.sides), Counter[str]())
            for side in ("ours", "theirs"):
                found = Document(side_of(self.snapshot.files[path], side))
                graft(draft, path, found, unknown_entries(found, known | texts_in(draft.page(path).render())))

    def _history(self, entries: int) -> dict[str, bytes | None]:
        """An undo of one side's change would put back an index without the other's entries, so those copies go."""
        workspace = self.snapshot.workspace
        shared, apart = joined_history(self.sides, self.join.numbering.rewrite)
        last_shared = max((event.number for event in shared), default=0)
        details = {"joined": self.commit, "renumbered": self.join.renumbered}
        repair = Event(number=last_shared + len(apart) + 1, action="repair", at=workspace.now(), details=details)
        repair.entries_before = repair.entries_after = entries
        files: dict[str, bytes | None] = {
            f"{folder}/{path.name}": None
            for folder in ("history", "undo")
            for path in files_in(workspace, folder)
            if path.name[:6] > f"{last_shared:06}"
        }
        changed = (e for e in shared if len({side.history.get(f"{e.number:06}.json") for side in self.sides[1:]}) > 1)
        return files | {event_name(event.number): dump(event) for event in (*changed, *apart, repair)}

    def _copies(self) -> dict[str, bytes]:
        """Of our conflicted files, unless git has both sides."""
        workspace, folder = self.snapshot.workspace, self.snapshot.workspace.state_path("")
        paths = [] if self.commit else [path for path in conflicted_files(self.snapshot) if path.startswith(folder)]
        return {name_for_copy(workspace, p.removeprefix(folder)): workspace.resolve(p).read_bytes() for p in paths}

    def _join_logs(self) -> list[str]:
        """A log that both machines wrote keeps the lines of both. Only git's marks go, so this can be done twice."""
        workspace, unmerged, joined = self.snapshot.workspace, self.git.unmerged(), []
        for file, item in self.snapshot.logs.items():
            if (unmerged and file not in unmerged) or not item.is_file(follow_symlinks=False):
                continue
            text = read_text(workspace.resolve(file)) or ""
            if conflict_line(text, even_in_code=bool(unmerged)):
                replace_file(workspace.resolve(file), encode(both_sides_of_log(text)), mode=None)
            if unmerged or conflict_line(text):
                joined.append(file)
        return joined
