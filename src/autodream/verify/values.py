"""Checking that each value in a text stands in its evidence. This catches invented values, not invented meaning."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from autodream.logs.dates import WrittenDate, implied_days, written_dates
from autodream.verify.numbers import NUMBER, Numbers, readings

_LITERAL = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?<![\w.+-])(?:https?://[^\s<>\"'`()\[\]|\x80-\U0010ffff]+"
    r"|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![/~])(?:~|\.{1,2})?/[\w.-]+(?:/[\w.-]*)*"
    r"|[A-Z]:\\[\w\\.-]+"
    r"|[\w-]+(?:[./][\w-]+)*\.[a-z][a-z\d]{1,7}(?:/[\w./-]*)?(?![\w]))",
    re.A,
)
_CLOCK = re.compile(r"(?<![\d:])([01]?\d|2[0-4]):([0-5]\d)(?![\d:])|(?<![\d:.])(1[0-2]|0?\d) ?([ap])\.?m\b", re.I)
_PART_HOURS = {
    30: re.compile(r"half|halb|demie|media|mezz|meia|пол|半", re.I),
    15: re.compile(r"quart|viertel|cuarto|четверт|一刻", re.I),
    45: re.compile(r"quart|viertel|cuarto|четверт|三刻", re.I),
}
_LOOSE_CLOCK = re.compile(r"(?<![\d:.])(\d\d?)[:.h点时時]? ?([0-5]\d)(?!\d)")
_COMPOUND = re.compile(r"\d+(?:-\d+)+")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")


class Support:
    """What new text may draw on: dated texts (passages) and undated ones (the entries that it replaces)."""

    def __init__(self, dated: Sequence[tuple[str, date]], undated: Sequence[str] = ()) -> None:
        self._dated = [(_normal(text), day) for text, day in dated]
        self._text = "\n".join([*(text for text, _ in self._dated), *map(_normal, undated)])
        self._numbers = Numbers(self._text)

    def lacks(self, text: str) -> list[str]:
        """The values in the text that nothing here accounts for."""
        rest = _normal(text)
        if rest in self._text and not re.search(r"^\d|\d$", rest):
            return []
        missing = []
        for find in (self._literals, self._dates, self._clock_times, self._grouped_numbers, self._plain_numbers):
            for (start, end), is_supported in list(find(rest)):
                if not is_supported:
                    missing.append(rest[start:end].strip())
                rest = rest[:start] + "_" * (end - start) + rest[end:]
        return list(dict.fromkeys(missing))

    def _literals(self, text: str) -> Iterator[tuple[tuple[int, int], bool]]:
        for match in _LITERAL.finditer(text):
            literal = (match["code"] or re.sub(r"^https?://(www\.)?", "", match[0]).rstrip(".,;:!?/")).strip()
            whole = rf"(?<![a-z\d-]){re.escape(literal)}(?![a-z\d])" if not match["code"] else re.escape(literal)
            yield match.span(), bool(re.search(whole, self._text, re.I))

    def _dates(self, text: str) -> Iterator[tuple[tuple[int, int], bool]]:
        if not re.search(r"\d", text):
            return
        readings_by_span: dict[tuple[int, int], list[WrittenDate]] = {}
        for found in written_dates(text):
            readings_by_span.setdefault(found.span, []).append(found)
        for span, options in readings_by_span.items():
            yield span, self._stands(text[span[0] : span[1]]) or any(map(self._is_known, options))

    def _is_known(self, wanted: WrittenDate) -> bool:
        if any(wanted.fits(day) for _, day in self._dated) or any(map(wanted.fits, self._days)):
            return True
        same_month = (found for found in written_dates(self._text) if found.month == wanted.month)
        return any(wanted.year in (None, found.year) and wanted.day in (None, found.day) for found in same_month)

    def _clock_times(self, text: str) -> Iterator[tuple[tuple[int, int], bool]]:
        for match in _CLOCK.finditer(text):
            hour, minute = int(match[1] or match[3]), int(match[2] or 0)
            yield match.span(), self._stands(match[0]) or self._has_time(hour, minute)

    def _has_time(self, hour: int, minute: int) -> bool:
        hours = {hour, hour % 12, hour % 12 + 12, hour % 12 or 12}
        clocks = {(int(h), int(m)) for h, m in _LOOSE_CLOCK.findall(self._text)}
        if any((option, minute) in clocks for option in hours):
            return True
        # An hour that the evidence gives only with other minutes is another time.
        spoken = Numbers(_CLOCK.sub(lambda clock: clock[3] or " ", self._text))
        if minute in _PART_HOURS and _PART_HOURS[minute].search(self._text):
            return any(spoken.holds(option + later) for option in hours for later in (0, 1))
        return any(map(spoken.holds, hours)) and (minute == 0 or spoken.holds(minute))

    def _grouped_numbers(self, text: str) -> Iterator[tuple[tuple[int, int], bool]]:
        """Phone numbers and thousands set off by spaces. One that fails here is still tried part by part."""
        digits = re.sub(r"(?<=\d)[ ().-]{1,2}(?=\d)", "", self._text)
        for pattern in (_COMPOUND, _SPACED):
            for match in pattern.finditer(text):
                joined = re.sub(r"\D", "", match[0])
                if re.search(rf"(?<!\d){joined}(?!\d)", digits) or Decimal(joined) in self._numbers.values:
                    yield match.span(), True

    def _plain_numbers(self, text: str) -> Iterator[tuple[tuple[int, int], bool]]:
        for match in NUMBER.finditer(text):
            is_held = match[0] in self._numbers.tokens or any(map(self._numbers.holds, readings(match)))
            is_year = len(match[0]) == 4 and match[0].isdecimal()
            yield match.span(), is_held or (is_year and any(day.year == int(match[0]) for day in self._days))

    def _stands(self, value: str) -> bool:
        return bool(re.search(rf"(?<!\d){re.escape(value)}(?!\d)", self._text))

    @functools.cached_property
    def _days(self) -> set[date]:
        return {day for text, written in self._dated for day in implied_days(text, written, Numbers(text).small())}


def _normal(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())
