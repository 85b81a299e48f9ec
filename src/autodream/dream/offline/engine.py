"""Picks passages and files them word for word, through the same tools as a model."""

import contextlib
import re
from collections.abc import Sequence
from typing import Any

from autodream.dream.batch import Batch, Mode
from autodream.dream.editor import Editor
from autodream.dream.filing import Filer
from autodream.dream.refusal import Mistake
from autodream.dream.tools.remember import Remember
from autodream.logs.passage import Passage
from autodream.memory.masking import MASK
from autodream.memory.memory import Memory
from autodream.models.choice import OFFLINE

_CUES = re.compile(
    r"^\[ \]|\b(?:decision|lesson):|\b(?:from now on|from here on|always|never|prefers?|allergic|must)\b"
    r"|教训|以后|一律|过敏",
    re.I,
)


class OfflineEngine:
    name = OFFLINE

    def __init__(self) -> None:
        self.transcript: list[dict[str, Any]] = []

    def plan(self, mode: Mode, passages: Sequence[Passage], memory: Memory) -> list[Batch]:
        return [Batch(mode, passages)] if passages else []

    def think(self, editor: Editor) -> None:
        filer = Filer(editor.draft, editor.catalog)
        for label, passage in editor.batch.labelled.items():
            if (
                not passage.is_quoted
                and MASK not in passage.text
                and len(passage.text) < 300
                and _CUES.search(passage.text)
            ):
                with contextlib.suppress(Mistake):
                    editor.apply(Remember(passage.text, filer.section_for(passage.text), [label]))
