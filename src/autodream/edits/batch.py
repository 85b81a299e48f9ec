"""The share of a dream's work that one conversation with the model covers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from autodream.logs.passage import Passage


class Mode(StrEnum):
    AUTO = "auto"
    FIRST = "first"
    LITE = "lite"
    FULL = "full"


@dataclass(frozen=True)
class Batch:
    mode: Mode
    passages: Sequence[Passage] = ()
    review: Sequence[str] = ()  # ids of the entries that a full dream goes over, besides those always shown
    number: int = 1
    total: int = 1
    patience: int = 3  # unusable replies, after which it has failed

    @cached_property
    def labelled(self) -> dict[str, Passage]:
        return {f"p{number}": passage for number, passage in enumerate(self.passages, 1)}
