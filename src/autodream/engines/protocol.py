"""How a dream tells a terminal what it is about to do, and how far it has come."""

from collections.abc import Callable
from typing import NamedTuple, Protocol


class Estimate(NamedTuple):
    requests: int
    input_tokens: int
    output_tokens: int
    cost: float | None


class Watcher(Protocol):
    def planned(self, batches: int, estimate: Callable[[], Estimate]) -> None: ...

    def advanced(self) -> None: ...


class Unwatched:
    def planned(self, batches: int, estimate: Callable[[], Estimate]) -> None:
        pass

    def advanced(self) -> None:
        pass
