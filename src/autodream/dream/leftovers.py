"""Text that memory does not hold, but our reports and state do: what was undone, and what is only staged."""

from collections.abc import Iterator, Sequence

from autodream.memory.changes import EntryChange
from autodream.memory.index import Evidence, Record
from autodream.memory.language import content_terms
from autodream.memory.lookup import Wording
from autodream.memory.memory import Memory
from autodream.memory.traces import spaced
from autodream.store.history import events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.store.staged import STAGED


def leftovers(snapshot: Snapshot, memory: Memory, known: Sequence[Wording]) -> Iterator[Wording]:
    """Those that the index lacks come with a record that is not in it."""
    seen, records = {spaced(wording.text) for wording in known}, dict(memory.index.records)
    for change in _undone(snapshot):
        if spaced(change.text) not in seen:
            seen.add(spaced(change.text))
            record = records.setdefault(change.id, _record(memory, change.id))
            yield Wording(record, "undone", change.file, change.text, change.text)
    for candidate in snapshot.staged.candidates:
        if spaced(candidate.text) not in seen:
            record = _record(memory, candidate.id)
            record.evidence = [Evidence(m.key, f"{m.file}:{m.line}", m.day) for m in candidate.mentions]
            yield Wording(record, "staged", STAGED, candidate.text, candidate.text)


def evidence_for_undone(snapshot: Snapshot, wording: Wording) -> list[Evidence]:
    """History keeps only line numbers, and lines shift, so a passage must also share a word with the text."""
    sources = {source for change in _undone(snapshot) if change.text == wording.text for source in change.sources}
    files = sorted({source.rpartition(":")[0] for source in sources} & snapshot.logs.keys())
    terms = content_terms(wording.text)
    cited = (p for p in passages_in(snapshot, files) if p.source in sources and terms & content_terms(p.text))
    return [passage.evidence[0] for passage in cited]


def _undone(snapshot: Snapshot) -> Iterator[EntryChange]:
    return (change for event in events(snapshot.workspace) if event.undone for change in event.changes if change.text)


def _record(memory: Memory, name: str) -> Record:
    return Record(name, created=memory.today, last_referenced=memory.today, archived=True)
