"""Copies what is plainly lasting, word for word, through the same tools as a model."""

import contextlib
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain

from msgspec import structs

from autodream.edits.applying import open_editor, proposal_of
from autodream.edits.batch import Assignment, Batch, Mode, Proposal, in_chunks
from autodream.edits.edit import Mistake
from autodream.edits.filing import Filer
from autodream.edits.marked import copy_marked
from autodream.edits.tools.base import Tool
from autodream.edits.tools.curate import Classify
from autodream.edits.tools.tidy_up import Merge
from autodream.engines.limits import Meter
from autodream.engines.offline.known import facts_of
from autodream.engines.offline.matters import Matters
from autodream.engines.offline.reading import statements_in
from autodream.engines.offline.scribe import Scribe, kind_of
from autodream.engines.protocol import Engine, Estimate
from autodream.logs.passage import Passage
from autodream.memory.draft import Draft
from autodream.memory.index import STANDING_KINDS, Kind, Voice
from autodream.memory.layout import ENTRY_ROLES, SERIES_FOLDER
from autodream.memory.memory import Entry, Memory
from autodream.models.protocol import OFFLINE
from autodream.store.settings import Settings
from autodream.text.lines import tidy
from autodream.text.sentences.classifier import Question, odds

_LARGEST_BATCH = 2_000_000  # characters, which take a few seconds
_MOST_ENTRIES = 400  # a dream: several times what MEMORY.md holds. The logs keep the rest
_MOST_DOUBTS = 20  # a dream; more would go unread


class OfflineEngine(Engine):
    name = OFFLINE

    def __init__(self, settings: Settings, seconds: float) -> None:
        self._meter, self._last_day, self._passage_count = Meter(settings, seconds), date.min, 0

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]:
        self._last_day = max((passage.day for passage in passages), default=date.min)
        self._passage_count = len(passages)
        chunks = list(in_chunks(passages, lambda p: len(p.text), _LARGEST_BATCH, lambda p: (p.file, p.heading)))
        chunks = chunks or ([[]] if mode is Mode.FULL else [])
        return [Batch(mode, chunk, number=number, total=len(chunks)) for number, chunk in enumerate(chunks, 1)]

    def estimate(self, batches: Sequence[Batch], idle: Assignment) -> Estimate:
        return Estimate()

    def propose(self, assignment: Assignment) -> Proposal:
        batch = assignment.batch
        if self._meter.seconds_left <= 0:
            return Proposal(batch, failure=self._meter.out_of_time(), is_wanted=False)
        editor = open_editor(assignment)
        matters, scribe = Matters(editor), Scribe(editor, self._last_day)
        share = len(batch.passages) / max(1, self._passage_count)
        for statement in statements_in(assignment, math.ceil(share * _MOST_ENTRIES)):
            with contextlib.suppress(Mistake):
                matters.hear(statement)
        for matter in matters.known.all:
            scribe.write(matter)
        for label, passage in editor.unanswered_marks.items():
            if passage.voice is Voice.OWNER and passage.marks and passage.marks == passage.sure_marks:
                with contextlib.suppress(Mistake):
                    copy_marked(editor, Filer(editor.draft, editor.catalog), label, passage)
        if batch.mode is Mode.FULL and batch.number == batch.total:
            for edit in chain(_merges(editor.draft), _protections(editor.draft, assignment.language)):
                with contextlib.suppress(Mistake):
                    editor.apply(edit)
        doubts = scribe.left_to_owner(math.ceil(share * _MOST_DOUBTS))
        return structs.replace(proposal_of(editor), rejected=doubts, refused=[])


def _merges(draft: Draft) -> Iterator[Tool]:
    """Identical bullets under one heading or parent. The same words elsewhere may be about something else."""
    for path in (path for path in draft.paths(*ENTRY_ROLES) if SERIES_FOLDER not in path):
        twins: dict[tuple[int, str], list[Entry]] = defaultdict(list)
        for entry in draft.entries(path):
            if entry.block.shape == "bullet" and not draft.is_fixed(entry.block) and not entry.record.preserved:
                twins[id(entry.block.parent), tidy(entry.text)].append(entry)
        for (_, text), entries in twins.items():
            if len(entries) > 1 and not any(map(draft.children, entries)):
                yield Merge([entry.id for entry in entries], text)


def _protections(draft: Draft, language: str | None) -> Iterator[Tool]:
    """The kinds that keep an entry loaded."""
    for entry in draft.entries(draft.layout.main):
        if entry.record.kind is None and not entry.record.task and not entry.block.is_hosts:
            sentences = (fact.sentence for fact in facts_of(entry, language))
            kinds = {kind_of(sentence) for sentence in sentences if odds(Question.LASTS, sentence) > 0}
            if standing := [kind for kind in Kind if kind in kinds and kind in STANDING_KINDS]:
                yield Classify([entry.id], standing[0])
