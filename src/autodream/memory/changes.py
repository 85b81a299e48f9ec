"""What a draft did to each entry, found by comparing it with the files it started from."""

import difflib
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct, structs

from autodream.memory.archive import Reason, added_items
from autodream.memory.draft import Draft
from autodream.memory.layout import MEMORY_ROLES, Layout, Role
from autodream.memory.redactor import Redactor
from autodream.text.lines import split_lines

ChangeKind = Literal["added", "revised", "merged", "archived", "moved"]


class EntryChange(Struct, frozen=True, omit_defaults=True):
    kind: ChangeKind
    id: str
    file: str
    text: str
    sources: list[str]
    was: str = ""  # the earlier text of a revised entry
    reason: str = ""  # why it was archived


def entry_changes(draft: Draft, before: Mapping[str, str]) -> list[EntryChange]:
    archive = draft.layout.archive
    archived = added_items(before.get(archive, ""), draft.files.get(archive, ""))
    reasons = {item.id: item.reason for item in reversed(archived)}
    changes, standing = [], set()
    for path in sorted(draft.pages):
        for block in draft.pages[path].entries:
            if not block.id:
                continue
            standing.add(block.id)
            old_path, old_section, old_text = draft.found.get(block.id, ("", "", ""))
            kind: ChangeKind
            if not old_path:
                kind = "added"
            elif reasons.get(block.id) == Reason.MERGED:
                kind = "merged"
            elif block.text.split() != old_text.split():
                kind = "revised"
            elif (path, draft.pages[path].section_of(block) or old_section) != (old_path, old_section):
                kind = "moved"
            else:
                continue
            sources = [evidence.source for evidence in draft.index.records[block.id].evidence]
            was = draft.redact(old_text) if kind in ("revised", "merged") else ""
            changes.append(EntryChange(kind, block.id, path, draft.shown(block), sources, was))
    for item in {item.id: item for item in archived if item.id not in standing}.values():
        path, _, text = draft.found.get(item.id, (item.path, "", item.summary))
        changes.append(EntryChange("archived", item.id, path, draft.redact(text), [], reason=item.reason))
    return changes


def combine(earlier: Iterable[EntryChange], later: Iterable[EntryChange]) -> list[EntryChange]:
    """The net effect of two commits in a row: an entry added and then revised was added."""
    combined = list(earlier)
    places = {change.id: place for place, change in enumerate(combined)}
    for change in later:
        place = places.get(change.id)
        if place is None or change.kind == "added":
            combined.append(change)
        elif change.kind == "archived" or combined[place].kind == "moved":
            combined[place] = change
        else:
            combined[place] = structs.replace(change, kind=combined[place].kind, was=combined[place].was)
    return combined


def unified_diff(before: Mapping[str, str], after: Mapping[str, str], layout: Layout, redact: Redactor) -> str:
    """The change to the Markdown that holds memory, with credentials masked."""
    shown = MEMORY_ROLES | {Role.DERIVED}
    lines: list[str] = []
    for path in sorted({*before, *after}):
        if before.get(path) != after.get(path) and layout.role(path) in shown:
            old, new = (
                [line.rstrip("\r\n") for line in split_lines(redact(side.get(path, "")))] for side in (before, after)
            )
            lines += difflib.unified_diff(old, new, f"a/{path}", f"b/{path}", n=1, lineterm="")
    return "\n".join(lines)
