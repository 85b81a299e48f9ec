"""What code does after the judging, with or without a model: land marked passages, forget, and keep the budget."""

from autodream.dream.batch import Mode
from autodream.dream.budget import Budgeter
from autodream.dream.editor import Editor
from autodream.dream.filing import Filer
from autodream.dream.refusal import Mistake
from autodream.dream.tools.remember import Remember
from autodream.dream.topics import Topics
from autodream.memory.markers import Mark
from autodream.memory.masking import MASK
from autodream.memory.scoring import reason_to_archive


def tend(editor: Editor) -> None:
    _land_marked_passages(editor)
    _forget(editor)
    editor.warnings += budgeter(editor).settle(editor.touched)


def budgeter(editor: Editor) -> Budgeter:
    budget = editor.snapshot.workspace.budget
    topics = Topics(editor.draft, editor.catalog, editor.snapshot.off_limits, budget.chars)
    return Budgeter(editor.draft, budget, topics, is_full=editor.batch.mode is Mode.FULL)


def _land_marked_passages(editor: Editor) -> None:
    passed_over = {label: p for label, p in editor.batch.labelled.items() if p.marks and p.key not in editor.landed}
    if not passed_over:
        return
    filer = Filer(editor.draft, editor.catalog)
    for label, passage in passed_over.items():
        if MASK in passage.text:
            editor.warnings.append(f"{passage.source} is marked to be kept, but holds a credential and was left out.")
            continue
        kind = "standing" if passage.marks - {Mark.HIGH, Mark.IMPORTANT} else None
        try:
            editor.apply(Remember(passage.text.strip("| "), filer.section_for(passage.text), [label], kind))
        except Mistake as mistake:
            editor.warnings.append(f"{passage.source} is marked to be kept, but could not be: {mistake}.")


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
