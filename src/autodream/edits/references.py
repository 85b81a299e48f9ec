"""References that code can count without a model: lines that the logs repeat, and the host's search hits."""

from collections.abc import Sequence

from msgspec import Struct

from autodream.edits.edit import Effect
from autodream.edits.editor import Editor
from autodream.edits.tools.remember import cite
from autodream.logs.passage import Passage
from autodream.memory.index import Record
from autodream.store.host import Hit
from autodream.text.lines import tidy


class CountRepeats(Struct, frozen=True):
    passages: Sequence[Passage]

    def apply(self, editor: Editor) -> Effect:
        repeated, touched = {passage.key: passage for passage in self.passages}, list[str]()
        for record in editor.draft.index.live if repeated else ():
            if again := [repeated[key] for key in sorted({item.key for item in record.evidence}) if key in repeated]:
                touched += cite(editor.draft, record, again).touched
        return Effect(touched=touched)


class CountHits(Struct, frozen=True):
    """One reference for each day after the entry's last, so that no hit counts twice."""

    hits: Sequence[Hit]

    def apply(self, editor: Editor) -> Effect:
        by_file: dict[str, list[Hit]] = {}
        for hit in self.hits:
            by_file.setdefault(hit.path, []).append(hit)
        for record in editor.draft.index.live if self.hits else ():
            files = {record.path, *(item.file for item in record.evidence)}
            found = (hit for file in files for hit in by_file.get(file, ()) if _returned(hit, record))
            if days := {day for hit in found for day in hit.days if record.last_referenced < day <= editor.draft.today}:
                record.reference_count += len(days)
                record.last_referenced = max(days)
        return Effect()


def _returned(hit: Hit, record: Record) -> bool:
    """Lines of a memory file shift, so there the words decide; a log's lines stay put."""
    if hit.path == record.path:
        return bool(record.summary) and record.summary[:60] in tidy(hit.snippet)
    cited = (item.source.rpartition(":") for item in record.evidence)
    return any(
        file == hit.path and line.isdecimal() and hit.start_line <= int(line) <= hit.end_line for file, _, line in cited
    )
