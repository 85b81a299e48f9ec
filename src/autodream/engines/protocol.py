"""What a dream needs of an engine, and what it tells whoever watches."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from autodream.edits.batch import Assignment, Batch, Mode, Proposal
from autodream.logs.passage import Passage
from autodream.memory.memory import Memory
from autodream.models.protocol import PromptCut


class Estimate(NamedTuple):
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0


class Engine(Protocol):
    name: str

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]: ...

    def estimate(self, batches: Sequence[Batch], idle: Assignment) -> Estimate:
        """`idle` has no passages."""

    def shrink(self, cut: PromptCut) -> str:
        """Plan smaller batches from now on, and return a warning. Raises `cut` if they can be no smaller."""
        raise cut

    def propose(self, assignment: Assignment) -> Proposal:
        """A failure comes back in the proposal, with what it cost."""


class Watcher:
    """Sees nothing. A terminal's shows the estimate and a bar."""

    def planned(self, batches: int, estimate: Callable[[], Estimate]) -> None:
        pass

    def reached(self, batch: int) -> None:
        pass
