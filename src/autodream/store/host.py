"""All that autodream needs of the program that a workspace belongs to. `hosts/` has those that there are."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import NamedTuple, Protocol

from autodream.logs.passage import LogFilter, ParsedLog
from autodream.models.protocol import Model

USUAL_SCHEDULE = "0 4 * * *"

Tell = Callable[[str], None]


class Hit(NamedTuple):
    """Something that the host's memory search has returned."""

    path: str
    start_line: int
    end_line: int
    snippet: str
    days: list[date]


class Finding(NamedTuple):
    detail: str
    remedy: str = ""  # only a problem has one


class JobChoices(NamedTuple):
    """For the nightly job. What is not given stays as it was."""

    schedule: str | None = None
    payload: str | None = None  # agent or command
    channel: str | None = None
    to: str | None = None


class Host(Protocol):
    """Made for one workspace, on quiet nights too: nothing may be opened or started before it is asked for."""

    name: str
    load_cap: int  # how much of MEMORY.md reaches the agent, in UTF-16 units

    @property
    def log_filter(self) -> LogFilter: ...

    def conversations(self, warn: Tell, is_read: Callable[[str, str], bool]) -> Iterable[ParsedLog]:
        """`is_read(name, stamp)` says that one was fully read when it had this stamp, and need not be opened."""

    def conversation_times(self, since: datetime | None) -> Sequence[datetime]:
        """When the owner wrote."""

    def search_hits(self) -> Sequence[Hit]: ...

    def distrusts(self, path: str) -> bool:
        """Whether the host has quarantined this log."""

    def admit(self, path: str, text: str) -> None:
        """Let dreams read a quarantined log for as long as it holds this text."""

    def tracks(self, path: str) -> bool:
        """Whether the host keeps a record of this file, which an outside edit would spoil."""

    def check_writable(self, paths: Sequence[str]) -> list[str]:
        """Warnings about writing these files. Raises Failure if a write could not be made safely."""

    def write(self, path: str, current: str, text: str) -> bool:
        """Write a file through the host if that is needed to keep it trusted. False leaves the write to us."""

    def model(self, spec: str | None) -> Model | None:
        """The host's own, if the spec names it; without a spec, if it has one to offer."""

    def install(self, job: JobChoices, dry_run: bool, tell: Tell) -> str:
        """Returns the job's schedule, or nothing if it could not be registered."""

    def uninstall(self, dry_run: bool, tell: Tell) -> bool:
        """Whether anything was installed."""

    def findings(self) -> dict[str, Finding]:
        """For `doctor`, by the name of each check."""
