"""What is due within three days, and the tasks that have only just become late."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from autodream.memory.index import Kind, Record
from autodream.memory.memory import Memory
from autodream.reports.quoting import plain, whole
from autodream.text.phrases import Phrases

_SOON = timedelta(3)


class Due(NamedTuple):
    day: date
    id: str
    when: str
    text: str


def agenda(memory: Memory, words: Phrases) -> list[Due]:
    """The earliest first. What a dated heading covers is told once, by that heading."""
    found: dict[tuple[date, str], Due] = {}
    for record, day in _due(memory):
        if entry := memory.entry(record.id):
            heading = entry.block.heading
            if record.sensitive:
                text = f"{words('entry.private')} ({record.id})"
            elif heading and not record.task and _names(heading.masked, day):
                text = plain(memory.shown(heading))
            else:
                is_part = heading is not None and heading.level > 2
                text = (f"{plain(memory.shown(heading), 60)} — " if heading and is_part else "") + whole(
                    memory.shown(entry.block)
                )
            found.setdefault((day, text), Due(day, record.id, _when(day, memory.today, words), text))
    return sorted(found.values())


def _due(memory: Memory) -> Iterator[tuple[Record, date]]:
    today, by_hand = memory.today, {*memory.adopted, *memory.edited}
    for record in memory.index.live:
        if not (record.days or record.expires or record in by_hand):
            continue
        if record.task == "done" or record.condensed or record.is_reading:
            continue
        days = [*(_noted_days(memory, record) if record in by_hand else record.days)]
        days += [record.expires] if record.expires and (record.task or record.kind is Kind.PLAN) else []
        if coming := [day for day in days if today <= day <= today + _SOON]:
            yield record, min(coming)
        elif record.task and days and today - _SOON <= max(days) < today:
            yield record, max(days)


def _noted_days(memory: Memory, record: Record) -> list[date]:
    """Of a line that no dream has seen yet."""
    from autodream.edits.calendar import days_of  # slow to load, and seldom needed on a quiet night

    return days_of(entry) if (entry := memory.entry(record.id)) else []


def _names(title: str, day: date) -> bool:
    from autodream.text.values.dates import written_dates

    return any(found.day and found.fits(day) for found in written_dates(title))


def _when(day: date, today: date, words: Phrases) -> str:
    ahead = (day - today).days
    return (
        words.weekday(day)
        if ahead > 1
        else words("time.late" if ahead < 0 else "time.tomorrow" if ahead else "time.today")
    )
