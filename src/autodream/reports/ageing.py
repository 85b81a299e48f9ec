"""The last dream's health as it stands today, from the index alone: a quiet night parses no Markdown."""

from datetime import date

from msgspec import structs

from autodream.memory.health import Health, measure_health, section_coverage
from autodream.memory.index import Index, Record
from autodream.reports.suggestions import health_metrics


def aged(index: Index, main: str, today: date) -> Index:
    """A copy whose freshness, coverage and score are today's. The other metrics do not depend on the date."""
    metrics = health_metrics(index)
    try:
        then = date.fromisoformat(str(index.last_dream)[:10])
    except ValueError:
        return index
    if then >= today or len(metrics) < len(Health._fields):
        return index
    live = index.live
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
