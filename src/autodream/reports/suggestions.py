"""What the index alone says about the state of memory: suggestions, by their keys, and neglected tasks."""

from collections.abc import Mapping
from datetime import date

from msgspec import structs

from autodream.memory.health import Health, measure_health, section_coverage
from autodream.memory.index import Index, Record
from autodream.memory.scoring import days_unmentioned

STALE_AFTER_DAYS = 14
_FLOORS = {"freshness": 0.5, "coverage": 0.5, "coherence": 0.3}


def health_metrics(index: Index) -> dict[str, float]:
    """As of the last dream. Another tool's index may lack some."""
    stored = index.stats.get("healthMetrics")
    metrics = stored if isinstance(stored, Mapping) else {}
    return {name: metrics[name] for name in Health._fields if isinstance(metrics.get(name), int | float)}


def suggestions(index: Index, was_tried: bool = False) -> list[str]:
    """Only what would work. `was_tried` says that a full dream has linked what it could."""
    metrics = health_metrics(index) if index.paths else {}
    is_linked = was_tried or any(record.judged for record in index.live)
    return [
        name for name in _FLOORS if metrics.get(name, 1) < _FLOORS[name] and not (is_linked and name == "coherence")
    ]


def stale_tasks(index: Index, today: date) -> list[Record]:
    """Open tasks that no log has mentioned for over two weeks, and whose day is not still to come. The oldest first."""
    stale = (r for r in index.live if r.task == "open" and days_unmentioned(r, today) > STALE_AFTER_DAYS)
    neglected = (record for record in stale if max([*record.days, record.expires or date.min]) < today)
    return sorted(neglected, key=lambda record: record.last_referenced)


def stored_day(text: object) -> date | None:
    """Other tools wrote these too, some with a time and some with no date at all."""
    try:
        return date.fromisoformat(str(text)[:10])
    except ValueError:
        return None


def aged(index: Index, main: str, today: date) -> Index:
    """A copy whose freshness, coverage and score are today's. The other metrics do not depend on the date."""
    metrics, then = health_metrics(index), stored_day(index.last_dream)
    if then is None or then >= today or len(metrics) < len(Health._fields):
        return index
    live = index.notes
    sections: dict[str, list[Record]] = {}
    for record in live:
        if record.path == main:
            sections.setdefault(record.section, []).append(record)
    # The index knows neither empty sections nor how they nest, so coverage falls in step with those that it knows.
    before, now = (section_coverage([("", found) for found in sections.values()], day) for day in (then, today))
    health = Health(**metrics)._replace(
        freshness=measure_health(live, 0, 0, today).freshness,
        coverage=metrics["coverage"] * now / before if before else 0.0,
    )
    return structs.replace(index, stats=index.stats | {"healthScore": health.score, "healthMetrics": health._asdict()})
