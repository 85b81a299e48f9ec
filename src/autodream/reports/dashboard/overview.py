"""The first tab: advice in the words of the nightly messages, and health and size day by day."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from autodream.memory.archive import Archived
from autodream.memory.health import Health, update_stats
from autodream.memory.memory import Memory
from autodream.reports.dashboard.material import Forgotten, Json, Material, shown
from autodream.reports.insights import computed_insights
from autodream.reports.quoting import plain
from autodream.reports.suggestions import stale_tasks, stored_day, suggestions
from autodream.text.languages import load_catalog
from autodream.text.phrases import Phrases

_INSIGHTS = 3
_RECENT_EVENTS = 7
_QUOTE_CHARS = 70
Points = list[tuple[date, float]]


def advise(material: Material, health: Health, forgotten: Forgotten) -> Json:
    memory, catalog = material.memory, load_catalog(material.language)
    update_stats(memory.index, health, memory.today)  # suggestions read the index, which is as old as the last dream
    weak = suggestions(memory.index)
    told = [text for event in material.past[:_RECENT_EVENTS] if not event.undone for text in event.insights]
    insights = [text for text in dict.fromkeys(told) if not forgotten.is_echoed_in(text)]
    insights += computed_insights(memory, Phrases(catalog), lambda record: plain(record.summary, _QUOTE_CHARS))
    return {
        "metricNames": catalog["metrics"],
        "weak": weak,
        "suggestions": [catalog["suggestions"][key] for key in weak],
        "insights": [shown(text) for text in filter(material.discretion.allows, insights)][:_INSIGHTS],
        "stale": [record.id for record in stale_tasks(memory.index, memory.today)],
    }


def health_trend(memory: Memory, score: int) -> Points:
    points = {stored_day(point.get("date")): point["score"] for point in memory.index.health_history}
    earlier = sorted((day, value) for day, value in points.items() if day and day < memory.today)
    return [*earlier, (memory.today, score)]


def growth(memory: Memory, archive: Sequence[Archived]) -> Points:
    """An entry counts from its first mention in the logs until it is archived."""
    today = memory.today
    left = {item.id: stored_day(item.day) for item in archive}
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
