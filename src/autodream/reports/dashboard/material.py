"""What the page is made from, and what is kept off it: forgotten text lingers in the archive and in old diffs."""

from collections.abc import Sequence
from typing import Any

from autodream.logs.passage import Passage
from autodream.memory.archive import Archived
from autodream.memory.index import ID, Evidence, Index
from autodream.memory.traces import Echo, Traces
from autodream.store.history import Event, events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.text.detection import content_terms
from autodream.text.languages import known_language
from autodream.text.lines import encodable, fingerprint

Json = dict[str, Any]


class Material:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.workspace, self.memory = snapshot, snapshot.workspace, snapshot.draft()
        self.language = known_language(snapshot.language())
        self.past = list(events(snapshot.workspace))  # newest first
        self._opened: dict[str, dict[str, Passage]] = {}

    def passage(self, evidence: Evidence) -> Passage | None:
        """By its content, since lines shift when a log is edited. None once it is gone, private or unreadable."""
        if (file := evidence.file) not in self._opened:
            # The index names the file, and anyone may have written the index.
            passages = list(passages_in(self.snapshot, [file])) if file in self.snapshot.logs else []
            self._opened[file] = {passage.key: passage for passage in reversed(passages)}
        return self._opened[file].get(evidence.key)


def shown(text: str, limit: int = 400) -> str:
    text = encodable(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def without_blanks(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


class Forgotten:
    def __init__(self, index: Index, archive: Sequence[Archived], past: Sequence[Event]) -> None:
        self.passages = index.forgotten_passages
        self.ids = {record.id for record in index.records.values() if record.forgotten}
        # What was merged into a forgotten entry says the same thing.
        archived = [record for record in index.records.values() if record.archived]
        while merged := {record.id for record in archived if record.successor in self.ids} - self.ids:
            self.ids |= merged
        wordings = {index.records[entry_id].fingerprint for entry_id in self.ids if index.records[entry_id].successor}
        texts = [index.records[entry_id].summary for entry_id in self.ids]
        texts += [
            item.text for item in archive if item.id in self.ids or (wordings and fingerprint(item.text) in wordings)
        ]
        changes = (change for event in past for change in event.changes if change.id in self.ids)
        texts += [text for change in changes for text in (change.text, change.was)]
        self._traces = Traces(texts)
        remembered = content_terms(" ".join(record.summary for record in index.live)) if texts else set()
        self._echoes = [Echo(text, remembered) for text in set(texts)]

    def shows_in(self, line: str) -> bool:
        return bool(self.ids) and (
            any(found[0] in self.ids for found in ID.finditer(line)) or self._traces.found_in(line)
        )

    def is_echoed_in(self, remark: str) -> bool:
        return self.shows_in(remark) or any(echo.is_in(remark) for echo in self._echoes)
