"""References that code can count without a model: lines that the logs repeat, and the host's search hits."""

from collections.abc import Sequence

from autodream.edits.editor import Editor
from autodream.logs.passage import Passage
from autodream.memory.index import Record
from autodream.memory.memory import Memory
from autodream.store.host import Hit
from autodream.text.lines import tidy


def count_repeats(editor: Editor, passages: Sequence[Passage]) -> None:
    repeated = {passage.key: passage for passage in passages}
    for record in editor.draft.index.live if repeated else ():
        if again := [repeated[key] for key in sorted({item.key for item in record.evidence}) if key in repeated]:
            editor.cite(record, again)


def count_search_hits(memory: Memory, hits: Sequence[Hit]) -> None:
    """One reference for each day after the entry's last, so that no hit counts twice."""
    by_file: dict[str, list[Hit]] = {}
    for hit in hits:
        by_file.setdefault(hit.path, []).append(hit)
    for record in memory.index.live if hits else ():
        files = {record.path, *(item.file for item in record.evidence)}
        found = (hit for file in files for hit in by_file.get(file, ()) if _returned(hit, record))
        if days := {day for hit in found for day in hit.days if record.last_referenced < day <= memory.today}:
            record.reference_count += len(days)
            record.last_referenced = max(days)


def _returned(hit: Hit, record: Record) -> bool:
    """Lines of a memory file shift, so there the words decide; a log's lines stay put."""
    if hit.path == record.path:
        return bool(record.summary) and record.summary[:60] in tidy(hit.snippet)
    cited = (item.source.rpartition(":") for item in record.evidence)
    return any(
        file == hit.path and line.isdecimal() and hit.start_line <= int(line) <= hit.end_line for file, _, line in cited
    )
