"""What each dream or command did, what undoing it needs, and its exchange with the model."""

import contextlib
import gzip
import json
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from autodream.memory.changes import EntryChange
from autodream.models.protocol import OFFLINE
from autodream.store.disk import replace_file
from autodream.store.listing import MEGABYTE
from autodream.store.state import FORMAT_VERSION, State, Versioned, check_version, load
from autodream.store.workspace import Workspace

# The oldest files of a folder go once it passes its size. Its newest always stays.
FOLDER_LIMITS = {"history": 32 * MEGABYTE, "undo": 16 * MEGABYTE, "exchanges": 8 * MEGABYTE}
_QUICK_TO_UNPACK = MEGABYTE // 4
CALENDAR = "calendar"  # the action of a quiet night that changed memory


class Spending(Struct, rename="camel", frozen=True):
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: float | None = None  # US dollars; None where the model has no known price
    review_requests: int = 0  # these two are part of the totals above
    review_input_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Event(Versioned):
    number: int
    action: str  # dream, calendar, purge, or the name of a command
    at: datetime
    dream: int | None = None  # its number in the dream log
    mode: str = ""
    model: str = ""
    changes: list[EntryChange] = []
    entries_before: int = 0
    entries_after: int = 0
    diff: str = ""
    refused: list[dict[str, str]] = []
    warnings: list[str] = []
    usage: Spending = field(default_factory=Spending)
    insights: list[str] = []
    reflection: str = ""
    details: dict[str, Any] = {}
    undone: bool = False


class Marker(Struct):
    """Text appended to a log."""

    file: str
    offset: int
    text: str


class Reversal(Versioned):
    """Exact copies of what an event replaced."""

    steps: dict[str, list[tuple[str | None, str | None]]] = {}  # each file before and after each commit
    index: str | None = None
    created: list[str] = []  # backups that did not exist before
    read: dict[str, list[str]] = {}
    markers: list[Marker] = []
    had_dreamed: bool = False
    last_dream: datetime | None = None
    state_files: dict[str, str | None] = {}  # further files of ours, as they were


def command_of(action: str) -> str:
    return "run" if action in ("dream", CALENDAR) else action


def event_name(number: int) -> str:
    return f"history/{number:06}.json"


def reversal_name(number: int) -> str:
    return f"undo/{number:06}.json.gz"


def event_numbers(workspace: Workspace) -> list[int]:
    return sorted(int(path.stem) for path in files_in(workspace, "history") if path.stem.isdecimal())


def next_event(workspace: Workspace, action: str) -> Event:
    return Event(number=max(event_numbers(workspace), default=0) + 1, action=action, at=workspace.now())


def events(workspace: Workspace) -> Iterator[Event]:
    """Newest first."""
    for number in reversed(event_numbers(workspace)):
        if event := load(workspace, event_name(number), Event):
            yield event


def last_model(workspace: Workspace, state: State) -> str:
    named = (event.model for event in events(workspace) if event.action == "dream" and event.model != OFFLINE)
    return next(named, "") if state.last_model is None else state.last_model


def damaged_history(workspace: Workspace, whole: bool) -> list[str]:
    """The names of records and undo copies that cannot be read, or records that are missing beside their copies.

    Unless `whole`, only the latest are opened, and no large copy.
    """
    recorded = event_numbers(workspace)
    copies = {int(path.name[:6]): path for path in files_in(workspace, "undo") if path.name[:6].isdecimal()}
    names = [event_name(number) for number in copies.keys() - recorded if number > min(recorded, default=0)]
    for number in recorded if whole else recorded[-1:]:
        load(workspace, event_name(number), Event, names.append)
        is_opened = number in copies and (whole or copies[number].stat().st_size < _QUICK_TO_UNPACK)
        if is_opened and not _unpacked(copies[number]).startswith(b"{"):
            names.append(reversal_name(number))
    return sorted(names)


def _unpacked(path: Path) -> bytes:
    try:
        return gzip.decompress(path.read_bytes())
    except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error):
        return b""


def dump_reversal(reversal: Reversal) -> bytes:
    # The standard encoder, unlike msgspec's, carries the surrogates that stand for undecodable bytes.
    return gzip.compress(json.dumps(msgspec.to_builtins(reversal)).encode(), compresslevel=1, mtime=0)


def load_reversal(workspace: Workspace, number: int) -> Reversal | None:
    try:
        content = json.loads(_unpacked(workspace.resolve(workspace.state_path(reversal_name(number)))))
        check_version(reversal_name(number), content["version"])
        return msgspec.convert(content, Reversal)
    except (ValueError, KeyError, TypeError):
        return None


def save_exchange(workspace: Workspace, number: int, turns: list[dict[str, Any]]) -> None:
    """Kept for failed dreams too, which share their number with the next. Not being able to fails no dream."""
    data = json.dumps({"version": FORMAT_VERSION, "turns": turns}, ensure_ascii=False, indent=1).encode(
        "utf-8", "replace"
    )
    with contextlib.suppress(OSError):
        folder = workspace.resolve(workspace.state_path("exchanges"))
        earlier = (path.stem.partition("-")[2] for path in folder.glob(f"{number:06}-*.json"))
        count = max((int(digits) for digits in earlier if digits.isdecimal()), default=0) + 1
        replace_file(folder / f"{number:06}-{count:04}.json", data)
    prune(workspace)


def prune(workspace: Workspace) -> None:
    for folder, limit in FOLDER_LIMITS.items():
        used = 0
        with contextlib.suppress(OSError):
            for age, path in enumerate(reversed(files_in(workspace, folder))):
                used += path.stat().st_size
                if used > limit and age:
                    path.unlink()


def files_in(workspace: Workspace, folder: str) -> list[Path]:
    return sorted(workspace.resolve(workspace.state_path(folder)).glob("[0-9]*"))
