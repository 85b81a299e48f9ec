"""From the text of a log to its passages."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from autodream.logs.noise import noisy_lines, undecorated, wrapped_spans
from autodream.logs.passage import Omitted, ParsedLog, Passage, Why
from autodream.logs.privacy import private_spans, withheld
from autodream.memory.blocks import BULLET, COMMENT
from autodream.memory.markers import Mark, marks_in
from autodream.memory.masking import mask
from autodream.memory.text import fingerprint, shorten

LONGEST_PASSAGE = 1500
_MARKER = re.compile(r"<!--\s*consolidated(?::[^>]*)?\s*-->")
_HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?$")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_SPEAKER = re.compile(r"(user|assistant)(?:: +|:$|：)", re.I)
_TABLE_RULE = re.compile(r"\s*\|?\s*:?-{2,}[\s:|-]*$")
_UNDECODED = re.compile("[\udc80-\udcff]")
_CODE_SPAN = re.compile("`[^`]*`")


@dataclass
class _Unit:
    line: int
    text: str
    headings: tuple[str, ...]
    parents: tuple[str, ...]
    speaker: str
    is_quoted: bool = False


def parse_log(file: str, day: date, text: str) -> ParsedLog:
    """Bytes that did not decode are expected as lone surrogates."""
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")
    log = ParsedLog(file, [])
    lines = [line.rstrip() for line in mask(_without_spans(text, log)).split("\n")]
    for position, why in sorted(noisy_lines(lines).items()):
        line = lines[position]
        if line:
            log.omitted.append(Omitted(file, position + 1, why, len(line), _preview(line)))
        # An envelope can open a turn whose words follow it.
        turn = _SPEAKER.match(line)
        lines[position] = turn[0] if turn and why is Why.ENVELOPE else ""
    for unit in _units(lines, log):
        if _UNDECODED.search(unit.text):
            log.undecodable.append(unit.line)
        else:
            log.passages += _passages(unit, file, day)
    if private := withheld(log.passages):
        log.omitted += [Omitted(file, p.line, Why.PRIVATE, len(p.text), "") for p in log.passages if p in private]
        log.passages = [passage for passage in log.passages if passage not in private]
    log.ends_with_marker = bool(log.marker_line) and not any(lines[log.marker_line :])
    return log


def _preview(text: str) -> str:
    return _UNDECODED.sub("\ufffd", shorten(text[:400], 100))


def _without_spans(text: str, log: ParsedLog) -> str:
    """The text with wrapped and private spans cut out, and every other line at its old number."""
    spans = [*wrapped_spans(text), *((start, end, Why.PRIVATE) for start, end in private_spans(text))]
    pieces, done, line = [], 0, 1
    for start, end, why in sorted(spans):
        if end > done:
            start = max(start, done)
            line += text.count("\n", done, start)
            preview = "" if why is Why.PRIVATE else _preview(text[start:end].partition("\n")[0][:60])
            log.omitted.append(Omitted(log.file, line, why, end - start, mask(preview)))
            pieces += [text[done:start], "\n" * text.count("\n", start, end)]
            line, done = line + len(pieces[-1]), end
    return "".join(pieces) + text[done:]


def _units(lines: list[str], log: ParsedLog) -> list[_Unit]:
    """Each line, bullet, row, quotation and code block, with what it stands under. Notes the marker on the way."""
    units: list[_Unit] = []
    headings: dict[int, str] = {}
    parents: list[tuple[int, str]] = []
    speaker = table_head = ""
    code_blocks = _code_blocks(lines)
    resume = last = 0
    for number, line in enumerate(lines, 1):
        if number <= resume or not line:
            continue
        follows_on, last = bool(units) and last == number - 1, number
        if number in code_blocks:
            resume, last = code_blocks[number], 0
            code = "\n".join(lines[number - 1 : resume])
            units.append(_Unit(number, code, tuple(headings.values()), (), speaker, is_quoted=True))
            continue
        if _MARKER.fullmatch(line.lstrip()):
            log.marker_line, last, speaker = number, 0, ""
            continue
        if heading := _HEADING.match(line):
            level = len(heading[1])
            headings = {above: title for above, title in headings.items() if above < level} | {level: heading[2] or ""}
            parents, speaker, last = [], "", 0
            continue
        if turn := _SPEAKER.match(line):
            speaker, line, parents, follows_on = turn[1].lower(), line[turn.end() :], [], False
        if _TABLE_RULE.match(line) or not line:
            table_head = units.pop().text if "|" in line and follows_on and "|" in units[-1].text else ""
            last = 0
            continue
        bullet = BULLET.match(line)
        text = line[bullet.end() if bullet else 0 :].lstrip()
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        if follows_on and not bullet and _continues(units[-1], text):
            units[-1].text += ("\n" if units[-1].is_quoted else " ") + text
            continue
        parents = [(depth, parent) for depth, parent in parents if depth < indent]
        above = (table_head,) if table_head and text.startswith("|") else tuple(parent for _, parent in parents)
        units.append(_Unit(number, text, tuple(headings.values()), above, speaker, text.startswith(">")))
        if bullet:
            parents = [*parents[-8:], (indent, text)]
    return units


def _code_blocks(lines: list[str]) -> dict[int, int]:
    """The last line of each fenced block, by its first. A fence left open is ordinary text."""
    blocks, opening, fence = {}, 0, ""
    for number, line in enumerate(lines, 1):
        if opening and _SPEAKER.match(line) and line.startswith(("user", "assistant")):
            opening = 0
        elif found := _FENCE.match(line):
            if opening and line.strip().startswith(fence) and not line.strip().strip(fence[0]):
                blocks[opening], opening = number, 0
            elif not opening or found[1] == fence:
                opening, fence = number, found[1]
    return blocks


def _continues(unit: _Unit, text: str) -> bool:
    """Whether a line goes on a quotation or a hard-wrapped sentence, rather than starting a note of its own."""
    if unit.is_quoted or text.startswith(">"):
        return unit.is_quoted and text.startswith(">") and len(unit.text) < LONGEST_PASSAGE
    if unit.text.startswith("<!--") and unit.text.endswith("-->"):
        return unit.text.lower().strip("<!-> ") == "important"
    is_unfinished = 50 < len(unit.text) < LONGEST_PASSAGE and not unit.text.endswith(
        (".", "!", "?", ":", "|", '"', ")")
    )
    return is_unfinished and text[:1].islower()


def _passages(unit: _Unit, file: str, day: date) -> Iterator[Passage]:
    marks: frozenset[Mark] = frozenset()
    if not unit.is_quoted:
        covering = (unit.text, *unit.parents, *(f"# {heading}" for heading in unit.headings))
        marks = marks.union(*(marks_in(_CODE_SPAN.sub("", text) if "`" in text else text) for text in covering))
    text = unit.text if unit.is_quoted else undecorated(COMMENT.sub("", unit.text))
    heading = shorten(_UNDECODED.sub("", COMMENT.sub("", " > ".join(unit.headings)[-400:])), 200)
    parent = shorten(_UNDECODED.sub("", unit.parents[-1][:400]), 200) if unit.parents else ""
    # Dates and times in headings change when a note is repeated or a log is redated; the note is the same.
    context = re.sub(r"[\d\W]*\d[\d\W]*", "", unit.headings[-1]) if unit.headings and len(text) < 40 else ""
    for piece in _pieces(text):
        if any(character.isalnum() for character in piece):
            key = fingerprint(f"{context}\n{parent if len(text) < 40 else ''}\n{piece}")
            yield Passage(file, unit.line, day, piece, key, heading, parent, unit.speaker, marks, unit.is_quoted)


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
