"""What the owner has had forgotten. It lingers in the archive and in old diffs, and is kept off the page."""

from collections.abc import Sequence

from autodream.memory.archive import Archived
from autodream.memory.blocks import BULLET, ID_COMMENT
from autodream.memory.index import ID, Index
from autodream.memory.masking import mask
from autodream.memory.text import bare_lines, tidy
from autodream.reports.dashboard.material import Past

_DISTINCTIVE = 12  # a shorter wording also occurs by chance, so it must be the whole line


class Forgotten:
    def __init__(self, index: Index, archive: Sequence[Archived], past: Sequence[Past]) -> None:
        self.passages = index.forgotten_passages
        self.ids = {record.id for record in index.records.values() if record.forgotten}
        # What was merged into a forgotten entry says the same thing.
        archived = [record for record in index.records.values() if record.archived]
        while merged := {record.id for record in archived if record.successor in self.ids} - self.ids:
            self.ids |= merged
        texts = [index.records[entry_id].summary.removesuffix("…") for entry_id in self.ids]
        texts += [item.original for item in archive if item.id in self.ids]
        changes = (change for event in past for change in event.changes if change.id in self.ids)
        texts += [text for change in changes for text in (change.text, change.was)]
        self._lines = {_words(line) for text in texts for line in bare_lines(mask(text))} - {""}
        self._phrases = [line for line in self._lines if len(line) >= _DISTINCTIVE]

    def shows_in(self, line: str) -> bool:
        if not self.ids:
            return False
        words = _words(line)
        return (
            words in self._lines
            or any(found[0] in self.ids for found in ID.finditer(line))
            or any(phrase in words for phrase in self._phrases)
        )


def _words(line: str) -> str:
    marker = BULLET.match(line)
    return tidy(ID_COMMENT.sub("", line[marker.end() if marker else 0 :]))
