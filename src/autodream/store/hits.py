"""The host's record of what its memory search has returned."""

from datetime import date
from typing import NamedTuple


class Hit(NamedTuple):
    path: str
    start_line: int
    end_line: int
    snippet: str
    days: list[date]
