"""What code does after the judging, with or without a model: land marked passages, forget, and keep the budget."""

from autodream.edits.batch import Mode
from autodream.edits.budget import Budgeter
from autodream.edits.editor import Editor
from autodream.edits.filing import Filer
from autodream.edits.refusal import Mistake
from autodream.edits.tools.remember import Remember
from autodream.logs.passage import Passage
from autodream.memory.markers import Mark, without_marks
from autodream.memory.redactor import MASK
from autodream.memory.scoring import reason_to_archive
from autodream.text.detection import content_terms

_FEWEST_TERMS = 2  # for what is left beside a private span to say anything
_COMPARED = 60  # characters, since a passage has only the start of its parent


def tend(editor: Editor) -> None:
    _land_marked_passages(editor)
    _forget(editor)
    editor.warnings += budgeter(editor).settle(editor.touched)


def budgeter(editor: Editor) -> Budgeter:
    return Budgeter(editor.draft, editor.snapshot, editor.catalog, is_full=editor.batch.mode is Mode.FULL)


def _land_marked_passages(editor: Editor) -> None:
    passed_over = {label: p for label, p in editor.batch.labelled.items() if p.marks and p.key not in editor.landed}
    if not passed_over:
        return
    filer = Filer(editor.draft, editor.catalog)
    for label, passage in passed_over.items():
        if MASK in passage.text:
            editor.warnings.append(f"{passage.source} is marked to be kept, but holds a credential and was left out.")
            continue
        if passage.lost_private_text and len(content_terms(without_marks(passage.text))) < _FEWEST_TERMS:
            editor.warnings.append(f"{passage.source} is marked to be kept, but is mostly private and was left out.")
            continue
        kind = "standing" if passage.marks - {Mark.HIGH, Mark.IMPORTANT} else None
        try:
            section, under = filer.section_for(passage.text), _parent_entry(editor, passage)
            editor.apply(Remember(passage.text.strip("| "), section, [label], kind, under=under))
        except Mistake as mistake:
            editor.warnings.append(f"{passage.source} is marked to be kept, but could not be: {mistake}.")


def _parent_entry(editor: Editor, child: Passage) -> str:
    """The id of the bullet in MEMORY.md that the passage's parent became, if the passage may stand under it."""
    if not child.parent:
        return ""
    start, draft = child.parent[:_COMPARED], editor.draft
    above = [p for p in editor.batch.passages if p.text.startswith(start) and p.file == child.file]
    parent = max((p for p in above if p.line < child.line), key=lambda p: p.line, default=None)
    if parent is None:
        return ""
    for entry in draft.entries(draft.layout.main):
        if any(item.key == parent.key for item in entry.record.evidence):
            is_earned = entry.block.marks & {Mark.PERMANENT, Mark.PIN} <= child.marks
            return entry.id if is_earned and entry.block.shape == "bullet" else ""
    return ""


def _forget(editor: Editor) -> None:
    draft = editor.draft
    # Children first, so that a finished task can follow its finished steps.
    for record in reversed(draft.index.live):
        reason = reason_to_archive(record, draft.today)
        entry = draft.entry(record.id) if reason else None
        if (
            reason
            and entry
            and not draft.is_fixed(entry.block)
            and len(draft.page(entry.path).family(entry.block)) == 1
        ):
            draft.archive(entry, reason)
