"""Who said each note, as far as a log's shape tells. What the words themselves give away is for the model."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from autodream.logs.notes import Cutter, Note
from autodream.logs.passage import Message
from autodream.memory.index import Voice
from autodream.text.languages import pooled

_SENDER, _HEADER = (
    re.compile(rf"[*_]{{0,2}}{words}[*_]{{0,2}} ?[:：]", re.I)
    for words in (pooled("mail", "sender"), f"(?:{pooled('mail', 'sender')}|{pooled('mail', 'header')})")
)
_FORWARDED = re.compile(rf"\W{{0,20}}{pooled('mail', 'forwarded')}\W{{0,20}}$", re.I)
_TOOL = re.compile(r"(?:tool|toolResult|tool_result|function|system): ")
_TIMED = re.compile(r"\d:\d\d")
_HEADERS_NEAR = 4


class Said(NamedTuple):
    voice: Voice = Voice.NOTE
    sender: str = ""
    day: date | None = None
    opens_message: bool = False
    is_sure: bool = True  # else a note that may be the end of a chat or of a mail


def voices_of(notes: Sequence[Note], cutter: Cutter, messages: Sequence[Message]) -> dict[Note, Said]:
    said = dict(_speakers(notes, cutter, messages))
    for _, group in groupby(notes, lambda note: (note.turn, note.headings)):
        stretch = list(group)
        pasted = set(_pasted(stretch))
        first = min((note.line for note in pasted), default=None)
        for note in stretch:
            if note.is_quoted or note in pasted:
                said[note] = said[note]._replace(voice=Voice.QUOTED)
            elif first and note.line > first:
                said[note] = said[note]._replace(is_sure=False)
    return said


def _speakers(notes: Sequence[Note], cutter: Cutter, messages: Sequence[Message]) -> Iterator[tuple[Note, Said]]:
    """A heading may be part of a message. A time in it, or a new session, surely ends the chat."""
    sessions = [frame.line for frame in cutter.frames if frame.level == 1 and not frame.text]
    ends = [*sessions, *(frame.line for frame in cutter.frames if frame.level and _TIMED.search(frame.text))]
    turns = dict(sorted((dict.fromkeys(ends, "") | cutter.turns).items()))
    starts, begun = list(turns), [message.line for message in messages]
    chat_starts = [line for line, speaker in turns.items() if not speaker]
    previous, was_note = None, False
    for note in notes:
        place = bisect_right(starts, note.line)
        start = starts[place - 1] if place else 0
        speaker, following = turns.get(start, ""), turns[starts[place]] if place < len(starts) else ""
        chat_start = _last(chat_starts, note.line)
        is_dump = bool(chat_start) and chat_start == _last(sessions, note.line)
        if note.speaker:
            is_apart = previous is not None and previous.line >= start and previous.last_line + 1 < note.line
            is_note = note.is_listed and not (following or is_dump or note.lead) and (is_apart or was_note)
        else:
            is_note = not ((speaker, following) == ("user", "assistant") or (is_dump and speaker and following))
        if is_note:
            yield note, Said(is_sure=not (note.speaker or (is_dump and speaker)))
        else:
            message = messages[number - 1] if (number := bisect_right(begun, note.line)) else None
            if message is None or message.line < (start if speaker == "user" else chat_start):
                message = Message(start, False, "", None)
            voice = Voice.ASSISTANT if speaker == "assistant" else Voice.OTHER if message.is_guests else Voice.OWNER
            is_first = previous is None or previous.line < max(start, message.line)
            yield note, Said(voice, message.sender if speaker == "user" else "", message.day, is_first)
        previous, was_note = note, is_note and bool(note.speaker)


def _last(lines: Sequence[int], line: int) -> int:
    place = bisect_right(lines, line)
    return lines[place - 1] if place else 0


def _pasted(stretch: Sequence[Note]) -> Iterator[Note]:
    """A mail or a tool's output runs to the end of a chat's turn; in notes, until the notes' own bullets go on."""
    opener = None
    for place, note in enumerate(stretch):
        if opener is None:
            opener = note if _opens_paste(stretch, place) else None
        elif not note.turn and note.is_listed and len(note.parents) <= len(opener.parents):
            is_introduced = note.lead is not None and note.lead.line > opener.line
            opener = opener if is_introduced or _HEADER.match(note.text) or note.text.startswith("|") else None
        if opener:
            yield note


def _opens_paste(stretch: Sequence[Note], place: int) -> bool:
    text = stretch[place].text
    if len(text) < 200 and _FORWARDED.match(text):
        return True
    if not _HEADER.match(text):
        return bool(stretch[place].turn and _TOOL.match(text))
    headers = [note.text for note in stretch[place : place + _HEADERS_NEAR] if _HEADER.match(note.text)]
    return any(_SENDER.match(header) and (len(headers) > 1 or "@" in header) for header in headers)
