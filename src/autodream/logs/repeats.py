"""Telling copies and boilerplate from the same words said again, which can be news, or the context of what follows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby

from autodream.logs.passage import Passage

_COPIED_BLOCK = 3  # different passages in a row
_MOST_SAYINGS = 6  # in one log and day; only a program says a thing more often
_ROUTINE_DAYS = 5

# The passages of one day by their keys: each is the first that is still unread, or None if one was read.
DayPassages = Mapping[str, Passage | None]


def count_sayings(passages: Sequence[Passage]) -> None:
    """Number each saying of the same words in one log, and mark boilerplate."""
    said: Counter[str] = Counter()
    in_a_day = Counter((passage.key, passage.day) for passage in passages if passage.speaker != "user")
    for passage in passages:
        passage.is_boilerplate = in_a_day[passage.key, passage.day] > _MOST_SAYINGS
        said[passage.key] += 1
        passage.saying = passage.key if said[passage.key] == 1 else f"{passage.key}~{said[passage.key]}"


def repeats_within(passages: Sequence[Passage]) -> set[Passage]:
    """Those that only repeat an earlier one of these, which are of one log and day."""
    firsts = {passage.key: passage for passage in reversed(passages)}
    if len(firsts) == len(passages):
        return set()
    repeats = set(_in_blocks(passages, lambda passage: firsts[passage.key] is not passage))
    last_kept = passages[0]
    for passage in passages[1:]:
        is_twin = (passage.key, passage.heading) == (last_kept.key, last_kept.heading)
        if is_twin or (passage.is_boilerplate and firsts[passage.key] is not passage):
            repeats.add(passage)
        elif passage not in repeats:
            last_kept = passage
    return repeats


def carried_over(passages: Sequence[Passage], said_on: Callable[[date], DayPassages]) -> dict[Passage, Passage | None]:
    """Those that only repeat another log of their day or the day before, each with what it repeats."""
    day = passages[0].day
    today, yesterday = said_on(day), said_on(day - timedelta(1))

    def is_recent(passage: Passage) -> bool:
        return passage.key in today or passage.key in yesterday

    def is_routine(passage: Passage, following: Passage | None) -> bool:
        """A figure may be a reading, and a line before something new may say what that is about."""
        if passage.speaker == "user" or re.search(r"\d", passage.text) or (following and not is_recent(following)):
            return False
        return all(passage.key in said_on(day - timedelta(back)) for back in range(1, _ROUTINE_DAYS + 1))

    repeats = set(_in_blocks(passages, is_recent))
    return {
        passage: (today if passage.key in today else yesterday)[passage.key]
        for passage, following in zip(passages, [*passages[1:], None], strict=True)
        if is_recent(passage) and (passage in repeats or passage.is_boilerplate or is_routine(passage, following))
    }


def _in_blocks(passages: Sequence[Passage], was_said: Callable[[Passage], bool]) -> Iterator[Passage]:
    for is_said, group in groupby(passages, was_said):
        block = list(group)
        if is_said and len({passage.key for passage in block}) >= _COPIED_BLOCK:
            yield from block
