"""Who said each note, as far as a log's shape tells. What the words themselves give away is for the model."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

from autodream.logs.notes import Cutter, Note
from autodream.logs.passage import Message
from autodream.memory.index import Voice
from autodream.text.languages import pooled

_SENDER, _SUBJECT, _HEADER = (
    re.compile(rf"[*_]{{0,2}}(?:{'|'.join(pooled('mail', key) for key in keys)})[*_]{{0,2}} ?[:：]", re.I)
    for keys in (["sender"], ["subject"], ["sender", "subject", "header"])
)
_FORWARDED = re.compile(rf"\W{{0,20}}{pooled('mail', 'forwarded')}\W{{0,20}}$|.*\d.*<\S+@\S+>.{{0,20}}[:：]$", re.I)
NAMES_A_SOURCE = re.compile(rf"(?<![a-zа-я]){pooled('mail', 'named')}(?![a-zа-я])|\w@\w|://", re.I)
_TOOL = re.compile(r"(?:tool|toolResult|tool_result): ")
_TIMED = re.compile(r"\d:\d\d")
_HEADERS_NEAR = 4


class Said(NamedTuple):
    voice: Voice = Voice.NOTE
    turn: int = 0  # the line on which its speaker began
    sender: str = ""
    day: date | None = None
    opens_message: bool = False
    is_sure: bool = True  # else a note that may be the end of a chat or of a mail


def voices_of(notes: Sequence[Note], cutter: Cutter, messages: Sequence[Message]) -> dict[Note, Said]:
    said = dict(_speakers(notes, cutter, messages))
    for _, group in groupby(notes, lambda note: said[note].turn):
        stretch = list(group)
        for note, is_pasted in _pasted(stretch, is_chat=bool(said[stretch[0]].turn)):
            said[note] = said[note]._replace(voice=Voice.QUOTED) if is_pasted else said[note]._replace(is_sure=False)
    return {note: each._replace(voice=Voice.QUOTED) if note.is_quoted else each for note, each in said.items()}


def stands_under_a_source(note: Note) -> bool:
    """Whether what introduces it speaks of a mail, a page or some output, which it may be a part of."""
    above = [*note.headings[-1:], *note.parents, *([note.lead.text] if note.lead else ())]
    return any(NAMES_A_SOURCE.search(text[:300]) for text in above)


def _speakers(notes: Sequence[Note], cutter: Cutter, messages: Sequence[Message]) -> Iterator[tuple[Note, Said]]:
    sessions = [frame.line for frame in cutter.frames if frame.level == 1 and not frame.text]
    turns = _turns(cutter, sessions)
    starts, chat_starts = list(turns), [line for line, speaker in turns.items() if not speaker]
    sent = {message.line: message for message in messages if message.voice}
    begun, stamped = list(sent), {message.line: message.day for message in messages}
    previous, was_note = None, False
    for note in notes:
        place = bisect_right(starts, note.line)
        start = starts[place - 1] if place else 0
        speaker, following = turns.get(start, ""), turns[starts[place]] if place < len(starts) else ""
        chat_start = _last(chat_starts, note.line)
        is_dump = bool(chat_start) and chat_start == _last(sessions, note.line)
        if note.speaker:  # bullets that stand apart below the last turn
            is_apart = previous is not None and previous.line >= start and previous.last_line + 1 < note.line
            is_note = note.is_listed and not (following or is_dump or note.lead) and (is_apart or was_note)
        elif speaker == "user":  # a heading may be part of a message
            is_note = not (following == "assistant" or is_dump)
        else:
            is_note = not (is_dump and speaker and following)
        if is_note:
            yield note, Said(day=stamped.get(note.line), is_sure=not (note.speaker or (is_dump and speaker)))
        else:
            line = _last(begun, note.line)
            message = sent[line] if line and line >= chat_start else Message(0, None, "", None)
            is_own = speaker == "user" and line >= start
            voice = Voice.ASSISTANT if speaker == "assistant" else (is_own and message.voice) or Voice.OWNER
            turn, day = max(start, line), stamped.get(note.line) or message.day
            yield note, Said(voice, turn, message.sender if is_own else "", day, not previous or previous.line < turn)
        previous, was_note = note, is_note and bool(note.speaker)


def _turns(cutter: Cutter, sessions: Sequence[int]) -> dict[int, str]:
    """Each speaker by their first line, and nobody where a chat ends: at a new session, or a heading with a time."""
    turns = dict(sorted((dict.fromkeys(sessions, "") | cutter.turns).items()))
    goes_on = {line for line, following in pairwise(turns) if turns[following] and _last(sessions, line)}
    timed = (frame.line for frame in cutter.frames if frame.level and _TIMED.search(frame.text))
    starts = list(turns)
    return dict(sorted((turns | {line: "" for line in timed if _last(starts, line) not in goes_on}).items()))


def _last(lines: Sequence[int], line: int) -> int:
    place = bisect_right(lines, line)
    return lines[place - 1] if place else 0


def _pasted(stretch: Sequence[Note], is_chat: bool) -> Iterator[tuple[Note, bool]]:
    """The notes of a mail or a tool's output; and with False, those that follow one in its section."""
    opener, follows_in = None, None
    for place, note in enumerate(stretch):
        if opener and not _goes_on(opener, stretch[place - 1], note, is_chat):
            opener = None
            follows_in = None if stretch[place - 1].is_quoted else stretch[place - 1].headings
        if not opener and _opens_paste(stretch, place, is_chat):
            opener = note
        if opener or note.headings == follows_in:
            yield note, bool(opener)


def _goes_on(opener: Note, previous: Note, note: Note, is_chat: bool) -> bool:
    """To the end of a message or of a block quote; in notes, until the notes' own bullets or sections go on."""
    if previous.text.startswith(">") and opener.last_line + 2 >= previous.line:
        return False
    if is_chat:
        return True
    if note.headings != previous.headings:
        return previous.text.endswith((",", ":", "，", "："))  # a greeting or a lead-in ends no mail
    if not note.is_listed or len(note.parents) > len(opener.parents) or note.headings != opener.headings:
        return True
    is_introduced = note.lead is not None and note.lead.line > opener.line
    return is_introduced or bool(_HEADER.match(note.text)) or note.text.startswith("|")


def _opens_paste(stretch: Sequence[Note], place: int, is_chat: bool) -> bool:
    text = stretch[place].text
    if len(text) < 200 and _FORWARDED.match(text):
        return True
    if not _HEADER.match(text):
        return is_chat and bool(_TOOL.match(text))
    headers = [note.text for note in stretch[place : place + _HEADERS_NEAR] if _HEADER.match(note.text)]
    return any(map(_SENDER.match, headers)) and any("@" in header or _SUBJECT.match(header) for header in headers)
