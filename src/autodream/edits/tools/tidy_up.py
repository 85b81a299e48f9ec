"""Tools that fold, drop and relate entries."""

from autodream.edits import checks
from autodream.edits.edit import Effect, Mistake, refuse
from autodream.edits.editor import Editor
from autodream.edits.pages import refresh_header
from autodream.edits.tools.base import Ids, Tool
from autodream.edits.tools.revise import fitted_text
from autodream.memory.archive import Reason
from autodream.memory.index import Kind
from autodream.memory.layout import Role
from autodream.memory.markers import Mark, marks_in, with_marks
from autodream.memory.memory import Entry
from autodream.text.detection import detect_language
from autodream.text.lines import shorten
from autodream.text.sentences.sentence import Sentence
from autodream.verify.change import Claim


class Merge(Tool, frozen=True):
    """Fold entries that say the same thing into the first. The text must keep all their values."""

    ids: Ids
    text: str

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
        held = {mark for entry in entries for mark in marks_in(entry.text)}
        text = with_marks(fitted_text(keeper, self.text), held & {Mark.HIGH})
        checks.keeps_pin(editor, keeper, text)
        claim = Claim(text, replaces=[entry.text for entry in entries])
        checks.is_supported(editor, claim, held=held | keeper.block.marks)
        checks.may_lose(editor, len(others))
        kept = keeper.record
        editor.draft.reword(keeper, text, Reason.MERGED)
        for entry in others:
            old = entry.record
            kept.reference_count += old.reference_count - len(
                {e.day for e in old.evidence} & {e.day for e in kept.evidence}
            )
            kept.evidence = list(dict.fromkeys(kept.evidence + old.evidence))
            kept.last_referenced = max(kept.last_referenced, old.last_referenced)
            kept.tags, kept.related = sorted({*kept.tags, *old.tags}), sorted({*kept.related, *old.related} - {kept.id})
            kept.kind = min(filter(None, (kept.kind, old.kind)), key=list(Kind).index, default=None)
            editor.draft.archive(entry, Reason.MERGED, kept.id)
        return Effect(f"ok {kept.id}", [claim], losses=len(others))


class Retire(Tool, frozen=True):
    """Archive an entry that is untrue, cancelled or junk, where no revision fits. Age alone is no reason."""

    id: str
    reason: str

    def apply(self, editor: Editor) -> Effect:
        entry = editor.entry(self.id)
        checks.may_archive(editor, entry)
        _check_childless(editor, entry)
        if not editor.batch.curates:  # where it can only be on the word of tonight's logs
            checks.is_not_overruled(editor, entry, editor.batch.passages)
        checks.may_lose(editor, 1)
        editor.draft.archive(entry, f"{Reason.RETIRED}: {shorten(editor.draft.redact(self.reason), 200)}")
        return Effect(losses=1)


class Link(Tool, frozen=True):
    """Relate entries that bear on each other."""

    ids: Ids

    def apply(self, editor: Editor) -> Effect:
        records = [editor.record(entry_id) for entry_id in dict.fromkeys(self.ids)]
        if not 2 <= len(records) <= 20:
            raise Mistake("link takes 2 to 20 entries")
        editor.draft.link(records)
        for record in records:
            if editor.draft.layout.role(record.path) is Role.EPISODE and record.path in editor.draft.paths(
                Role.EPISODE
            ):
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
