"""What a dream gives back: the fields of `autodream run --json`."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from autodream.errors import Violation
from autodream.memory.archive import Reason
from autodream.memory.changes import EntryChange
from autodream.reports.messages import message
from autodream.reports.outcome import Outcome, Status
from autodream.store.history import Spending


class Logs(NamedTuple):
    read: int = 0
    pending: int = 0


@dataclass(frozen=True)
class Result:
    status: str  # dreamed, skipped, partial or failed
    mode: str
    model: str | None
    dry_run: bool
    message: str
    logs: Logs = field(default_factory=Logs)
    changes: tuple[EntryChange, ...] = ()
    refused: tuple[Violation, ...] = ()
    warnings: tuple[str, ...] = ()
    usage: Spending = field(default_factory=Spending)
    diff: str | None = None  # None if the dream could not begin
    exit_code: int = 0

    @classmethod
    def of(cls, outcome: Outcome, level: str) -> "Result":
        event, failure = outcome.event, outcome.failure
        return cls(
            str(outcome.status),
            str(event.mode),
            event.model,
            outcome.operation.dry_run,
            message(outcome, level),
            Logs(outcome.logs_read, outcome.logs_pending),
            tuple(replace(c, text="") if c.reason == Reason.FORGOTTEN else c for c in event.changes),
            tuple(outcome.refused),
            tuple(map(outcome.snapshot.redactor.known, outcome.warnings)),
            event.usage,
            event.diff,
            failure.exit_code if failure and outcome.status is Status.FAILED else 0,
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "mode": self.mode,
            "model": self.model,
            "dryRun": self.dry_run,
            "logs": self.logs._asdict(),
            "changes": msgspec.to_builtins(list(self.changes)),
            "refused": [violation._asdict() for violation in self.refused],
            "warnings": list(self.warnings),
            "usage": msgspec.to_builtins(self.usage),
            "message": self.message,
            **({"diff": self.diff} if self.dry_run and self.diff is not None else {}),
        }
