"""`undo --only`: taking back the latest change to one entry, and leaving the rest of its dream as it is."""

from autodream.actions.owners_change import OwnersChange, changing
from autodream.actions.restore import restore_wordings
from autodream.errors import BadUsage, Unsafe, Violation
from autodream.memory.archive import Reason
from autodream.memory.lookup import NoMatch, pick, wordings
from autodream.store.commit import Done
from autodream.store.history import events
from autodream.store.workspace import Workspace
from autodream.text.lines import tidy


def take_back(workspace: Workspace, what: str) -> Done:
    with changing(workspace, "restore") as owners:
        try:
            return _take_back(owners, what)
        except NoMatch as none:
            raise BadUsage(str(none)) from none


def _take_back(owners: OwnersChange, what: str) -> Done:
    snapshot, draft, words = owners.snapshot, owners.draft, owners.words
    known = list(wordings(draft))
    record = pick(known, what, words).record
    now, *earlier = (wording for wording in known if wording.record is record)
    standing = (event for event in events(snapshot.workspace) if not event.undone)
    past = [(event, change) for event in standing for change in event.changes if change.id == record.id]
    # Making room is code's doing, and seldom the change that is meant.
    event, change = next((pair for pair in past if pair[1].kind != "moved"), past[0] if past else (None, None))
    if not event or not change or (change.kind == "moved" and not draft.layout.is_shelf(record.path)):
        raise BadUsage(words("amend.nothing_to_undo", id=record.id))
    if now.is_live == (change.kind == "archived") or (now.is_live and tidy(now.masked) != tidy(change.text)):
        raise Unsafe([Violation("conserved", words("amend.edited_since", id=record.id))])
    if change.kind == "added" and (entry := draft.entry(record.id)):
        if draft.children(entry) or draft.is_fixed(entry.block):
            raise BadUsage(words("amend.forget_instead", id=record.id))
        draft.archive(entry, f"{Reason.RETIRED}: {words('reasons.forgotten')}")
        originals = [other.id for other in draft.index.live if other.condensed == record.id]
        return owners.commit([f"{words('headings.removed')}: {record.id}"], touched=originals)
    absorbed = {other.id for other in event.changes if other.reason == Reason.MERGED}
    chosen = [wording for wording in earlier if tidy(wording.masked) == tidy(change.was) != tidy(now.masked)][:1]
    chosen += [
        w for w in known if w.state == "archived" and w.record.id in absorbed and w.record.successor == record.id
    ]
    return restore_wordings(snapshot, draft, chosen or [now], known)
