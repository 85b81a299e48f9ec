"""The days, months and years that a passage names, or that can be counted from it."""

import calendar
import contextlib
import functools
import re
from collections.abc import Iterator
from datetime import date, timedelta

from autodream.text.languages import pooled
from autodream.text.values.dates import WrittenDate, named_months, named_weekdays, possible_dates, whole_words
from autodream.text.values.numbers import DAY, MONTH, YEAR, Quantity, quantities
from autodream.text.values.spelled import source_in_digits

_words = functools.partial(pooled, "dates")
_OFFSETS = {-2: _words("two_days_ago"), 2: _words("in_two_days"), -1: _words("yesterday"), 1: _words("tomorrow")}
_SHIFTS = {2: _words("after_next"), 1: _words("next"), -1: _words("last")}
_WEEK, _WEEKEND, _MONTH, _YEAR, _SEASON = map(_words, ("week", "weekend", "month", "year", "season"))
_AHEAD, _BACK, _BEFORE_DAY = (re.compile(rf"\b{_words(key)} $", re.I) for key in ("ahead", "back", "before_day"))
_AGO, _LATER = re.compile(rf" ?\w+ {_words('ago')}\b", re.I), re.compile(_words("later"), re.I)
_AFTER_DAY = re.compile(f"°|{_words('after_day')}")
# A date without a year is taken to lie this near, unless the passage speaks of years.
_NEAR = range(-270, 336)
_ONE_MATTER = 80  # characters


class Days:
    """What one text supports, given the day on which it was written."""

    def __init__(self, text: str, written_on: date, includes_own: bool = True) -> None:
        self._text, self._today = text, written_on
        self._digits = source_in_digits(text)
        self._numbers = quantities(self._digits)
        self.months: set[tuple[int, int]] = set()
        self.years = {written_on.year + shift for shift in self._shifts(_YEAR)}
        self.years |= {written_on.year + (-1 if shift < 0 else 1) for shift in self._shifts(_SEASON)}
        self.days = {*([written_on] if includes_own else ()), *self._named(), *self._near(), *self._days_of_month()}
        self.days |= set(self._counted(sorted(self.days - {written_on})[:30]))
        self.days |= set(self._periods())
        self.months |= {(day.year, day.month) for day in self.days}
        self.years |= {year for year, _ in self.months}

    def hold(self, wanted: WrittenDate) -> bool:
        if wanted.day is None:
            return any(wanted.year in (None, year) and wanted.month == month for year, month in self.months)
        return any(map(wanted.fits, self.days))

    def _named(self) -> Iterator[date]:
        dates = [found for readings in possible_dates(self._digits) for found in readings]
        spans = {place for found in dates for place in range(*found.span)}
        lone = {month for month, name in named_months(self._digits) if name.start() not in spans}
        stated = {int(year) for year in re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", self._digits)} | self.years
        is_yearly = bool(_cue(_YEAR).search(self._text))
        days_alone = {day for day in map(self._as_day_of_month, self._numbers) if day}
        for year, month, day in {found[:3] for found in dates} | {(None, month, None) for month in lone}:
            for each in [year] if year else {*stated, *range(self._today.year - 1, self._today.year + 2)}:
                is_near = (date(each, month, 1) - self._today).days + (day or 15) - 1 in _NEAR
                if year or is_near or is_yearly or each in stated - {self._today.year}:
                    self.months.add((each, month))
                    for number in [day] if day else days_alone | self._ends(each, month):
                        with contextlib.suppress(ValueError):
                            yield date(each, month, number)

    def _ends(self, year: int, month: int) -> set[int]:
        """ "From November" starts on the first, and "the end of November" is its last day."""
        return {1, calendar.monthrange(year, month)[1]}

    def _near(self) -> Iterator[date]:
        rest = self._text
        for offset, words in _OFFSETS.items():
            rest, count = _cue(words).subn(" ", rest)
            if count:
                yield self._today + timedelta(offset)
        heading_end = self._text.find("\n")
        weeks = self._shifts(_WEEK)
        for weekday, name in named_weekdays(self._text):
            this = self._today + timedelta(weekday - self._today.weekday())
            coming = this + timedelta(7 * (this <= self._today))
            past = this - timedelta(7 * (this >= self._today))
            shift = _shift_at(name)
            if shift:
                yield this + timedelta(7 * shift)
                if abs(shift) == 1 and name[0][0] not in "周星礼":  # in Chinese it can only be that week's
                    yield coming if shift == 1 else past
            elif this != self._today or name.start() > heading_end:
                yield from (past, coming, *(this + timedelta(7 * week) for week in weeks))

    def _days_of_month(self) -> Iterator[date]:
        """As in "on the 25th"."""
        dated = {place for dates in possible_dates(self._digits) if dates[0].is_sure for place in range(*dates[0].span)}
        shifts = self._shifts(_MONTH)
        for number in self._numbers:
            if number.span[0] not in dated and (day := self._as_day_of_month(number)):
                ahead = day - self._today.day
                for shift in {0, *shifts, (ahead < 0) - (ahead > 0)}:
                    with contextlib.suppress(ValueError):
                        yield _months_on(self._today, shift).replace(day=day)

    def _as_day_of_month(self, number: Quantity) -> int | None:
        return int(number.token) if is_day_of_month(self._digits, number) else None

    def _counted(self, named: list[date]) -> Iterator[date]:
        """As in "in two weeks", or "ten days before 23 March"."""
        for number in self._numbers:
            (start, end), unit = number.span, number.unit
            if unit is None or unit.measure not in (DAY.measure, MONTH.measure):
                continue
            is_ahead = _AHEAD.search(self._digits, max(0, start - 12), start) or _LATER.match(self._digits, end)
            is_back = _BACK.search(self._digits, max(0, start - 12), start) or _AGO.match(self._digits, end)
            for value in number.values:
                steps = int(value * unit.size / (DAY.size if unit.measure == DAY.measure else 1))
                for anchor in (self._today, *named) if 0 < steps <= 1200 else ():
                    for step in [steps] if is_ahead else [-steps] if is_back else [steps, -steps]:
                        yield anchor + timedelta(step) if unit.measure == DAY.measure else _months_on(anchor, step)
                if unit == YEAR and value < 150:
                    self.years |= {self._today.year + sign * int(value) for sign in (1, -1)}

    def _periods(self) -> Iterator[date]:
        monday = self._today - timedelta(self._today.weekday())
        in_weekday = {name.start() for _, name in named_weekdays(self._text)}
        for week in _cue(_WEEK).finditer(self._text):
            is_counted = re.search(r"[\d一两二三四每] ?$|\b(?:a|per|every) $", self._text[: week.start()][-7:])
            if week.start() not in in_weekday and not is_counted:
                yield from (monday + timedelta(7 * _shift_at(week) + day) for day in range(7))
        for weekend in _cue(_WEEKEND).finditer(self._text):
            weeks = {_shift_at(weekend) or -1, 0}
            yield from (monday + timedelta(7 * week + day) for week in weeks for day in (5, 6))
        for shift in self._shifts(_MONTH):
            month = _months_on(self._today, shift)
            yield from (month.replace(day=day) for day in self._ends(month.year, month.month))

    def _shifts(self, period: str) -> set[int]:
        """0 for this week, 1 for next week, and so on."""
        return {_shift_at(match) for match in _cue(period).finditer(self._text)}


def only_day_ahead(text: str, written_on: date) -> date | None:
    """The day of a short text that says "tomorrow" or the like, and names no other."""
    if (
        len(text) > _ONE_MATTER
        or _cue(_words("today")).search(text)
        or any(named_weekdays(text))
        or any(possible_dates(text))
    ):
        return None
    offset = next((offset for offset, words in _OFFSETS.items() if _cue(words).search(text)), 0)
    return written_on + timedelta(offset) if offset > 0 else None


def is_day_of_month(text: str, number: Quantity) -> bool:
    start, end = number.span
    if not (number.token.isdecimal() and len(number.token) <= 2 and 1 <= int(number.token) <= 31) or number.unit:
        return False
    before = text[max(0, start - 16) : start]
    follows_weekday = any(before[name.end() :] == " " for _, name in named_weekdays(before))
    return bool(follows_weekday or _AFTER_DAY.match(text, end) or _BEFORE_DAY.search(text, max(0, start - 5), start))


def speaks_of_whole_weeks(text: str) -> bool:
    return bool(_cue(f"{_WEEKEND}|{_words('working_days')}").search(text))


def _shift_at(match: re.Match[str]) -> int:
    text, (start, end) = match.string, match.span()
    for shift, words in _SHIFTS.items():
        before = _cue(f"(?:{words})(?: |个|週の?)?$", is_whole=False).search(text, max(0, start - 16), start)
        after = _cue(f"(?:-feira)? (?:{words})\\b(?! week)", is_whole=False).match(text, end)
        if before or after:
            return shift
    return 0


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


@functools.cache
def _cue(words: str, is_whole: bool = True) -> re.Pattern[str]:
    return re.compile(whole_words(words) if is_whole else words, re.I)
