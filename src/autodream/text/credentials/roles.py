"""A line as the classifier reads it: word by word, each with the parts that it can play around a credential."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from autodream.text.credentials.mentions import Naming
from autodream.text.credentials.vocabulary import FIRST_UNSPACED, UNSPACED, Kind, pattern, unspaced
from autodream.text.detection import FUNCTION_WORDS

_ROLES: tuple[Kind, ...] = (
    *("is", "about", "unit", "setting", "user", "answer", "spaces", "entering", "card"),
    *("filler", "with", "to", "of"),
)


class Word(NamedTuple):
    start: int
    end: int
    text: str  # in lower case; for a value, a sign of its sort
    roles: tuple[str, ...]  # never empty
    is_name: bool = False


def words_of(line: str, mentions: Sequence[Naming] = ()) -> list[Word]:
    """What a credential is called makes one word, however many it is written in."""
    lower, done, words = line.lower(), 0, []
    for kind, start, end in [*mentions, Naming("vague", len(line), len(line))]:
        words += [Word(*found.span(), *_read(found[0])) for found in _word().finditer(lower, done, start)]
        words.append(Word(start, end, lower[start:end], (f"<{kind}>",), is_name=True))
        done = end
    return words[:-1]


@functools.lru_cache(maxsize=16384)
def _read(word: str) -> tuple[str, tuple[str, ...]]:
    if not word.isalpha():
        sign = "0" if word.isdigit() else "a0" if word.isalnum() and len(word) > 1 else word[:30]
        return sign, ("spaces" if " " in word else sign,)
    roles: list[str] = [kind for kind in _ROLES if pattern(kind).fullmatch(word)]
    roles += ["small"] if word in FUNCTION_WORDS else []
    roles += ["remark"] if word < FIRST_UNSPACED and is_remark(word) else []
    return word, (*roles,) or ("word",)


def is_remark(text: str) -> bool:
    return bool(pattern("remark").fullmatch(text[:40].lower()))


@functools.cache
def _word() -> re.Pattern[str]:
    """Where a script has no spaces, a word is one that has a role, a run of katakana, or a single character."""
    known = unspaced(*(role for role in _ROLES if role not in ("to", "of", "setting")))
    spaced = rf"{pattern('spaces').pattern}|[^\W_{UNSPACED}]+"
    return re.compile(rf"(?=[{UNSPACED}])(?:{known}|[ァ-ー]+|.)|{spaced}|[^\w\s*]")
