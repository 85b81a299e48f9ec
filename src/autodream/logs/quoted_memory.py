"""Memory that has found its way back into a log: dream reports, and quoted entries."""

import re
from collections.abc import Iterator
from itertools import takewhile

from autodream.memory.conventions import PROMOTION_END
from autodream.memory.kept_lines import POINTER_MARK, SIGNATURE
from autodream.text.languages import pooled_phrase

_FROM_MEMORY = re.compile(rf"(?:<!-- ?mem_\d{{3,9}} ?-->|{POINTER_MARK}|{SIGNATURE}|{PROMOTION_END})[ |]{{0,3}}$")
_LABELLED = re.compile(r"[\s>*-]{0,12}\[mem_\d{3,9}\] ")
_MOON = re.compile(r"(?:assistant: (?:\[\[\w+\]\] )?)?(#{1,6} )?[*_]{0,2}[🌙🌀] [*_]{0,2}")
_TITLE = re.compile(f"Dream Report|{pooled_phrase('titles', 'dream')}|{pooled_phrase('titles', 'quiet')}")
# Late lines of a message: a dream's, then those of a quiet night now and in 1.0.0.
_SIGNATURES = (
    re.compile("`autodream undo`"),
    re.compile(f"^✅ (?:{pooled_phrase('status', 'fine')})"),
    re.compile(r"[:：] ?\d+/100 ?[(（]"),
)
_LONGEST_MESSAGE = 120  # lines
_HEADING = re.compile(r"(#{1,6}) ")
_TURN = re.compile(r"(?:user|assistant): |<!-- consolidated")
# A part of a report opens with a symbol or a bold label. A note opens with a word or a bullet.
_REPORT_PART = re.compile(r"[\u2190-\u2bff\U0001f300-\U0001faff|]|\*\*[^*]{1,40}\*\*")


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
