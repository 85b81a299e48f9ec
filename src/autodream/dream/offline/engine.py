"""Picks sentences and files them word for word, through the same tools as a model."""

import contextlib
from collections.abc import Sequence
from typing import Any

from autodream.dream.batch import Batch, Mode
from autodream.dream.editor import Editor
from autodream.dream.offline.known import Known
from autodream.dream.offline.review import judgements, merges
from autodream.dream.offline.scribe import Scribe
from autodream.dream.offline.statements import statements_in
from autodream.dream.offline.weighing import weigh
from autodream.dream.refusal import Mistake
from autodream.dream.upkeep import budgeter
from autodream.logs.passage import Passage
from autodream.memory.memory import Memory
from autodream.models.choice import OFFLINE

_STRETCH = 2000  # passages that are read and weighed together


class OfflineEngine:
    name = OFFLINE

    def __init__(self) -> None:
        self.transcript: list[dict[str, Any]] = []

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]:
        return [Batch(mode, passages)] if passages or mode is Mode.FULL else []

    def think(self, editor: Editor) -> None:
        labelled = list(editor.batch.labelled.items())
        known = Known(editor.draft)
        for start in range(0, len(labelled), _STRETCH):
            _consolidate(editor, known, dict(labelled[start : start + _STRETCH]))
        if editor.batch.mode is Mode.FULL:
            for propose in (merges, judgements):
                for edit in propose(editor.draft):
                    with contextlib.suppress(Mistake):
                        editor.apply(edit)


def _consolidate(editor: Editor, known: Known, labelled: dict[str, Passage]) -> None:
    statements = sorted(statements_in(labelled), key=lambda statement: statement.day)
    loaded = [
        known.wordings[entry.id].terms
        for entry in editor.draft.entries(editor.draft.layout.main)
        if entry.id in known.wordings
    ]
    weigh(statements, loaded)
    scribe = Scribe(editor, known)
    for statement in statements:
        with contextlib.suppress(Mistake):
            scribe.write(statement)
    budgeter(editor).make_room()
