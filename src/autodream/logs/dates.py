"""Dates as people write them, and the days that a passage can mean."""

import calendar
import contextlib
import functools
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from autodream.memory.text import UNSPACED

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "ru", "zh", "ja")
_START, _END = rf"(?<![^\W\d{UNSPACED}])", rf"(?![^\W\d{UNSPACED}])"

_DAY_OFFSETS = {
    -2: "day before yesterday|vorgestern|avant-hier|anteayer|altro ieri|anteontem|позавчера|前天|一昨日|おととい",
    -1: "yesterday|last night|gestern|hier|ayer|anoche|ieri|ontem|вчера|昨天|昨晚|昨日|昨夜",
    1: "tomorrow|morgen|demain|mañana|domani|amanhã|завтра|明天|明早|明晚|明日",
    2: "day after tomorrow|übermorgen|après-demain|pasado mañana|dopodomani|depois de amanhã|послезавтра|后天|明後日",
}
_UNITS = {
    "day": r"days?|nights?|tage?n?|jours?|días?|giorn[oi]|dias?|дн\w+|день|天|日",
    "week": r"weeks?|fortnight|wochen?|semaines?|semanas?|settiman[ae]|недел\w+|周|星期|礼拜|週",
    "weekend": r"weekend|week-end|wochenende|fin de semana|fine settimana|fim de semana|выходны\w+|周末|週末",
    "month": r"months?|quarter|monat\w*|mois|mes|meses|mes[ei]|mês|месяц\w*|个月|[上下本]月|月[底初末]|[来今先ヶか]月",
    "year": r"years?|jahr\w*|ans?|années?|años?|ann[oi]|anos?|год\w*|лет|年",
}


class WrittenDate(NamedTuple):
    """A date in a text, perhaps without its year or its day."""

    year: int | None
    month: int
    day: int | None
    span: tuple[int, int]

    def fits(self, day: date) -> bool:
        return self.month == day.month and self.year in (None, day.year) and self.day in (None, day.day)


def written_dates(text: str) -> Iterator[WrittenDate]:
    """An ambiguous date such as 3/4/2026 comes twice, once in each reading."""
    taken: set[int] = set()
    for pattern in _date_patterns():
        for match in pattern.finditer(text):
            if match.start() in taken or match.end() - 1 in taken:
                continue
            parts = match.groupdict()
            year, day = (int(parts[name]) if parts.get(name) else None for name in ("year", "day"))
            month = int(parts["month"]) if parts["month"].isdigit() else _names("months").get(parts["month"].lower(), 0)
            readings = [(month, day), (day or 0, month)] if "either" in parts else [(month, day)]
            for month, day in readings:
                if 1 <= month <= 12 and (day is None or 1 <= day <= 31):
                    taken.update(range(*match.span()))
                    yield WrittenDate(year, month, day, match.span())


def implied_days(text: str, written_on: date, numbers: Iterable[int]) -> set[date]:
    """Every day that the text names or can be counted to. `numbers` are those it holds, in any spelling."""
    counts = {number for number in numbers if 0 < number <= 400}
    named = set(_named_days(text, written_on, counts))
    days = {written_on, *named}
    days.update(written_on + timedelta(offset) for offset, cue in _DAY_OFFSETS.items() if _has(cue, text))
    for name, weekday in _names("days").items():
        if name in text.lower():
            nearest = written_on + timedelta(weekday - written_on.weekday())
            days.update(nearest + timedelta(weeks=weeks) for weeks in (-1, 0, 1, 2))
    if _has(_UNITS["week"], text) or _has(_UNITS["weekend"], text):
        monday = written_on - timedelta(written_on.weekday())
        days.update(monday + timedelta(offset) for offset in range(-7, 14))
    for anchor in {written_on, *sorted(named)[:30]}:
        for step in (sign * count for count in counts | {1, 2} for sign in (1, -1)):
            days.update(
                _counted(anchor, step, unit) for unit in ("day", "week", "month", "year") if _has(_UNITS[unit], text)
            )
    for shift in (-1, 0, 1):
        month = _shift_months(written_on, shift)
        last = calendar.monthrange(month.year, month.month)[1]
        if _has(_UNITS["month"], text):
            days.update((month.replace(day=1), month.replace(day=last)))
        if not named:  # "on the 25th"
            days.update(month.replace(day=count) for count in counts if count <= last)
    return days


def is_calendar_word(word: str) -> bool:
    return word.lower() in _names("months") or word.lower().removesuffix("s") in _names("days")


def _named_days(text: str, written_on: date, counts: set[int]) -> Iterator[date]:
    dates = list(written_dates(text))
    lone_months = {number for name, number in _names("months").items() if len(name) > 3 and _has(re.escape(name), text)}
    dates += [WrittenDate(None, month, None, (0, 0)) for month in lone_months - {found.month for found in dates}]
    years = {int(year) for year in re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", text)}
    for found in dates:
        for year in [found.year] if found.year else {*years, *range(written_on.year - 1, written_on.year + 2)}:
            # The other numbers may be days of the same month, as in "14 to 29 January".
            for day in {found.day or 1, *(count for count in counts if count <= 31)}:
                with contextlib.suppress(ValueError):
                    if 1900 < year < 9000:
                        yield date(year, found.month, day)
            if found.day is None and 1900 < year < 9000:
                yield date(year, found.month, calendar.monthrange(year, found.month)[1])


def _counted(anchor: date, step: int, unit: str) -> date:
    if unit in ("day", "week"):
        return anchor + timedelta(step * (7 if unit == "week" else 1))
    return _shift_months(anchor, step * (12 if unit == "year" else 1))


def _shift_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


@functools.lru_cache(maxsize=256)
def _has(cue: str, text: str) -> bool:
    return bool(re.search(f"(?:{_START}|(?=[{UNSPACED}]))(?:{cue})(?:{_END}|(?<=[{UNSPACED}]))", text, re.I))


@functools.cache
def _names(part: str) -> dict[str, int]:
    """Month numbers or weekday numbers, by their lower-case names in the languages that we read."""
    from babel import Locale

    names = {"sept": 9} if part == "months" else {"周天": 6, "星期天": 6}
    for language in reversed(LANGUAGES):
        forms = getattr(Locale(language), part)
        is_short_form_safe = language in ("en", "zh") if part == "months" else language == "zh"
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated") if is_short_form_safe else ("wide",):
                for number, name in forms[context][width].items():
                    if not name[0].isdigit():
                        # Russian weekdays decline, Japanese ones lose their last sign, Portuguese ones their "-feira".
                        stem = (
                            re.sub("(?<=[а-я])[ае]$|(?<=曜)日$|-feira$", "", name.lower()) if part == "days" else name
                        )
                        names[stem.lower()] = number
    return names


@functools.cache
def _date_patterns() -> list[re.Pattern[str]]:
    month = rf"{_START}(?P<month>{'|'.join(sorted(_names('months'), key=len, reverse=True))}){_END}\.?"
    day, year = r"(?<![\d:.,£$€])(?P<day>\d\d?)(?:st|nd|rd|th|er|º|\.)?", r"(?P<year>(?:19|20)\d\d)(?!\d)"
    patterns = (
        rf"(?<!\d){year}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        rf"(?:(?<!\d){year} ?年 ?)?(?<!\d)(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?)(?!\d) ?[日号]?)?",
        rf"(?<![\d.])(?P<day>\d\d?)(?P<either>[./])(?P<month>\d\d?)[./]{year}",
        rf"{day} ?(?:of |de )?{month}(?:,? (?:de )?{year})?",
        rf"{month} (?:the )?{day}(?![\d:])(?:,? {year})?",
        rf"{month} (?:de )?{year}",
        rf"(?<![\w-]){year}-(?P<month>0\d|1[012])(?![\d-])",
    )
    return [re.compile(pattern, re.I) for pattern in patterns]
