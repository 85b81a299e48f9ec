"""Picks sentences and files them word for word, through the same tools as a model."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from autodream.edits.applying import open_editor, proposal_of
from autodream.edits.batch import Assignment, Batch, Mode, Proposal
from autodream.edits.edit import Mistake
from autodream.edits.editor import Editor
from autodream.edits.filing import Filer
from autodream.edits.marked import copy_marked
from autodream.edits.tools.base import Tool
from autodream.edits.tools.curate import Classify
from autodream.edits.tools.tidy_up import Link, Merge
from autodream.edits.upkeep import KeepBudget
from autodream.engines.offline.judging import kind_of
from autodream.engines.offline.known import Known
from autodream.engines.offline.scribe import Scribe
from autodream.engines.offline.statements import statements_in
from autodream.engines.offline.weighing import weigh
from autodream.engines.protocol import Engine, Estimate
from autodream.logs.passage import Passage
from autodream.memory.draft import Draft
from autodream.memory.index import STANDING_KINDS, Voice
from autodream.memory.layout import ENTRY_ROLES, SERIES_FOLDER
from autodream.memory.memory import Entry, Memory
from autodream.models.protocol import OFFLINE
from autodream.text.lines import tidy
from autodream.text.sentences.classifier import keep_odds, subject_chances

_STRETCH = 2000  # passages that are read and weighed together


class OfflineEngine(Engine):
    name = OFFLINE

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]:
        return [Batch(mode, passages)] if passages or mode is Mode.FULL else []

    def estimate(self, batches: Sequence[Batch], idle: Assignment) -> Estimate:
        return Estimate()

    def propose(self, assignment: Assignment) -> Proposal:
        editor = open_editor(assignment)
        labelled = list(editor.batch.labelled.items())
        known = Known(editor.draft)
        for start in range(0, len(labelled), _STRETCH):
            _consolidate(editor, known, dict(labelled[start : start + _STRETCH]))
        for label, passage in editor.unanswered_marks.items():
            if passage.voice is Voice.OWNER and passage.marks and passage.marks == passage.sure_marks:
                with contextlib.suppress(Mistake):
                    copy_marked(editor, Filer(editor.draft, editor.catalog), label, passage)
        if editor.batch.mode is Mode.FULL:
            for find in (merges, judgements):
                for edit in find(editor.draft):
                    with contextlib.suppress(Mistake):
                        editor.apply(edit)
        return proposal_of(editor)


def _consolidate(editor: Editor, known: Known, labelled: dict[str, Passage]) -> None:
    statements = sorted(statements_in(labelled), key=lambda statement: statement.day)
    loaded = [
        known.sentences[entry.id].terms
        for entry in editor.draft.entries(editor.draft.layout.main)
        if entry.id in known.sentences
    ]
    weigh(statements, loaded)
    scribe = Scribe(editor, known)
    for statement in statements:
        with contextlib.suppress(Mistake):
            scribe.write(statement)
    editor.apply(KeepBudget(only_evicts=True))


def merges(draft: Draft) -> Iterator[Tool]:
    """Identical bullets under one heading or parent. The same words elsewhere may be about something else."""
    for path in (path for path in draft.paths(*ENTRY_ROLES) if SERIES_FOLDER not in path):
        twins: dict[tuple[int, str], list[Entry]] = defaultdict(list)
        for entry in draft.entries(path):
            if entry.block.shape == "bullet" and not draft.is_fixed(entry.block) and not entry.record.preserved:
                twins[id(entry.block.parent), tidy(entry.text)].append(entry)
        for (_, text), entries in twins.items():
            if len(entries) > 1 and not any(map(draft.children, entries)):
                yield Merge([entry.id for entry in entries], text)


def judgements(draft: Draft) -> Iterator[Tool]:
    """Kinds that protect an entry, never those that would let it fade, and links between entries on one subject."""
    known = Known(draft)
    for entry_id, sentence in known.sentences.items():
        record = draft.index.records[entry_id]
        if record.kind is None and not record.task:
            kind = kind_of(sentence, subject_chances(sentence), keep_odds(sentence))
            if kind and kind in STANDING_KINDS:
                yield Classify([entry_id], kind)
        related = [entry.id for entry, other in known.like(sentence) if len(other.terms & sentence.terms) >= 2]
        for other_id in related:
            if other_id != entry_id and other_id not in record.related:
                yield Link([entry_id, other_id])
