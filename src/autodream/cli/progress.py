"""The estimate and the progress bar, for a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from autodream.engines.protocol import Estimate, Watcher

if TYPE_CHECKING:
    from rich.progress import Progress


def describe(estimate: Estimate) -> str:
    cost = "at an unknown price" if estimate.cost is None else f"about ${estimate.cost:.2f}"
    tokens = f"about {estimate.input_tokens:,} tokens in and {estimate.output_tokens:,} out"
    return f"{estimate.requests} request(s), {tokens}: {cost}."


class _Bar(Watcher):
    def __init__(self, progress: "Progress") -> None:
        self._progress = progress
        self._task = progress.add_task("Dreaming", total=None)

    def planned(self, batches: int, estimate: Callable[[], Estimate]) -> None:
        if (expected := estimate()).requests:
            self._progress.console.print(f"Expecting {describe(expected)}", markup=False)
        self._progress.update(self._task, total=batches if batches > 1 else None)

    def reached(self, batch: int) -> None:
        self._progress.update(self._task, completed=batch)


@contextlib.contextmanager
def watching() -> Iterator[Watcher]:
    if not sys.stderr.isatty():
        yield Watcher()
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield _Bar(progress)
