"""The share of a dream's work that one conversation with the model covers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from autodream.logs.passage import Passage

Item = TypeVar("Item")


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


def in_chunks(
    items: Sequence[Item], size: Callable[[Item], int], limit: int, file: Callable[[Item], str]
) -> Iterator[list[Item]]:
    """Runs of about equal size within the limit, cut between files where that is possible."""
    sizes = list(map(size, items))
    target = sum(sizes) / max(1, -(-sum(sizes) // limit))
    chunk: list[Item] = []
    used = 0
    for item, needed in zip(items, sizes, strict=True):
        if chunk and (used + needed > limit or (used > target and file(item) != file(chunk[-1]))):
            yield chunk
            chunk, used = [], 0
        chunk.append(item)
        used += needed
    if chunk:
        yield chunk
