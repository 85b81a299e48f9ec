"""Choosing the few entries that a message has room for."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from autodream.memory.changes import EntryChange
from autodream.memory.index import Index, Kind, Record
from autodream.memory.scoring import tier, worth
from autodream.reports.suggestions import stale_tasks

_OLD_AFTER_DAYS = 7


def biggest(changes: Iterable[EntryChange], index: Index, today: date) -> list[EntryChange]:
    """What was learned and still stands, weightiest first. Unless it is vital, no one subject fills the list."""
    news = {change.id: change for change in changes if change.kind in ("added", "revised")}
    records = [record for record in index.notes if record.id in news]
    records.sort(key=lambda record: (tier(record, today), worth(record, today)), reverse=True)
    taken: Counter[str] = Counter()
    turns = {}
    for record in records:
        turns[record.id] = 0 if record.kind is Kind.VITAL else taken[record.target]
        taken[record.target] += 1
    return [news[entry_id] for entry_id in sorted(turns, key=turns.__getitem__)]


def recollection(index: Index, today: date) -> Record | None:
    """For a quiet night: a neglected task and an old decision or lesson by turns, a different one each time."""
    tasks = [record for record in stale_tasks(index, today) if not record.sensitive]
    # Other kinds may be private without being marked so, as all that 1.0.0 stored is.
    known = (r for r in index.notes if r.kind in (Kind.DECISION, Kind.LESSON) and r.summary and not r.sensitive)
    old = [record for record in known if (today - (record.evidence_day or today)).days >= _OLD_AFTER_DAYS]
    if not (pools := [pool for pool in (tasks, old) if pool]):
        return None
    turn, side = divmod(today.toordinal(), len(pools))
    return pools[side][turn % len(pools[side])]
