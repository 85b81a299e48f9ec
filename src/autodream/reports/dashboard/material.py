"""Everything that the page is made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from autodream.memory.changes import EntryChange
from autodream.memory.index import Evidence
from autodream.memory.memory import Memory

Json = dict[str, Any]


class Past(NamedTuple):
    """A dream, or another command that changed memory."""

    number: int  # as `autodream history` lists it
    action: str
    dream: int | None
    day: date
    model: str
    changes: Sequence[EntryChange]
    diff: str
    refused: Sequence[Mapping[str, str]]
    insights: Sequence[str]
    tokens: int
    dollars: float | None
    is_undone: bool


class Quote(NamedTuple):
    source: str  # file:line, where the passage stands today
    text: str


@dataclass(frozen=True)
class Material:
    name: str
    language: str | None
    memory: Memory
    past: Sequence[Past]  # newest first
    quote: Callable[[Evidence], Quote | None]  # None once the passage is gone, private or unreadable
    max_chars: int
    is_over_budget: bool  # in characters or in lines
    load_cap: int


def shown(text: str, limit: int = 400) -> str:
    text = text.encode("utf-8", "replace").decode()  # a file's name can hold bytes that are no text
    return text if len(text) <= limit else text[: limit - 1] + "…"


def without_blanks(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}
