"""The edits that code makes, with or without a model: set up, count, age, keep the budget."""

from collections.abc import Sequence

from msgspec import Struct

from autodream.edits.batch import Mode, Remarks
from autodream.edits.budget import Budgeter
from autodream.edits.calendar import ending, note_days, note_new_days
from autodream.edits.edit import Effect
from autodream.edits.editor import Editor
from autodream.edits.pages import close_episode, set_up
from autodream.edits.summaries import end_outdated_summaries
from autodream.logs.passage import Passage
from autodream.memory.archive import Reason
from autodream.memory.index import Record
from autodream.memory.layout import Role
from autodream.store.host import Hit
from autodream.text.lines import tidy
from autodream.verify.change import Budget


class SetUp(Struct, frozen=True):
    def apply(self, editor: Editor) -> Effect:
        set_up(editor.draft, editor.snapshot, editor.catalog)
        return Effect()


class Expire(Struct, frozen=True):
    id: str
    reason: Reason

    def apply(self, editor: Editor) -> Effect:
        editor.draft.archive(editor.entry(self.id), self.reason)
        return Effect()


class KeepBudget(Struct, frozen=True):
    only_evicts: bool = False  # between the parts of a long batch

    def apply(self, editor: Editor) -> Effect:
        draft, batch = editor.draft, editor.batch
        size_before = Budget.of(draft.files.get(draft.layout.main, ""))
        if batch.leaves_review and size_before.holds(draft.main.render()):
            return Effect()
        # A first dream moves the owner's text only on a model's judgement.
        is_judged = batch.mode is Mode.FULL or any(record.judged == draft.today for record in draft.index.live)
        is_full = batch.curates and is_judged and not batch.leaves_review
        budgeter = Budgeter(draft, editor.snapshot, editor.catalog, is_full)
        if self.only_evicts:
            budgeter.make_room()
            return Effect()
        return Effect(warnings=budgeter.settle({entry for effect in editor.effects for entry in effect.touched}))


class TurnCalendar(Struct, frozen=True):
    """Bring the index and the episodes' status up to today."""

    def apply(self, editor: Editor) -> Effect:
        draft = editor.draft
        note_days(draft, draft.layout.main)
        for path in filter(draft.layout.is_shelf, draft.paths(Role.PAGE)):
            if path in draft.pages or not draft.index.has_days:
                note_new_days(draft, path)
        draft.index.has_days = True
        for record in draft.index.live:
            if draft.layout.role(record.path) is Role.EPISODE:
                close_episode(draft, record)
        return Effect()


class CheckSummaries(Struct, frozen=True):
    def apply(self, editor: Editor) -> Effect:
        return Effect(warnings=end_outdated_summaries(editor.draft))


class Sign(Struct, frozen=True):
    """The index says when the last dream was, and what it noticed."""

    remarks: Remarks

    def apply(self, editor: Editor) -> Effect:
        index, event, remarks = editor.draft.index, editor.assignment.operation.event, self.remarks
        index.last_dream = event.at.isoformat()
        index.stats["insights"] = list(dict.fromkeys([*remarks.insights, *event.insights]))[:3]
        said = {"themes": remarks.themes, "gaps": remarks.gaps}
        return Effect(details={key: list(dict.fromkeys([*said[key], *event.details.get(key, ())]))[:5] for key in said})


def pass_time(editor: Editor, by_age: bool = True) -> None:
    editor.apply(TurnCalendar())
    for entry_id, reason in ending(editor.draft, by_age):
        editor.apply(Expire(entry_id, reason))
    editor.apply(CheckSummaries())
    editor.apply(KeepBudget())


class CountRepeats(Struct, frozen=True):
    passages: Sequence[Passage]

    def apply(self, editor: Editor) -> Effect:
        repeated, touched = {passage.key: passage for passage in self.passages}, list[str]()
        for record in editor.draft.index.live if repeated else ():
            if again := [repeated[key] for key in sorted({item.key for item in record.evidence}) if key in repeated]:
                touched += editor.cite(record, again).touched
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
