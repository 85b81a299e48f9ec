"""Recording the readings of a series, and the owner's goals for it."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, structs

from autodream.edits import checks
from autodream.edits.counting import Counted
from autodream.edits.edit import Assertion, Edit, Effect, Mistake
from autodream.edits.editor import Editor
from autodream.edits.placement import is_off_limits
from autodream.edits.tools.base import Sources, Tool, at_most, one_line
from autodream.logs.passage import Passage
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.memory import Entry
from autodream.memory.series import PART_SEPARATOR, Reading, name_key, readings_of, unit_key
from autodream.text.words import slug
from autodream.verify.change import Claim

_LONGEST_NAME, _LONGEST_UNIT = 70, 24
_NO_CORRECTION = "none"


class RecordReading(Tool, frozen=True):
    """One reading of a quantity that comes up again and again. Code keeps the totals."""

    series: Annotated[str, at_most(_LONGEST_NAME, "Its name, or Whole / Part where parts add up to a whole")]
    value: Decimal
    date: datetime.date
    sources: Sources
    unit: Annotated[str, at_most(_LONGEST_UNIT, "As given, never converted")] = ""
    level: Annotated[bool, Meta(description="True if it is a state, whose readings do not add up")] = False
    corrects: Annotated[str, Meta(description='Id of the reading that this replaces, or "none" if it adds one')] = ""

    @classmethod
    def tool_name(cls) -> str:
        return "record"

    def apply(self, editor: Editor) -> Effect:
        passages = editor.passages(self.sources)
        reading = _as_known(editor, Reading(self.date, self.series, self.value, self.unit, self.level))
        if reading.day > editor.draft.today:
            raise Mistake("that day is still to come; remember it as a plan")
        counted, is_further = Counted(editor, reading, passages), self.corrects.lower() == _NO_CORRECTION
        if self.corrects and not is_further:
            entry = editor.entry(self.corrects)
            if not entry.record.is_reading:
                raise Mistake(f"{entry.id} is no reading")
            is_done = entry.text == reading.line or counted.was_overtaken_in(entry.record)
            return _known(entry.record, passages) if is_done else _write(editor, reading, passages, entry)
        if before := counted.as_before(sum(self._is_like(applied.edit) for applied in editor.applied)):
            return _known(before, passages)
        if not is_further and (before := counted.in_other_words()):
            checks.is_supported(editor, Claim(reading.line, passages, is_reading=True))
            return editor.cite(before, passages)
        wrong = None if is_further else counted.corrected()
        return _write(editor, reading, passages, editor.draft.entry(wrong.id) if wrong else None)

    def _is_like(self, edit: Edit) -> bool:
        asked = self.value, self.date, self.sources
        return isinstance(edit, RecordReading) and (edit.value, edit.date, edit.sources) == asked


class SetGoal(Tool, frozen=True):
    """The owner's target or limit for a series, from this date on."""

    series: Annotated[str, at_most(_LONGEST_NAME)]
    value: Decimal
    bound: Literal["at most", "at least"]
    date: datetime.date
    sources: Sources
    unit: Annotated[str, at_most(_LONGEST_UNIT)] = ""
    per: Literal["day", "week", "month"] | None = None

    def apply(self, editor: Editor) -> Effect:
        passages, bound = editor.passages(self.sources), "≤" if self.bound == "at most" else "≥"
        goal = _as_known(editor, Reading(self.date, self.series, self.value, self.unit, False, bound, self.per or ""))
        for record, other in readings_of(editor.draft.index.live).items():
            if other.bound and other._replace(value=goal.value, bound=bound) == goal:
                if other == goal or any(item.key == passages[0].key for item in record.outdated):
                    return _known(record, passages)
                return _write(editor, goal, passages, editor.draft.entry(record.id))
        return _write(editor, goal, passages, None)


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
            is_level = other.is_level and not given.bound and unit_key(other.unit) == unit_key(unit)
            reading = reading._replace(name=other.name, is_level=reading.is_level or is_level)
    if reading.value.as_tuple().exponent == -1 and re.fullmatch("[A-Z]{3}|[£$€₽]", reading.unit):
        reading = reading._replace(value=reading.value * Decimal("1.0"))  # JSON has dropped the last zero of a price
    if Reading.parse(reading.line) != reading or not slug(key[0]):
        raise Mistake("series must be a name, value a plain number, and unit a word or a sign")
    return reading


def _known(record: Record, passages: Sequence[Passage]) -> Effect:
    return Effect(f"ok {record.id}, which is counted already", cited=passages)


def _path_of(draft: Draft, reading: Reading) -> str:
    return draft.layout.at(f"topics/series/{slug(reading.name.partition(PART_SEPARATOR)[0])}-{reading.day.year}.md")


def series_page(draft: Draft, reading: Reading) -> str:
    """The path of its page, which is made if there is none."""
    if not draft.exists(path := _path_of(draft, reading)):
        draft.create(path, f"# {reading.name.partition(PART_SEPARATOR)[0]} {reading.day.year}{draft.main.newline}")
    return path


def _write(editor: Editor, reading: Reading, passages: Sequence[Passage], replaced: Entry | None) -> Effect:
    draft, path = editor.draft, _path_of(editor.draft, reading)
    if is_off_limits(path, editor.snapshot.off_limits):
        raise Mistake(f"{path} cannot be written")
    claim = Claim(reading.line, passages, is_reading=True)
    if replaced:
        checks.may_archive(editor, replaced)
        checks.is_not_overruled(editor, replaced, passages)
        claim = structs.replace(claim, replaces=[replaced.text], replaced_evidence_day=replaced.record.evidence_day)
    checks.is_supported(editor, claim)
    assertion = Assertion("record", reading.line, claim.replaces, note="a goal" if reading.bound else "")
    series_page(draft, reading)
    if replaced:
        draft.reword(replaced, reading.line)
        if replaced.path != path:
            draft.move(replaced.block, replaced.path, path, draft.page(path).title)
    entry = replaced or draft.add(reading.line, path, draft.page(path).title, draft.new_record(source=""))
    return structs.replace(editor.cite(entry.record, passages, [claim], reading.line), assertion=assertion)
