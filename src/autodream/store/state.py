"""Our own files in memory/.autodream/. Each carries a version; losing one costs history or a re-read, never memory."""

from datetime import date, datetime
from typing import TypeVar

import msgspec
from msgspec import Struct

from autodream.errors import Failure
from autodream.store.disk import replace_file
from autodream.store.workspace import Workspace

FORMAT_VERSION = 1
STATE, LEDGER, CACHE, STOCK, PROGRESS = "state.json", "ledger.json", "cache.json", "protected.json", "progress.json"
Stored = TypeVar("Stored", bound=Struct)


class Versioned(Struct, rename="camel", kw_only=True):
    version: int = FORMAT_VERSION


class State(Versioned):
    next_id: int = 1
    has_dreamed: bool = False  # a dream has run to its end
    last_dream: datetime | None = None
    last_idle_run: datetime | None = None  # that was due by conversations, and found nothing to read
    last_night: date | None = None  # of any run that went well, quiet ones included
    streak: int = 0
    last_failure: str = ""  # cleared by the next run that goes well
    language: str | None = None
    rescan_offered: bool = False

    def note_night(self, today: date) -> None:
        gap = (today - self.last_night).days if self.last_night else None
        if gap is None or gap > 0:
            self.streak = self.streak + 1 if gap == 1 else 1
        self.last_night, self.last_failure = today, ""


class Progress(Versioned):
    """Of the dream that is running, for `status`."""

    done: int = 0
    batches: int = 0


def load(workspace: Workspace, name: str, shape: type[Stored]) -> Stored | None:
    """None if the file is missing or damaged."""
    try:
        data = workspace.resolve(workspace.state_path(name)).read_bytes()
        check_version(name, msgspec.json.decode(data, type=Versioned).version)
        return msgspec.json.decode(data, type=shape)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def check_version(name: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise Failure(f"{name} was written by a newer autodream (format {version}). Upgrade to open this workspace.")


def dump(value: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"


def save(workspace: Workspace, name: str, value: Struct) -> None:
    """Write one state file by itself, if it has changed."""
    path, data = workspace.resolve(workspace.state_path(name)), dump(value)
    if not path.is_file() or path.read_bytes() != data:
        replace_file(path, data)
