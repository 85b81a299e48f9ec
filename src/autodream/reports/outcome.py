"""How far a dream has come. Each commit gives a new one, and messages are made from the last."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

from autodream.errors import Failure, Violation
from autodream.logs.passage import Passage
from autodream.memory.memory import Memory
from autodream.store.backlog import Backlog
from autodream.store.commit import Operation
from autodream.store.history import Event, Spending
from autodream.store.pending import Waiting
from autodream.store.snapshot import Snapshot
from autodream.store.state import FailedNight
from autodream.text.lines import encodable


class Status(StrEnum):
    DREAMED = "dreamed"
    SKIPPED = "skipped"
    PARTIAL = "partial"
    FAILED = "failed"


@dataclass(frozen=True)
class Outcome:
    operation: Operation  # its event has the changes, the mode, the model and the cost
    memory: Memory
    backlog: Backlog
    language: str | None
    warnings: Sequence[str]
    alarms: Sequence[str]  # those of the warnings that the owner gets at every notification level
    schedule: str = ""  # of the host's job, where the caller knows that one exists
    previous_night: date | None = None  # of the last run that went well
    status: Status = Status.SKIPPED
    read: frozenset[Passage] = frozenset()
    set_aside: Sequence[str] = ()  # those of the alarms that arose tonight
    losses: int = 0
    refused: Sequence[Violation] = ()
    waiting: Sequence[Waiting] = ()  # what it has put in the owner's queue
    failure: Failure | None = None
    servers: Mapping[str, str] = field(default_factory=dict)  # of its models, as `State` keeps them
    is_early: bool = False  # skipped because no dream is due yet

    @property
    def event(self) -> Event:
        return self.operation.event

    @property
    def snapshot(self) -> Snapshot:
        return self.operation.snapshot

    @property
    def has_written(self) -> bool:
        return self.operation.commits > 0 and not self.operation.dry_run

    @property
    def logs_read(self) -> int:
        return sum(log.is_news for log in self.backlog.finished(self.read))

    @cached_property
    def logs_pending(self) -> int:
        return self.backlog.pending(self.read)

    @property
    def failed_night(self) -> FailedNight:
        assert self.failure
        usage = Spending() if self.operation.commits else self.event.usage  # a commit has put it in the history
        tokens = usage.tokens
        detail = encodable(self.snapshot.redactor(str(self.failure)))
        return FailedNight(self.event.at, self.failure.cause, detail, self.event.model, tokens, usage.cost)

    def with_lapsed(self, items: Sequence[Waiting]) -> "Outcome":
        """Those for which the owner's queue had no room."""
        logs = list(dict.fromkeys(source.file for item in items for source in item.sources))
        told = [self.snapshot.words("queue.lapsed", number=len(items), logs=logs[:3])] if items else []
        return self.with_warnings((), told) if any(item.is_weighty for item in items) else self.with_warnings(told)

    def with_warnings(self, warnings: Iterable[str], alarms: Sequence[str] = ()) -> "Outcome":
        """All of them redacted, each once."""
        redact = self.snapshot.redactor
        told = tuple(dict.fromkeys(map(redact, (*self.warnings, *alarms, *warnings))))
        new = tuple(map(redact, alarms))
        return replace(self, warnings=told, alarms=(*self.alarms, *new), set_aside=(*self.set_aside, *new))

    def with_refusals(self, refused: Iterable[Violation]) -> "Outcome":
        redacted = (Violation(rule, self.snapshot.redactor(message)) for rule, message in refused)
        return replace(self, refused=tuple(dict.fromkeys((*self.refused, *redacted))))
