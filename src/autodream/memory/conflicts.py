"""The marks that git leaves in a file which it could not merge."""

import re

from autodream.memory.markers import CONSOLIDATED
from autodream.memory.unclosed import fenced_lines
from autodream.text.lines import split_lines

_CONFLICT = (
    r"(?ms)^\ufeff?<{7}(?: [^\n]*)?\r?\n(?P<ours>.*?)(?:^\|{7}(?: [^\n]*)?\r?\n.*?)?"
    r"^={7}\r?\n(?P<theirs>.*?)^>{7}(?: [^\n]*)?(?:\r?\n|\Z)"
)


def conflict_line(text: str, even_in_code: bool = False) -> int:
    """The line of the first conflict, or 0. One inside a code block is taken for a quotation."""
    if "<<<<<<<" not in text or ">>>>>>>" not in text:
        return 0
    blocks = [] if even_in_code else [range(first, last) for first, last in fenced_lines(text) if last]
    lines = (len(split_lines(text[: found.start() + 1])) for found in re.finditer(_CONFLICT, text))
    return next((line for line in lines if not any(line in block for block in blocks)), 0)


def side_of(text: str, side: str) -> str:
    """The text with each conflict settled for "ours" or "theirs"."""
    return re.sub(_CONFLICT, lambda found: found[side], text)


def both_sides_of_log(text: str) -> str:
    """What one side has not read must not end up above the other's mark."""

    def joined(found: re.Match[str]) -> str:
        sides = [re.split(rf"(?s)(.*{CONSOLIDATED}\s*)", found[side], maxsplit=1) for side in ("ours", "theirs")]
        return "".join([*("".join(side[:-1]) for side in sides), *(side[-1] for side in sides)])

    return re.sub(_CONFLICT, joined, text)
