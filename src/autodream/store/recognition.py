"""Knowing a passage again after its log was renamed, copied, given new headings or marked by another tool."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from autodream.logs.keys import key_parts, wording
from autodream.logs.passage import ParsedLog
from autodream.memory.layout import log_day
from autodream.store.ledger import Ledger

_MOST_ORIGINS = 50
_FEWEST_FOR_A_COPY = 3  # passages, where the dates differ: fewer may simply have been said again


class Recogniser:
    def __init__(self, ledger: Ledger, present: Collection[str], opened: Collection[ParsedLog]) -> None:
        self._ledger, self._present, self._opened = ledger, present, opened

    @cached_property
    def _homes(self) -> dict[str, str]:
        """A log in which each wording of the opened logs was read; one that has since vanished, if there is one."""
        wanted = {wording(passage.key) for log in self._opened for passage in log.passages}
        files = sorted(self._ledger.logs, key=lambda file: file not in self._present)
        return {found: file for file in files for found in wanted.intersection(key_parts(self._ledger.logs[file]))}

    def already_read(self, log: ParsedLog) -> set[str]:
        """Keys that the ledger lacks for this log, and that need no reading."""
        keys = {passage.key for passage in log.passages}
        if log.file in self._ledger.logs:
            known = self._ledger.keys(log.file)
            return _under_new_headings(log, keys, known)
        if inherited := self._inherited(log.file, keys):
            return keys & inherited | _under_new_headings(log, keys, inherited)
        return {passage.key for passage in log.passages if passage.line < log.marker_line}

    def _inherited(self, file: str, keys: set[str]) -> set[str]:
        """The keys of the logs that this one was renamed, copied or put together from."""
        inherited: set[str] = set()
        wordings = set(map(wording, keys))
        origins = Counter(self._homes[known] for known in sorted(wordings & self._homes.keys()))
        for origin, _ in origins.most_common(_MOST_ORIGINS):
            theirs = self._ledger.keys(origin)
            shared = len(keys & theirs)
            if origin not in self._present:  # its headings may have changed too, but one line in common proves nothing
                shared = max(shared, len(wordings.intersection(map(wording, theirs))) - 1)
            is_kin = origin not in self._present or log_day(origin) == log_day(file)
            if (is_kin and 2 * shared >= min(len(theirs), len(keys))) or shared == len(theirs) >= _FEWEST_FOR_A_COPY:
                inherited |= theirs
        return inherited


def _under_new_headings(log: ParsedLog, keys: set[str], known: set[str]) -> set[str]:
    """A passage that has left one place in a log and turned up in another is the same passage."""
    vanished = Counter(map(wording, known - keys))
    moved = set()
    for key in dict.fromkeys(passage.key for passage in log.passages) if vanished else ():
        if key not in known and vanished[wording(key)] > 0:
            vanished[wording(key)] -= 1
            moved.add(key)
    return moved
