"""Reading back: where an entry came from, and a search over memory, the archive and the logs."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from autodream.logs import keys
from autodream.memory.log_names import TEXT_SUFFIXES
from autodream.memory.lookup import Wording, check_query, pick, wordings
from autodream.memory.scoring import confidence, importance
from autodream.memory.search import Match, search, searchable
from autodream.store.access import look_at
from autodream.store.history import events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.store.workspace import Workspace

_MATCHES = 20


class Citation(NamedTuple):
    source: str  # file:line, as it is now if the passage was found
    day: date
    text: str | None  # None if no log holds it any more, or it came from a conversation
    current: bool  # it supports the present wording
    voice: str | None  # who said it


class Step(NamedTuple):
    day: str
    what: str
    text: str


def explain(workspace: Workspace, what: str) -> dict[str, Any]:
    """The result of `why`."""
    snapshot = look_at(workspace)
    known = list(wordings(snapshot.draft()))
    record = pick(known, what, snapshot.words).record
    latest = next(wording for wording in known if wording.record is record)
    return {
        "id": record.id,
        "state": latest.state,
        "file": latest.file,
        "text": latest.masked,
        "kind": record.kind,
        "marks": record.marks,
        "importance": round(importance(record, workspace.today), 3),
        "confidence": round(confidence(record, workspace.today), 3),
        "referenceCount": record.reference_count,
        "lastReferenced": record.last_referenced,
        "related": record.related,
        "sources": [source._asdict() for source in _sources_of(snapshot, latest)],
        "history": [step._asdict() for step in _history_of(snapshot, known, record.id)],
    }


def _sources_of(snapshot: Snapshot, wording: Wording) -> list[Citation]:
    """Each cited passage, found by its content: first in the log that had it, then in all the others."""
    record = wording.record
    cited = list(dict.fromkeys(record.outdated + record.evidence))
    named = {item.file for item in cited} & snapshot.logs.keys()
    found = {(passage.key, passage.file): passage for passage in passages_in(snapshot, sorted(named))}
    lost = {i.key for i in cited if (i.key, i.file) not in found and i.file.lower().endswith(TEXT_SUFFIXES)}
    others = passages_in(snapshot, sorted(snapshot.logs.keys() - named) if lost else ())
    elsewhere = {passage.key: passage for passage in (*found.values(), *others) if passage.key in lost}
    rehoused = {(keys.wording(key), file): passage for (key, file), passage in found.items()}  # under a new heading
    sources = []
    for item in cited:
        passage = found.get((item.key, item.file)) or elsewhere.get(item.key)
        passage = passage or rehoused.get((keys.wording(item.key), item.file))
        source, text = (passage.source, passage.text) if passage else (item.source, None)
        voice = passage.said_by if passage else item.voice
        sources.append(Citation(source, item.day, text, item in record.evidence, voice))
    return sources


def _history_of(snapshot: Snapshot, known: Sequence[Wording], entry_id: str) -> list[Step]:
    """Oldest first. The archive speaks for days that our own history no longer covers."""
    steps = [
        Step(f"{event.at:%Y-%m-%d}", _describe(change.kind, change.file, change.reason, event.action), change.text)
        for event in events(snapshot.workspace)
        for change in reversed(event.changes)
        if change.id == entry_id and not event.undone
    ]
    texts = {step.text for step in steps}
    for wording in known:
        item = wording.item
        if item and entry_id in (item.id, item.successor) and wording.masked not in texts:
            what = (item.reason or "archived") if item.id == entry_id else f"took in {item.id}"
            steps.append(Step(item.day, what, wording.masked))
    steps.reverse()  # so that the steps of one day stay in order
    redact = snapshot.redactor
    return sorted((Step(day, redact(what), redact(text)) for day, what, text in steps), key=lambda step: step.day)


def _describe(kind: str, file: str, reason: str, action: str) -> str:
    detail = f" to {file}" if kind in ("added", "moved") else f" ({reason})" if reason else ""
    return f"{kind}{detail}" + ("" if action == "dream" else f" by {action}")


def search_workspace(workspace: Workspace, query: str) -> list[Match]:
    """Memory, the archive and the logs. Forgotten entries are found, so that they can be restored or purged."""
    check_query(query)
    snapshot = look_at(workspace)
    passages = {passage.key: passage for passage in passages_in(snapshot, sorted(snapshot.logs))}
    logs = [Match(None, "log", passage.source, passage.text, passage.heading) for passage in passages.values()]
    memory = snapshot.draft()
    memory.index_archive()
    return search(searchable(memory) + logs, query, _MATCHES)
