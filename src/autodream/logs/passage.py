"""The unit that a dream reads and cites."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from autodream.memory.index import Evidence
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
    marks: frozenset[Mark] = frozenset()
    is_quoted: bool = False  # someone else's words or a program's output
    repeats: list["Passage"] = field(default_factory=list)  # its later appearances, which are not shown again
    sender: str = ""  # the user's name, where a chat envelope gives it
    lost_private_text: bool = False  # a private span was cut out of it

    @property
    def source(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def evidence(self) -> list[Evidence]:
        return [Evidence(self.key, passage.source, passage.day) for passage in (self, *self.repeats)]

    @property
    def last_day(self) -> date:
        return self.repeats[-1].day if self.repeats else self.day

    @property
    def in_context(self) -> str:
        return "\n".join(filter(None, (self.heading, self.parent, self.speaker, self.sender, self.text)))


class Why(StrEnum):
    HOST = "host output"
    ENVELOPE = "envelope"
    HEARTBEAT = "heartbeat"
    UNTRUSTED = "untrusted"
    PRIVATE = "private"
    REPEAT = "repeat"


class Omitted(NamedTuple):
    """Log text that no model is shown."""

    file: str
    line: int
    why: Why
    size: int
    preview: str  # empty for private text


@dataclass
class ParsedLog:
    file: str
    passages: list[Passage]
    omitted: list[Omitted] = field(default_factory=list)
    marker_line: int = 0  # of the last real consolidated marker
    ends_with_marker: bool = False
    undecodable: list[int] = field(default_factory=list)  # lines
    left_open: list[int] = field(default_factory=list)  # lines of private or untrusted spans that have no end
    secrets: set[str] = field(default_factory=set, repr=False)  # the values that were masked
