"""Insights that can be counted, for when the model gives none. Each claims only what the index shows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from autodream.memory.archive import Reason
from autodream.memory.changes import EntryChange
from autodream.memory.index import Record
from autodream.memory.memory import Memory
from autodream.memory.scoring import days_unmentioned, decayed
from autodream.reports.quoting import plain
from autodream.text.phrases import Phrases

_SEVERAL = 3
_RECENT_DAYS = 14
_SILENT_DAYS = 30
_TIMING_SAMPLE = 12
_TIMING_SHARE = 0.4
_RECHECKED = 5


def computed_insights(memory: Memory, words: Phrases, quote: Callable[[Record], str]) -> list[str]:
    sections = _sections(memory)
    return [
        *_pattern(memory, words, quote),
        *_timing(memory, words),
        *_gap(memory, words, sections),
        *_hub(memory, words, quote),
    ]


def _pattern(memory: Memory, words: Phrases, quote: Callable[[Record], str]) -> Iterator[str]:
    recent = (
        r
        for r in memory.index.live
        if not (r.task or r.sensitive) and days_unmentioned(r, memory.today) <= _RECENT_DAYS
    )
    days = {record: len({item.day for item in record.evidence + record.outdated}) for record in recent}
    top = max(days, key=days.__getitem__, default=None)
    if top and days[top] >= _SEVERAL:
        yield words("insights.pattern", text=quote(top), count=days[top])


def _timing(memory: Memory, words: Phrases) -> Iterator[str]:
    days = [min(item.day for item in record.evidence) for record in memory.index.live if record.evidence]
    if len(days) < _TIMING_SAMPLE:
        return
    [(weekday, count)] = Counter(day.weekday() for day in days).most_common(1)
    # One busy day is no habit.
    if count >= _TIMING_SHARE * len(days) and len({day for day in days if day.weekday() == weekday}) >= _SEVERAL:
        yield words("insights.timing", share=round(100 * count / len(days)), weekday=words.catalog["weekdays"][weekday])


def _gap(memory: Memory, words: Phrases, sections: dict[str, list[Record]]) -> Iterator[str]:
    silences = {
        title: min(days_unmentioned(record, memory.today) for record in records)
        for title, records in sections.items()
        if len(records) >= _SEVERAL
    }
    title = max(silences, key=silences.__getitem__, default=None)
    if title and silences[title] > _SILENT_DAYS:
        yield words("insights.gap", section=plain(title, 40), count=silences[title])


def _hub(memory: Memory, words: Phrases, quote: Callable[[Record], str]) -> Iterator[str]:
    live = {record.id: record for record in memory.index.live}
    links = {
        record: len(live.keys() & record.related) for record in live.values() if record.related and not record.sensitive
    }
    top = max(links, key=links.__getitem__, default=None)
    if top and links[top] >= _SEVERAL:
        yield words("insights.hub", text=quote(top), count=links[top])


def _sections(memory: Memory) -> dict[str, list[Record]]:
    sections = defaultdict(list)
    for entry in memory.entries(memory.layout.main):
        if heading := entry.block.heading:
            sections[heading.masked].append(entry.record)
    return sections


def dream_record(memory: Memory, changes: Sequence[EntryChange], details: dict[str, Any]) -> dict[str, Any]:
    """What a dream counted, beside what the model made of it."""
    counts, doubtful = Counter(change.kind for change in changes), decayed(memory.index.live, memory.today)
    absorbed = sum(change.reason == Reason.MERGED for change in changes)
    return {
        "themes": [],
        "gaps": [],
        **details,
        "counts": {
            "staged": details.get("staged", 0),
            "promoted": details.get("promoted", counts["added"]),
            "merged": absorbed,
            "pruned": counts["archived"] - absorbed,
            "decayed": len(doubtful),
        },
        "recheck": [record.id for record in doubtful[:_RECHECKED]],
    }
