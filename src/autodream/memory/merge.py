"""Three-way merge by lines, for when someone else edited a file that we are about to write."""

from typing import NamedTuple

from autodream.memory.blocks import date_line
from autodream.text.lines import newline_of, split_lines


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
