"""The rating, insights, suggestions and stale tasks, in the same words as the nightly messages."""

from autodream.memory.health import Health, update_stats
from autodream.reports.catalog import load_catalog
from autodream.reports.dashboard.forgotten import Forgotten
from autodream.reports.dashboard.material import Json, Material, shown
from autodream.reports.insights import computed_insights
from autodream.reports.suggestions import rating, stale_tasks, suggestions
from autodream.reports.wording import Words, plain

_INSIGHTS = 3
_RECENT_EVENTS = 7
_QUOTE_CHARS = 70


def advise(material: Material, health: Health, forgotten: Forgotten) -> Json:
    memory, catalog = material.memory, load_catalog(material.language)
    update_stats(memory.index, health, memory.today)  # suggestions read the index, which is as old as the last dream
    due = suggestions(memory.index, memory.layout)
    told = [text for event in material.past[:_RECENT_EVENTS] if not event.is_undone for text in event.insights]
    insights = [text for text in dict.fromkeys(told) if not forgotten.is_echoed_in(text)]
    insights += computed_insights(memory, Words(catalog), lambda record: plain(record.summary, _QUOTE_CHARS))
    return {
        "rating": catalog["ratings"][rating(health.score)],
        "metricNames": catalog["metrics"],
        "weak": due,
        "suggestions": [catalog["suggestions"][key] for key in due],
        "insights": [shown(text) for text in insights[:_INSIGHTS]],
        "stale": [record.id for record in stale_tasks(memory.index, memory.today)],
    }
