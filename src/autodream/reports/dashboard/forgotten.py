"""What the owner has had forgotten. It lingers in the archive and in old diffs, and is kept off the page."""

from collections.abc import Sequence

from autodream.memory.archive import Archived
from autodream.memory.index import ID, Index
from autodream.memory.traces import Echo, Traces
from autodream.store.history import Event
from autodream.text.detection import content_terms
from autodream.text.lines import fingerprint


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
