"""How much an entry matters, and when it may be forgotten."""

import functools
import math
from collections.abc import Iterable
from datetime import date
from enum import IntEnum

from autodream.memory.archive import Reason
from autodream.memory.index import ESSENTIAL, STANDING_KINDS, Kind, Record
from autodream.memory.layout import Layout

FADE_AFTER_DAYS = 90
FADE_BELOW = 0.3
DECAYED_BELOW = 0.25  # confidence
NEAR_DAYS = 14
_DONE_TASK_DAYS = 7
_SHORT_LIVED_DAYS = {Kind.DEBUGGING: 14, Kind.WORKAROUND: 30}
_KIND_WORTH = {Kind.DECISION: 0.7, Kind.LESSON: 0.7, Kind.PLAN: 0.7, Kind.WORKAROUND: 0.3, Kind.DEBUGGING: 0.1}
_NEVER_FADE = {None, Kind.TASK, Kind.DECISION, Kind.LESSON}
_ESSENTIAL_WORTH = 2.0
_RECENCY_WORTH, _RECENCY_HALF_LIFE = 0.8, 7  # days


class Tier(IntEnum):
    """Text of a lower tier all leaves MEMORY.md before any of a higher one."""

    OVER = 0
    ORDINARY = 1
    STANDING = 2
    OWNERS = 3  # the owner's text, outside a full dream
    NEAR = 4
    RULE = 5
    VITAL = 6


def days_unmentioned(record: Record, today: date) -> int:
    return _days_since(record.last_referenced, today)


def _days_since(day: date, today: date) -> int:
    return (today - day).days if day < today else 0


def importance(record: Record, today: date) -> float:
    if "PERMANENT" in record.marks:
        return 1.0
    return _importance(2 if "HIGH" in record.marks else 1, record.last_referenced, today, record.reference_count)


@functools.cache  # every entry is scored every night, and those of one day mostly score alike
def _importance(base: int, last_referenced: date, today: date, references: int) -> float:
    recency = max(0.1, 1 - _days_since(last_referenced, today) / 180)
    return min(1.0, base * recency * max(1.0, math.log2(max(0, references) + 1)) / 8)


def confidence(record: Record, today: date) -> float:
    """How far an entry can be trusted without a recheck. It halves every 45 days, and removes nothing."""
    return _confidence(record.last_referenced, today)


@functools.cache
def _confidence(last_referenced: date, today: date) -> float:
    return max(0.05, math.pow(0.5, _days_since(last_referenced, today) / 45))


def reason_to_archive(record: Record, today: date) -> Reason | None:
    """Why an entry's time is up, if it is."""
    if record.task == "open" or record.is_protected or record.is_reading:
        return None
    if has_expired(record, today):
        return Reason.EXPIRED
    if record.kind in STANDING_KINDS or record.preserved or record.condensed:
        return None
    if record.kind in _NEVER_FADE and record.task != "done":
        return None
    # What a dream has only just read in an old log, or only just judged, gets its full time.
    days = min(
        days_unmentioned(record, today),
        (today - max(filter(None, (record.created, record.updated, record.judged)))).days,
    )
    if record.task == "done":
        return Reason.DONE if days > _DONE_TASK_DAYS else None
    if record.expires or record.subject or any(day >= today for day in record.days):
        return None
    if record.kind in _SHORT_LIVED_DAYS and days > _SHORT_LIVED_DAYS[record.kind]:
        return Reason.EXPIRED
    return Reason.FADED if days > FADE_AFTER_DAYS and importance(record, today) < FADE_BELOW else None


def has_expired(record: Record, today: date) -> bool:
    """An open task that is past its day is late, not over."""
    return record.expires is not None and record.expires < today and record.task != "open"


def is_near(record: Record, today: date) -> bool:
    """Whether it is due within two weeks, or has begun and is not over."""
    if not (record.days or record.expires) or record.task == "done" or has_expired(record, today):
        return False
    is_under_way = record.kind is Kind.PLAN and record.expires and any(day <= today for day in record.days)
    ends = record.expires and record.kind not in _SHORT_LIVED_DAYS and not record.condensed
    days = [*record.days, *([record.expires] if record.expires and ends else [])]
    return bool(is_under_way) or any(0 <= (day - today).days <= NEAR_DAYS for day in days)


def belongs_in_main(record: Record, layout: Layout) -> bool:
    """Whether it is on a page only for lack of room. What the owner put on a page stays there."""
    return bool(record.home or record.evidence) and layout.is_shelf(record.target)


def is_due(record: Record, layout: Layout, today: date) -> bool:
    """Whether the calendar alone calls for a change: it is over, or it is near and not loaded."""
    if not (record.expires or record.days):
        return False
    if has_expired(record, today):
        return reason_to_archive(record, today) is not None and not (record.preserved and record.path != layout.main)
    return is_near(record, today) and belongs_in_main(record, layout)


def tier(record: Record, today: date) -> Tier:
    if record.expires or record.days:
        return _tier(record, today)
    return _undated_tier(record.task, record.kind, bool(record.condensed), record.weight)


@functools.cache  # most entries name no day, and they are of a few sorts
def _undated_tier(task: str, kind: Kind | None, is_condensed: bool, weight: float | None) -> Tier:
    return _tier(Record("", task=task, kind=kind, condensed="yes" * is_condensed, weight=weight), date.min)


def _tier(record: Record, today: date) -> Tier:
    if record.task == "done" or has_expired(record, today):
        return Tier.OVER
    if record.kind in (Kind.VITAL, Kind.RULE) and not record.condensed:
        return Tier.VITAL if record.kind is Kind.VITAL else Tier.RULE
    if record.task == "open" or is_near(record, today):
        return Tier.NEAR
    is_ahead = record.kind is Kind.PLAN and bool(record.expires or any(day >= today for day in record.days))
    is_lasting = record.kind is Kind.STANDING or is_ahead or _is_essential(record)
    return Tier.STANDING if is_lasting and not record.condensed else Tier.ORDINARY


def worth(record: Record, today: date) -> float:
    """An entry's claim to room in MEMORY.md, within its tier: what it was judged to be, and how lately it came up."""
    judged = record.weight or _KIND_WORTH.get(record.kind or Kind.FACT, 0.5)
    recency = _RECENCY_WORTH * math.pow(0.5, days_unmentioned(record, today) / _RECENCY_HALF_LIFE)
    return (
        judged + importance(record, today) + recency + is_near(record, today) + _ESSENTIAL_WORTH * _is_essential(record)
    )


def _is_essential(record: Record) -> bool:
    return record.weight == ESSENTIAL


def decayed(live: Iterable[Record], today: date) -> list[Record]:
    """What to recheck first. Decay removes nothing."""
    trusts = {record: confidence(record, today) for record in live if "PERMANENT" not in record.marks}
    records = (record for record, trust in trusts.items() if trust < DECAYED_BELOW)
    return sorted(records, key=lambda record: (trusts[record], -tier(record, today)))
