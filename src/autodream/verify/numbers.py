"""Numbers in their many spellings."""

import functools
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from autodream.logs.dates import LANGUAGES
from autodream.memory.language import detect_language
from autodream.memory.text import UNSPACED, words

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

NUMBER = re.compile(r"\d+(?:[.,'’]\d+)*")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3})+(?!\d)")
_SCALE = re.compile(r" ?(k|m|bn|thousand|million|billion|grand|mio|тыс|млн)(?![a-zа-я])|\s?([千万亿])", re.I)
_SCALES = {"k": 3, "thousand": 3, "grand": 3, "тыс": 3, "千": 3, "万": 4, "亿": 8, "bn": 9, "billion": 9}
_INFORMAL = {
    1: {"an", "once", "single"},
    2: {"twice", "both", "pair", "couple", "fortnight"},
    12: {"dozen", "noon"},
    14: {"fortnight"},
}
_LONGEST = 24


def readings(match: re.Match[str]) -> set[Decimal]:
    """What a number may mean: 1.234 is one number in London and another in Berlin, and 18k is 18000."""
    token = re.sub("['’]", "", match[0])
    values = set()
    for group, point in (",.", ".,"):
        if len(token) <= _LONGEST and re.fullmatch(
            rf"(?:\d{{1,3}}(?:\{group}\d{{2,3}})*\{group}\d{{3}}|\d+)(?:\{point}\d+)?", token
        ):
            values.add(Decimal(token.replace(group, "").replace(point, ".")))
    if scale := _SCALE.match(match.string, match.end()):
        values |= {value.scaleb(_SCALES.get((scale[1] or scale[2]).lower(), 6)) for value in values}
    return values


class Numbers:
    """The numbers that a text holds, in digits or in words."""

    def __init__(self, text: str) -> None:
        matches = list(NUMBER.finditer(text))
        self.tokens = {match[0] for match in matches}
        self.values = {value for match in matches for value in readings(match)}
        self.values |= {Decimal(group.replace(" ", "")) for group in _SPACED_THOUSANDS.findall(text)}
        # A list such as 80,443 is two numbers.
        self.values |= {
            Decimal(part)
            for match in matches
            if not readings(match)
            for part in match[0].split(",")
            if part.isdecimal()
        }
        self._text = text

    def holds(self, value: Decimal | int) -> bool:
        if value in self.values:
            return True
        if value != int(value) or value > 10**9:
            return False
        spelled = (form for language in self._languages for form in _spellings(int(value), language))
        return any(form in self._words for form in spelled) or any(
            f" {w} " in self._words for w in _INFORMAL.get(int(value), ())
        )

    def small(self) -> Iterator[int]:
        """Those that could count days."""
        yield from (int(value) for value in self.values if value == int(value) and value <= 400)
        yield from (number for number in (*range(1, 32), 45, 60, 90) if self.holds(number))

    @functools.cached_property
    def _words(self) -> str:
        return f" {' '.join(word for word in words(self._text) if word != 'and')} ".replace(" a ", " one ")

    @functools.cached_property
    def _languages(self) -> tuple[str, ...]:
        found = detect_language(self._text)
        return (found, "en") if found else LANGUAGES


@functools.lru_cache(maxsize=4096)
def _spellings(number: int, language: str) -> frozenset[str]:
    from unicode_rbnf import FormatPurpose

    forms: set[str] = set()
    for purpose in (FormatPurpose.CARDINAL, FormatPurpose.ORDINAL):
        forms.update(_engine(language).format_number(number, purpose).text_by_ruleset.values())
    plain = {" ".join(word for word in words(form.replace("\xad", "")) if word != "and") for form in forms}
    plain |= {form.replace("二", "两", 1) for form in plain if re.match("二[百千万]", form)}
    return frozenset(form if re.search(f"[{UNSPACED}]", form) else f" {form} " for form in plain if form)


@functools.cache
def _engine(language: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(language)
