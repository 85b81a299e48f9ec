"""What the store needs to know about the program that the workspace belongs to."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple, Protocol

from autodream.logs.passage import ParsedLog

USUAL_LOAD_CAP = 20_000


class Hit(NamedTuple):
    path: str
    start_line: int
    end_line: int
    snippet: str
    days: list[date]


class Host(Protocol):
    load_cap: int  # how much of MEMORY.md reaches the agent, in UTF-16 units

    def check_writable(self, paths: Sequence[str]) -> list[str]:
        """Warnings about writing these files. Raises Failure if a write could not be made safely."""

    def tracks(self, path: str) -> bool:
        """Whether the host keeps a record of this file, which an outside edit would spoil."""

    def distrusts(self, path: str) -> bool:
        """Whether the host has quarantined this file."""

    def write(self, path: str, current: str, text: str) -> bool:
        """Write a file through the host if that is needed to keep it trusted. False leaves the write to us."""


class NoHost:
    load_cap = USUAL_LOAD_CAP

    def check_writable(self, paths: Sequence[str]) -> list[str]:
        return []

    def tracks(self, path: str) -> bool:
        return False

    def distrusts(self, path: str) -> bool:
        return False

    def write(self, path: str, current: str, text: str) -> bool:
        return False


class Source(Protocol):
    """Passages from somewhere other than the daily logs."""

    def read(self, warn: Callable[[str], None], is_read: Callable[[str, str], bool] = ...) -> Iterable[ParsedLog]:
        """`is_read(name, stamp)` says that a log was fully read when it had this stamp, and need not be opened."""
