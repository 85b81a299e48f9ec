"""Choosing the few entries that a message has room for."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from autodream.memory.changes import EntryChange
from autodream.memory.index import Index, Kind, Record
from autodream.memory.scoring import tier, worth
from autodream.reports.suggestions import stale_tasks

_OLD_AFTER_DAYS = 7
_MENTIONS_BEFORE_DECIDING = 3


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


def undecided(index: Index) -> list[Record]:
    """Tasks that keep being raised and stay open, the latest first."""
    tasks = (r for r in index.live if r.task == "open" and r.reference_count >= _MENTIONS_BEFORE_DECIDING)
    return sorted(tasks, key=lambda record: record.last_referenced, reverse=True)


def recollection(index: Index, today: date) -> Record | None:
    """For a quiet night: a neglected task and an old memory by turns, a different one each time."""
    known = [record for record in index.notes if record.summary and record.task != "done"]
    tasks = stale_tasks(index, today)
    others = [record for record in known if record.task != "open"]
    old = [record for record in others if (today - known_since(record)).days >= _OLD_AFTER_DAYS]
    pools = [pool for pool in (tasks, old if len(old) > 1 else others) if pool] or [known]
    turn, side = divmod(today.toordinal(), len(pools))
    return pools[side][turn % len(pools[side])] if pools[side] else None


def known_since(record: Record) -> date:
    return min([record.created, *(evidence.day for evidence in record.evidence)])
