"""All that autodream needs of the program that a workspace belongs to. `hosts/` has those that there are."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple, Protocol

from autodream.logs.passage import LogFilter, ParsedLog
from autodream.memory.conventions import USUAL_LOAD_CAP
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
    """Made for one workspace, on quiet nights too: nothing may be opened or started before it is asked for.

    A class that inherits from this need only give the parts that its host has.
    """

    name: str = "The host"
    is_home: bool = False  # the workspace is one of its agents'
    load_cap: int = USUAL_LOAD_CAP  # how much of MEMORY.md reaches the agent, in UTF-16 units

    @property
    def log_filter(self) -> LogFilter:
        return LogFilter()

    def conversations(self, warn: Tell, is_read: Callable[[str, str], bool]) -> Iterable[ParsedLog]:
        """`is_read(name, stamp)` says that one was fully read when it had this stamp, and need not be opened."""
        return ()

    def withholds(self, conversation: str) -> bool:
        """Whether the owner has told the host to forget it, or to keep it out of memory."""
        return False

    def loaded_beside(self) -> Mapping[str, str]:
        """Other files about the owner that the agent wakes up with, by name. No model may see them."""
        return {}

    def conversation_times(self, since: datetime | None) -> Sequence[datetime]:
        """When the owner wrote."""
        return ()

    def search_hits(self) -> Sequence[Hit]:
        return ()

    def distrusts(self, path: str) -> bool:
        """Whether the host has quarantined this log, and the owner has not admitted it as it now is."""
        return False

    def tracks(self, path: str) -> bool:
        """Whether the host keeps a record of this file, which an outside edit would spoil."""
        return False

    def loading_trouble(self, path: str) -> Literal["", "unloaded", "at_risk"]:
        """Whether it leaves this file out of conversations, or soon will."""
        return ""

    def trust_again(self, path: str, text: str) -> None:
        """End a `loading_trouble`, if the file still holds the text that the owner has vouched for. Raises Failure."""

    def check_writable(self, paths: Sequence[str]) -> list[str]:
        """Warnings about writing these files. Raises Failure if a write could not be made safely."""
        return []

    def write(self, path: str, current: str, text: str) -> bool:
        """Write a file through the host if that is needed to keep it trusted. False leaves the write to us."""
        return False

    def model(self, spec: str | None) -> Model | None:
        """The host's own, if the spec names it; without a spec, if it has one to offer."""
        return None

    def install(self, job: JobChoices, dry_run: bool, tell: Tell) -> str:
        """Returns the job's schedule, or nothing if it could not be registered."""
        return ""

    def uninstall(self, dry_run: bool, tell: Tell) -> bool:
        """Whether anything was installed."""
        return False

    def findings(self) -> dict[str, Finding]:
        """For `doctor`, by the name of each check."""
        return {}
