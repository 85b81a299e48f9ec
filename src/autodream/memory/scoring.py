"""How much an entry matters, and when it may be forgotten."""

import functools
import math
from collections.abc import Iterable
from datetime import date

from autodream.memory.archive import Reason
from autodream.memory.index import STANDING_KINDS, Kind, Record

FADE_AFTER_DAYS = 90
FADE_BELOW = 0.3
DECAYED_BELOW = 0.25  # confidence
STANDING_TIER = 2
_DONE_TASK_DAYS = 7
_SHORT_LIVED_DAYS = {Kind.DEBUGGING: 14, Kind.WORKAROUND: 30}
_KIND_WORTH = {Kind.DECISION: 0.7, Kind.LESSON: 0.7, Kind.PLAN: 0.7, Kind.WORKAROUND: 0.3, Kind.DEBUGGING: 0.1}


def days_unmentioned(record: Record, today: date) -> int:
    return (today - record.last_referenced).days if record.last_referenced < today else 0


def importance(record: Record, today: date) -> float:
    if "PERMANENT" in record.marks:
        return 1.0
    return _importance(2 if "HIGH" in record.marks else 1, days_unmentioned(record, today), record.reference_count)


@functools.cache  # every entry is scored every night, and those of one day mostly score alike
def _importance(base: int, days: int, references: int) -> float:
    recency = max(0.1, 1 - days / 180)
    return min(1.0, base * recency * max(1.0, math.log2(max(0, references) + 1)) / 8)


def confidence(record: Record, today: date) -> float:
    """How far an entry can be trusted without a recheck. It halves every 45 days, and removes nothing."""
    return max(0.05, math.pow(0.5, days_unmentioned(record, today) / 45))


def reason_to_archive(record: Record, today: date) -> Reason | None:
    """Why an entry's time is up, if it is."""
    if record.kind in STANDING_KINDS or record.task == "open" or "PERMANENT" in record.marks or "PIN" in record.marks:
        return None
    # What a dream has only just read in an old log, or only just judged, gets its full time.
    days = min(
        days_unmentioned(record, today),
        (today - max(filter(None, (record.created, record.updated, record.judged)))).days,
    )
    if record.task == "done":
        return Reason.DONE if days > _DONE_TASK_DAYS else None
    if record.expires:
        return Reason.EXPIRED if record.expires < today and record.last_referenced < today else None
    if record.kind is None or record.kind is Kind.TASK:
        return None
    if record.kind in _SHORT_LIVED_DAYS and days > _SHORT_LIVED_DAYS[record.kind]:
        return Reason.EXPIRED
    return Reason.FADED if days > FADE_AFTER_DAYS and importance(record, today) < FADE_BELOW else None


def tier(record: Record) -> int:
    """Entries of a lower tier all leave MEMORY.md before any of a higher one."""
    if record.kind is Kind.VITAL:
        return STANDING_TIER + 2
    if record.kind is Kind.RULE:
        return STANDING_TIER + 1
    if record.kind is Kind.STANDING:
        return STANDING_TIER
    return 0 if record.task == "done" else 1


def worth(record: Record, today: date) -> float:
    """An entry's claim to room in MEMORY.md, within its tier."""
    judged = 0.8 if record.task == "open" else _KIND_WORTH.get(record.kind or Kind.FACT, 0.5)
    return (record.weight or judged) + importance(record, today)


def decayed(live: Iterable[Record], today: date) -> list[Record]:
    """What to recheck first. Decay removes nothing."""
    records = (r for r in live if "PERMANENT" not in r.marks and confidence(r, today) < DECAYED_BELOW)
    return sorted(records, key=lambda record: (confidence(record, today), -tier(record)))
