"""What the owner has had forgotten. It is kept in the archive's form, in a file that the host does not search."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from autodream.memory.archive import (
    Archived,
    Reason,
    markup_in,
    parse_archive,
    with_items,
    without_items,
    without_markup,
)
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.layout import Layout
from autodream.text.lines import append_to, split_lines

_HEADER = "# Forgotten, format 1\n\n"


def format_of(text: str) -> int:
    found = re.match(r"\ufeff?# Forgotten, format (\d{1,9})", text)
    return int(found[1]) if found else 1


def all_archived(files: Mapping[str, str], layout: Layout) -> list[Archived]:
    """Oldest first, with each forgotten text where the archive last names its id."""
    hidden = defaultdict(list)
    for item in parse_archive(files.get(layout.forgotten, "")):
        hidden[item.id].append(replace(item, is_hidden=True))
    found: list[Archived] = []
    for item in reversed(parse_archive(files.get(layout.archive, ""))):
        found += reversed(hidden.pop(item.id, [])) if _is_stub(item) else [item]
    return [*(item for items in hidden.values() for item in items), *reversed(found)]


def hide(
    files: Mapping[str, str], layout: Layout, day: str, is_forgotten: Callable[[Archived], bool], fresh: str = ""
) -> dict[str, str]:
    """The two files, once these items have left the archive. `fresh` is what was never in it."""
    archive = files.get(layout.archive, "")
    lines = split_lines(archive)
    leaving = [item for item in parse_archive(archive) if not _is_stub(item) and is_forgotten(item)]
    moved = "".join(line.rstrip("\r\n") + "\n" for item in leaving for line in lines[slice(*item.lines)])
    if not moved and not fresh:
        return {}
    ids = dict.fromkeys(item.id for item in (*leaving, *parse_archive(fresh)))
    stubs = "".join(f"- [{entry_id}] ({day})\n  - reason: {Reason.FORGOTTEN}\n" for entry_id in ids)
    return {
        layout.archive: with_items(without_items(archive, leaving.__contains__), stubs),
        layout.forgotten: append_to(files.get(layout.forgotten) or _HEADER, moved + fresh),
    }


def hide_headings(files: Mapping[str, str], layout: Layout) -> dict[str, str]:
    """The two files, once the headings that stood over forgotten entries, and over no others, have left the archive."""
    theirs: set[str] = set()
    others: set[str] = set()
    for item in all_archived(files, layout):
        path, section = item.path, item.section
        page = [path] if layout.is_topic(path) else []  # its title is in no section's name
        (theirs if item.is_hidden else others).update(page, section.split(SECTION_SEPARATOR))
    archive = files.get(layout.archive, "")
    leaving = [item for item, (path, titles) in markup_in(archive).items() if {path, *titles} & (theirs - others)]
    hidden = append_to(files.get(layout.forgotten) or _HEADER, "".join(leaving))
    return {layout.archive: without_markup(archive, leaving), layout.forgotten: hidden} if leaving else {}


def _is_stub(item: Archived) -> bool:
    return item.reason == Reason.FORGOTTEN and not (item.summary or item.original)
