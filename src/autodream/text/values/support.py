"""Checking that each value in a text stands in its evidence. This catches invented values, not invented meaning."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property

from autodream.text.languages import pooled
from autodream.text.masking import Span
from autodream.text.values.clock import spoken_times, written_times
from autodream.text.values.dates import WrittenDate, named_months, named_weekdays, possible_dates, written_dates
from autodream.text.values.days import Days, is_day_of_month, speaks_of_whole_weeks
from autodream.text.values.literals import altered_labels, literals
from autodream.text.values.numbers import Dialled, Numbers, Quantity, dialled, quantities
from autodream.text.values.spelled import claim_in_digits, source_in_digits
from autodream.text.words import UNSPACED

Findings = Iterator[tuple[Span, bool]]  # where a value is, and whether it is supported

_BEFORE_MONTH = re.compile(rf"\b{pooled('dates', 'before_month')} $", re.I)
_OPENS = re.compile(rf"(?:^|[.:;!?,] |[\n。,;:!?](?=[{UNSPACED}])|\n)$")
_CLOSES = re.compile(rf"$|[.:;!?,]?(?:\n|$)|[.:;!?,] |(?<=[.:;!?,]) |(?<=[。!?])|(?<=[{UNSPACED}])[。,;:!?]")
_LABEL = re.compile(r"\[[ xX]\] |[^`]*?(?:: | — )")  # as code puts before a copied sentence
_BOXES = ("[ ] ", "[x] ", "[X] ")
_ENUMERATION = re.compile(r"(?<!\S)\(?1\) [^()]* \(?2\) ")
_COUNTED_ON_FINGERS = 12


class Support:
    """What new text may draw on: dated texts (passages) and undated ones (the entries that it replaces)."""

    def __init__(
        self, dated: Sequence[tuple[str, date]], undated: Sequence[str] = (), today: date | None = None
    ) -> None:
        self._today = today  # places a date without a year, where there is no passage to do so
        self._dated = [(_normal(text), day) for text, day in dict.fromkeys(dated)]
        self._undated = [_normal(text) for text in undated]
        self._texts = [*dict.fromkeys(text for text, _ in self._dated), *self._undated]
        self._text = "\n".join(self._texts)

    def lacks(self, text: str) -> list[str]:
        """The values in the text that nothing here accounts for."""
        text = _normal(text)
        if self._is_copied(text):
            return []
        if (label := _LABEL.match(text)) and self._is_copied(text[label.end() :]):
            text = label[0]
            if text in _BOXES:
                return []
        if _ENUMERATION.search(text):
            text = re.sub(r"(?<!\S)\(?\d\) ", "", text)
        missing: list[str] = []
        rest = _settle(text, literals(text, self._text), missing)
        rest = _settle(rest, ((span, False) for span in altered_labels(rest, self._text)), missing)
        rest = _settle(rest, self._weekdays_in(rest), missing)
        rest = claim_in_digits(rest)
        for find in (self._dates_in, self._months_in, self._times_in, self._dialled_in, self._numbers_in):
            rest = _settle(rest, find(rest), missing)
        return list(dict.fromkeys(missing))

    def _is_copied(self, text: str) -> bool:
        """Whole sentences from the source, perhaps with its day after them, need no closer look."""
        readings = {text, *(text.removesuffix(f" ({day})") for _, day in self._dated)}
        return any(map(self._has_sentences, readings))

    def _has_sentences(self, text: str) -> bool:
        start = self._text.find(text)
        opens = start >= 0 and _OPENS.search(self._text[max(0, start - 2) : start])
        return bool(opens and _CLOSES.match(self._text, start + len(text)))

    def _weekdays_in(self, text: str) -> Findings:
        """Where the source names no weekday, one may be the writer's own knowledge, and so meaning."""
        for weekday, name in named_weekdays(text):
            named = {held for held, _ in named_weekdays(self._text)}
            if named and weekday not in named and not speaks_of_whole_weeks(self._text):
                dates = list(written_dates(text))
                days = {day for held in self._days for day in held.days if any(found.fits(day) for found in dates)}
                days |= {day for source, written in self._dated for day in Days(_no_weekdays(source), written).days}
                yield name.span(), any(day.weekday() == weekday for day in days)

    def _dates_in(self, text: str) -> Findings:
        for readings in possible_dates(text):
            is_known = any(map(self._has_date, readings))
            if is_known or readings[0].is_sure:
                yield readings[0].span, is_known

    def _has_date(self, wanted: WrittenDate) -> bool:
        if any(wanted.fits(day) for _, day in self._dated):
            return True
        same_month = (found for found in self._dates if found.month == wanted.month)
        if any(wanted.year in (None, found.year) and wanted.day in (None, found.day) for found in same_month):
            return True
        return any(held.hold(wanted) for held in self._days)

    def _months_in(self, text: str) -> Findings:
        for month, name in named_months(text):
            if _BEFORE_MONTH.search(text, max(0, name.start() - 8), name.start()):
                is_named = any(month == held for held, _ in named_months(self._text))
                yield name.span(), is_named or self._has_date(WrittenDate(None, month, None, name.span()))

    def _times_in(self, text: str) -> Findings:
        for time in written_times(text):
            is_known = not time.readings.isdisjoint(self._times)
            if is_known or time.is_sure:
                yield time.span, is_known

    def _dialled_in(self, text: str) -> Findings:
        for number in dialled(text):
            is_known = any(map(number.is_spelling_of, self._dialled))
            if is_known or number.is_sure:
                yield number.span, is_known

    def _numbers_in(self, text: str) -> Findings:
        for number in quantities(text):
            yield number.span, self._has_number(number) or self._is_part_of_a_moment(text, number)

    def _has_number(self, number: Quantity) -> bool:
        # Small numbers in words may be the writer's own count, and a source's "1" may be only an article.
        is_own_count = number.is_spelled and all(value <= _COUNTED_ON_FINGERS for value in number.values)
        if is_own_count or number.token == "1":
            return (is_own_count or self._numbers.holds(number)) and not self._all_numbers.counts_otherwise(number)
        return self._numbers.holds(number) or (bool(number.counts) and any(map(number.is_same_as, self._quantities)))

    def _is_part_of_a_moment(self, text: str, number: Quantity) -> bool:
        """A year, a day of the month or a full hour, standing alone."""
        if not number.token.isdecimal() or len(number.token) > 4:
            return False
        value = int(number.token)
        if value > 1900:
            return any(value == found.year for found in self._dates) or any(value in held.years for held in self._days)
        if is_day_of_month(text, number):
            days = {found.day for found in self._dates} | {day.day for held in self._days for day in held.days}
            if value in days:
                return True
        around = text[max(0, number.span[0] - 12) : number.span[1] + 12]
        hours = {value % 12 * 60, (value % 12 + 12) * 60} if value <= 12 else {value * 60}
        is_clock = number.unit is None and not hours.isdisjoint(spoken_times(around))
        return is_clock and not hours.isdisjoint(self._times)

    @cached_property
    def _digits(self) -> str:
        return "\n".join(map(source_in_digits, self._texts))

    @cached_property
    def _dates(self) -> list[WrittenDate]:
        return [found for readings in possible_dates(self._digits) for found in readings]

    @cached_property
    def _days(self) -> list[Days]:
        """An entry's "8 February" is placed by the day of the evidence; its "tomorrow" is long past."""
        named = "; ".join(text[slice(*found.span)] for text in self._undated for found in written_dates(text))
        if not self._dated:  # the day of a dream is no evidence
            return [Days(named, self._today, includes_own=False)] if named and self._today else []
        days = [Days(text, day) for text, day in self._dated]
        return [*days, Days(named, max(day for _, day in self._dated))] if named else days

    @cached_property
    def _undated_digits(self) -> str:
        return _blanked(self._digits, (found.span for found in self._dates if found.is_sure))

    @cached_property
    def _times(self) -> set[int]:
        text = self._undated_digits
        return {reading for time in written_times(text) for reading in time.readings} | spoken_times(text)

    @cached_property
    def _clockless_digits(self) -> str:
        return _blanked(self._undated_digits, (t.span for t in written_times(self._undated_digits) if t.is_sure))

    @cached_property
    def _dialled(self) -> list[Dialled]:
        return list(dialled(self._clockless_digits))

    @cached_property
    def _numbers(self) -> Numbers:
        """The 30 of 10:30, of 30 May or of a phone number supports no other 30."""
        return Numbers(quantities(_blanked(self._clockless_digits, (n.span for n in self._dialled if n.is_sure))))

    @cached_property
    def _quantities(self) -> list[Quantity]:
        return quantities(self._digits)

    @cached_property
    def _all_numbers(self) -> Numbers:
        return Numbers(self._quantities)


def _settle(text: str, findings: Findings, missing: list[str]) -> str:
    """Note the unsupported values, and give back the text that is still to be checked."""
    found = list(findings)
    missing += [_normal(text[start:end]) for (start, end), is_supported in found if not is_supported]
    return _blanked(text, (span for span, _ in found))


def _blanked(text: str, spans: Iterable[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def _no_weekdays(text: str) -> str:
    return _blanked(text, (name.span() for _, name in named_weekdays(text)))


def _normal(text: str) -> str:
    """NFKC would make 10² a hundred and two, and run a list in full-width commas into one number."""
    text = re.sub(r"(?<=\d)(，|(?=[²³½¼¾]))", r"\1 ", text)
    text = re.sub(r"(?<!\w)_(?=[/~])(\S+)_(?!\w)", r"\1", text)  # a path in italics
    lines = unicodedata.normalize("NFKC", text).replace("‐", "-").replace("\\_", "_").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()
