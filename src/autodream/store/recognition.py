"""Knowing a passage again after its log was renamed, copied, given new headings or marked by another tool."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from functools import cached_property

from autodream.logs.keys import key_parts, wording
from autodream.logs.passage import ParsedLog, Why
from autodream.memory.log_names import log_day
from autodream.store.ledger import Ledger

_MOST_ORIGINS = 50
# Passages that a log must share with another to be its copy: fewer may simply have been said again.
_FEWEST_FOR_A_COPY, _FEWEST_FOR_A_LATE_COPY = 3, 10


class Recogniser:
    def __init__(self, ledger: Ledger, present: Collection[str], opened: Collection[ParsedLog]) -> None:
        self._ledger, self._present, self._opened = ledger, present, opened

    @cached_property
    def _homes(self) -> dict[str, str]:
        """A log in which each wording of the opened logs was read; one that has since vanished, if there is one."""
        wanted = {wording(passage.key) for log in self._opened for passage in log.passages}
        files = sorted(self._ledger.logs, key=lambda file: file not in self._present)
        return {found: file for file in files for found in wanted.intersection(key_parts(self._ledger.logs[file]))}

    def already_read(self, log: ParsedLog) -> dict[str, Why | None]:
        """Sayings that need no reading though the ledger lacks them here, with the reason if no model saw them."""
        keys = {passage.key for passage in log.passages}
        if log.file in self._ledger.logs:
            read = dict.fromkeys(_under_new_headings(log, keys, self._first_sayings(log.file)), None)
        elif inherited := self._inherited(log.file, keys):
            read = dict.fromkeys(_under_new_headings(log, keys, set(inherited))) | inherited
        else:
            return {passage.saying: Why.MARKED for passage in log.passages if passage.line < log.marker_line}
        return {passage.saying: read[passage.key] for passage in log.passages if passage.key in read}

    def _inherited(self, file: str, keys: set[str]) -> dict[str, Why | None]:
        """The keys of the logs that this one was renamed, copied or put together from."""
        inherited: dict[str, Why | None] = {}
        origins = Counter(self._homes[known] for known in sorted(set(map(wording, keys)) & self._homes.keys()))
        for origin, _ in origins.most_common(_MOST_ORIGINS):
            theirs = self._first_sayings(origin)
            if origin not in self._present and _was_renamed(origin, theirs, file, keys):
                inherited |= {key: why for key, why in self._ledger.read_in(origin).items() if key in theirs}
            elif _was_copied(origin, theirs, file, keys):
                inherited = dict.fromkeys(theirs, Why.REPEAT) | inherited
        return inherited

    def _first_sayings(self, file: str) -> set[str]:
        return {key for key in self._ledger.keys(file) if "~" not in key}


def _was_renamed(origin: str, theirs: set[str], file: str, keys: set[str]) -> bool:
    """Its headings may have changed too, but one line in common proves nothing."""
    shared = max(len(keys & theirs), len(set(map(wording, keys)).intersection(map(wording, theirs))) - 1)
    days_later = _days_between(origin, file)
    if days_later == 0:
        return 2 * shared >= min(len(theirs), len(keys))
    return 2 * shared >= len(theirs) and (shared >= _FEWEST_FOR_A_COPY or (days_later <= 1 and shared > 0))


def _was_copied(origin: str, theirs: set[str], file: str, keys: set[str]) -> bool:
    shared, days_apart = len(keys & theirs), abs(_days_between(origin, file))
    if days_apart == 0:
        is_namesake = origin.rpartition("/")[2] == file.rpartition("/")[2]
        return 2 * shared >= min(len(theirs), len(keys)) and (is_namesake or shared >= _FEWEST_FOR_A_COPY)
    return shared == len(theirs) >= (_FEWEST_FOR_A_COPY if days_apart == 1 else _FEWEST_FOR_A_LATE_COPY)


def _days_between(earlier: str, later: str) -> int:
    return ((log_day(later) or date.min) - (log_day(earlier) or date.min)).days


def _under_new_headings(log: ParsedLog, keys: set[str], known: set[str]) -> set[str]:
    """A passage that has left one place in a log and turned up in another is the same passage."""
    vanished = Counter(map(wording, known - keys))
    moved = set()
    for key in dict.fromkeys(passage.key for passage in log.passages) if vanished else ():
        if key not in known and vanished[wording(key)] > 0:
            vanished[wording(key)] -= 1
            moved.add(key)
    return moved
