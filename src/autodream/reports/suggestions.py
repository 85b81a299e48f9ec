"""What the index alone says about the state of memory: a rating, suggestions and neglected tasks.

Ratings and suggestions are keys into a catalog's `ratings` and `suggestions`.
"""

from collections.abc import Mapping
from datetime import date
from itertools import pairwise

from msgspec import structs

from autodream.memory.health import Health, measure_health, section_coverage
from autodream.memory.index import Index, Record
from autodream.memory.layout import Layout, Role
from autodream.memory.scoring import days_unmentioned

STALE_AFTER_DAYS = 14
_RATINGS = {"excellent": 80, "good": 60, "fair": 40, "poor": 20}
_FLOORS = {"freshness": 0.5, "coverage": 0.5, "coherence": 0.3, "efficiency": 0.3, "reachability": 0.4}
_ABOUT_RELATIONS = ("coherence", "reachability")
_FALLS = 3


def rating(score: float) -> str:
    return next((name for name, least in _RATINGS.items() if score >= least), "critical")


def health_metrics(index: Index) -> dict[str, float]:
    """As of the last dream. Another tool's index may lack some."""
    stored = index.stats.get("healthMetrics")
    metrics = stored if isinstance(stored, Mapping) else {}
    return {name: metrics[name] for name in _FLOORS if isinstance(metrics.get(name), int | float)}


def suggestions(index: Index, layout: Layout, with_relations: bool = True) -> list[str]:
    """Only a full dream links entries, so a nightly report leaves relations out."""
    paths = index.paths
    if not paths:
        return []
    scores = [point["score"] for point in index.health_history[-_FALLS - 1 :]]
    applies = {
        "falling": sum(later < earlier for earlier, later in pairwise(scores)) == _FALLS,
        **{name: value < _FLOORS[name] for name, value in health_metrics(index).items()},
        "episodes": not any(layout.role(path) is Role.EPISODE for path in paths),
        "procedures": layout.procedures not in paths,
    }
    return [name for name, is_due in applies.items() if is_due and (with_relations or name not in _ABOUT_RELATIONS)]


def stale_tasks(index: Index, today: date) -> list[Record]:
    """Open tasks that no log has mentioned for over two weeks, the longest neglected first."""
    stale = (r for r in index.live if r.task == "open" and days_unmentioned(r, today) > STALE_AFTER_DAYS)
    return sorted(stale, key=lambda record: record.last_referenced)


def aged(index: Index, main: str, today: date) -> Index:
    """A copy whose freshness, coverage and score are today's. The other metrics do not depend on the date."""
    metrics = health_metrics(index)
    try:
        then = date.fromisoformat(str(index.last_dream)[:10])
    except ValueError:
        return index
    if then >= today or len(metrics) < len(Health._fields):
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
