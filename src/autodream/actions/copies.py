"""What a purge must find besides the entry: its other wordings, its headings, and what was said about it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from autodream.memory.archive import parse_archive
from autodream.memory.blocks import parse_blocks
from autodream.memory.changes import EntryChange
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.dream_log import split_reports
from autodream.memory.index import ID, Evidence, Record, parse_index
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.lookup import Wording
from autodream.memory.memory import Memory
from autodream.memory.traces import Echo, spaced
from autodream.store.history import events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.store.state import PENDING, STAGED
from autodream.text.detection import content_terms
from autodream.text.languages import load_catalog
from autodream.text.lines import bare_lines, fingerprint
from autodream.verify.protected import DREAM_LOG


def undone_and_staged(snapshot: Snapshot, memory: Memory, known: Sequence[Wording]) -> Iterator[Wording]:
    """Text that only our reports and state hold. Those that the index lacks come with a record that is not in it."""
    seen, records = {spaced(wording.text) for wording in known}, dict(memory.index.records)
    for change in _undone(snapshot):
        if spaced(change.text) not in seen:
            seen.add(spaced(change.text))
            record = records.setdefault(change.id, _record(memory, change.id))
            yield Wording(record, "undone", change.file, change.text, change.text)
    for candidate in snapshot.staged.candidates:
        if spaced(candidate.text) not in seen:
            record = _record(memory, candidate.id)
            record.evidence = tuple(Evidence(m.key, f"{m.file}:{m.line}", m.day) for m in candidate.mentions)
            yield Wording(record, "staged", STAGED, candidate.text, candidate.text)
    for item in snapshot.pending.items:
        if spaced(item.text) not in seen:
            record = _record(memory, f"pending {item.number}")
            record.evidence = tuple(mention.passage.evidence[0] for mention in item.sources)
            yield Wording(record, "staged", PENDING, item.text, item.text)


def evidence_for_undone(snapshot: Snapshot, wording: Wording) -> list[Evidence]:
    """History keeps only line numbers, and lines shift, so a passage must also share a word with the text."""
    sources = {source for change in _undone(snapshot) if change.text == wording.text for source in change.sources}
    files = sorted({source.rpartition(":")[0] for source in sources} & snapshot.logs.keys())
    echo = Echo(wording.text, set())
    cited = (
        p for p in passages_in(snapshot, files, with_excluded=True) if p.source in sources and echo.is_in(p.text, 1)
    )
    return [passage.evidence[0] for passage in cited]


def _undone(snapshot: Snapshot) -> Iterator[EntryChange]:
    return (change for event in events(snapshot.workspace) if event.undone for change in event.changes if change.text)


def _record(memory: Memory, name: str) -> Record:
    return Record(name, created=memory.today, last_referenced=memory.today, archived=True)


def earlier_texts(snapshot: Snapshot, records: Sequence[Record]) -> Iterator[str]:
    """Wordings that the archive lacks, because the owner edited or deleted the entry by hand."""
    layout, files = snapshot.workspace.layout, snapshot.files
    ids, prints = {record.id for record in records}, {record.fingerprint for record in records}
    for event in events(snapshot.workspace):
        yield from (text for change in event.changes if change.id in ids for text in (change.text, change.was) if text)
    kept = [kept.text for kept in snapshot.protected.present + snapshot.protected.removed if kept.id != DREAM_LOG]
    for text in (files.get(layout.main_backup, ""), *kept):
        blocks = (block for block in parse_blocks(text) if block.is_entry)
        yield from (block.text for block in blocks if block.written_id in ids or fingerprint(block.text) in prints)
    for path in (layout.index, layout.index_backup):
        yield from (record.summary for record in parse_index(files.get(path, "")).records.values() if record.id in ids)


def headings_made_for(snapshot: Snapshot, draft: Draft, titles: set[str], ids: Collection[str]) -> set[str]:
    """Those of these titles that a dream wrote, and that nothing else stands or stood under."""
    layout, settings = draft.layout, snapshot.workspace.settings
    diffs = (line for event in events(snapshot.workspace) if event.action == "dream" for line in bare_lines(event.diff))
    written = {line.lstrip("+# ") for line in diffs if line.startswith("+#")} - {h.text for h in draft.main.headings}
    standard = {*_strings(snapshot.catalog["files"]), *settings.categories}
    made = titles.intersection([*written, *draft.index.added_headings]) - standard
    pages = [path for path in draft.paths(*ENTRY_ROLES) if any(title in draft.files.get(path, "") for title in made)]
    in_use = {title for path in pages for block in draft.page(path).entries for title in block.headings}
    others = (item for item in parse_archive(snapshot.files.get(layout.archive, "")) if item.id not in ids)
    once_used = {title for item in others for title in item.section.split(SECTION_SEPARATOR)}
    return made - in_use - once_used


def remarks_on(snapshot: Snapshot, memory: Memory, ids: Collection[str], texts: Sequence[str]) -> Iterator[str]:
    """Prose that shares terms with the entry alone: one where a dream dealt with the entry, elsewhere two."""
    others = [f"{record.section} {record.summary}" for record in memory.index.records.values()]
    boilerplate = _strings([load_catalog(None), snapshot.catalog])
    counts = {term for term in content_terms(" ".join(texts)) if term.isdigit() and len(term) <= 4}  # are everywhere
    echo = Echo(" ".join(texts), content_terms(" ".join([*others, *boilerplate])) | counts)

    def among(remarks: Sequence[str], mentioned: Collection[str]) -> list[str]:
        needed = 2 if set(ids).isdisjoint(mentioned) else 1
        return [remark for remark in remarks if echo.is_in(remark, needed)]

    for event in events(snapshot.workspace):
        refusals = [refusal.get("message") for refusal in event.refused]
        said = _strings([event.insights, event.reflection, event.warnings, refusals, event.details])
        yield from among(list(said), [change.id for change in event.changes])
    for report in (report for path in memory.paths(Role.REPORT) for report in split_reports(memory.files[path])):
        lines = [line for line in bare_lines(report) if not line.startswith("#")]
        yield from among(lines, [found[0] for found in ID.finditer(report)])


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
