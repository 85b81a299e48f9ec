"""The totals of each series: all of them on its pages, and the latest in MEMORY.md."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from autodream.memory.draft import Draft
from autodream.memory.kept_lines import is_signed, signed
from autodream.memory.layout import SERIES_FOLDER, Role
from autodream.memory.log_names import Period
from autodream.memory.series import Reading, Series, month_of, name_key, readings_of, series_in, week_of
from autodream.store.settings import Settings
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.text.lines import bare_lines, shorten
from autodream.verify.change import Budget

_SHARE = 0.2  # of the budget
_FORMAT = "<!-- autodream:series 1 -->"
_WEEKDAYS = {"monday": 0, "saturday": 5, "sunday": 6}
_DORMANT_AFTER_DAYS = 90
_DETAIL = ((2, 5), (1, 4), (1, 2), (1, 1))  # months and weeks in MEMORY.md, as room allows
_FAILED = {"≤": ">", "≥": "<"}


class Totals:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog) -> None:
        self._draft, self._catalog, self._words = draft, catalog, catalog["series"]
        self._settings, self._most = snapshot.workspace.settings, snapshot.workspace.budget.share(_SHARE)
        self._lines = readings_of(draft.index.live)
        self._series = series_in(self._lines.values())

    @property
    def uncounted(self) -> list[str]:
        """Warnings."""
        return [
            f"“{shorten(record.summary, 60)}” in {record.path} is in no total. Write `YYYY-MM-DD Name: 12.5 unit`."
            for record in self._draft.index.live
            if record.is_reading and record not in self._lines and re.search(r"\d", record.summary)
        ]

    def briefing(self, room: Budget) -> list[str]:
        """Short of room, there are fewer periods, and then the stalest series are left to their pages."""
        today, room = self._draft.today, room.capped(self._most)
        current = [each for each in self._series if (today - each.last_day).days <= _DORMANT_AFTER_DAYS]
        stalest = sorted(current, key=lambda each: each.last_day)
        tries = [*((detail, 0) for detail in _DETAIL), *((_DETAIL[-1], cut) for cut in range(1, len(current)))]
        for (months, weeks), cut in tries if current else ():
            shown = (each for each in current if each not in stalest[:cut])
            lines = self._safe([f"_{self._words['totals']}_", *(self._latest(each, months, weeks) for each in shown)])
            if room.holds(self._draft.main.newline.join([*lines, "", ""])):
                return lines
        return []

    def latest(self) -> dict[Series, str]:
        """How each series stands."""
        return {each: self._latest(each, *_DETAIL[0]).removeprefix("- ") for each in self._series}

    def write_pages(self) -> None:
        draft = self._draft
        held = {path: set[tuple[tuple[str, ...], int]]() for path in draft.paths(Role.PAGE) if SERIES_FOLDER in path}
        for record, reading in self._lines.items():
            held[record.path].add((name_key(reading.name)[:1], reading.day.year))
        for path, families in held.items():
            lines = [
                line
                for family, year in sorted(families)
                for series in self._series
                if name_key(series.name)[:1] == family
                for line in self._year(series, year)
            ]
            lines = self._safe([f"_{self._words['page']}_ {_FORMAT}", *lines]) if families else []
            if [line for line in bare_lines(draft.text_of(path)) if is_signed(line)] != lines:
                draft.page(path).set_kept([lines])

    def _safe(self, lines: Iterable[str]) -> list[str]:
        return [signed(line) for line in lines if not self._draft.redact.finds_in(line)]

    def _latest(self, series: Series, months: int, weeks: int) -> str:
        parts = [self._name(series), *map(self._goal, series.latest_goals)]
        if series.readings:
            for name, period_of, count in (("months", month_of, months), ("weeks", self._week_of, weeks)):
                parts.append(self._periods(name, series, list(series.by(period_of).items())[-count:]))
            if series.is_level or series.goal_on(date.max, "day"):
                last = series.readings[-1].day
                amount = self._amount(series, "day", last, [each for each in series.readings if each.day == last])
                parts.append(self._words["latest"].format(day=last, amount=amount))
        if (goal := series.goal_on(date.max, "")) and not series.is_level:
            since = _sum(reading for reading in series.readings if reading.day >= goal.day)
            parts.append(self._words["since"].format(day=goal.day, amount=_against(goal, since)))
        return "- " + " · ".join(parts)

    def _year(self, series: Series, year: int) -> Iterator[str]:
        """A week stands with the month of its first reading."""
        readings = [reading for reading in series.readings if reading.day.year == year]
        if not readings:
            return
        name = self._name(series)
        yield f"- {name} · {year}: {self._amount(series, 'year', date(year, 12, 31), readings)}"
        by_week = series.by(self._week_of).items()
        weeks = {month: list(group) for month, group in groupby(by_week, lambda week: month_of(week[1][0].day))}
        for month, held in series.by(month_of).items():
            if month.first.year == year:
                parts = [name, f"{month.first:%Y-%m}: {self._amount(series, 'month', month.last, held)}"]
                parts += [self._periods("weeks", series, weeks[month])] if month in weeks else []
                yield "- " + " · ".join(parts)

    @staticmethod
    def _name(series: Series) -> str:
        return f"{series.name} ({series.unit})" if series.unit else series.name

    def _goal(self, goal: Reading) -> str:
        aim = f"{goal.bound} {goal.value:f}"
        aim = self._words[f"per_{goal.per}"].format(amount=aim) if goal.per else aim
        return str(self._words["goal"].format(amount=aim, day=goal.day))

    def _periods(self, name: str, series: Series, periods: Sequence[tuple[Period, list[Reading]]]) -> str:
        per, form = name.removesuffix("s"), "%Y-%m" if name == "months" else "%Y-%m-%d"
        listed = (f"{period.first:{form}}: {self._amount(series, per, period.last, held)}" for period, held in periods)
        return str(self._words[name].format(totals="; ".join(listed)))

    def _amount(self, series: Series, per: str, last_day: date, readings: Sequence[Reading]) -> str:
        """A total or a level, against the goal that held when the period ended."""
        values = [reading.value for reading in readings]
        if series.is_level:
            spread = f" ({min(values):f} … {max(values):f})" if min(values) < max(values) else ""
            return _against(series.goal_on(last_day), values[-1]) + spread
        total = _against(series.goal_on(last_day, per), _sum(readings))
        if per == "day" or not series.goal_on(last_day, "day"):
            return total
        days = {day: _sum(held) for day, held in groupby(readings, lambda reading: reading.day)}
        met = [aim.is_met_by(value) for day, value in days.items() if (aim := series.goal_on(day, "day"))]
        mean = (_sum(readings) / len(days)).quantize(max(values, key=lambda value: -int(value.as_tuple().exponent)))
        daily = self._words["daily"].format(mean=f"{mean:f}", met=sum(met), days=len(met))
        return f"{total} ({daily})" if met else total

    def _week_of(self, day: date) -> Period:
        return week_of(day, self._first_weekday)

    @cached_property
    def _first_weekday(self) -> int:
        return first_weekday(self._settings, self._catalog["language"])


def first_weekday(settings: Settings, language: str) -> int:
    """As set; else the custom where the owner's time zone is, or else where most speak their language."""
    if settings.week_start:
        return _WEEKDAYS[settings.week_start]
    territory = get_global("zone_territories").get(settings.timezone or "", "001")
    spoken = (settings.language or language).replace("-", "_")
    likely = get_global("likely_subtags").get(spoken, spoken)
    with contextlib.suppress(ValueError, UnknownLocaleError):
        return Locale.parse(likely if territory == "001" else f"und_{territory}").first_week_day
    return _WEEKDAYS["monday"]


def _sum(readings: Iterable[Reading]) -> Decimal:
    return sum((reading.value for reading in readings), Decimal())


def _against(goal: Reading | None, value: Decimal) -> str:
    if goal is None:
        return f"{value:f}"
    sign, verdict = (goal.bound, "✓") if goal.is_met_by(value) else (_FAILED[goal.bound], "✗")
    return f"{value:f} {sign} {goal.value:f} {verdict}"
