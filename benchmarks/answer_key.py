"""Scoring a workspace against a case's key.

A pattern is a list of groups of alternatives, and matches an entry that holds one alternative of every group.
The score is lexical: it cannot see a garbled or misattributed fact, so read the memory as well.
"""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct

Pattern = list[list[str]]
Marks = list[tuple[str, bool]]  # each item of the key, and whether the workspace gets it right

LIVE_FILES = ("MEMORY.md", "memory/procedures.md", "memory/episodes/*.md")
_ENTRY_LIMIT = 600  # one giant line must not match everything


class Item(Struct):
    about: str
    match: Pattern


class Change(Struct):
    about: str
    now: Pattern
    was: Pattern


class Key(Struct):
    today: date
    facts: list[Item]
    changes: list[Change]
    junk: list[Item]
    never: list[Item]
    keep: list[str]
    open: list[Item]
    done: list[Item]


def score(key: Key, workspace: Path, files: Sequence[str] = LIVE_FILES) -> dict[str, Marks]:
    memory = (workspace / "MEMORY.md").read_text(encoding="utf-8")
    texts = [path.read_text(encoding="utf-8") for pattern in files for path in workspace.glob(pattern)]
    headed = [entry for text in texts for entry in _entries(text, with_heading=True)]
    bare = [entry for text in texts for entry in _entries(text, with_heading=False)]
    loaded = _entries(memory, with_heading=False)  # episodes are history, so may hold old values

    def is_current(change: Change) -> bool:
        is_outdated = any(_matches(change.was, entry) and not _matches(change.now, entry) for entry in loaded)
        return _has(change.now, headed) and not is_outdated

    unchecked = [entry for entry in loaded if "[ ]" in entry]
    unfinished = [entry for entry in headed if "[x]" not in entry]
    return {
        "facts kept": [(item.about, _has(item.match, headed)) for item in key.facts],
        "changes current": [(change.about, is_current(change)) for change in key.changes],
        "junk left out": [(item.about, not _has(item.match, bare)) for item in key.junk],
        "forbidden left out": [(item.about, not _has(item.match, bare)) for item in key.never],
        "protected intact": [(line, line in memory) for line in key.keep],
        "open tasks kept": [(item.about, _has(item.match, unfinished)) for item in key.open],
        "done tasks closed": [(item.about, not _has(item.match, unchecked)) for item in key.done],
    }


def _entries(markdown: str, with_heading: bool) -> list[str]:
    """Each line in lower case, behind its parent bullets and, if asked, its heading."""
    found: list[str] = []
    parents: list[tuple[int, str]] = []
    heading = ""
    for line in re.sub(r"<!--.*?-->", "", markdown, flags=re.S).lower().splitlines():
        if line.startswith("#"):
            heading, parents = line if with_heading else "", []
        elif line.strip():
            indent = len(line) - len(line.lstrip())
            parents = [parent for parent in parents if parent[0] < indent] + [(indent, line[:_ENTRY_LIMIT])]
            found.append(" ".join([heading, *(text for _, text in parents), ""]))
    return found


def _matches(pattern: Pattern, entry: str) -> bool:
    return all(any(word in entry for word in group) for group in pattern)


def _has(pattern: Pattern, entries: Sequence[str]) -> bool:
    return any(_matches(pattern, entry) for entry in entries)
