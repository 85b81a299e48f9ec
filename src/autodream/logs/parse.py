"""From the text of a log to its passages."""

import functools
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date

from autodream.logs.attribution import attribute
from autodream.logs.debris import debris_spans, with_line_ends
from autodream.logs.keys import passage_key
from autodream.logs.notes import LONGEST_FRAME, MARKER, SPEAKER, Cutter, Note
from autodream.logs.passage import LogFilter, Message, Omitted, ParsedLog, Passage, Why, Wrapped
from autodream.logs.quoted_memory import quoted_memory
from autodream.logs.voices import voices_of
from autodream.logs.withholding import withheld
from autodream.memory.annotations import annotated, project_comment, project_of
from autodream.memory.conventions import HOST_COMMENT
from autodream.memory.markers import Mark, is_only_marks, marks_used_in
from autodream.memory.redactor import credentials_in
from autodream.text.lines import shorten
from autodream.text.masking import credential_spans, hide, is_left_open, private_spans
from autodream.text.privacy import to_be_forgotten

LONGEST_PASSAGE = 1500
_SHORT_ANSWER = 30  # bytes, under which a turn means little without the one before it
_PREVIEW = 400  # characters, which hold any credential that starts in the part of a preview that is shown
_SENTENCE = re.compile(r"(?:[^\W\d_]{2,}\W+){4}[^\W\d_]{2}|[\u3040-\u30ff\u3400-\u9fff]{10}")
_LONGEST_NAME = 60  # of a log's own title
_UNDECODED = re.compile("[\x00\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_OPENER = re.compile(r"<<<[^<>\n]{1,80}>>>|BEGIN_[A-Z_]+|<[|｜].{1,40}?>|data:[\w/+.-]+")  # of a span, as its preview
_HAS_WORDS = re.compile(r"[^\W_]")
_COMMENT = rf"<!--\s{{0,4}}(?:important|consolidated|{HOST_COMMENT})[^<>]{{0,200}}-->"
_BOOKKEEPING = re.compile(rf"^{_COMMENT}|{_COMMENT}(?= {{0,4}}(?:$|<!--|\|))|(?<![`\"])<!-- ?important ?-->", re.I)


def parse_log(file: str, day: date, text: str, host: LogFilter, masked: bool = True) -> ParsedLog:
    """Bytes that did not decode are expected as lone surrogates."""
    log, written = ParsedLog(file, []), _as_typed(text)
    text, origins = with_line_ends(written, host.unfolded)
    if "\\" in written:  # escapes may have hidden more
        text = _as_typed(text)
    lines = [line.rstrip() for line in _without_spans(text, log, host).split("\n")]
    noise = host.noisy_lines(lines, dict.fromkeys(quoted_memory(lines), Why.REPEAT))
    cutter, messages = Cutter(host.senders(lines, noise)), list(host.messages(lines, noise))
    _blank_out(lines, noise, log, host)
    # With the envelopes gone, an answer stands next to its question.
    cutter.cut(_masked("\n".join(lines), log) if masked else lines)
    _add_passages(log, day, cutter, messages, host)
    log.ends_with_marker = bool(MARKER.fullmatch(text.rpartition("\n")[2]))
    log.marker_line = len(lines) if log.ends_with_marker else cutter.marker_line
    if origins:  # headings now share a line, so those with nothing under them are listed first
        framing = {line for passage in log.passages for line in passage.frames}
        log.omitted += [frame for frame in log.frames if frame.line not in framing]
        log.frames = [frame for frame in log.frames if frame.line in framing]
        log.renumber(lambda line: origins[line - 1])
    return log


def _masked(text: str, log: ParsedLog) -> list[str]:
    log.credentials = credentials_in(text)
    return [line.rstrip() for line in hide(text, credential_spans(text)).split("\n")]


def _add_passages(log: ParsedLog, day: date, cutter: Cutter, messages: list[Message], host: LogFilter) -> None:
    notes = sorted([*cutter.notes, *_frames_as_notes(cutter, log, host)], key=lambda note: note.line)
    private, voices = withheld(notes), voices_of(notes, cutter, messages)
    cut_lines = {item.line for item in log.omitted if item.why is Why.PRIVATE}
    previous, leads = "", {note.lead for note in notes}
    for note in notes:
        if note in private:
            log.omitted.append(Omitted(log.file, note.line, Why.PRIVATE, len(note.text), "", note.last_line))
            if voices[note].voice.has_authority and (matter := to_be_forgotten(note.text)):
                key, said = passage_key(note.text, frozenset(), note.headings, ()), voices[note]
                log.wishes.append(Passage(log.file, note.line, said.day or day, matter, key, voice=said.voice))
        elif not note.text.isprintable() and _UNDECODED.search(note.text):
            log.undecodable += range(note.line, note.last_line + 1)
        else:
            # After untrusted text with no end, a mark may not be the owner's.
            is_trusted = not note.is_quoted and not (log.left_open and note.line > log.left_open[0] and not note.turn)
            for passage in _passages(note, _marks(note) if is_trusted else frozenset(), previous, log, day, host):
                passage.lost_private_text = note.line in cut_lines
                if note in leads and is_only_marks(note.text):
                    passage.marks = frozenset()
                attribute(passage, note, voices)
                log.passages.append(passage)
            previous = note.text
    above_private, noted = {line for note in private for line in note.frames}, {note.line for note in notes}
    for line, _, text, _ in cutter.frames:
        if line not in noted and _HAS_WORDS.search(text):
            why, preview = (Why.PRIVATE, "") if line in above_private else (Why.HEADING, _readable(text, _PREVIEW))
            log.frames.append(Omitted(log.file, line, why, len(text), preview, line))


def _frames_as_notes(cutter: Cutter, log: ParsedLog, host: LogFilter) -> Iterator[Note]:
    """A heading that is too long to be shown as one, or a sentence with nothing under it."""
    filled = sorted({note.line for note in cutter.notes} | {item.line for item in log.omitted})
    for frame, following in zip(cutter.frames, [*cutter.frames[1:], None], strict=False):
        is_note = len(frame.text) > LONGEST_FRAME
        if frame.level and (following is None or 0 < following.level <= frame.level):
            below = bisect_right(filled, frame.line)
            is_bare = below == len(filled) or (following is not None and filled[below] >= following.line)
            is_name = host.is_routine_title(frame.text.lower()) or (
                frame.level == 1 and len(frame.text) <= _LONGEST_NAME
            )
            is_note |= is_bare and not is_name and bool(_SENTENCE.search(frame.text[:LONGEST_FRAME]))
        if is_note:
            yield Note(frame.line, frame.line, f"{'#' * frame.level} {frame.text}".lstrip(), frame.headings, "", "", 0)


def _as_typed(text: str) -> str:
    """Without what editors, browsers and terminals add unseen."""
    text = unicodedata.normalize("NFC", _COLOUR.sub("", text).replace("\ufeff", "").replace("\xa0", " "))
    return "\n".join([line.rstrip() for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]).rstrip()


def _readable(text: str, limit: int) -> str:
    return shorten(_UNDECODED.sub("\ufffd", text[: 2 * limit]), limit)


def _without_spans(text: str, log: ParsedLog, host: LogFilter) -> str:
    """The text with debris, wrapped and private spans cut out, and every other line at its old number."""
    text = _cut_out(text, [span for span in host.wrapped_spans(text) if span.why is Why.UNTRUSTED], log)
    private = [Wrapped(*span, Why.PRIVATE, not is_left_open(text, span)) for span in private_spans(text)]
    text = _cut_out(text, [*host.wrapped_spans(text), *private], log)
    return _cut_out(text, list(debris_spans(text)), log)


def _cut_out(text: str, spans: list[Wrapped], log: ParsedLog) -> str:
    pieces, done, line = [], 0, 1
    for start, end, why, is_closed in sorted(spans):
        if end <= done:
            continue
        start = max(start, done)
        line += text.count("\n", done, start)
        opener = _OPENER.match(text[start : start + 90])
        last = line + text.count("\n", start, end - 1)
        log.omitted.append(Omitted(log.file, line, why, end - start, _readable(opener[0], 90) if opener else "", last))
        if not is_closed and why is not Why.HOST:
            log.left_open.append(line)
        pieces += [text[done:start], "\n" * text.count("\n", start, end)]
        line, done = line + len(pieces[-1]), end
    return "".join(pieces) + text[done:]


def _blank_out(lines: list[str], noise: dict[int, Why], log: ParsedLog, host: LogFilter) -> None:
    for position, why in sorted(noise.items()):
        line = lines[position]
        if line:
            log.omitted.append(Omitted(log.file, position + 1, why, len(line), _readable(line, _PREVIEW), position + 1))
            # A new session ends the sections before it, and an envelope can open a turn whose words follow.
            turn = SPEAKER.match(line)
            lines[position] = "#" if host.opens_session(line) else turn[0] if turn and why is not Why.HEARTBEAT else ""


def _marks(note: Note) -> frozenset[Mark]:
    return marks_used_in(note.text).union(_section(note.headings)[1], *map(marks_used_in, note.parents))


@functools.lru_cache(maxsize=64)
def _section(headings: tuple[str, ...]) -> tuple[str, frozenset[Mark]]:
    marks = frozenset[Mark]().union(*(marks_used_in(f"# {title}") for title in headings))
    return " > ".join(_readable(_BOOKKEEPING.sub("", title), LONGEST_FRAME) for title in headings), marks


def _passages(
    note: Note, marks: frozenset[Mark], previous: str, log: ParsedLog, day: date, host: LogFilter
) -> Iterator[Passage]:
    text, decoration = note.text, ""
    if not note.is_quoted:
        text, decoration = host.undecorated(_BOOKKEEPING.sub("", text).strip() if "<!--" in text else text)
    if decoration:
        preview = _readable(decoration, _PREVIEW)
        log.omitted.append(Omitted(log.file, note.line, Why.ENVELOPE, len(decoration), preview, note.last_line))
    heading, parent = _section(note.headings)[0], _readable(note.parents[-1], LONGEST_FRAME) if note.parents else ""
    if (project := project_of(*note.parents)) != project_of(parent):  # cut off, or further up
        parent = annotated(parent, project_comment(project))
    above = [note.lead.text, *note.parents] if note.lead else [*note.parents]
    if note.speaker:
        above += [note.speaker, note.sender, previous if len(text.encode()) < _SHORT_ANSWER else ""]
    for number, piece in enumerate(filter(_HAS_WORDS.search, _pieces(text))):
        yield Passage(
            log.file,
            note.line,
            day,
            piece if number else note.day_number + piece,
            passage_key(piece, marks, note.headings, above),
            heading,
            parent,
            note.speaker,
            marks=marks,
            is_listed=note.is_listed,
            sender=_readable(note.sender, 40) if note.speaker == "user" else "",
            last_line=note.last_line,
            turn=note.turn,
            frames=note.frames,
            lead=_readable(note.lead.text, LONGEST_FRAME) if note.lead else "",
        )


def _pieces(text: str) -> Iterator[str]:
    """A long text in parts, cut at the best break that each has."""
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        end = start + LONGEST_PASSAGE
        breaks = (text.rfind(sign, start + LONGEST_PASSAGE // 2, end) for sign in ("\n", ". ", "。", " "))
        cut = next((found + 1 for found in breaks if found > 0), end)
        yield text[start:cut].strip()
        start = cut
    yield text[start:].strip()
