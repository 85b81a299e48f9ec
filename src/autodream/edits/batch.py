"""One batch of a dream: what an engine is given, and what it gives back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from autodream.edits.edit import Applied
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.store.commit import Operation
from autodream.store.history import Spending
from autodream.store.host import Hit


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

    @cached_property
    def labelled(self) -> dict[str, Passage]:
        return {f"p{number}": passage for number, passage in enumerate(self.passages, 1)}


class Assignment(Struct, frozen=True):
    """All that a batch's edits start from."""

    batch: Batch
    operation: Operation  # the dream so far, with the files as they stand
    language: str | None
    losses: int  # in earlier batches
    hits: Sequence[Hit]
    unread_since: datetime | None  # the last dream, unless logs are being read again


class Remarks(Struct, frozen=True):
    """What a model says to the owner."""

    insights: Sequence[str] = ()
    reflection: str = ""
    themes: Sequence[str] = ()
    gaps: Sequence[str] = ()


class Proposal(Struct, frozen=True):
    """The edits that an engine would make. It has tried each on a draft of its own, which is gone."""

    batch: Batch
    edits: Sequence[Applied] = ()
    left_out: Collection[int] = ()  # positions of edits that are not to be made; their passages stay unread
    seen: Mapping[str, tuple[str, str, str]] = {}  # the file, section and text behind each id that the engine had
    remarks: Remarks = Remarks()
    declined: Sequence[Passage] = ()  # that the model will not read, and that count as read all the same
    refused: Sequence[Violation] = ()
    warnings: Sequence[str] = ()
    alarms: Sequence[str] = ()
    spent: Spending | None = None  # in the whole dream so far
    transcript: Sequence[dict[str, Any]] = ()
    failure: Exception | None = None
    is_wanted: bool = True  # False if the engine failed, or was only being tested
    is_last: bool = False  # its commit ends the dream

    def without(self, positions: Iterable[int]) -> "Proposal":
        return structs.replace(self, left_out={*self.left_out, *positions})
