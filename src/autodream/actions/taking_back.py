"""`undo --only`: taking back the latest change to one entry, and leaving the rest of its dream as it is."""

from autodream.actions.forget import Forgetting
from autodream.actions.restore import restore_wordings
from autodream.errors import BadUsage, Unsafe, Violation
from autodream.memory.archive import Reason
from autodream.memory.lookup import NoMatch, pick, wordings
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.store.access import held
from autodream.store.commit import Done
from autodream.store.damage import intact_draft
from autodream.store.history import events
from autodream.store.snapshot import Snapshot
from autodream.store.workspace import Workspace
from autodream.text.lines import tidy


def take_back(workspace: Workspace, what: str) -> Done:
    with held(workspace) as snapshot:
        try:
            done = _take_back(snapshot, what)
        except NoMatch as none:
            raise BadUsage(str(none)) from none
        refresh_dashboard(workspace)
    return done


def _take_back(snapshot: Snapshot, what: str) -> Done:
    draft, words = intact_draft(snapshot), snapshot.words
    known = list(wordings(draft))
    record = pick(known, what, words).record
    now, *earlier = (wording for wording in known if wording.record is record)
    past = [
        (event, c)
        for event in events(snapshot.workspace)
        if not event.undone
        for c in event.changes
        if c.id == record.id
    ]
    # Making room is code's doing, and seldom the change that is meant.
    event, change = next((pair for pair in past if pair[1].kind != "moved"), past[0] if past else (None, None))
    if not event or not change or (change.kind == "moved" and not draft.layout.is_shelf(record.path)):
        raise BadUsage(words("amend.nothing_to_undo", id=record.id))
    if now.is_live == (change.kind == "archived") or (now.is_live and tidy(now.masked) != tidy(change.text)):
        raise Unsafe([Violation("conserved", words("amend.edited_since", id=record.id))])
    if change.kind == "added":
        if (forgetting := Forgetting.of(snapshot, record.id)).question:
            raise BadUsage(f"{forgetting.question}\n{words('amend.forget_instead', id=record.id)}")
        return forgetting.carry_out()
    absorbed = {other.id for other in event.changes if other.reason == Reason.MERGED}
    chosen = [wording for wording in earlier if tidy(wording.masked) == tidy(change.was) != tidy(now.masked)][:1]
    chosen += [
        w for w in known if w.state == "archived" and w.record.id in absorbed and w.record.successor == record.id
    ]
    return restore_wordings(snapshot, draft, chosen or [now], known)
