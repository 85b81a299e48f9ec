"""What it means that MEMORY.md is over its budget: what the host drops, and whether a full dream can mend it."""

import re
from typing import NamedTuple

from autodream.memory.conventions import HEAD_SHARE
from autodream.memory.memory import Memory
from autodream.memory.unclosed import fenced_lines
from autodream.store.workspace import Workspace
from autodream.text.lines import host_size, split_lines
from autodream.verify.change import Budget

_HEADING = re.compile(r"#{1,2} +(\S.*)")


class Overflow(NamedTuple):
    chars: int
    lines: int
    dropped: int  # characters that the host does not load
    sections: list[str]  # that lose text
    is_mendable: bool


def overflow(memory: Memory, workspace: Workspace) -> Overflow | None:
    text = memory.text_of(memory.layout.main)
    chars, lines = host_size(text), len(split_lines(text))
    if (budget := workspace.budget).holds(text):
        return None
    start, end = dropped_span(chars, workspace.host.load_cap)
    sections = list(map(memory.redact, _sections_between(text, start, end))) if end > start else []
    return Overflow(chars, lines, end - start, sections, _protected_text_fits(memory, budget, chars, lines))


def dropped_span(chars: int, load_cap: int) -> tuple[int, int]:
    """Where the host cuts a file of this size; empty if it loads the whole."""
    start = int(load_cap * HEAD_SHARE)
    return start, start + max(0, chars - load_cap)


def _sections_between(text: str, start: int, end: int) -> list[str]:
    """By a plain scan, since a quiet night has no time for a parser."""
    sections, title, position, lines = [], "", 0, split_lines(text)
    code = {number for first, last in fenced_lines(text) for number in range(first, (last or len(lines)) + 1)}
    for number, line in enumerate(lines, 1):
        if number not in code and (heading := _HEADING.match(line)):
            title = heading[1]
        following = position + host_size(line)
        if title and line.strip() and following > start and position < end:
            sections.append(title)
        position = following
    return list(dict.fromkeys(sections))


def _protected_text_fits(memory: Memory, budget: Budget, chars: int, lines: int) -> bool:
    records = [record for record in memory.index.live if record.path == memory.layout.main]
    free = [record for record in records if not record.is_protected]
    # Summaries understate what can leave, so the index alone settles most cases.
    at_most = chars - sum(len(record.summary) for record in free)
    if len(free) == len(records) or (at_most <= budget.chars and lines - len(free) <= budget.lines):
        return True
    fixed = "".join(block.source for block in memory.main.entries if memory.is_fixed(block))
    return budget.holds(fixed)
