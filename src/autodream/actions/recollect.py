"""Reading back: where an entry came from, and a search over memory, the archive and the logs."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from autodream.logs import keys
from autodream.memory.layout import Role
from autodream.memory.log_names import TEXT_SUFFIXES
from autodream.memory.lookup import Wording, check_query, id_in, wordings
from autodream.memory.memory import Memory
from autodream.memory.traces import spaced
from autodream.store.history import events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.text.ranking import Ranker

_PHRASE_BONUS = 1.5
_WEIGHTS = {"live": 1.0, "episode": 1.0, "log": 0.7}
_ARCHIVE_WEIGHT = 0.8


class Citation(NamedTuple):
    source: str  # file:line, as it is now if the passage was found
    day: date
    text: str | None  # None if no log holds it any more, or it came from a conversation
    current: bool  # it supports the present wording


class Step(NamedTuple):
    day: str
    what: str
    text: str


class Match(NamedTuple):
    id: str | None
    state: str
    source: str
    text: str


def sources_of(snapshot: Snapshot, wording: Wording) -> list[Citation]:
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
        sources.append(Citation(source, item.day, text, item in record.evidence))
    return sources


def history_of(snapshot: Snapshot, known: Sequence[Wording], entry_id: str) -> list[Step]:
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
            what = item.reason or "archived" if item.id == entry_id else f"took in {item.id}"
            steps.append(Step(item.day, what, wording.masked))
    steps.reverse()  # so that the steps of one day stay in order
    redact = snapshot.redactor
    return sorted((Step(day, redact(what), redact(text)) for day, what, text in steps), key=lambda step: step.day)


def search(snapshot: Snapshot, memory: Memory, query: str, limit: int) -> list[Match]:
    """Best first. Forgotten entries are found, so that they can be restored or purged."""
    check_query(query)
    passages = {passage.key: passage for passage in passages_in(snapshot, sorted(snapshot.logs))}
    hits = [Match(w.record.id, w.state, _place(memory, w), w.masked) for w in wordings(memory) if w.text]
    if wanted := id_in(query):
        return [hit for hit in hits if hit.id == wanted][:limit]
    for path in memory.paths(Role.EPISODE):
        episode = memory.episode_record(path).id
        hits += [
            Match(episode, "episode", f"{path}:{block.line}", memory.shown(block))
            for block in memory.page(path).entries
        ]
    headings = [memory.index.records[hit.id or ""].section for hit in hits]
    hits += [Match(None, "log", passage.source, passage.text) for passage in passages.values()]
    headings += [passage.heading for passage in passages.values()]
    scores = dict(
        Ranker(f"{title} {hit.text}" for title, hit in zip(headings, hits, strict=True)).best(query, len(hits))
    )
    phrase = spaced(query).rstrip()
    for position, hit in enumerate(hits):
        # This also finds what has no terms of its own: a common word, a word's beginning, or one Chinese character.
        if phrase in spaced(hit.text):
            scores[position] = _PHRASE_BONUS * scores.get(position, 0) + 1
    ranked = sorted(
        scores, key=lambda place: (-scores[place] * _WEIGHTS.get(hits[place].state, _ARCHIVE_WEIGHT), place)
    )
    return [hits[position] for position in ranked[:limit]]


def _place(memory: Memory, wording: Wording) -> str:
    if wording.item:
        return f"{wording.file}:{wording.item.lines[0] + 1}"
    entry = memory.entry(wording.record.id)
    return f"{entry.path}:{entry.block.line}" if entry else wording.file


def _describe(kind: str, file: str, reason: str, action: str) -> str:
    detail = f" to {file}" if kind in ("added", "moved") else f" ({reason})" if reason else ""
    return f"{kind}{detail}" + ("" if action == "dream" else f" by {action}")
