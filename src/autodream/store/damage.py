"""Noticing what has happened to a workspace between runs: a large loss, an unfinished merge, a damaged state file."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from autodream.errors import Unsafe, Violation
from autodream.memory.blocks import date_line
from autodream.memory.draft import Draft
from autodream.memory.forgotten import all_archived
from autodream.memory.index import Record, format_id, parse_index
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.memory import Memory
from autodream.memory.merge import conflict_line
from autodream.store.disk import read_text
from autodream.store.history import Event, damaged_history, events
from autodream.store.snapshot import Snapshot
from autodream.store.state import ADMITTED, LAST_GOOD, Admitted, load, words_for
from autodream.store.workspace import Workspace
from autodream.text.lines import fingerprint, split_lines, tidy

RULE = "intact"
_MANY = 20
_FEWEST_ROLLED_BACK = 3
_RECENT_EVENTS = 60


def intact_draft(snapshot: Snapshot) -> Draft:
    """A draft to build on. Raises if what it would write would make the damage final."""
    refuse_conflicts(snapshot)
    draft = snapshot.draft()
    refuse_losses(snapshot, draft)
    return draft


def refuse_conflicts(snapshot: Snapshot) -> None:
    if found := list(_unfinished_merge(snapshot)):
        raise Unsafe(found)


def refuse_losses(snapshot: Snapshot, memory: Memory) -> None:
    if found := list(_losses(snapshot, memory)):
        raise Unsafe(found)


def damage_to_memory(snapshot: Snapshot, memory: Memory) -> list[Violation]:
    return list(_unfinished_merge(snapshot)) or list(_losses(snapshot, memory))


def damaged_state(snapshot: Snapshot, whole_history: bool = False) -> list[str]:
    """The names of our files that cannot be used."""
    names = list(snapshot.damaged)
    load(snapshot.workspace, ADMITTED, Admitted, names.append)
    return names + damaged_history(snapshot.workspace, whole_history)


def described(workspace: Workspace, name: str) -> str:
    return words_for(workspace)("damage.state", file=workspace.state_path(name))


def conflicted_files(snapshot: Snapshot) -> dict[str, int]:
    """Each with the line of its first conflict."""
    workspace = snapshot.workspace
    state = [workspace.state_path(name) for name in damaged_state(snapshot)]
    texts = {**snapshot.files, **{path: read_text(workspace.resolve(path)) or "" for path in state}}
    texts = {path: text for path, text in texts.items() if workspace.layout.role(path) is not Role.BACKUP}
    if not any(map(conflict_line, texts.values())):
        return {}
    return {path: line for path, text in texts.items() if (line := conflict_line(text, even_in_code=True))}


def large_losses(snapshot: Snapshot, memory: Memory) -> dict[str, list[Record]]:
    """By file, the entries that are gone or have gone back, where that is more than someone tidying up."""
    # An index that came from its backup does not know what the last dream archived.
    items = all_archived(memory.files, memory.layout) if memory.index.damaged else []
    archived = {(item.id, fingerprint(item.text)) for item in items}
    lost: dict[str, list[Record]] = defaultdict(list)
    for record in memory.deleted:
        is_elsewhere = record.path in snapshot.off_limits or (record.id, record.fingerprint) in archived
        is_entry = memory.layout.role(record.path) in ENTRY_ROLES
        if is_entry and not is_elsewhere and memory.index.records[record.id].forgotten:
            lost[record.path].append(record)
    large = {path: records for path, records in lost.items() if _is_large(memory, path, len(records))}
    main = memory.layout.main
    if main not in large and (memory.edited or lost[main]) and (undone := _rolled_back(snapshot, memory)):
        large[main] = undone
    if main not in large and (unknown := _lost_with_the_index(snapshot, memory)):
        large[main] = unknown
    return large


def last_good(workspace: Workspace) -> str | None:
    """MEMORY.md as the last run found it whole, or left it."""
    return read_text(workspace.resolve(workspace.state_path(LAST_GOOD)))


def _unfinished_merge(snapshot: Snapshot) -> Iterator[Violation]:
    if files := conflicted_files(snapshot):
        (path, line), *others = files.items()
        paths = [path, *(other for other, _ in others[:8])]
        yield Violation(RULE, snapshot.words("damage.merge", file=path, line=str(line), files=paths))


def _losses(snapshot: Snapshot, memory: Memory) -> Iterator[Violation]:
    for path, records in large_losses(snapshot, memory).items():
        if not snapshot.files.get(path, "").strip():
            state = "empty" if path in snapshot.files else "missing"
        else:
            state = "lost" if all(record.archived for record in records) else "older"
        words = snapshot.words
        told = words(f"damage.{state}", file=path, entries=words("damage.entries", count=len(records)))
        yield Violation(RULE, f"{told} {words('damage.restore', file=path)}")


def _is_large(memory: Memory, path: str, lost: int) -> bool:
    left = sum(record.path == path for record in memory.index.live) - sum(r.path == path for r in memory.adopted)
    if not left and path == memory.layout.main:
        return lost > 1 or not memory.files.get(path, "").strip()
    return (lost > 3 and lost > left) or (lost > 5 and 3 * lost > left) or lost >= _MANY


def _rolled_back(snapshot: Snapshot, memory: Memory) -> list[Record]:
    """What the latest dreams did to MEMORY.md, if every bit of it is undone: nobody deletes just so."""
    main, records = memory.layout.main, memory.index.records
    past = [event for event in itertools.islice(events(snapshot.workspace), _RECENT_EVENTS) if not event.undone]
    earlier = {(change.id, tidy(change.was)) for event in past for change in event.changes if change.was}
    gone = {record.id for record in memory.deleted if records[record.id].forgotten}
    gone |= {
        r.id for r in memory.edited if (entry := memory.entry(r.id)) and (r.id, tidy(entry.block.masked)) in earlier
    }
    watched = gone | {entry.id for entry in memory.entries(main)}
    undone = set[str]().union(*itertools.takewhile(gone.issuperset, _written_by(past, main, watched)))
    has_older_date = "" < _day_updated(snapshot.files.get(main, "")) < _day_updated(last_good(snapshot.workspace) or "")
    return (
        [records[entry_id] for entry_id in sorted(undone)]
        if len(undone) >= _FEWEST_ROLLED_BACK or has_older_date
        else []
    )


def _lost_with_the_index(snapshot: Snapshot, memory: Memory) -> list[Record]:
    """An index that went back or went missing along with MEMORY.md misses nothing, but our own copy does."""
    layout, last_id = memory.layout, format_id(snapshot.state.next_id - 1)
    if f'"{last_id}"' in snapshot.files.get(layout.index, ""):
        return []
    good = last_good(snapshot.workspace)
    if not good or good == snapshot.files.get(layout.main):
        return []
    indexed = parse_index(snapshot.files.get(layout.index, "")).records.values()
    known = {record.fingerprint for record in (*indexed, *memory.index.live)}
    known |= {fingerprint(item.text) for item in all_archived(snapshot.files, layout)}
    had = Memory({layout.main: good}, layout, memory.today, memory.preserve).index.live
    lost = [record for record in had if record.fingerprint not in known]
    return lost if indexed or 2 * len(lost) > max(len(had), 2) else []


def _written_by(past: Sequence[Event], path: str, among: set[str]) -> Iterator[set[str]]:
    for event in past:
        yield {c.id for c in event.changes if c.file == path and c.kind in ("added", "revised") and c.id in among}


def _day_updated(text: str) -> str:
    return next((found["day"] for line in split_lines(text) if (found := date_line(line))), "")
