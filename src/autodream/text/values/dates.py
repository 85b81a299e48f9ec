"""Dates as people write them, in the languages that we read."""

import functools
import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from babel import Locale

from autodream.text.languages import each, languages, pooled
from autodream.text.words import UNSPACED

_LETTER = rf"[^\W\d_{UNSPACED}]"
_YEAR = r"(?P<year>(?:19|20)\d\d|['’]\d\d)(?!\d|[.,:]\d)"
_ORDINAL = rf"(?:{pooled('dates', 'ordinal')}|°|\.)?"
_DAY = rf"(?<![\d£$€])(?<!\d[:.,])(?P<day>\d\d?){_ORDINAL}"
_THROUGH = rf" ?(?:[-–—~〜&、]|{pooled('dates', 'through')}) ?"
_LAST_DAY = rf"(?:{_THROUGH}(?P<last>\d\d?)(?![\d:]|[.,]\d| ?[月点時]){_ORDINAL})?"
_ALSO_WORDS = "|".join(each("dates", "also_words").values()).split("|")


class WrittenDate(NamedTuple):
    """A date in a text, perhaps without its year or its day."""

    year: int | None
    month: int
    day: int | None
    span: tuple[int, int]
    is_sure: bool = True  # 3/4 may be a fraction, and "2 may" the start of a clause

    def fits(self, day: date) -> bool:
        return self.month == day.month and self.year in (None, day.year) and self.day in (None, day.day)


def written_dates(text: str) -> Iterator[WrittenDate]:
    """What can only be a date. An ambiguous one such as 3/4/2026 comes twice, once in each reading."""
    return (found for readings in possible_dates(text) for found in readings if found.is_sure)


def possible_dates(text: str) -> Iterator[list[WrittenDate]]:
    """The readings of each date. A range such as "14 to 29 January" is two dates."""
    taken: set[int] = set()
    for pattern in _date_patterns() if re.search(r"\d", text) else ():
        for match in pattern.finditer(text):
            if taken.isdisjoint(range(*match.span())) and (dates := _read(match)):
                taken.update(range(*match.span()))
                yield from dates


def named_months(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    for match in _pattern_of("months").finditer(text):
        if match[0] not in _ALSO_WORDS and match[0].lower() in _names("months"):
            yield _names("months")[match[0].lower()], match


def named_weekdays(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Monday is 0."""
    for match in _pattern_of("days").finditer(text):
        around = text[max(0, match.start() - 1) : match.end() + 2]
        is_a_word = match[1] in ("sun", "sat", "wed", "mon") or re.search("Mon [a-z]", around)
        if not is_a_word or re.search(r"[/–-]\w|\w/", around):
            yield _names("days").get(match[1].lower(), 0), match
        if listed := re.compile("(?:[、和][一二三四五六日])+").match(text, match.end()):  # as in 周一、三、五
            yield from (("一二三四五六日".index(sign), match) for sign in listed[0][1::2])


def is_calendar_word(word: str) -> bool:
    return word.lower() in _names("months") or word.lower().removesuffix("s") in _names("days")


def whole_words(alternatives: str) -> str:
    """A pattern that finds these only as whole words, in scripts that have spaces."""
    return rf"(?:(?<!{_LETTER})|(?=[{UNSPACED}]))(?:{alternatives})(?:(?!{_LETTER})|(?<=[{UNSPACED}]))"


def _read(match: re.Match[str]) -> list[list[WrittenDate]]:
    parts = {name: text for name, text in match.groupdict().items() if text is not None}
    day, last = (int(parts[name]) if name in parts else None for name in ("day", "last"))
    year = int(digits.lstrip("'’")) if (digits := parts.get("year") or parts.get("short_year")) else None
    if year is not None and year < 100:
        year += 2000 if year < 50 else 1900
    month = int(parts["month"]) if parts["month"].isdecimal() else _names("months").get(parts["month"].lower(), 0)
    is_sure = "year" in parts or not ("either" in parts or parts["month"] in _ALSO_WORDS)
    readings = [(month, day)]
    if "either" in parts:
        readings.append((day or 0, month))
    ends = [readings]
    if last and day and last > day:
        ends.append([(month, last)])
    span = match.span() if len(ends) == 2 or not last else _without_range(match)
    if last and len(ends) == 1 and match.start("day") < match.start("month"):
        ends = [[(month, last)]]
    dates = [
        [WrittenDate(year, m, d, span, is_sure) for m, d in end if 1 <= m <= 12 and (d is None or 1 <= d <= 31)]
        for end in ends
    ]
    return dates if all(dates) else []


def _without_range(match: re.Match[str]) -> tuple[int, int]:
    """In "from 20 to 5 March" or "March 20 and 5 guests", only one of the numbers is a day of that month."""
    if match.start("day") < match.start("month"):
        return match.start("last"), match.end()
    return match.start(), match.end("day")


@functools.cache
def _names(part: str) -> dict[str, int]:
    """Month numbers or weekday numbers, by their lower-case names."""
    names = {name: number for extra in each("dates", part).values() for name, number in extra.items()}
    for language in reversed(languages()):
        forms = getattr(Locale(language), part)
        has_short_forms = part == "months" or language in ("en", "zh")
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated") if has_short_forms else ("wide",):
                for number, name in forms[context][width].items():
                    if "月" not in name or part == "days":
                        names |= dict.fromkeys(_inflections(name.lower().rstrip("."), part), number)
    return names


def _inflections(name: str, part: str) -> list[str]:
    if re.fullmatch("[а-я]{3,}", name):
        stem = re.sub("[аеяйь]$", "", name)
        return [name, *(stem + end for end in (("е",) if part == "months" else ("а", "у", "ы", "и", "я", "ам", "ям")))]
    return [name, re.sub("(?<=曜)日$|-feira$", "", name), name.replace("星期", "礼拜")]


def _any_name(part: str) -> str:
    return "|".join(map(re.escape, sorted(_names(part), key=len, reverse=True)))


@functools.cache
def _pattern_of(part: str) -> re.Pattern[str]:
    return re.compile(whole_words(f"({_any_name(part)})" + ("s?" if part == "days" else "")), re.I)


@functools.cache
def _date_patterns() -> list[re.Pattern[str]]:
    month = rf"(?<!{_LETTER})(?P<month>{_any_name('months')})(?!{_LETTER})\.?"
    of_month, of_year = (f"(?:{pooled('dates', key)} )?" for key in ("of_month", "of_year"))
    alone = r"(?<![\d£$€])(?<!\d[.,/:-])"
    patterns = (
        r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d)",
        rf"(?:(?<!\d){_YEAR} ?年 ?)?(?<!\d)(?P<month>\d\d?) ?月(?!曜)"
        rf"(?: ?(?P<day>\d\d?)(?![\d:]| ?[元円个人件]) ?[日号]?{_LAST_DAY})?",
        rf"{alone}(?P<day>\d\d?)(?P<either>[./-])(?P<month>\d\d?)(?P=either){_YEAR}",
        rf"{_DAY}{_LAST_DAY}[ -]?{of_month}{month}(?:(?:,? |-){of_year}{_YEAR})?",
        rf"{month} (?:the )?{_DAY}(?![\d:%]|[.,]\d| ?[ap]m){_LAST_DAY}(?:,? {_YEAR})?",
        rf"{month} {of_year}{_YEAR}",
        r"(?<![\w-])(?P<year>(?:19|20)\d\d)-(?P<month>0\d|1[012])(?![\d-])",
        rf"{alone}(?P<month>\d\d?)/{_YEAR}",
        rf"{alone}(?P<day>\d\d?)(?P<either>[./-])(?P<month>\d\d?)(?:(?P=either)(?P<short_year>\d\d))?(?![./-]?\d)",
    )
    return [re.compile(pattern, re.I) for pattern in patterns]
