"""Our own files in memory/.autodream/. Each carries a version; losing one costs history or a re-read, never memory."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, datetime
from typing import TypeVar

import msgspec
from msgspec import Struct

from autodream.errors import Failure
from autodream.logs.passage import Passage
from autodream.memory.index import Voice
from autodream.memory.markers import Mark
from autodream.store.disk import encode, replace_file, sha256_of
from autodream.store.workspace import Workspace
from autodream.text.languages import load_catalog
from autodream.text.phrases import Phrases

FORMAT_VERSION = 1
STATE, LEDGER, CACHE, PROTECTED, PROGRESS = "state.json", "ledger.json", "cache.json", "protected.json", "progress.json"
ADMITTED, LAST_GOOD = "admitted.json", "last-good.bak"
Stored = TypeVar("Stored", bound=Struct)
STAGED, PENDING = "staged.json", "pending.json"


class Versioned(Struct, rename="camel", kw_only=True):
    version: int = FORMAT_VERSION


class _Stamp(Struct):
    version: int


class FailedNight(Struct, frozen=True, rename="camel"):
    at: datetime
    cause: str  # as the `causes` in a language's file name it; empty for any other
    detail: str
    model: str
    tokens: int = 0  # these two, unless the history has the dream
    cost: float | None = None


class State(Versioned):
    next_id: int = 1
    has_dreamed: bool = False  # a dream has run to its end
    last_dream: datetime | None = None
    last_idle_run: datetime | None = None  # that was due by conversations, and found nothing to read
    last_night: date | None = None  # of any run that went well, quiet ones included
    streak: int = 0
    last_failure: str = ""  # cleared by the next run that goes well
    failures: list[FailedNight] = []  # the latest few
    set_aside: list[str] = []  # what the last night said of passages that nothing came of
    last_model: str | None = None  # empty if none has dreamed here; None where only the history can tell
    servers: dict[str, str] = {}  # the host name in each model's base URL: only compared, and never an address
    language: str | None = None
    named_strays: list[str] = []  # files that are neither logs nor pages, of which the owner has been told

    def having_used(self, model: str, servers: Mapping[str, str]) -> "State":
        known = {name: server for name, server in {**self.servers, **servers}.items() if server}
        return msgspec.structs.replace(self, last_model=model, servers=known)

    def after_night(self, today: date) -> "State":
        gap = (today - self.last_night).days if self.last_night else math.inf
        streak = self.streak if gap <= 0 else self.streak + 1 if gap == 1 else 1
        return msgspec.structs.replace(self, streak=streak, last_night=today, last_failure="", set_aside=[])


class Admitted(Versioned):
    """The untrusted logs that the owner has reviewed, each with the hash of what they saw."""

    logs: dict[str, str] = {}


class Progress(Versioned):
    """Of the dream that is running, for `status`."""

    done: int = 0
    batches: int = 0


def load(
    workspace: Workspace, name: str, shape: type[Stored], on_damage: Callable[[str], None] = lambda name: None
) -> Stored | None:
    """None if the file is missing or damaged."""
    try:
        found = decode(name, workspace.resolve(workspace.state_path(name)).read_bytes(), shape)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if found is None:
        on_damage(name)
    return found


def load_state(workspace: Workspace) -> State:
    """For what is needed before, or without, a snapshot."""
    return load(workspace, STATE, State) or State()


def words_for(workspace: Workspace) -> Phrases:
    """In the owner's language, as far as it is known without reading memory."""
    return Phrases(load_catalog(workspace.settings.language or load_state(workspace).language))


def admit_log(workspace: Workspace, path: str, text: str) -> None:
    """Let dreams read a log that the host distrusts, for as long as it holds this text."""
    earlier = load(workspace, ADMITTED, Admitted) or Admitted()
    save(workspace, ADMITTED, Admitted(logs=earlier.logs | {path: sha256_of(encode(text))}))


def is_admitted(workspace: Workspace, path: str, text: str) -> bool:
    return (load(workspace, ADMITTED, Admitted) or Admitted()).logs.get(path) == sha256_of(encode(text))


def decode(name: str, data: bytes, shape: type[Stored]) -> Stored | None:
    newest = next(field.default for field in msgspec.structs.fields(shape) if field.name == "version")
    try:
        check_version(name, msgspec.json.decode(data, type=_Stamp).version, newest)
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def check_version(name: str, version: int, newest: int = FORMAT_VERSION) -> None:
    if version > newest:
        raise Failure(f"{name} was written by a newer autodream (format {version}). Upgrade to open this workspace.")


def dump(value: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n"


def save(workspace: Workspace, name: str, value: Struct | bytes) -> None:
    """Write one state file by itself, if it has changed."""
    path, data = workspace.resolve(workspace.state_path(name)), value if isinstance(value, bytes) else dump(value)
    if not path.is_file() or path.read_bytes() != data:
        replace_file(path, data)


class Mention(Struct, frozen=True, omit_defaults=True):
    key: str
    file: str
    line: int
    day: date
    text: str
    context: str  # the heading and parent that it stood under
    topic: str = ""
    voice: Voice = Voice.NOTE
    sender: str = ""
    marks: tuple[Mark, ...] = ()
    sure_marks: tuple[Mark, ...] = ()
    saying: str = ""
    repeated: date | None = None  # the last day on which it was said again

    @classmethod
    def of(cls, passage: Passage, topic: str = "") -> "Mention":
        context = " ".join(filter(None, (passage.heading, passage.lead, passage.parent, passage.speaker)))
        where = passage.key, passage.file, passage.line, passage.day
        marks = tuple(sorted(passage.marks)), tuple(sorted(passage.sure_marks))
        again = passage.saying if "~" in passage.saying else "", passage.last_day if passage.repeats else None
        return cls(*where, passage.text, context, topic, passage.voice, passage.sender, *marks, *again)

    @property
    def passage(self) -> Passage:
        where = self.file, self.line, self.day
        passage = Passage(*where, self.text, self.key, self.context, voice=self.voice, sender=self.sender)
        passage.marks, passage.sure_marks, passage.saying = (
            frozenset(self.marks),
            frozenset(self.sure_marks),
            self.saying,
        )
        passage.repeats = [replace(passage, day=self.repeated)] if self.repeated else []
        return passage


class StagedFact(Struct, kw_only=True):
    id: str
    text: str = ""
    section: str = ""
    file: str = ""
    kind: str | None = None
    expires: date | None = None
    sensitive: bool = False
    relevance: float = 1.0
    richness: float = 0.5
    mentions: list[Mention] = []

    @property
    def last_day(self) -> date:
        return max((mention.day for mention in self.mentions), default=date.min)


class Staged(Versioned):
    next_number: int = 1
    candidates: list[StagedFact] = []

    @property
    def keys(self) -> set[str]:
        return {mention.key for candidate in self.candidates for mention in candidate.mentions}
