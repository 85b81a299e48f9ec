"""One batch of a dream: what an engine is given, and what it gives back."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from autodream.edits.edit import Applied
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.index import Voice
from autodream.store.commit import Operation
from autodream.store.history import Spending
from autodream.store.host import Hit

Item = TypeVar("Item")
_FEWEST_PASTED, _MOST_PASTED = 6, 30  # lines


class Mode(StrEnum):
    AUTO = "auto"
    FIRST = "first"
    LITE = "lite"
    FULL = "full"


@dataclass(frozen=True)
class Batch:
    mode: Mode
    passages: Sequence[Passage] = ()
    entries: Sequence[str] = ()  # ids of the entries that a full dream goes over, besides those always shown
    number: int = 1
    total: int = 1
    patience: int = 3  # unusable replies, after which it has failed
    tidies: bool = False  # a first dream also goes over MEMORY.md, which is too large or full of debris
    leaves_review: bool = False  # to later batches, so it is too early to choose what stays

    @property
    def curates(self) -> bool:
        return self.mode is Mode.FULL or self.tidies

    @cached_property
    def labelled(self) -> dict[str, Passage]:
        return {f"p{number}": passage for number, passage in enumerate(self.passages, 1)}

    @cached_property
    def pasted(self) -> dict[str, list[Passage]]:
        """The assistant's turns, and what was pasted into anyone else's, each under the label of its first line."""
        runs: list[tuple[str, list[Passage]]] = []
        for label, passage in self.labelled.items():
            if runs and _goes_on(runs[-1][1], passage):
                runs[-1][1].append(passage)
            else:
                runs.append((label, [passage]))
        return {label: run for label, run in runs if len(run) >= (2 if _is_assistants(run[0]) else _FEWEST_PASTED)}

    def cited_by(self, label: str) -> list[Passage]:
        return self.pasted.get(label) or [self.labelled[label]]


def _goes_on(run: Sequence[Passage], passage: Passage) -> bool:
    last = run[-1]
    is_same_turn = bool(passage.turn) and (passage.file, passage.turn) == (last.file, last.turn)
    is_next = _is_assistants(passage) or (passage.line == last.last_line + 1 and not passage.parent)
    is_plain = not any(p.marks or p.has_void_mark or p.repeats for p in (last, passage))
    return is_same_turn and is_next and is_plain and passage.voice is last.voice and len(run) < _MOST_PASTED


def _is_assistants(passage: Passage) -> bool:
    return passage.voice is Voice.ASSISTANT


def in_chunks(
    items: Sequence[Item], size: Callable[[Item], int], limit: int, part: Callable[[Item], Sequence[str]]
) -> Iterator[list[Item]]:
    """Runs of about equal size within the limit. A part, such as a chat, is cut only if it is over the limit itself."""
    total = sum(map(size, items))
    target = total / max(1, math.ceil(total / limit))
    chunk: list[Item] = []
    used = 0
    for _, group in groupby(items, part):
        whole = list(group)
        for run in [whole] if sum(map(size, whole)) <= limit else ([item] for item in whole):
            needed = sum(map(size, run))
            if chunk and (used + needed > limit or (used > target and part(run[0])[0] != part(chunk[-1])[0])):
                yield chunk
                chunk, used = [], 0
            chunk += run
            used += needed
    if chunk:
        yield chunk


class Assignment(Struct, frozen=True):
    """All that a batch's edits start from."""

    batch: Batch
    operation: Operation  # the dream so far, with the files as they stand
    language: str | None
    losses: int  # in earlier batches
    hits: Sequence[Hit]
    unread_since: datetime | None  # the last dream, unless logs are being read again
    is_rescan: bool = False
    is_approved: bool = False  # the owner has seen its edits, and vouches for them
    logs: Mapping[str, Sequence[Passage]] = {}  # the whole of those that the batch has passages of


class Remarks(Struct, frozen=True):
    """What a model says to the owner."""

    insights: Sequence[str] = ()
    reflection: str = ""
    themes: Sequence[str] = ()
    gaps: Sequence[str] = ()


class Deferred(NamedTuple):
    """An edit that is left to the owner."""

    applied: Applied
    reason: str = ""  # why it was rejected; none if it only needs approval


class Proposal(Struct, frozen=True):
    """The edits that an engine would make. It has tried each on a draft of its own, which is gone."""

    batch: Batch
    edits: Sequence[Applied] = ()
    left_out: Collection[int] = ()  # positions of edits that are not to be made; their passages stay unread
    seen: Mapping[str, tuple[str, str, str]] = {}  # the file, section and text behind each id that the engine had
    remarks: Remarks = Remarks()
    declined: Sequence[Passage] = ()  # that the model will not read, and that count as read all the same
    refused: Sequence[Violation] = ()  # and not mended
    rejected: Sequence[Deferred] = ()
    warnings: Sequence[str] = ()
    alarms: Sequence[str] = ()
    spent: Spending | None = None  # in the whole dream so far
    transcript: Sequence[dict[str, Any]] = ()
    failure: Exception | None = None
    is_wanted: bool = True  # False if the engine failed, or was only being tested
    is_last: bool = False  # its commit ends the dream

    def without(self, positions: Iterable[int]) -> "Proposal":
        return structs.replace(self, left_out={*self.left_out, *positions})
