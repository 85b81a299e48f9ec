"""Health and the number of entries, day by day."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from autodream.memory.archive import Archived
from autodream.memory.memory import Memory

Series = list[tuple[date, float]]


def health_trend(memory: Memory, score: int) -> Series:
    points = {_day(point.get("date")): point["score"] for point in memory.index.health_history}
    earlier = sorted((day, value) for day, value in points.items() if day and day < memory.today)
    return [*earlier, (memory.today, score)]


def growth(memory: Memory, archive: Sequence[Archived]) -> Series:
    """An entry counts from its first mention in the logs until it is archived."""
    today = memory.today
    left = {item.id: _day(item.day) for item in archive}
    steps = Counter({today: 0})
    for record in memory.index.records.values():
        end = left.get(record.id) if record.archived else None
        if record.archived and end is None:
            continue
        start = min(today, record.created, *(item.day for item in record.evidence + record.outdated))
        steps[start] += 1
        if end:
            steps[min(today, max(start, end))] -= 1
    days = sorted(steps)
    return list(zip(days, accumulate(steps[day] for day in days), strict=True))


def _day(text: object) -> date | None:
    """Other tools wrote these too, some with a time and some with no date at all."""
    with contextlib.suppress(ValueError):
        return date.fromisoformat(str(text)[:10])
    return None
