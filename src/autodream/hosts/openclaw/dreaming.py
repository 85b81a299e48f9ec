"""What the host's own dreaming writes into a log."""

import re
from collections.abc import Iterator

_DELIMITER = re.compile(r"\s{0,8}<!-- openclaw:dreaming:(\w+):(start|end) -->")
_PHASE = re.compile(r"#{1,2} (?:Light|REM|Deep) Sleep$")
_FIELD = re.compile(r"\s{1,8}- (?:confidence|evidence|recalls|status|note): ")
_BODY = re.compile(r"- (?:Candidate:|Theme:|No notable updates\.$)|### (?:Reflections|Possible Lasting Truths)$")
_UNMISTAKABLE = re.compile(r"- No strong (?:patterns|candidate truths) surfaced\.$|.*\[confidence=[\d.]+ evidence=")
_EVIDENCE = re.compile(r"\s{1,8}- evidence: memory/\S+:\d")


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
