"""Tools that fold, drop and relate entries."""

from datetime import date
from typing import Annotated

from msgspec import Meta

from autodream.edits import checks
from autodream.edits.edit import Assertion, Effect, Mistake, refuse, refuse_any
from autodream.edits.editor import Editor
from autodream.edits.pages import refresh_header
from autodream.edits.projects import check_may_speak_of, check_one_project, project_of_entry, project_of_passages
from autodream.edits.tools.base import EntryText, Ids, Tool, at_most, weightiest
from autodream.edits.tools.revise import dated_texts, fitted_text, withdrawal, words_of
from autodream.memory.annotations import annotated, annotations_in
from autodream.memory.archive import Reason
from autodream.memory.layout import Role
from autodream.memory.markers import Mark, marks_in, with_marks
from autodream.memory.memory import Entry
from autodream.text.detection import detect_language
from autodream.text.sentences.sentence import Sentence
from autodream.text.words import terms
from autodream.verify.change import Claim
from autodream.verify.voices import unfounded_removal

_LONGEST_REASON, _MOST_LINKED = 200, 20


class Merge(Tool, frozen=True):
    """Fold entries that say the same thing into the first. The text must keep all their values."""

    ids: Ids
    text: EntryText

    def apply(self, editor: Editor) -> Effect:
        keeper, *others = entries = editor.entries(self.ids)
        for entry in entries:
            checks.is_no_reading(entry.record)
        if not others:
            raise Mistake("merge needs two different entries")
        checks.may_change(editor, keeper)
        for entry in others:
            checks.may_archive(editor, entry)
            _check_childless(editor, entry)
            if _are_opposites(keeper.text, entry.text):
                raise refuse(
                    "grounded", f"{entry.id} and {keeper.id} are opposites, not duplicates; retire the untrue one"
                )
        check_one_project((project_of_entry(entry.block) for entry in entries), "keep them apart")
        held = {mark for entry in entries for mark in marks_in(entry.text)}
        text = with_marks(fitted_text(keeper, self.text), held & {Mark.HIGH})
        checks.keeps_pin(editor, keeper, text)
        claim = Claim(text, replaces=[entry.text for entry in entries])
        checks.is_supported(editor, claim, held=held | keeper.block.marks)
        checks.may_lose(editor, losses := checks.losses_among(*(entry.record for entry in others)))
        needed = [entry for entry in entries if checks.is_needed(editor, entry.record, entry.text)]
        details = withdrawal(editor, *(entry.record for entry in needed if not terms(words_of(entry)) <= terms(text)))
        kept, assertion = keeper.record, Assertion("merge", text, dated_texts(entries), is_weighty=bool(needed))
        editor.draft.reword(keeper, annotated(text, annotations_in(*(e.text for e in entries))), Reason.MERGED)
        for entry in others:
            old = entry.record
            shared_days = {item.day for item in old.evidence} & {item.day for item in kept.evidence}
            kept.reference_count += old.reference_count - len(shared_days)
            kept.evidence = tuple(dict.fromkeys(kept.evidence + old.evidence))
            kept.last_referenced = max(kept.last_referenced, old.last_referenced)
            kept.tags = tuple(sorted({*kept.tags, *old.tags}))
            kept.related = tuple(sorted({*kept.related, *old.related} - {kept.id}))
            kept.was_needed |= old.was_needed
            kept.sensitive |= old.sensitive
            kept.kind = weightiest(kept.kind, old.kind)
            editor.draft.archive(entry, Reason.MERGED, kept.id)
        return Effect(f"ok {kept.id}", [claim], losses=losses, assertion=assertion, details=details)


class Retire(Tool, frozen=True):
    """Archive an entry that is untrue, cancelled or junk, where no revision fits. Age alone is no reason."""

    id: str
    reason: Annotated[str, at_most(_LONGEST_REASON)]
    sources: Annotated[list[str], Meta(description="Passages that end it. A rule or vital fact needs them")] = []

    def apply(self, editor: Editor) -> Effect:
        entry = editor.entry(self.id)
        checks.may_archive(editor, entry)
        _check_childless(editor, entry)
        record, reason = entry.record, editor.for_owner(self.reason, _LONGEST_REASON)
        labels, others = editor.sources(self.sources)
        passages, later = editor.passages(labels) if labels else [], [e for e in others if e.id != entry.id]
        if project_of_entry(entry.block) or not record.task:
            check_may_speak_of(entry.id, project_of_entry(entry.block), project_of_passages(passages))
        is_needed = checks.is_needed(editor, record, entry.text)
        assertion = Assertion(
            "remove", entry.block.masked, grounds=dated_texts(later), note=f"reason: {reason}", is_weighty=is_needed
        )
        grounds = Claim("", passages, sums_up=[other.text for other in later])
        if is_needed and not editor.assignment.is_approved:
            checks.has_authority(editor, assertion, passages)
            refuse_any(unfounded_removal(entry.id, grounds))
        # In a nightly dream it can only be on the word of tonight's logs.
        checks.is_not_overruled(editor, entry, passages or (() if editor.batch.curates else editor.batch.passages))
        if passages and max(passage.last_day for passage in passages) < (record.evidence_day or date.min):
            raise refuse("grounded", f"{entry.id} has later evidence ({record.evidence_day}) than these passages")
        checks.may_lose(editor, losses := checks.losses_among(record))
        editor.draft.archive(entry, f"{Reason.RETIRED}: {reason}")
        if passages:
            record.outdated, record.evidence = record.outdated + record.evidence, ()
            editor.draft.cite(record, [item for passage in passages for item in passage.evidence])
        details = withdrawal(editor, record) if is_needed else {}
        return Effect(cited=passages, losses=losses, assertion=assertion, grounds={entry.id: grounds}, details=details)


class Link(Tool, frozen=True):
    """Relate entries that bear on each other."""

    ids: Annotated[Ids, Meta(extra_json_schema={"maxItems": _MOST_LINKED})]

    def apply(self, editor: Editor) -> Effect:
        records = [editor.record(entry_id) for entry_id in dict.fromkeys(self.ids)]
        if not 2 <= len(records) <= _MOST_LINKED:
            raise Mistake(f"link takes 2 to {_MOST_LINKED} entries")
        editor.draft.link(records)
        for record in records:
            if record.path in editor.draft.paths(Role.EPISODE):
                refresh_header(editor.draft, record.path)
        return Effect()


def _are_opposites(one: str, other: str) -> bool:
    """Whether two texts differ in a negation and in nothing else that matters."""
    language = detect_language(f"{one} {other}")
    plain, negated = sorted((Sentence(text, language) for text in (one, other)), key=lambda each: each.has("negation"))
    return (
        negated.has("negation")
        and not plain.has("negation")
        and len(plain.terms - negated.terms) <= len(plain.terms) // 6
    )


def _check_childless(editor: Editor, entry: Entry) -> None:
    if len(editor.draft.page(entry.path).family(entry.block)) > 1:
        raise refuse(
            "conserved", f"{entry.id} has entries nested under it, which would go with it; deal with those first"
        )
