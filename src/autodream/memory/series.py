"""A quantity that is noted again and again. Each reading and goal is a line on a page; totals follow from those.

2026-03-09 Spending / Fuel: 61.20 EUR        a reading that adds up
2026-03-09 Weight = 82.4 kg                  a level
2026-03-01 Spending / Fuel: ≤ 250 EUR/month  a goal, from that day on
"""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from autodream.memory.index import Record
from autodream.memory.log_names import Period
from autodream.text.values.numbers import unit_of
from autodream.text.words import words

PART_SEPARATOR = " / "
_LINE = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d) +(?P<name>[^:：=]+?) *(?P<sign>[:：=]) *(?P<bound>[≤≥]|[<>]=)? *(?P<currency>[£$€₽¥]?) *"
    r"(?P<value>-?\d{1,15}(?:\.\d{1,9}|,\d\d?)?)(?![.,/:' ]?\d) *(?P<unit>.*?)(?(bound)(?:/(?P<per>day|week|month))?)"
    r"(?: +[(—].*)?"
)


class Reading(NamedTuple):
    day: date
    name: str
    value: Decimal
    unit: str
    is_level: bool = False
    bound: str = ""  # ≤ or ≥ makes it a goal
    per: str = ""  # of a goal: day, week or month

    @classmethod
    def parse(cls, text: str) -> "Reading | None":
        found = _LINE.fullmatch(text)
        if not found:
            return None
        try:
            day = date.fromisoformat(found["day"])
        except ValueError:
            return None
        bound = {"<=": "≤", ">=": "≥"}.get(found["bound"], found["bound"] or "")
        value, unit = Decimal(found["value"].replace(",", ".")), found["unit"] or found["currency"]
        return cls(day, found["name"], value, unit, found["sign"] == "=", bound, found["per"] or "")

    @property
    def amount(self) -> str:
        return f"{self.value:f} {self.unit}".strip()

    @property
    def line(self) -> str:
        amount = f"{self.bound} {self.amount}{f'/{self.per}' if self.per else ''}".strip()
        return f"{self.day} {self.name}{' =' if self.is_level else ':'} {amount}"

    def is_met_by(self, value: Decimal) -> bool:
        return value <= self.value if self.bound == "≤" else value >= self.value


def week_of(day: date, first_weekday: int) -> Period:
    first = day - timedelta((day.weekday() - first_weekday) % 7)
    return Period(first, first + timedelta(6))


def month_of(day: date) -> Period:
    following = (day.replace(day=28) + timedelta(4)).replace(day=1)
    return Period(day.replace(day=1), following - timedelta(1))


@dataclass(eq=False)
class Series:
    """Of one name in one unit. Its readings include those of its parts, and are in the order of their days."""

    name: str
    unit: str
    readings: list[Reading] = field(default_factory=list)
    goals: list[Reading] = field(default_factory=list)

    @property
    def is_level(self) -> bool:
        return any(reading.is_level for reading in self.readings)

    @property
    def last_day(self) -> date:
        return max(line.day for line in (*self.readings[-1:], *self.goals[-1:]))

    def by(self, period_of: Callable[[date], Period]) -> dict[Period, list[Reading]]:
        periods = defaultdict(list)
        for reading in self.readings:
            periods[period_of(reading.day)].append(reading)
        return periods

    def goal_on(self, day: date, per: str | None = None) -> Reading | None:
        """For periods of this length, or for any."""
        return next((goal for goal in reversed(self.goals) if goal.day <= day and per in (None, goal.per)), None)

    @property
    def latest_goals(self) -> list[Reading]:
        return list({goal.per: goal for goal in self.goals}.values())


def readings_of(records: Iterable[Record]) -> dict[Record, Reading]:
    """From the index, which holds the whole of so short a line."""
    parsed = ((record, Reading.parse(record.summary)) for record in records if record.is_reading)
    return {record: reading for record, reading in parsed if reading}


def series_in(lines: Iterable[Reading]) -> list[Series]:
    """Each series, and the whole of which it is a part: "Spending" for "Spending / Fuel". Levels make no whole."""
    ordered = sorted(lines, key=lambda line: line.day)
    levels = {(name_key(line.name), unit_key(line.unit)) for line in ordered if line.is_level}
    found: dict[tuple[tuple[str, ...], object], Series] = {}
    for line in ordered:
        parts, unit = line.name.split(PART_SEPARATOR), unit_key(line.unit)
        is_alone = line.bound or (name_key(line.name), unit) in levels
        for depth in [len(parts)] if is_alone else range(1, len(parts) + 1):
            name = PART_SEPARATOR.join(parts[:depth])
            if depth == len(parts) or (name_key(name), unit) not in levels:
                series = found.setdefault((name_key(name), unit), Series(name, line.unit))
                (series.goals if line.bound else series.readings).append(line)
    # A whole with only one part says nothing that the part does not.
    only_parts = {(key[:-1], unit, len(series.readings)) for (key, unit), series in found.items()}
    told = (s for (key, unit), s in found.items() if s.goals or (key, unit, len(s.readings)) not in only_parts)
    return sorted(told, key=lambda series: name_key(series.name))


@functools.lru_cache(maxsize=1024)
def name_key(name: str) -> tuple[str, ...]:
    return tuple(" ".join(words(part)) for part in name.split(PART_SEPARATOR))


@functools.lru_cache(maxsize=1024)
def unit_key(unit: str) -> object:
    """The same for two spellings of one unit, such as $ and USD. Yuan and yen share a sign, and are kept apart."""
    known = None if " " in unit or "/" in unit else unit_of(f"1 {unit}", 0, 1)
    return known if known and known.measure != "yuan_or_yen" else unit.casefold().removesuffix("s") or unit
