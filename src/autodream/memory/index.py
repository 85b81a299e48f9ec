"""memory/index.json: what is known about each entry beyond its words. The Markdown is the truth."""

import contextlib
import copy
import functools
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct, field

from autodream.memory.layout import SERIES_FOLDER

VERSION = "3.0"
ID = re.compile(r"mem_(\d{3,9})(?!\d)")
HISTORY_POINTS = 90
ESSENTIAL = 1.0  # the weight of what a full dream, or the owner by restoring it, wants loaded
COPIED = 0.4  # the weight of what the offline engine wrote: less than that of any fact that was judged


class Kind(StrEnum):
    VITAL = "vital"  # health and safety: the last to leave MEMORY.md
    RULE = "rule"  # a standing instruction
    STANDING = "standing"
    DECISION = "decision"
    LESSON = "lesson"
    FACT = "fact"
    TASK = "task"
    PLAN = "plan"
    WORKAROUND = "workaround"
    DEBUGGING = "debugging"


STANDING_KINDS = frozenset({Kind.VITAL, Kind.RULE, Kind.STANDING})
NEEDED_KINDS = frozenset({Kind.VITAL, Kind.RULE})


class Voice(StrEnum):
    """Who said a passage."""

    OWNER = "owner"
    NOTE = "note"  # the agent's own
    ASSISTANT = "assistant"  # in a chat
    OTHER = "another person"
    QUOTED = "quoted"  # a quotation, code, pasted mail or a tool's output

    @property
    def has_authority(self) -> bool:
        """To lay down a rule, or to give a mark."""
        return self in (Voice.OWNER, Voice.NOTE)


class Evidence(Struct, frozen=True, array_like=True, gc=False):
    key: str  # the passage's key in the ledger
    source: str  # file:line
    day: date
    voice: Voice | None = None

    @property
    def file(self) -> str:
        return self.source.rpartition(":")[0]


@functools.cache  # many records share a few targets
def path_in(target: str) -> str:
    end = target.lower().find(".md#")
    return target if end < 0 else target[: end + 3]


class Record(Struct, rename="camel", eq=False, forbid_unknown_fields=True, gc=False):
    """Its values are replaced and never changed, so a shallow copy is a record of its own."""

    id: str
    summary: str = ""
    source: str = ""
    target: str = ""
    created: date = date.min
    last_referenced: date = date.min
    reference_count: int = 1
    importance: float = 0.0
    tags: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    archived: bool = False
    # From here on the keys are ours, and are written only when set.
    fingerprint: str = ""
    kind: Kind | None = None
    expires: date | None = None
    days: tuple[date, ...] = ()  # that it names, and that were still to come when it was written
    weight: float | None = None  # its claim to room. Any under ESSENTIAL is the offline engine's
    marks: tuple[str, ...] = ()  # PERMANENT, PIN or HIGH
    preserved: bool = False  # by one of the owner's patterns
    was_needed: bool = False  # it was a rule or vital fact until a dream gave the same words another kind
    task: str = ""  # open or done
    updated: date | None = None
    edited: datetime | None = None  # when the owner last wrote, changed, restored or deleted it
    judged: date | None = None  # when a full dream last set its kind
    evidence: tuple[Evidence, ...] = ()  # for the present wording
    outdated: tuple[Evidence, ...] = ()  # for earlier wordings
    home: str = ""  # the section of MEMORY.md that it left for lack of room
    home_parent: str = ""
    subject: str = ""  # the title under which it left with others, and with which it returns
    condensed: str = ""  # the entry that stands for it in MEMORY.md
    ended: bool = False  # archived as untrue, done or over, so no dream is offered it again
    successor: str = ""  # the entry or episode that took it in
    forgotten: bool = False  # by the owner, so its passages are never read again
    sensitive: bool = False  # no message, report or overview states it
    extra: Mapping[str, Any] = {}

    @property
    def path(self) -> str:
        return path_in(self.target)

    @property
    def section(self) -> str:
        return self.target[len(self.path) + 1 :]

    @property
    def is_reading(self) -> bool:
        """Or a goal: a line on the page of a series."""
        return SERIES_FOLDER in self.target

    @property
    def is_protected(self) -> bool:
        return "PERMANENT" in self.marks or "PIN" in self.marks

    @property
    def is_needed(self) -> bool:
        """It leaves only on evidence, and the owner is told."""
        return self.kind in NEEDED_KINDS or self.was_needed

    @property
    def is_copied(self) -> bool:
        """The offline engine wrote it, and neither a model nor the owner has taken it up since."""
        return self.weight is not None and self.weight < ESSENTIAL and not (self.edited or self.marks)

    @property
    def evidence_day(self) -> date | None:
        return max((evidence.day for evidence in self.evidence), default=None)


class Index(Struct):
    records: dict[str, Record] = {}
    last_dream: str | None = None
    config: dict[str, Any] = field(default_factory=lambda: {"notificationLevel": "summary", "instanceName": "default"})
    stats: dict[str, Any] = {}
    digests: dict[str, str] = {}  # of each file when its records were last matched to it
    added_headings: list[str] = []  # that dreams made in MEMORY.md, and so may remove when empty
    has_days: bool = False  # `days` has been noted for the entries on every topic page
    extra: dict[str, Any] = {}
    version: str = VERSION  # as found
    damaged: bool = False  # something in the file was not usable

    @property
    def live(self) -> list[Record]:
        return [record for record in self.records.values() if not record.archived]

    @property
    def notes(self) -> list[Record]:
        """The live entries but for readings, of which only the totals matter."""
        return [record for record in self.records.values() if not record.archived and not record.is_reading]

    @property
    def paths(self) -> set[str]:
        """The files that hold live entries."""
        return set(map(path_in, {record.target for record in self.records.values() if not record.archived}))

    @property
    def forgotten_passages(self) -> set[str]:
        """Keys of the passages behind entries that the owner has deleted."""
        return {
            item.key
            for record in self.records.values()
            if record.forgotten
            for item in record.evidence + record.outdated
        }

    @property
    def health_history(self) -> list[dict[str, Any]]:
        history: list[dict[str, Any]] = self.stats.setdefault("healthHistory", [])
        return history


_FIELDS = {item.encode_name: item for item in msgspec.structs.fields(Record) if item.name != "extra"}
_OUR_KEYS = frozenset(list(_FIELDS)[list(_FIELDS).index("fingerprint") :])
# A record as it is written: without `extra`, its last field, and without those of our keys that are not set.
_Written = msgspec.defstruct(
    "_Written",
    [(item.name, item.type, item.default) if key in _OUR_KEYS else item.name for key, item in _FIELDS.items()],
    rename="camel",
    omit_defaults=True,
)


def format_id(number: int) -> str:
    return f"mem_{number:03}"


def id_number(entry_id: str) -> int:
    return int(entry_id.removeprefix("mem_"))


def parse_index(text: str) -> Index:
    """Whatever is usable in an index of any shape."""
    parsed = _parsed(text)
    index = copy.deepcopy(msgspec.structs.replace(parsed, records={}))
    index.records = dict(zip(parsed.records, map(msgspec.structs.replace, parsed.records.values()), strict=True))
    return index


@functools.lru_cache(maxsize=1)  # a dream makes several drafts of the same files
def _parsed(text: str) -> Index:
    try:
        parts = msgspec.json.decode(text.removeprefix("\ufeff"), type=dict[str, msgspec.Raw])
        records = _parse_records(parts.pop("entries", msgspec.Raw(b"[]")))
        raw = {key: msgspec.json.decode(part) for key, part in parts.items()}
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return Index(damaged=bool(text.strip()))
    index = Index(version=str(raw.pop("version", VERSION)))

    def take(holder: dict[str, Any], key: str, shape: Any, default: Any) -> Any:
        try:
            return msgspec.convert(holder.pop(key, default), shape)
        except msgspec.ValidationError:
            index.damaged = True
            return default

    index.last_dream = take(raw, "lastDream", str | None, None)
    index.config |= take(raw, "config", dict[str, Any], {})
    index.stats = take(raw, "stats", dict[str, Any], {})
    index.digests = take(raw, "digests", dict[str, str], {})
    index.added_headings = take(raw, "addedHeadings", list[str], [])
    index.has_days = take(raw, "hasDays", bool, False)
    points = take(raw, "healthHistory", list[Any], []) + take(index.stats, "healthHistory", list[Any], [])
    index.stats["healthHistory"] = [
        p for p in points if isinstance(p, dict) and isinstance(p.get("score"), int | float)
    ]
    for record in records:
        if record is None or record.id in index.records:
            index.damaged = True
        else:
            index.records[record.id] = record
    index.extra = raw
    return index


def _parse_records(entries: msgspec.Raw) -> Sequence[Record | None]:
    """None for what is no record. An index as we write it is read in one go, and any other entry by entry."""
    with contextlib.suppress(msgspec.ValidationError):
        records = msgspec.json.decode(entries, type=list[Record])
        if all(ID.fullmatch(record.id) and not record.extra for record in records):
            return records
    items = msgspec.json.decode(entries)
    return list(map(_record, items)) if isinstance(items, list) else [None]


def _record(item: Any) -> Record | None:
    if not isinstance(item, dict) or not ID.fullmatch(str(item.get("id"))):
        return None
    extra = {key: item.pop(key) for key in sorted(item.keys() - _FIELDS.keys())}
    try:
        record = msgspec.convert(item, Record)
    except msgspec.ValidationError:
        record = Record(item["id"])
        for key, value in item.items():
            described = _FIELDS[key]
            is_timestamp = described.type is date and isinstance(value, str)
            try:
                usable = msgspec.convert(value[:10] if is_timestamp else value, described.type, strict=False)
                setattr(record, described.name, usable)
            except msgspec.ValidationError:
                if key in _OUR_KEYS:  # another tool's key of the same name
                    extra[key] = value
    record.extra = extra
    return record


def render_index(index: Index) -> str:
    """The index as JSON, one entry a line, so that a night's change is a small diff."""
    head = {"version": VERSION, "lastDream": index.last_dream, "config": index.config, "stats": index.stats}
    ours: dict[str, object] = {"digests": index.digests, "addedHeadings": index.added_headings}
    ours |= {"hasDays": True} if index.has_days else {}
    opening = msgspec.json.format(msgspec.json.encode(head | index.extra | ours), indent=2).decode()
    lines = msgspec.json.Encoder().encode_lines(map(_as_written, index.records.values()))
    entries = lines[:-1].replace(b"\n", b",\n    ").decode()
    return f'{opening[:-2]},\n  "entries": [\n    {entries}\n  ]\n}}\n'


def _as_written(record: Record) -> object:
    written = _Written(*msgspec.structs.astuple(record)[:-1])
    return {**msgspec.to_builtins(written), **record.extra} if record.extra else written


def without_ids(text: str) -> str:
    """What a text is on both sides, however its ids were renumbered."""
    return " ".join(ID.sub("", text).split())
