"""The days that a file's name stands for."""

import calendar
import contextlib
import functools
import re
from datetime import date, timedelta
from typing import NamedTuple

TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED = rf"(?<![a-z])(?P<month>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?![a-z])"
_USUAL = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?!\d)")
_YEAR_LAST = rf"(?<!\d)(?P<first>\d\d?)[-_. ](?P<second>\d\d?)[-_. ]{_YEAR}(?!\d)"
_FORMS = (
    rf"{_YEAR}[-_./ 年](?P<month>\d\d?)[-_./ 月](?P<day>\d\d?)(?!\d)",
    rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)",
    rf"(?<!\d)(?P<day>\d\d?)[-_. ]?{_NAMED}[-_. ,]*{_YEAR}(?!\d)",
    rf"{_NAMED}[-_. ]?(?P<day>\d\d?)(?:st|nd|rd|th)?[-_. ,]+{_YEAR}(?!\d)",
    rf"{_YEAR}[-_./ ]{_NAMED}[-_./ ](?P<day>\d\d?)(?!\d)",
    _YEAR_LAST,
    rf"{_YEAR}[-_/ ]?(?:k?w|week[-_ ]?)(?P<week>\d\d?)(?!\d)",
    rf"{_YEAR}[-_./年](?P<month>\d\d?)月?\.\w+$",
)


class Period(NamedTuple):
    first: date
    last: date


@functools.cache  # each log is asked about several times
def log_days(path: str) -> Period | None:
    """The day, week or month in a file's name, or else in its folders' names."""
    name = path.rpartition("/")[2]
    with contextlib.suppress(ValueError):
        if usual := _USUAL.match(name):
            day = date(*map(int, usual.groups()))
            return Period(day, day) if 1900 < day.year < 9000 else None
        if re.search(r"\d{4}", path):
            found = filter(None, (re.search(form, text.lower()) for text in (name, path) for form in _FORMS))
            return _days_in(match.groupdict()) if (match := next(found, None)) else None
    return None


def log_day(path: str) -> date | None:
    days = log_days(path)
    return days.first if days else None


def is_only_a_log(path: str) -> bool:
    """Whether nothing but a log is named so. A name such as plan-2026-03-09.md may also be a page's."""
    name, days = path.rpartition("/")[2].lower(), log_days(path)
    if not days or days.first != days.last or not name.endswith(TEXT_SUFFIXES):
        return False
    return bool(_USUAL.match(name) or re.fullmatch(r"[-\d_. 年月日]+\.\w+", name))


def has_unclear_date(path: str) -> bool:
    """As in 09-11-2026, which is in September or in November; or in 2026-02-30."""
    figures = r"(?<!\d)(?:\d\d?[-_.]\d\d?[-_.](?:\d\d){1,2}|\d{4}[-_.]\d\d?[-_.]\d\d?|\d{8})(?!\d)"
    return not log_days(path) and bool(re.search(figures, path.rpartition("/")[2]))


def _days_in(parts: dict[str, str]) -> Period | None:
    year = int(parts["year"])
    if "week" in parts:
        monday = date.fromisocalendar(year, int(parts["week"]), 1)
        return Period(monday, monday + timedelta(6))
    if "first" in parts:
        month, day = sorted((int(parts["first"]), int(parts["second"])))
        return Period(date(year, month, day), date(year, month, day)) if day > 12 or day == month else None
    month = int(parts["month"]) if parts["month"].isdecimal() else _MONTHS.index(parts["month"]) + 1
    if "day" in parts:
        return Period(date(year, month, int(parts["day"])), date(year, month, int(parts["day"])))
    return Period(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))
