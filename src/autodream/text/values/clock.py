"""Times of day, as minutes after midnight. Numbers in words have been put into digits already."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from autodream.text.languages import pooled
from autodream.text.values.dates import whole_words

_HOUR = r"(?<!\d)(?<!\d[:.,])(?P<hour>\d\d?)"
_words = functools.partial(pooled, "clock")
_EARLY, _LATE, _HOURS, _PLUS, _LESS = map(_words, ("early", "late", "hours", "plus", "less"))
_EARLY_BEFORE, _LATE_BEFORE = (re.compile(f"{_words(key)} ?$") for key in ("early_before", "late_before"))
_SURE = (
    rf"(?<![\d.][\d.]:)(?<![a-z]:){_HOUR}:(?P<minute>\d\d)(?::\d\d)?(?!\d)",
    rf"{_HOUR}(?:[. ](?P<minute>\d\d))?(?= ?(?:{_EARLY}|{_LATE}|{_words('oclock')}))",
    rf"{_HOUR}(?:\.(?P<minute>\d\d))? ?{_words('oclock_with_minutes')}(?: (?P<after>\d\d?)\b)?",
    rf"{_HOUR}h(?P<minute>\d\d)\b",
)
_UNSURE = (
    rf"{_HOUR} ?[点時](?!間) ?(?:(?P<half>半)|(?P<quarters>\d|一)刻|(?P<minute>\d\d?)(?!\d) ?分?)?",
    rf"{_HOUR} ?{_HOURS}\b(?: (?P<minute>\d\d)\b)?(?! (?:{_PLUS}|{_LESS}) )",
    rf"{_HOUR}\.(?P<minute>\d\d)(?![.,]?\d)",
)
_MINUTES = rf"(?:(?P<half>{_words('half')})|(?P<quarter>{_words('quarter')}|\d°)|(?P<minute>\d\d?))"
_SPOKEN = (
    rf"{_MINUTES} {_words('past')} {_HOUR}",
    rf"{_MINUTES} (?P<before>{_words('to')}) {_HOUR}",
    rf"(?:(?P<half>{_words('half_past')})|(?P<before>{_words('half_to')})){_HOUR}",
    rf"(?P<before>{_words('without')}) {_MINUTES} {_HOUR}",
    rf"{_HOUR} (?:(?!h ){_HOURS} )?(?:{_PLUS}|(?P<before>{_LESS})) (?:\d (?=\d°))?{_MINUTES}",
    rf"\b{_words('at')} (?P<hour>\d\d?)(?:[ -]?(?P<minute>\d\d))?(?![\d:]|[.,]\d| (?:{_PLUS}|{_LESS}|past) )",
    rf"{_HOUR}(?= ?(?:[-–]|to) ?(?:\d\d?(?!\d)|\0))",
    r"(?<![\d:-])\d\d? ?[-–] ?(?P<hour>\d\d?)(?![\d:-])",
)
_NAMED = {12 * 60: _words("noon"), 0: _words("midnight")}


class Time(NamedTuple):
    span: tuple[int, int]
    readings: frozenset[int]  # two, if nothing says which half of the day
    is_sure: bool  # 9.30 may be a price, and 3h a length of time


def written_times(text: str) -> Iterator[Time]:
    taken: set[int] = set()
    for pattern in (*_SURE, *_UNSURE):
        for match in _compiled(pattern).finditer(text):
            if taken.isdisjoint(range(*match.span())) and (readings := _read(match)):
                taken.update(range(*match.span()))
                yield Time(match.span(), readings, pattern in _SURE or _is_late(match) is not None)


def spoken_times(text: str) -> set[int]:
    """The times that phrases such as "half past nine" and "after three" may mean."""
    times = {time for pattern in _SPOKEN for match in _compiled(pattern).finditer(text) for time in _read(match)}
    return times | {time for time, names in _NAMED.items() if _compiled(whole_words(names)).search(text)}


def _read(match: re.Match[str]) -> frozenset[int]:
    parts = {name: text for name, text in match.groupdict().items() if text}
    hour, minute = int(parts["hour"]), int(parts.get("minute") or parts.get("after") or 0)
    if "quarters" in parts or "quarter" in parts:
        minute = 15 * int(parts.get("quarters", "1").replace("一", "1"))
    elif "half" in parts or ("before" in parts and not minute):
        minute = 30
    if hour > 24 or minute > 59:
        return frozenset()
    is_late = _is_late(match)
    if hour > 12 or hour == 0 or (is_late is None and parts["hour"].startswith("0")):
        hours = {hour}
    elif is_late and hour == 12 and not match.string[match.end() :][:2].strip().lower().startswith("p"):
        hours = {0, 12}  # twelve at night
    else:
        hours = {hour % 12 + 12 * late for late in (False, True) if is_late in (None, late)}
    return frozenset((60 * each + (-minute if "before" in parts else minute)) % (24 * 60) for each in hours)


def _is_late(match: re.Match[str]) -> bool | None:
    text, (start, end) = match.string, match.span()
    for is_late, before, after in ((False, _EARLY_BEFORE, _EARLY), (True, _LATE_BEFORE, _LATE)):
        if before.search(text, max(0, start - 3), start) or _compiled(f" ?(?:{after})").match(text, end):
            return is_late
    return None


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)
