"""Numbers in digits: what each may mean, in which unit, and whether two say the same."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from autodream.text.languages import languages, pooled, table
from autodream.text.values.dates import whole_words
from autodream.text.words import UNSPACED

_NUMBER = re.compile(r"(?<![\d.,])[0-9]{1,3}(?: [0-9]{3}){1,4}(?:[.,]\d\d?)?(?!\d)|\d+(?:[.,]\d+|['’]\d{3})*")
_DIALLED = re.compile(r"(?<![\d.,])[+(]{0,2}[0-9]{1,15}(?:(?:\)? ?\(|\)[ -]?|[ .–-])[0-9]{1,15}){0,7}(?!\d)")
_SCALES = {3: pooled("numbers", "thousand"), 6: pooled("numbers", "million"), 9: pooled("numbers", "billion")}
_SCALE = re.compile(" ?" + whole_words("|".join(f"({names})" for names in _SCALES.values())) + r"\.?", re.I)
_TO = re.compile(rf" ?(?:[-–—~]|{pooled('numbers', 'to')}) ?[£$€]?")
_NEXT_WORD = re.compile(rf"[ -]?([{UNSPACED}]|[^\W\d_]{{3}})")
_MINUS = re.compile(rf"(?:(?:^|[ (:])[-−]|{pooled('numbers', 'minus')})$", re.I)
_DEGREES = re.compile(rf" ?(?:[°º℃℉]|{pooled('numbers', 'degrees')}|[CF]\b)", re.I)
_LIST = re.compile(r"(?!\d{1,3}(?:,\d\d)*(?:,\d{3})+$|\d+,\d\d?$)\d+(?:,\d+)+")  # as in ports 80,8080
_LONGEST = 24


class Unit(NamedTuple):
    measure: str
    size: Decimal  # in the measure's smallest unit


DAY, MONTH = Unit("time", Decimal(86_400)), Unit("calendar", Decimal(1))
YEAR, PERCENT = Unit("calendar", Decimal(12)), Unit("percent", Decimal(1))
_LEADING = re.compile(r"(?:[£$€₽¥]|\b(?:GBP|USD|EUR|RUB|CNY|RMB|JPY)|百分之) ?$")


def unit_of(text: str, start: int, end: int) -> Unit | None:
    """The unit of the number at this place."""
    (units, pattern), leading = _units(), _LEADING.search(text, max(0, start - 4), start)
    if leading and "百" in leading[0]:
        return PERCENT
    found = pattern.match(leading[0]) if leading else pattern.match(text, end)
    return units[found.lastindex - 1] if found and found.lastindex else None


@functools.cache
def _units() -> tuple[list[Unit], re.Pattern[str]]:
    """The pattern has one group for each."""
    names: dict[Unit, list[str]] = defaultdict(list)
    for code in languages():
        for measure, sizes in table(code, "units").items():
            for size, words in sizes.items():
                names[Unit(measure, Decimal(size))].append(words)
    groups = "|".join(f"({'|'.join(words)})" for words in names.values())
    return list(names), re.compile(rf"[ -]?{whole_words(groups)}(?!['’][a-zé]{{2}}| ?[£$€]\d)", re.I)


class Quantity(NamedTuple):
    span: tuple[int, int]
    token: str
    values: frozenset[Decimal]  # 1.234 is one number in London and another in Berlin
    unit: Unit | None
    counts: str  # how the next word starts
    is_negative: bool
    is_spelled: bool
    is_degrees: bool

    def is_same_as(self, other: "Quantity") -> bool:
        """The same digits, sign, unit and next word, wherever each stands."""
        return self._replace(span=other.span, is_spelled=other.is_spelled, is_degrees=other.is_degrees) == other


def quantities(text: str) -> list[Quantity]:
    found: list[Quantity] = []
    later_scale = 0
    for match in reversed(list(_NUMBER.finditer(text))):
        scale = _SCALE.match(text, match.end())
        power, end = (list(_SCALES)[(scale.lastindex or 1) - 1], scale.end()) if scale else (0, match.end())
        unit = unit_of(text, match.start(), end)
        token = re.sub(r"\d", lambda digit: str(int(digit[0])), match[0])
        plain = _readings(token, has_unit=bool(unit or scale))
        powers = {power, 0} if scale and scale[0].strip(" .") == "m" and not unit else {power}  # metres or minutes
        if found and not scale and _TO.fullmatch(text, end, found[-1].span[0]):  # "5 to 10k"
            powers.add(later_scale)
        word = _NEXT_WORD.match(text, end)
        values = frozenset(value.scaleb(each) for value in plain for each in powers)
        is_negative = bool(_MINUS.search(text, max(0, match.start() - 7), match.start()))
        counts = word[1].lower() if word else ""
        is_degrees = bool(_DEGREES.match(text, end))
        span = match.start(), end
        found.append(Quantity(span, token, values, unit, counts, is_negative, token != match[0], is_degrees))
        later_scale = power
    return found[::-1]


def _readings(token: str, has_unit: bool) -> set[Decimal]:
    """Empty for a label that only looks like a number: version 3.10 is not 3.1, and postcode 01234 is not 1234."""
    digits = re.sub("['’ ]", "", token)
    if len(digits) > _LONGEST or re.match(r"0\d\d", digits):
        return set()
    if not has_unit and re.fullmatch(r"\d+\.[1-9]0", digits):
        return set()
    return {
        Decimal(digits.replace(group, "").replace(point, "."))
        for group, point in (",.", ".,")
        if re.fullmatch(rf"(?:[1-9]\d{{0,2}}(?:\{group}\d{{2,3}})*\{group}\d{{3}}|\d+)(?:\{point}\d+)?", digits)
    }


class Numbers:
    """The numbers that a source holds."""

    def __init__(self, held: Iterable[Quantity]) -> None:
        self._units: dict[Decimal | str, set[Unit | None]] = defaultdict(set)
        self._amounts: set[tuple[str, Decimal]] = set()
        self._counted: dict[str, set[Decimal]] = defaultdict(set)
        self._negative: set[str] = set()
        self._unsigned: set[str] = set()
        for number in held:
            listed = number.token.split(",") if _LIST.fullmatch(number.token) else []
            for key in (*(number.values or [number.token]), *map(Decimal, listed)):
                self._units[key].add(number.unit)
            if number.values and (unit := number.unit):
                self._amounts |= {(unit.measure, value * unit.size) for value in number.values}
                self._units[number.token].add(unit)
            self._counted[number.counts] |= number.values
            (self._negative if number.is_negative else self._unsigned).add(number.token)

    def holds(self, wanted: Quantity) -> bool:
        if wanted.is_negative and wanted.token not in self._negative:
            return False
        # "-5%" may fairly become "down 5%", but a temperature keeps its sign.
        is_only_negative = wanted.token in self._negative and wanted.token not in self._unsigned
        if wanted.is_degrees and is_only_negative and not wanted.is_negative:
            return False
        unit = wanted.unit
        if unit and any((unit.measure, value * unit.size) in self._amounts for value in wanted.values):
            return True
        if unit == PERCENT and any(value < 100 and value / 100 in self._units for value in wanted.values):
            return True
        if not unit and any(value < 1 and ("percent", value * 100) in self._amounts for value in wanted.values):
            return True
        keys: list[Decimal | str] = [*wanted.values] or [wanted.token]
        if unit and wanted.token.endswith("0") and "." in wanted.token:  # the source's 4.50 may be this £4.50
            keys.append(wanted.token)
        units = {held for key in keys for held in self._units.get(key, ())}
        return bool(units) and (unit is None or None in units or unit in units)

    def counts_otherwise(self, wanted: Quantity) -> bool:
        """Whether the source counts the same things, and never to this number."""
        counted = self._counted.get(wanted.counts) if wanted.counts else None
        return bool(counted and counted.isdisjoint(wanted.values))


class Dialled(NamedTuple):
    """Seven digits or more that may belong together, as in a phone or account number."""

    span: tuple[int, int]
    digits: str
    is_sure: bool  # and no range or list of numbers
    is_international: bool

    def is_spelling_of(self, source: "Dialled") -> bool:
        """A country code may be left out, but not made up."""
        homes = [source.digits[size:] for size in (1, 2, 3)] if source.is_international else []
        return self.digits in (source.digits, *homes, *(trunk + home for home in homes for trunk in "08"))


def dialled(text: str) -> Iterator[Dialled]:
    for match in _DIALLED.finditer(text):
        parts = re.findall(r"\d+", match[0].replace("(0)", " "))
        is_thousands = all(len(part) == 3 for part in parts[1:]) and len(parts[0]) <= 3 and "-" not in match[0]
        is_dotted = "." in match[0] and (len(parts) < 5 or " " in match[0])  # an address, a version or a decimal
        if len(digits := "".join(parts)) < 7 or (is_dotted and list(map(len, parts)) != [3, 3, 4]):
            continue
        has_signs = match[0][0] == "+" or ")" in match[0] or match[0].count("-") > 1
        is_sure = has_signs or (len(parts) > 1 and not is_thousands and any(part[0] == "0" for part in parts))
        yield Dialled(match.span(), digits, is_sure, "+" in match[0] or digits.startswith("00"))
