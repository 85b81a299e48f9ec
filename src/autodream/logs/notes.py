"""Cutting a log's lines into notes: each line, bullet, row, quotation and code block, with what it stands under."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from autodream.memory.blocks import BULLET
from autodream.memory.markers import Mark
from autodream.text.values.dates import is_calendar_word

MARKER = re.compile(r" {0,3}<!--\s*consolidated(?:[: ][^>]{0,200})?-->")
SPEAKER = re.compile(r"(user|assistant)(?:: +|:$|：)", re.I)
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?$")
_FENCE = re.compile(r"\s*+(`{3,}+(?=[^`]*$)|~{3,})")
_RULE = re.compile(r"[\s:|]*+-[\s:|-]*+$")
_IMPORTANT = re.compile(r"<!--\s*important\s*-->", re.I)
_LABEL = re.compile(r"[\w-]{1,20}(?: [\w-]{1,20}){0,2}: ")
_LONGEST_JOINED = 1500
_LONGEST_TITLE = 300
_DEEPEST = 8
LONGEST_FRAME = 200  # as shown; a longer heading or table head is also a note by itself


class Frame(NamedTuple):
    """A heading, or with level 0 a table head."""

    line: int
    level: int
    text: str
    headings: tuple[str, ...]  # above it


@dataclass(slots=True, eq=False)
class Note:
    line: int
    last_line: int
    text: str
    headings: tuple[str, ...]
    speaker: str
    sender: str
    turn: int  # the line on which its speaker began
    parents: tuple[str, ...] = ()  # the bullets or the table head above it
    lead: "Note | None" = None  # the line that introduces its list, such as "For Acme:"
    is_quoted: bool = False
    frames: tuple[int, ...] = ()  # the lines of its headings and its table head
    is_listed: bool = False  # a bullet or a table's row
    day_number: str = ""  # what looked like a list's number in "3. März"


@dataclass
class Cutter:
    senders: Mapping[int, str]  # by position
    notes: list[Note] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    turns: dict[int, str] = field(default_factory=dict)  # each speaker, by the line on which they began
    marker_line: int = 0
    _headings: dict[int, tuple[int, str]] = field(default_factory=dict)  # each level's line and title
    _heading_lines: tuple[int, ...] = ()
    _titles: tuple[str, ...] = ()
    _parents: list[tuple[int, str]] = field(default_factory=list)
    _lead: Note | None = None
    _speaker: str = ""
    _sender: str = ""
    _turn: int = 0
    _table_head: str = ""
    _carried: str = ""  # a mark on a line of its own, for the next note

    def cut(self, lines: list[str]) -> None:
        code_blocks = _code_blocks(lines)
        resume = 0
        for number, line in enumerate(lines, 1):
            if number <= resume:
                continue
            if not line:
                self._take_gap(number)
            elif number in code_blocks:
                resume = code_blocks[number]
                self._add(number, "\n".join(lines[number - 1 : resume]), is_quoted=True).last_line = resume
            elif MARKER.fullmatch(line):
                self.marker_line = number
                self.turns[number] = ""
                self._begin("", number)
            elif _IMPORTANT.fullmatch(line.lstrip()):
                self._take_mark(number, is_last=not "".join(lines[number : number + 1]))
            elif heading := _HEADING.match(line):
                self._take_heading(number, len(heading[1]), heading[2] or "")
            else:
                self._take_text(number, line)

    def _begin(self, speaker: str, number: int) -> None:
        self._speaker, self._sender, self._turn = speaker, "", number if speaker else 0
        self._parents, self._lead = [], None

    def _just_above(self, number: int) -> Note | None:
        return self.notes[-1] if self.notes and self.notes[-1].last_line == number - 1 else None

    def _take_gap(self, number: int) -> None:
        self._sender, self._table_head = self.senders.get(number - 1, self._sender), ""
        # A blank line ends a list, unless its items all stand apart.
        last = self._just_above(number)
        if last and last.lead and len(self.notes) > 1 and self.notes[-2].last_line + 1 == last.line:
            self._lead = None

    def _take_mark(self, number: int, is_last: bool) -> None:
        if is_last and (above := self._just_above(number)):
            above.text += f" {Mark.IMPORTANT}"
        else:
            self._carried = f" {Mark.IMPORTANT}"

    def _take_heading(self, number: int, level: int, title: str) -> None:
        self._headings = {above: heading for above, heading in self._headings.items() if above < level}
        self.frames.append(Frame(number, level, title, tuple(text for _, text in self._headings.values() if text)))
        self._headings[level], self._carried = (number, title[:_LONGEST_TITLE] + self._carried), ""
        self._titles = tuple(text for _, text in self._headings.values() if text)
        self._heading_lines = tuple(line for line, _ in self._headings.values())
        self._begin("", 0)

    def _take_text(self, number: int, line: str) -> None:
        above = self._just_above(number)
        if turn := SPEAKER.match(line):
            self._begin(self.turns.setdefault(number, turn[1].lower()), number)
            line, above = line[turn.end() :], None
        if not line or _RULE.match(line):
            if "|" in line and above and "|" in above.text and not above.is_quoted:
                self._table_head = self.notes.pop().text[:_LONGEST_TITLE]
                self.frames.append(Frame(above.line, 0, above.text, above.headings))
            return
        bullet = BULLET.match(line)
        text = line[bullet.end() if bullet else 0 :].lstrip()
        if above and not bullet and not self._table_head and _continues(above, text):
            above.text += ("\n" if above.is_quoted else " ") + text
            above.last_line = number
            return
        indent = len(line[: len(line) - len(line.lstrip())].expandtabs(4))
        self._parents = [parent for parent in self._parents if parent[0] < indent] if indent else []
        is_row = bool(self._table_head) and "|" in text
        is_listed = bool(bullet or indent or is_row or text.startswith(">"))
        if not is_listed:
            self._lead = None
        note = self._add(number, text, text.startswith(">"))
        note.is_listed = bool(bullet or is_row)
        note.parents = (self._table_head,) if is_row else tuple([parent for _, parent in self._parents])
        if is_row:
            note.frames += (self.frames[-1].line,)
        if bullet and re.fullmatch(r"\d\d?\.", bullet["marker"]) and is_calendar_word(re.split(r"\W", text)[0]):
            note.day_number = f"{bullet['marker']} "
        if bullet:
            self._parents = [*self._parents[-_DEEPEST:], (indent, note.text[:_LONGEST_JOINED])]
        elif not is_listed and text.endswith((":", "：", "**")):
            self._lead = note

    def _add(self, number: int, text: str, is_quoted: bool) -> Note:
        note = Note(number, number, text + self._carried, self._titles, self._speaker, self._sender, self._turn)
        note.lead, note.is_quoted, self._carried = self._lead, is_quoted, ""
        note.frames = self._heading_lines
        self.notes.append(note)
        return note


def _code_blocks(lines: list[str]) -> dict[int, int]:
    """The last line of each fenced block, by its first. A fence left open is ordinary text."""
    blocks, opening, fence = {}, 0, ""
    for number, line in enumerate(lines, 1):
        if opening and line.startswith(("user: ", "assistant: ")):
            opening = 0
        elif ("```" in line or "~~~" in line) and (found := _FENCE.match(line)):
            if opening and found[1].startswith(fence) and found.end() == len(line):
                blocks[opening], opening = number, 0
            elif not opening or found[1] == fence:
                opening, fence = number, found[1]
    return blocks


def _continues(note: Note, text: str) -> bool:
    """Whether a line goes on a quotation or a hard-wrapped sentence, rather than starting a note of its own."""
    if len(note.text) >= _LONGEST_JOINED:
        return False
    if note.is_quoted or text.startswith(">"):
        return note.text.startswith(">") and text.startswith(">")
    is_unfinished = len(note.text) > 50 and not note.text.endswith((".", "!", "?", ":", "|", '"', ")"))
    return is_unfinished and text[:1].islower() and not _LABEL.match(text)
