"""Two versions of one file: merging them by lines, and reading the marks that git leaves where it could not."""

import re
from typing import NamedTuple

from autodream.memory.blocks import date_line
from autodream.memory.markers import CONSOLIDATED
from autodream.memory.unclosed import fenced_lines
from autodream.text.lines import newline_of, split_lines

_CONFLICT = (
    r"(?ms)^\ufeff?<{7}(?: [^\n]*)?\r?\n(?P<ours>.*?)(?:^\|{7}(?: [^\n]*)?\r?\n.*?)?"
    r"^={7}\r?\n(?P<theirs>.*?)^>{7}(?: [^\n]*)?(?:\r?\n|\Z)"
)


class Merged(NamedTuple):
    text: str
    clashes: list[str]  # lines that both sides changed, as the other writer has them


def merge(base: str, ours: str, theirs: str) -> Merged:
    """Both sets of edits. Where they clash, both versions stay."""
    newline = newline_of(theirs or ours)
    if base and newline != newline_of(base):  # as after a checkout on Windows
        base, ours = (text.replace(newline_of(base), newline) for text in (base, ours))
    if theirs in (base, ours):
        return Merged(ours, [])
    if ours == base:
        return Merged(theirs, [])
    lines = split_lines(base)
    our_drops, our_additions = _edits(lines, split_lines(ours))
    their_drops, their_additions = _edits(lines, split_lines(theirs))
    merged: list[str] = []
    clashes: list[str] = []
    for position in range(len(lines) + 1):
        added_by_them = their_additions.get(position, [])
        added_by_us = our_additions.get(position, [])
        if redated := [line for line in added_by_them if date_line(line)]:
            added_by_us = [line for line in added_by_us if not date_line(line)]
        if not set(added_by_us) <= set(added_by_them):
            merged += [line for line in added_by_us if not line.strip() or line not in added_by_them]
        merged += added_by_them
        if position in our_drops and position in their_drops and lines[position].strip():
            clashes += [line.strip() for line in added_by_them if line.strip() and line not in added_by_us + redated]
        elif position < len(lines) and position not in our_drops and position not in their_drops:
            merged.append(lines[position])
    ended = [line if line.endswith(("\n", "\r")) else line + newline for line in merged[:-1]]
    return Merged("".join(ended + merged[-1:]), clashes)


def _edits(base: list[str], edited: list[str]) -> tuple[set[int], dict[int, list[str]]]:
    """The positions of lines dropped, and the lines put in before each position. Line ends do not count."""
    from rapidfuzz.distance import Indel

    numbers: dict[str, int] = {}
    old, new = ([numbers.setdefault(line.rstrip("\r\n"), len(numbers)) for line in side] for side in (base, edited))
    drops: set[int] = set()
    additions: dict[int, list[str]] = {}
    gap_start = 0
    for step in Indel.opcodes(old, new):
        if step.tag == "equal":
            gap_start = step.src_end
        else:
            drops.update(range(step.src_start, step.src_end))
            additions.setdefault(gap_start, []).extend(edited[step.dest_start : step.dest_end])
    return drops, additions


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
