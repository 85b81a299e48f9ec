"""The unit that a dream reads and cites."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from autodream.memory.index import Evidence, Voice
from autodream.memory.markers import Mark


@dataclass(slots=True, eq=False)
class Passage:
    file: str
    line: int
    day: date
    text: str  # with credentials masked
    key: str  # see keys.py
    heading: str = ""
    parent: str = ""  # the bullet or table head that it stands under
    speaker: str = ""
    voice: Voice = Voice.NOTE
    marks: frozenset[Mark] = frozenset()  # that an entry may take from it
    sure_marks: frozenset[Mark] = frozenset()  # those that can be nothing else, and so are given without asking
    has_void_mark: bool = False  # one that does not count, for who wrote it or where
    is_listed: bool = False  # a bullet or a table's row
    repeats: list["Passage"] = field(default_factory=list)  # its later appearances, which are not shown again
    sender: str = ""  # the user's name, where a chat envelope gives it
    lost_private_text: bool = False  # a private span was cut out of it
    is_boilerplate: bool = False  # its log says it over and over
    is_stand_in: bool = False  # for a withheld request to forget
    last_line: int = 0
    turn: int = 0  # tells apart the turns of a chat in one log
    frames: tuple[int, ...] = ()  # the lines of the headings and the table head that are shown with it
    saying: str = ""  # its key, with a number if its log has said the same before: what the ledger records
    written: float = 0.0  # when, if its file's time tells; else 0
    lead: str = ""  # the line that introduces its list

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def evidence(self) -> list[Evidence]:
        return [Evidence(self.key, passage.source, passage.day, passage.voice) for passage in (self, *self.repeats)]

    @property
    def is_quoted(self) -> bool:
        return self.voice is Voice.QUOTED

    @property
    def said_by(self) -> str:
        return f"{self.voice} ({self.sender})" if self.sender and self.voice is Voice.OTHER else self.voice

    @property
    def last_day(self) -> date:
        return self.repeats[-1].day if self.repeats else self.day

    @property
    def in_context(self) -> str:
        return "\n".join(filter(None, (self.heading, self.lead, self.parent, self.speaker, self.sender, self.text)))


class Why(StrEnum):
    HOST = "host output"
    ENVELOPE = "envelope"
    HEARTBEAT = "heartbeat"
    UNTRUSTED = "untrusted"
    PRIVATE = "private"
    EXCLUDED = "excluded"
    FORGOTTEN = "forgotten"
    REPEAT = "repeat"
    ENCODED = "encoded data"
    CREDENTIAL = "credential"
    HEADING = "heading"
    MARKED = "marked as consolidated"
    DECLINED = "declined by the model"
    TOO_OLD = "too old"
    UNREADABLE = "unreadable"
    NO_LOG = "not a log"


class Omitted(NamedTuple):
    """Log text that no model is shown."""

    file: str
    line: int
    why: Why
    size: int
    preview: str  # empty for private and forgotten text; still to be redacted
    last_line: int

    @classmethod
    def of(cls, passage: Passage, why: Why) -> "Omitted":
        preview = "" if why in (Why.PRIVATE, Why.FORGOTTEN) else passage.text
        return cls(passage.file, passage.line, why, len(passage.text), preview, max(passage.line, passage.last_line))


@dataclass
class ParsedLog:
    file: str
    passages: list[Passage]
    omitted: list[Omitted] = field(default_factory=list)
    marker_line: int = 0  # of the last real consolidated marker
    ends_with_marker: bool = False
    undecodable: list[int] = field(default_factory=list)  # lines
    frames: list[Omitted] = field(default_factory=list)  # headings and table heads, seen only with a passage
    left_open: list[int] = field(default_factory=list)  # lines of private or untrusted spans that have no end
    wishes: list[Passage] = field(default_factory=list, repr=False)  # withheld requests to forget, not to be shown
    credentials: dict[str, str] = field(default_factory=dict, repr=False)  # the values masked, with their context

    def renumber(self, number: Callable[[int], int]) -> None:
        """Give every line the number by which the owner can find it."""
        for passage in (*self.passages, *self.wishes):
            passage.line, passage.last_line = number(passage.line), number(passage.last_line)
            passage.frames = tuple(map(number, passage.frames))
        self.omitted, self.frames = (
            [item._replace(line=number(item.line), last_line=number(item.last_line)) for item in items]
            for items in (self.omitted, self.frames)
        )
        self.undecodable, self.left_open = list(map(number, self.undecodable)), list(map(number, self.left_open))
        self.marker_line = self.marker_line and number(self.marker_line)


class Wrapped(NamedTuple):
    """A stretch of a log's text that is cut out."""

    start: int
    end: int
    why: Why
    is_closed: bool = True


class Message(NamedTuple):
    """What a host says of a person's message in a chat."""

    line: int  # on which it begins
    voice: Voice | None  # None for a line that only has a time stamp
    sender: str
    day: date | None  # the sender's own


class LogFilter(Struct, frozen=True):
    """What a host writes into logs around the notes. A part that is left out finds nothing."""

    wrapped_spans: Callable[[str], Iterable[Wrapped]] = lambda text: ()
    # Given the lines and those known to be noise, by position: all that are.
    noisy_lines: Callable[[list[str], dict[int, Why]], dict[int, Why]] = lambda lines, known: known
    senders: Callable[[list[str], dict[int, Why]], dict[int, str]] = lambda lines, noise: {}
    undecorated: Callable[[str], tuple[str, str]] = lambda message: (message, "")
    opens_session: Callable[[str], object] = lambda line: False
    is_routine_title: Callable[[str], object] = lambda lower: False
    messages: Callable[[list[str], dict[int, Why]], Iterable[Message]] = lambda lines, noise: ()
    # The lines that one line stands for, where a whole message was written on it.
    unfolded: Callable[[str], list[str]] | None = None
    # The start, end and name of each conversation that has been copied into a log.
    conversations: Callable[[str], Iterable[tuple[int, int, str]]] = lambda text: ()
