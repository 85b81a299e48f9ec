"""A folder on a machine without a host. Another host can start from this, and override what it has."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from autodream.logs.passage import LogFilter, ParsedLog
from autodream.memory.conventions import USUAL_LOAD_CAP
from autodream.models.protocol import Model
from autodream.store.host import Finding, Hit, JobChoices, Tell
from autodream.store.workspace import Workspace


class PlainFolder:
    name, load_cap = "The host", USUAL_LOAD_CAP

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def log_filter(self) -> LogFilter:
        """The logs may have been copied from a machine that has OpenClaw."""
        from autodream.hosts.openclaw.log_filter import LOG_FILTER  # a quiet night opens no log

        return LOG_FILTER

    def conversations(self, warn: Tell, is_read: Callable[[str, str], bool]) -> Iterable[ParsedLog]:
        return ()

    def conversation_times(self, since: datetime | None) -> Sequence[datetime]:
        return ()

    def search_hits(self) -> Sequence[Hit]:
        return ()

    def distrusts(self, path: str) -> bool:
        return False

    def admit(self, path: str, text: str) -> None:
        pass

    def tracks(self, path: str) -> bool:
        return False

    def check_writable(self, paths: Sequence[str]) -> list[str]:
        return []

    def write(self, path: str, current: str, text: str) -> bool:
        return False

    def model(self, spec: str | None) -> Model | None:
        return None

    def install(self, job: JobChoices, dry_run: bool, tell: Tell) -> str:
        return ""

    def uninstall(self, dry_run: bool, tell: Tell) -> bool:
        return False

    def findings(self) -> dict[str, Finding]:
        return {}
