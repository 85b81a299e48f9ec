"""Each series as a small chart: totals by week, or by day against a daily goal, and a level's readings."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial

from autodream.edits.totals import Totals, first_weekday
from autodream.memory.log_names import Period
from autodream.memory.series import Series, month_of, week_of
from autodream.reports.dashboard.material import Json, Material, shown

_POINTS = 26


def charts(material: Material) -> Iterator[Json]:
    snapshot = material.snapshot
    weekday = first_weekday(material.workspace.settings, material.language)
    for series, line in Totals(material.memory, snapshot, snapshot.catalog).latest().items():
        if series.readings:
            yield {
                "name": shown(series.name),
                "unit": series.unit,
                "summary": shown(line, 1000),
                **_chart(series, weekday),
            }


def _chart(series: Series, weekday: int) -> Json:
    """Its periods are those of its goal."""
    goal = series.goal_on(date.max)
    per = "day" if series.is_level else goal.per if goal and goal.per else "week"
    period_of: dict[str, Callable[[date], Period]] = {
        "day": lambda day: Period(day, day),
        "week": partial(week_of, first_weekday=weekday),
        "month": month_of,
    }
    periods = list(series.by(period_of[per]).items())[-_POINTS:]
    points = [
        (period.first, float(held[-1].value if series.is_level else sum(reading.value for reading in held)))
        for period, held in periods
    ]
    is_comparable = goal is not None and (series.is_level or goal.per == per)
    return {
        "per": per,
        "isLevel": series.is_level,
        "points": points,
        "goal": float(goal.value) if goal and is_comparable else None,
    }
