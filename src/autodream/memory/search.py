"""The one search, for the owner and the model alike, over whole entries."""

from collections.abc import Sequence
from typing import NamedTuple

from autodream.memory.archive import parse_archive
from autodream.memory.index import Record
from autodream.memory.layout import Role
from autodream.memory.lookup import Wording, id_in, indexed_wordings
from autodream.memory.memory import Memory
from autodream.memory.traces import spaced
from autodream.text.ranking import Ranker

_PHRASE_BONUS = 1.5
_WEIGHTS = {"live": 1.0, "episode": 1.0, "log": 0.7}
_ARCHIVE_WEIGHT = 0.8


class Match(NamedTuple):
    id: str | None
    state: str
    source: str  # file:line
    text: str  # masked
    heading: str


def searchable(memory: Memory) -> list[Match]:
    """Every wording of every entry, forgotten ones too, and each line of the episodes. It adds nothing to the index."""
    texts = (wording for wording in indexed_wordings(memory) if wording.text)
    found = [Match(w.record.id, w.state, _place(memory, w), w.masked, w.record.section) for w in texts]
    for episode in (record for record in memory.index.live if memory.layout.role(record.path) is Role.EPISODE):
        lines = memory.page(episode.path).entries
        found += [Match(episode.id, "episode", f"{episode.path}:{b.line}", memory.shown(b), "") for b in lines]
    return found


def search(among: Sequence[Match], query: str, limit: int) -> list[Match]:
    """Best first."""
    if wanted := id_in(query):
        return [match for match in among if match.id == wanted][:limit]
    scores = dict(Ranker(f"{match.heading} {match.text}" for match in among).best(query, len(among)))
    phrase = spaced(query).rstrip()
    for place, match in enumerate(among if phrase else ()):
        # This also finds a word's beginning, or one Chinese character.
        if phrase in spaced(match.text):
            scores[place] = _PHRASE_BONUS * scores.get(place, 0) + 1
    ranked = sorted(scores, key=lambda at: (-scores[at] * _WEIGHTS.get(among[at].state, _ARCHIVE_WEIGHT), at))
    return [among[place] for place in ranked[:limit]]


def whole_texts(memory: Memory, records: Sequence[Record]) -> list[str]:
    """Masked. A file is parsed only for an entry that is too long for the index to hold."""
    cut = {record.id for record in records if record.summary.endswith("…")}
    archive = memory.files.get(memory.layout.archive, "") if any(r.archived and r.id in cut for r in records) else ""
    texts = {item.id: memory.redact(item.text) for item in parse_archive(archive) if item.id in cut}
    texts |= {entry.id: memory.shown(entry.block) for entry in map(memory.entry, sorted(cut)) if entry}
    return [texts.get(record.id, record.summary) for record in records]


def _place(memory: Memory, wording: Wording) -> str:
    if wording.item:
        return f"{wording.file}:{wording.item.lines[0] + 1}"
    entry = memory.entry(wording.record.id)
    return f"{entry.path}:{entry.block.line}" if entry else wording.file
