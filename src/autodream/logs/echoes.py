"""What memory tools have written into a log: the host's dreaming, dream reports, and memory quoted back."""

import re
from collections.abc import Iterator
from itertools import takewhile

from autodream.text.languages import pooled

_DELIMITER = re.compile(r"\s{0,8}<!-- openclaw:dreaming:(\w+):(start|end) -->")
_PHASE = re.compile(r"#{1,2} (?:Light|REM|Deep) Sleep$")
_FIELD = re.compile(r"\s{1,8}- (?:confidence|evidence|recalls|status|note): ")
_BODY = re.compile(r"- (?:Candidate:|Theme:|No notable updates\.$)|### (?:Reflections|Possible Lasting Truths)$")
_UNMISTAKABLE = re.compile(r"- No strong (?:patterns|candidate truths) surfaced\.$|.*\[confidence=[\d.]+ evidence=")
_EVIDENCE = re.compile(r"\s{1,8}- evidence: memory/\S+:\d")

_FROM_MEMORY = re.compile(
    r"(?:<!-- ?mem_\d{3,9} ?-->|<!-- autodream:pointer -->|\[score=[\d.]+ recalls=[^\[\]]{0,200}\])[ |]{0,3}$"
)
_LABELLED = re.compile(r"[\s>*-]{0,12}\[mem_\d{3,9}\] ")
_MOON = re.compile(r"(?:assistant: (?:\[\[\w+\]\] )?)?(#{1,6} )?[*_]{0,2}[🌙🌀] [*_]{0,2}")
_TITLE = re.compile(pooled("writing", "report_title"))
# Late lines of a message, the same in every language: a dream's, then a quiet night's.
_SIGNATURES = (re.compile("`autodream undo`"), re.compile(r"[:：] ?\d+/100 ?[(（]"))
_LONGEST_MESSAGE = 120  # lines
_HEADING = re.compile(r"(#{1,6}) ")
_TURN = re.compile(r"(?:user|assistant): |<!-- consolidated")
# A part of a report opens with a symbol or a bold label. A note opens with a word or a bullet.
_REPORT_PART = re.compile(r"[\u2190-\u2bff\U0001f300-\U0001faff|]|\*\*[^*]{1,40}\*\*")


def dreaming_lines(lines: list[str]) -> Iterator[int]:
    """Blocks of the host's own dreaming. Where a delimiter is missing, the block's shape shows its extent."""
    opened, phase, is_inside = 0, "", False
    for position, line in enumerate(lines):
        if not line:
            continue
        delimiter = _DELIMITER.match(line) if "<!--" in line else None
        if delimiter and delimiter[2] == "end":
            first = opened if phase == delimiter[1] else position
            yield from range(first, position + (delimiter.end() == len(line)))
            phase, is_inside = "", False
        elif delimiter:
            yield position
            opened, phase, is_inside = position, delimiter[1], True
        elif _PHASE.match(line) and _opens_block(lines, position):
            yield position
            phase, is_inside = "", True
        elif (is_inside and (_BODY.match(line) or _FIELD.match(line))) or _is_hosts(lines, position):
            yield position
            is_inside = True
        else:
            is_inside = False
            if line.startswith(("# ", "## ")):
                phase = ""


def _opens_block(lines: list[str], position: int) -> bool:
    following = next((line for line in lines[position + 1 : position + 4] if line), "")
    return any(pattern.match(following) for pattern in (_DELIMITER, _BODY, _UNMISTAKABLE))


def _is_hosts(lines: list[str], position: int) -> bool:
    below = lines[position + 1 : position + 3]
    is_scored = len(below) == 2 and "- confidence: " in below[0] and _EVIDENCE.match(below[1])
    return bool(is_scored or _UNMISTAKABLE.match(lines[position]))


def quoted_memory(lines: list[str]) -> Iterator[int]:
    """Dream reports, and lines that carry an entry's id."""
    resume = 0
    for position, line in enumerate(lines):
        if position < resume or not line:
            continue
        if not line.isascii() and (moon := _MOON.match(line)):
            resume = _end_of_report(lines, position, moon)
            yield from range(position, resume)
        elif ("mem_" in line or line[-1] in ">]") and (_FROM_MEMORY.search(line[-300:]) or _LABELLED.match(line)):
            yield position


def _end_of_report(lines: list[str], opening: int, moon: re.Match[str]) -> int:
    """Just past the report that opens here; `opening` if the line only starts with a moon."""
    level = len(moon[1]) - 1 if moon[1] else 6

    def is_outside(line: str) -> bool:
        heading = _HEADING.match(line)
        return bool(_TURN.match(line) or (heading and (len(heading[1]) <= level or re.search(r"\d:\d\d", line))))

    near = lines[opening + 1 : opening + _LONGEST_MESSAGE]
    message = list(takewhile(lambda line: not is_outside(line) and not _MOON.match(line), near))
    signed = next((i for sign in _SIGNATURES for i, line in enumerate(message, 1) if sign.search(line)), 0)
    if not signed and not _TITLE.match(lines[opening], moon.end()):
        return opening
    expects_more = not signed
    for position in range(opening + signed + 1, len(lines)):
        line = lines[position]
        if not line:
            continue
        is_heading = line.startswith("#")
        if is_outside(line) or not (is_heading or expects_more or lines[position - 1] or _REPORT_PART.match(line)):
            return position
        expects_more = is_heading or line.rstrip("*").endswith((":", "："))
    return len(lines)
