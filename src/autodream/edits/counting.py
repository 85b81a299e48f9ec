"""Whether a reading is new, was counted before, or corrects one that was."""

from collections.abc import Sequence
from decimal import Decimal

from autodream.edits.editor import Editor
from autodream.logs.passage import Passage
from autodream.memory.index import Record
from autodream.memory.series import Reading, name_key, readings_of, unit_key
from autodream.store.log_files import passages_in
from autodream.text.values.numbers import quantities
from autodream.text.values.spelled import source_in_digits


class Counted:
    """The readings of one day and unit that are known, beside a new one."""

    def __init__(self, editor: Editor, reading: Reading, passages: Sequence[Passage]) -> None:
        self._editor, self._reading, self._passages = editor, reading, passages
        self._keys = {passage.key for passage in passages}
        self._made = {entry_id for applied in editor.applied for entry_id in applied.made}
        self._all = readings_of(record for record in editor.draft.index.records.values() if record.is_reading)
        self._alike = {
            record: other
            for record, other in self._all.items()
            if (other.day, unit_key(other.unit), other.bound) == (reading.day, unit_key(reading.unit), "")
        }

    def as_before(self, calls: int) -> Record | None:
        """What these passages gave when they were first read. `calls` is how often this batch has asked the same."""
        twins = [
            record
            for record, other in self._alike.items()
            if other.value == self._reading.value and any(item.key in self._keys for item in record.evidence)
            # Another model may call the series something else; but this one may mean "20 each for fuel and parking".
            if record.id not in self._made or self._overlaps(other)
        ]
        # The same words may be said twice in a day, and one passage may hold the same amount twice.
        saying = max(int(passage.saying.partition("~")[2] or 1) for passage in self._passages)
        named = max(1, *(_times_named(self._reading.value, passage) for passage in self._passages))
        if twins:
            position = saying - 1 + min(calls, named - 1)
            return twins[position] if position < len(twins) else None
        return next(filter(self.was_overtaken_in, self._all), None)

    def was_overtaken_in(self, record: Record) -> bool:
        """Whether the record once rested on these passages, and has been corrected since."""
        return any(item.key in self._keys and item.day == self._passages[0].day for item in record.outdated)

    def in_other_words(self) -> Record | None:
        """The same reading, from a line that has been reworded or, in a rescan, from a neighbouring passage."""
        same = (record for record, other in self._of_its_series() if other.value == self._reading.value)
        return next((record for record in same if self._editor.assignment.is_rescan or self._is_orphan(record)), None)

    def corrected(self) -> Record | None:
        """A later passage gives the old value beside the new one, or the line that gave it has been rewritten."""
        for record, other in self._of_its_series():
            is_quoted = any(_times_named(other.value, passage) for passage in self._passages)
            if other.value != self._reading.value and not record.archived:
                if is_quoted:
                    is_corrected = (record.evidence_day or other.day) < self._passages[0].day
                else:
                    is_corrected = self._is_orphan(record) and not self._is_still_said(other)
                if is_corrected:
                    return record
        return None

    def _of_its_series(self) -> list[tuple[Record, Reading]]:
        earlier = ((record, other) for record, other in self._alike.items() if record.id not in self._made)
        return [(record, other) for record, other in earlier if other.name == self._reading.name]

    def _overlaps(self, other: Reading) -> bool:
        """Whether one would count towards the other's total."""
        return all(a == b for a, b in zip(name_key(other.name), name_key(self._reading.name), strict=False))

    def _is_orphan(self, record: Record) -> bool:
        """Whether it came from the same log, which no longer holds those words."""
        log = self._passages[0].file
        if log not in self._editor.snapshot.logs or {item.file for item in record.evidence} != {log}:
            return False
        return {item.key for item in record.evidence}.isdisjoint(
            p.key for p in passages_in(self._editor.snapshot, [log])
        )

    def _is_still_said(self, other: Reading) -> bool:
        rewritten = (passage for passage in self._editor.batch.passages if passage.file == self._passages[0].file)
        return any(_times_named(other.value, passage) for passage in rewritten)


def _times_named(value: Decimal, passage: Passage) -> int:
    found = quantities(source_in_digits(passage.text))
    return sum(abs(value) in number.values or number.token == f"{abs(value):.2f}" for number in found)
