"""Everything that a message may draw on. Counts come from the diff; only insights and reflection are the model's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from autodream.errors import Violation
from autodream.memory.changes import EntryChange
from autodream.memory.memory import Memory
from autodream.text.languages import Catalog


class Logs(NamedTuple):
    days: Sequence[date]  # of every log found
    read: int
    pending: int
    too_old: int
    omitted: Mapping[str, int]  # characters, by reason


class Cost(NamedTuple):
    requests: int
    input_tokens: int
    output_tokens: int
    dollars: float | None


class PastDream(NamedTuple):
    day: date
    changes: Sequence[EntryChange]
    entries_before: int


@dataclass(frozen=True)
class Story:
    status: str
    mode: str
    model: str
    catalog: Catalog
    is_dry_run: bool
    has_written: bool
    number: int  # 0 if there was no dream
    memory: Memory  # after the run
    files_before: Mapping[str, str]
    changes: Sequence[EntryChange]
    entries_before: int
    insights: Sequence[str]
    reflection: str
    logs: Logs
    cost: Cost
    max_chars: int
    max_lines: int
    load_cap: int  # how much of MEMORY.md the host loads
    streak: int
    week: Sequence[PastDream]  # the other dreams of the last seven days, newest first; empty unless the week is due
    refused: Sequence[Violation]
    warnings: Sequence[str]
    alarms: Sequence[str]  # told at every level; not among the warnings
    failure: str
    offers_rescan: bool
    is_early: bool
    schedule: str
    details: Mapping[str, Any]  # the dream record


def is_week_due(today: date, number: int) -> bool:
    """On Sundays, and every seventh dream."""
    return today.isoweekday() == 7 or (number > 0 and number % 7 == 0)
