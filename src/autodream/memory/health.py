"""The five health metrics, and the index's statistics."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from autodream.memory.index import HISTORY_POINTS, Index, Record
from autodream.memory.scoring import days_unmentioned, importance
from autodream.text.languages import load_catalog

_STANDARD_SECTIONS = 10


class Health(NamedTuple):
    freshness: float
    coverage: float
    coherence: float
    efficiency: float
    reachability: float

    @property
    def score(self) -> int:
        return round(
            100 * sum(weight * value for weight, value in zip((0.25, 0.25, 0.2, 0.15, 0.15), self, strict=True))
        )


def measure_health(live: Sequence[Record], coverage: float, main_lines: int, today: date) -> Health:
    count = len(live) or 1
    sizes = _component_sizes(live)
    return Health(
        freshness=sum(days_unmentioned(record, today) <= 30 for record in live) / count,
        coverage=coverage,
        coherence=sum(size for size in sizes if size > 1) / count,
        efficiency=max(0.0, 1 - main_lines / 500),
        reachability=sum(size * size for size in sizes) / count**2,
    )


def section_coverage(sections: Sequence[tuple[str, Sequence[Record]]], today: date) -> float:
    """The share of sections that changed in the last 14 days: of the template's ten if most are there, else of all."""
    fresh = [title for title, found in sections if any((today - (r.updated or r.created)).days <= 14 for r in found)]
    if len(_standard(title for title, _ in sections)) > _STANDARD_SECTIONS / 2:
        return len(_standard(fresh)) / _STANDARD_SECTIONS
    return len(fresh) / len(sections) if sections else 0.0


def _standard(titles: Iterable[str]) -> set[str]:
    """The template's sections among these. Their signs are the same in every language."""
    names = {name[0]: name.partition(" ")[2] for name in load_catalog("en")["files"]["memory_sections"]}
    return {sign for title in titles for sign, name in names.items() if sign in title[:1] or title == name}


def update_stats(index: Index, health: Health, today: date) -> None:
    live = index.live
    for record in live:
        record.importance = round(importance(record, today), 3)
    earlier = [point for point in index.health_history if point.get("date") != today.isoformat()]
    index.stats = {"lastPruned": None, "insights": []} | index.stats
    index.stats |= {
        "totalEntries": len(live),
        "avgImportance": round(sum(record.importance for record in live) / (len(live) or 1), 3),
        "healthScore": health.score,
        "healthMetrics": {name: round(value, 3) for name, value in health._asdict().items()},
        "healthHistory": [*earlier, {"date": today.isoformat(), "score": health.score}][-HISTORY_POINTS:],
    }


def _component_sizes(live: Sequence[Record]) -> list[int]:
    ids = {record.id for record in live}
    neighbours: dict[str, list[str]] = defaultdict(list)
    for record in live:
        for other in record.related:
            if other in ids:
                neighbours[record.id].append(other)
                neighbours[other].append(record.id)
    sizes = [1] * (len(ids) - len(neighbours))
    while neighbours:
        size, frontier = 1, neighbours.popitem()[1]
        while frontier:
            if (reached := neighbours.pop(frontier.pop(), None)) is not None:
                size += 1
                frontier += reached
        sizes.append(size)
    return sizes
