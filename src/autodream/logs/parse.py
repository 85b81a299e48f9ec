"""From the text of a log to its passages."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from datetime import date

from autodream.logs.keys import passage_key
from autodream.logs.noise import SESSION, noisy_lines, senders, undecorated
from autodream.logs.passage import Omitted, ParsedLog, Passage, Why
from autodream.logs.privacy import withheld
from autodream.logs.units import MARKER, SPEAKER, Cutter, Unit
from autodream.logs.wrappers import Wrapped, wrapped_spans
from autodream.memory.markers import Mark, marks_used_in
from autodream.memory.masking import mask_and_list, private_spans
from autodream.memory.text import shorten

LONGEST_PASSAGE = 1500
_SHORT_ANSWER = 30  # bytes, under which a turn means little without the one before it
_UNDECODED = re.compile("[\x00\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_HAS_WORDS = re.compile(r"[^\W_]")
_COMMENT = r"<!--\s{0,4}(?:important|consolidated|openclaw[:-])[^<>]{0,200}-->"
_BOOKKEEPING = re.compile(rf"^{_COMMENT}|{_COMMENT}(?= {{0,4}}(?:$|<!--|\|))|(?<![`\"])<!-- ?important ?-->", re.I)


def parse_log(file: str, day: date, text: str) -> ParsedLog:
    """Bytes that did not decode are expected as lone surrogates."""
    text = _as_typed(text)
    log = ParsedLog(file, [])
    masked, log.secrets = mask_and_list(_without_spans(text, log))
    lines = [line.rstrip() for line in masked.split("\n")]
    noise = noisy_lines(lines)
    cutter = Cutter(senders(lines, noise))
    _blank_out(lines, noise, log)
    cutter.cut(lines)
    private = withheld(cutter.units)
    cut_lines = {item.line for item in log.omitted if item.why is Why.PRIVATE}
    previous = ""
    for unit in cutter.units:
        if unit in private:
            log.omitted.append(Omitted(file, unit.line, Why.PRIVATE, len(unit.text), ""))
        elif not unit.text.isprintable() and _UNDECODED.search(unit.text):
            log.undecodable.append(unit.line)
        else:
            # After untrusted text with no end, a mark may not be the owner's.
            is_trusted = not unit.is_quoted and not (log.left_open and unit.line > log.left_open[0] and not unit.turn)
            for passage in _passages(unit, _marks(unit) if is_trusted else frozenset(), previous, file, day):
                passage.lost_private_text = unit.line in cut_lines
                log.passages.append(passage)
            previous = unit.text
    log.ends_with_marker = bool(MARKER.fullmatch(text.rpartition("\n")[2]))
    log.marker_line = len(lines) if log.ends_with_marker else cutter.marker_line
    return log


def _as_typed(text: str) -> str:
    """Without what editors, browsers and terminals add unseen."""
    text = unicodedata.normalize("NFC", _COLOUR.sub("", text).replace("\ufeff", "").replace("\xa0", " "))
    return "\n".join([line.rstrip() for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]).rstrip()


def _readable(text: str, limit: int) -> str:
    return shorten(_UNDECODED.sub("\ufffd", text[: 2 * limit]), limit)


def _without_spans(text: str, log: ParsedLog) -> str:
    """The text with wrapped and private spans cut out, and every other line at its old number."""
    text = _cut_out(text, [span for span in wrapped_spans(text) if span.why is Why.UNTRUSTED], log)
    private = [
        Wrapped(start, end, Why.PRIVATE, text[end - 8 : end].lower() == "private>")
        for start, end in private_spans(text)
    ]
    return _cut_out(text, [*wrapped_spans(text), *private], log)


def _cut_out(text: str, spans: list[Wrapped], log: ParsedLog) -> str:
    pieces, done, line = [], 0, 1
    for start, end, why, is_closed in sorted(spans):
        if end <= done:
            continue
        start = max(start, done)
        line += text.count("\n", done, start)
        opener = re.match(r"<<<[^<>\n]{1,80}>>>|BEGIN_QUOTED_NOTES|", text[start : start + 90])
        log.omitted.append(Omitted(log.file, line, why, end - start, _readable(opener[0], 90) if opener else ""))
        if not is_closed and why is not Why.HOST:
            log.left_open.append(line)
        pieces += [text[done:start], "\n" * text.count("\n", start, end)]
        line, done = line + len(pieces[-1]), end
    return "".join(pieces) + text[done:]


def _blank_out(lines: list[str], noise: dict[int, Why], log: ParsedLog) -> None:
    for position, why in sorted(noise.items()):
        line = lines[position]
        if line:
            log.omitted.append(Omitted(log.file, position + 1, why, len(line), _readable(line, 100)))
            # A new session ends the sections before it, and an envelope can open a turn whose words follow.
            turn = SPEAKER.match(line)
            lines[position] = "#" if SESSION.match(line) else turn[0] if turn and why is not Why.HEARTBEAT else ""


def _marks(unit: Unit) -> frozenset[Mark]:
    return marks_used_in(unit.text).union(_section(unit.headings)[1], *map(marks_used_in, unit.parents))


@functools.lru_cache(maxsize=64)
def _section(headings: tuple[str, ...]) -> tuple[str, frozenset[Mark]]:
    marks = frozenset[Mark]().union(*(marks_used_in(f"# {title}") for title in headings))
    return _readable(" > ".join(_BOOKKEEPING.sub("", title) for title in headings)[-400:], 200), marks


def _passages(unit: Unit, marks: frozenset[Mark], previous: str, file: str, day: date) -> Iterator[Passage]:
    text = unit.text
    if not unit.is_quoted:
        text = undecorated(_BOOKKEEPING.sub("", text).strip() if "<!--" in text else text)
    heading, parent = _section(unit.headings)[0], _readable(unit.parents[-1], 200) if unit.parents else ""
    above = [unit.lead.text, *unit.parents] if unit.lead else [*unit.parents]
    if unit.speaker:
        above += [unit.speaker, unit.sender, previous if len(text.encode()) < _SHORT_ANSWER else ""]
    sender = _readable(unit.sender, 40) if unit.speaker == "user" else ""
    for piece in _pieces(text):
        if _HAS_WORDS.search(piece):
            key = passage_key(piece, marks, unit.headings, above)
            yield Passage(
                file, unit.line, day, piece, key, heading, parent, unit.speaker, marks, unit.is_quoted, [], sender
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
