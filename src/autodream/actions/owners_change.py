"""What the owner's commands on memory share: the lock, room in MEMORY.md, the commit and the last lines."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from autodream.edits.budget import Budgeter
from autodream.edits.edit import Mistake
from autodream.edits.pages import set_up
from autodream.edits.summaries import end_outdated_summaries
from autodream.errors import BadUsage, Unsafe, Violation
from autodream.memory.draft import Draft
from autodream.memory.memory import Entry
from autodream.reports.contradictions import contradictions
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.reports.verdict import lack_of_room, loading_trouble
from autodream.store.access import held
from autodream.store.commit import Changeset, Done, Operation, commit
from autodream.store.damage import intact_draft
from autodream.store.pending import Pending
from autodream.store.snapshot import Snapshot
from autodream.store.waiting import without_forgotten
from autodream.store.workspace import Workspace
from autodream.text.phrases import Phrases
from autodream.verify.change import Account, Author, Claim


@dataclass
class OwnersChange:
    operation: Operation
    draft: Draft

    @property
    def snapshot(self) -> Snapshot:
        return self.operation.snapshot

    @property
    def words(self) -> Phrases:
        return self.snapshot.words

    def commit(
        self,
        lines: Sequence[str],
        claims: Sequence[Claim] = (),
        touched: Collection[str] = (),
        *,
        account: Account | None = None,
        pending: Pending | None = None,
        must_stay: Entry | None = None,
    ) -> Done:
        """`touched` are the entries that the owner wants loaded."""
        snapshot, draft, words, main = self.snapshot, self.draft, self.words, self.draft.layout.main
        warnings = end_outdated_summaries(draft)
        warnings += Budgeter(draft, snapshot, words.catalog, is_full=False).settle(touched)
        if must_stay and must_stay.record.path != must_stay.path:
            raise Unsafe([Violation("budget", words("refusals.no_room", id=must_stay.id, file=main))])
        queue = without_forgotten(pending or snapshot.pending, draft.index)
        changes = commit(Changeset.of(self.operation, draft), claims, account=account, pending=queue).event.changes
        shelved = [change.id for change in changes if change.kind != "archived" and draft.layout.is_shelf(change.file)]
        told = [words("amend.shelved", file=main, ids=shelved[:10])] if shelved else []
        troubles = [*loading_trouble(snapshot), *(problem.text for problem in lack_of_room(snapshot, draft, words))]
        troubles += contradictions(snapshot, changes)
        told += [*warnings, *(f"⚠️ {trouble}" for trouble in troubles)]
        return Done(changes, snapshot.redactor("\n".join([*lines, *told, words("run.undo")])))


@contextlib.contextmanager
def changing(workspace: Workspace, action: str) -> Iterator[OwnersChange]:
    with held(workspace) as snapshot:
        draft = intact_draft(snapshot)
        set_up(draft, snapshot, snapshot.catalog)
        try:
            yield OwnersChange(Operation.begin(snapshot, action, Author.OWNER), draft)
        except Mistake as mistake:
            raise BadUsage(snapshot.words("amend.mistake", cause=str(mistake))) from mistake
        refresh_dashboard(workspace)
