"""Recording the readings of a series, and the owner's goals for it."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, structs

from autodream.edits import checks
from autodream.edits.edit import Effect, Mistake
from autodream.edits.editor import Editor
from autodream.edits.placement import is_off_limits
from autodream.edits.tools.base import Sources, Tool, one_line
from autodream.logs.passage import Passage
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import Evidence
from autodream.memory.memory import Entry
from autodream.memory.series import PART_SEPARATOR, Reading, name_key, readings_of, unit_key
from autodream.store.log_files import passages_in
from autodream.text.values.numbers import quantities
from autodream.text.values.spelled import source_in_digits
from autodream.text.words import slug
from autodream.verify.change import Claim

_LONGEST_NAME, _LONGEST_UNIT = 70, 24
_NO_CORRECTION = "none"


class RecordReading(Tool, frozen=True):
    """One reading of a quantity that comes up again and again. Code keeps the totals."""

    series: Annotated[str, Meta(description="Its name, or Whole / Part where parts add up to a whole")]
    value: Decimal
    date: datetime.date
    sources: Sources
    unit: Annotated[str, Meta(description="As given, never converted")] = ""
    level: Annotated[bool, Meta(description="True if it is a state, whose readings do not add up")] = False
    corrects: Annotated[str, Meta(description="Id of the reading that this replaces; none, if it is a further one")] = (
        ""
    )

    @classmethod
    def tool_name(cls) -> str:
        return "record"

    def apply(self, editor: Editor) -> Effect:
        passages = editor.passages(self.sources)
        reading = _as_known(editor, Reading(self.date, self.series, self.value, self.unit, self.level))
        if reading.day > editor.draft.today:
            raise Mistake("that day is still to come; remember it as a plan")
        claim = _claim(editor, reading, passages)
        if counted := self._counted_as(editor, reading, passages):
            return Effect(f"ok {counted}, which is counted already", cited=passages)
        return _write(editor, reading, claim, self._corrected(editor, reading, passages))

    def _counted_as(self, editor: Editor, reading: Reading, passages: Sequence[Passage]) -> str:
        """The id that these passages gave when they were read before, under whatever name."""
        keys, draft = {passage.key for passage in passages}, editor.draft
        known = readings_of(r for r in draft.index.records.values() if r.is_reading and (r.evidence or r.outdated))
        same = [record for record, other in known.items() if _is_same_amount(other, reading)]
        twins = [record.id for record in same if any(item.key in keys for item in record.evidence)]
        # The same words may be said twice in a day, and one passage may hold the same amount twice.
        saying = max(int(passage.saying.partition("~")[2] or 1) for passage in passages)
        calls = sum(
            isinstance(edit, RecordReading)
            and (edit.value, edit.date, edit.sources) == (self.value, self.date, self.sources)
            for edit, _, _ in editor.applied
        )
        place = saying - 1 + min(calls, max(1, *(_times_named(reading.value, p) for p in passages)) - 1)
        if place < len(twins):
            return twins[place]
        made = {entry_id for applied in editor.applied for entry_id in applied.made}
        for record, other in known.items():
            is_since_corrected = any(item.key in keys and item.day == passages[0].day for item in record.outdated)
            is_read_again = editor.assignment.is_rescan and record in same and record.id not in made
            if (is_since_corrected and not twins) or (is_read_again and other.name == reading.name):
                return record.id
        return ""

    def _corrected(self, editor: Editor, reading: Reading, passages: Sequence[Passage]) -> Entry | None:
        if self.corrects.lower() == _NO_CORRECTION:
            return None
        if self.corrects:
            entry = editor.entry(self.corrects)
            if not entry.record.is_reading:
                raise Mistake(f"{entry.id} is no reading")
            return entry
        # Unnamed, it shows in a later passage that gives the old value too, or in a log's line that was rewritten.
        for record, other in readings_of(editor.draft.index.live).items():
            if (other.day, other.name, other.bound) == (reading.day, reading.name, "") and other.value != reading.value:
                is_earlier = (record.evidence_day or other.day) < passages[0].day
                is_quoted = is_earlier and any(_times_named(other.value, passage) for passage in passages)
                if is_quoted or _was_rewritten(editor, record.evidence, passages):
                    return editor.entry(record.id)
        return None


class SetGoal(Tool, frozen=True):
    """The owner's target or limit for a series, from this date on."""

    series: str
    value: Decimal
    bound: Literal["at most", "at least"]
    date: datetime.date
    sources: Sources
    unit: str = ""
    per: Literal["day", "week", "month"] | None = None

    def apply(self, editor: Editor) -> Effect:
        passages, bound = editor.passages(self.sources), "≤" if self.bound == "at most" else "≥"
        goal = _as_known(editor, Reading(self.date, self.series, self.value, self.unit, False, bound, self.per or ""))
        claim = _claim(editor, goal, passages)
        for record, other in readings_of(editor.draft.index.live).items():
            if other.bound and (other.day, other.name, other.unit) == (goal.day, goal.name, goal.unit):
                is_known = other == goal or any(item.key == passages[0].key for item in record.outdated)
                return (
                    Effect(f"ok {record.id}", cited=passages)
                    if is_known
                    else _write(editor, goal, claim, editor.entry(record.id))
                )
        return _write(editor, goal, claim, None)


def _as_known(editor: Editor, given: Reading) -> Reading:
    """With its name and unit spelled as they were before."""
    if len(given.name) > _LONGEST_NAME or len(given.unit) > _LONGEST_UNIT:
        raise Mistake(f"a series is named in at most {_LONGEST_NAME} characters, and a unit in {_LONGEST_UNIT}")
    name = re.sub("[:：=]", " ", one_line(given.name, _LONGEST_NAME)).replace(SECTION_SEPARATOR, PART_SEPARATOR)
    name = PART_SEPARATOR.join(filter(None, (" ".join(part.split()) for part in name.split("/"))))
    unit = " ".join(re.sub("[()—<]", " ", given.unit).split())
    reading, key = given._replace(name=name, unit=unit), name_key(name)
    for other in readings_of(editor.draft.index.live).values():
        if unit_key(other.unit) == unit_key(unit) and name_key(other.name)[0] == key[0]:
            reading = reading._replace(unit=other.unit)
        if name_key(other.name) == key:
            reading = reading._replace(
                name=other.name, is_level=not given.bound and (reading.is_level or other.is_level)
            )
    if reading.value.as_tuple().exponent == -1 and re.fullmatch("[A-Z]{3}|[£$€₽]", reading.unit):
        reading = reading._replace(value=reading.value * Decimal("1.0"))  # JSON has dropped the last zero of a price
    if Reading.parse(reading.line) != reading or not slug(key[0]):
        raise Mistake("series must be a name, value a plain number, and unit a word or a sign")
    return reading


def _claim(editor: Editor, reading: Reading, passages: Sequence[Passage]) -> Claim:
    claim = Claim(reading.line, passages, is_reading=True)
    checks.is_supported(editor, claim)
    return claim


def _write(editor: Editor, reading: Reading, claim: Claim, replaced: Entry | None) -> Effect:
    draft, family = editor.draft, reading.name.partition(PART_SEPARATOR)[0]
    path = draft.layout.at(f"topics/series/{slug(family)}-{reading.day.year}.md")
    if is_off_limits(path, editor.snapshot.off_limits):
        raise Mistake(f"{path} cannot be written")
    if replaced:
        checks.may_archive(editor, replaced)
        checks.is_not_overruled(editor, replaced, claim.passages)
        claim = structs.replace(claim, replaces=[replaced.text], replaced_evidence_day=replaced.record.evidence_day)
        checks.is_supported(editor, claim)
    if not draft.exists(path):
        draft.create(path, f"# {family} {reading.day.year}{draft.main.newline}")
    if replaced:
        draft.reword(replaced, reading.line)
        if replaced.path != path:
            draft.move(replaced.block, replaced.path, path, draft.page(path).title)
    entry = replaced or draft.add(reading.line, path, draft.page(path).title, draft.new_record(source=""))
    return editor.cite(entry.record, claim.passages, [claim], reading.line)


def _is_same_amount(one: Reading, other: Reading) -> bool:
    return (one.day, one.value, one.bound) == (other.day, other.value, "") and unit_key(one.unit) == unit_key(
        other.unit
    )


def _times_named(value: Decimal, passage: Passage) -> int:
    found = quantities(source_in_digits(passage.text))
    return sum(abs(value) in number.values or number.token == f"{abs(value):.2f}" for number in found)


def _was_rewritten(editor: Editor, evidence: Sequence[Evidence], passages: Sequence[Passage]) -> bool:
    """Whether these passages stand where the evidence stood, and that is gone from its log."""
    old = [
        item for item in evidence if item.file in editor.snapshot.logs and item.source in {p.source for p in passages}
    ]
    return bool(old) and all(passage.key != old[0].key for passage in passages_in(editor.snapshot, [old[0].file]))
