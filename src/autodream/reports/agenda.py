"""What is due within three days, and the tasks that have only just become late."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from autodream.memory.index import Kind, Record
from autodream.memory.memory import Entry, Memory
from autodream.reports.quoting import LINE, as_private, from_the_part, plain
from autodream.text.phrases import Phrases

_SOON = timedelta(3)


class Due(NamedTuple):
    day: date
    id: str
    when: str
    text: str
    is_news: bool  # or pressing: an open task, a plan for tomorrow, or anything for today


def agenda(memory: Memory, words: Phrases, last_told: date | None = None) -> list[Due]:
    """The earliest first. What a dated heading covers is told once, by that heading."""
    found: dict[tuple[date, str], Due] = {}
    for record, day in _due(memory):
        if entry := memory.entry(record.id):
            text = _text(memory, entry, day, words)
            was_told = last_told and day <= last_told + _SOON and (record.updated or record.created) <= last_told
            is_pressing = (day - memory.today).days <= (1 if record.kind is Kind.PLAN else 0)
            is_news = not was_told or bool(record.task) or is_pressing
            found.setdefault((day, text), Due(day, record.id, _when(day, memory.today, words), text, is_news))
    return sorted(found.values())


def _text(memory: Memory, entry: Entry, day: date, words: Phrases) -> str:
    heading, text = entry.block.heading, memory.shown(entry.block)
    if entry.record.sensitive:
        return as_private(entry.id, words)
    if heading and not entry.record.task and _names(heading.masked, day):
        return plain(memory.shown(heading))
    subject = f"{plain(memory.shown(heading), 60)} — " if heading and heading.level > 2 else ""
    return subject + from_the_part(text, lambda sentence: len(text) > LINE and _names(sentence, day))


def _due(memory: Memory) -> Iterator[tuple[Record, date]]:
    today, by_hand = memory.today, {*memory.adopted, *memory.edited}
    for record in memory.index.live:
        if not (record.days or record.expires or record in by_hand):
            continue
        if record.task == "done" or record.condensed or record.is_reading:
            continue
        days = [*(_noted_days(memory, record) if record in by_hand else record.days)]
        if record.task and record.created in days and _is_date_stamp(memory, record):
            days.remove(record.created)
        days += [record.expires] if record.expires and (record.task or record.kind is Kind.PLAN) else []
        if coming := [day for day in days if today <= day <= today + _SOON]:
            yield record, min(coming)
        elif record.task and days and today - _SOON <= max(days) < today:
            yield record, max(days)


def _is_date_stamp(memory: Memory, record: Record) -> bool:
    """A heading that names the day on which its tasks appeared says when they were listed: "Open items (10 Nov)"."""
    entry = memory.entry(record.id)
    return bool(entry and not record.evidence and not _names(entry.block.masked, record.created))


def _noted_days(memory: Memory, record: Record) -> Sequence[date]:
    """Of a line that no dream has seen yet."""
    from autodream.edits.calendar import days_of  # slow to load, and seldom needed on a quiet night

    return days_of(entry) if (entry := memory.entry(record.id)) else []


def _names(text: str, day: date) -> bool:
    from autodream.text.values.dates import written_dates

    return any(found.day and found.fits(day) for found in written_dates(text))


def _when(day: date, today: date, words: Phrases) -> str:
    ahead = (day - today).days
    if ahead < 0:
        return words("time.late")
    if ahead > 1:
        return words.weekday(day)
    return words("time.tomorrow" if ahead else "time.today")
