"""Taking an engine through a night's batches. A passage that it fails on is found, so that it blocks no other."""

import shlex
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from msgspec import structs

from autodream.edits.batch import Assignment, Batch, Mode, Proposal
from autodream.engines.protocol import Engine
from autodream.errors import LimitReached, as_failure
from autodream.logs.passage import Passage
from autodream.models.protocol import Declined, ModelError, Outage, PromptCut
from autodream.text.languages import load_catalog
from autodream.text.phrases import Phrases

_MOST_FAILURES = 16  # in one run; the next goes on with what is left

Value = TypeVar("Value")
Proposing = Generator[Proposal, None, Value]


class Reader:
    """Yields every proposal, the failed ones too. `assign` must give memory as the commits so far have left it."""

    def __init__(self, engine: Engine, assign: Callable[[Batch], Assignment], plan: Callable[[], list[Batch]]) -> None:
        """`plan` gives batches for what is still unread."""
        self._engine, self._assign, self._plan = engine, assign, plan
        self._failures = 0
        self._is_working = False  # the model has answered since it last failed
        self._left: list[Batch] = []  # that failed, and could not be narrowed down tonight

    def proposals(self, mode: Mode, batches: Sequence[Batch], has_failed_before: bool) -> Iterator[Proposal]:
        """Ends with the last one, or raises."""
        warnings: list[str] = []
        while True:
            try:
                for proposal in self._through(mode, batches, has_failed_before):
                    yield structs.replace(proposal, warnings=[*proposal.warnings, *warnings])
                return
            except PromptCut as cut:
                warnings = [self._engine.shrink(cut)]
                batches, self._left = self._plan(), []

    def _through(self, mode: Mode, batches: Sequence[Batch], has_failed_before: bool) -> Iterator[Proposal]:
        for batch in batches:
            proposal = self._propose(batch)
            failure, is_last = proposal.failure, batch is batches[-1] and not proposal.failure and not self._left
            yield structs.replace(proposal, is_last=is_last)
            if is_last:
                return
            if failure:
                # An error that names no cause may pass by itself, so it gets one night to.
                is_suspect = isinstance(failure, Declined) or has_failed_before
                if not (_may_lie_in_the_batch(failure) and is_suspect and batch.passages):
                    raise failure
                yield from self._without_the_fault(batch, failure)
        if self._left:
            logs = ", ".join(dict.fromkeys(passage.file for batch in self._left for passage in batch.passages))
            raise LimitReached(f"{self._engine.name} keeps failing on part of {logs or 'memory'}.")
        yield Proposal(Batch(mode), is_last=True)

    def _propose(self, batch: Batch) -> Proposal:
        try:
            return self._engine.propose(self._assign(batch))
        except KeyboardInterrupt as interrupt:
            raise as_failure(interrupt) from None

    def _without_the_fault(self, batch: Batch, failure: Exception) -> Proposing[None]:
        """Halve the batch until the fault is one passage. A model that fails on anything at all has an outage."""
        self._is_working = False
        yield from self._check_model(failure)
        declined = yield from self._narrow(batch)
        yield from self._check_model(failure)
        if declined:
            alarm = left_out(Phrases(load_catalog(self._assign(batch).language)), self._engine.name, declined, False)
            yield Proposal(replace(batch, passages=(), entries=()), declined=declined, alarms=[alarm])

    def _narrow(self, batch: Batch) -> Proposing[list[Passage]]:
        if len(batch.passages) == 1 and not batch.entries:
            return [] if (yield from self._read(batch, patience=2)) else list(batch.passages)
        if self._failures >= _MOST_FAILURES or not batch.passages:
            self._left.append(batch)
            return []
        first, second = _halves(batch)
        if (yield from self._read(first)):
            return (yield from self._narrow(second) if second.passages else self._try(second))
        return (yield from self._narrow(first)) + (yield from self._try(second))

    def _try(self, batch: Batch) -> Proposing[list[Passage]]:
        return [] if (yield from self._read(batch)) else (yield from self._narrow(batch))

    def _read(self, batch: Batch, patience: int = 1) -> Proposing[bool]:
        yield (proposal := self._propose(replace(batch, patience=patience)))
        if proposal.failure and not _may_lie_in_the_batch(proposal.failure):
            raise proposal.failure
        self._failures, self._is_working = self._failures + bool(proposal.failure), not proposal.failure
        return self._is_working

    def _check_model(self, failure: Exception) -> Proposing[None]:
        """With a note that no model could object to."""
        if not self._is_working:
            note = Passage("2000-01-01.md", 1, date(2000, 1, 1), "Watered the plants.", key="")
            proposal = self._propose(Batch(Mode.LITE, [note], patience=1))
            yield structs.replace(proposal, is_wanted=False)
            if proposal.failure:
                raise failure if isinstance(proposal.failure, ModelError) else proposal.failure


def left_out(words: Phrases, model: str, passages: Sequence[Passage], was_read: bool) -> str:
    """Names passages that count as read although nothing came of them, and how to have them read again."""
    logs = list(dict.fromkeys(passage.file for passage in passages))
    places = logs if was_read else [passage.source for passage in passages]
    named = words.first(places, 3)
    what = words(
        "set_aside.unkept" if was_read else "set_aside.unread", model=model, number=len(passages), places=named
    )
    return f"{what} {words('set_aside.again', log=shlex.quote(logs[0]))}"


def _may_lie_in_the_batch(failure: Exception) -> bool:
    return isinstance(failure, ModelError) and not isinstance(failure, Outage)


def _halves(batch: Batch) -> tuple[Batch, Batch]:
    """The logs apart from the entries to review; or else cut near the middle, between two logs if it can be."""
    if batch.entries:
        return replace(batch, entries=()), replace(batch, passages=())
    passages, middle = batch.passages, len(batch.passages) // 2
    between = (place for place in range(1, len(passages)) if passages[place].file != passages[place - 1].file)
    cut = min(between, key=lambda place: abs(place - middle), default=middle)
    return replace(batch, passages=passages[:cut]), replace(batch, passages=passages[cut:])
