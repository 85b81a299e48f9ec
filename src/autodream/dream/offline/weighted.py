"""An edit that also gives its entry a weight, so that a replay sets the weight again."""

from dataclasses import dataclass
from typing import ClassVar

from autodream.dream.editor import Editor
from autodream.dream.tools.remember import Remember
from autodream.dream.tools.revise import Revise


@dataclass(frozen=True, slots=True)
class Weighted:
    only_looks: ClassVar[bool] = False
    edit: Remember | Revise
    weight: float

    @property
    def sources(self) -> list[str]:
        return self.edit.sources

    def apply(self, editor: Editor) -> str:
        answer = self.edit.apply(editor)
        for entry_id in [self.edit.id] if isinstance(self.edit, Revise) else editor.made:
            record = editor.record(entry_id)
            record.weight = max(record.weight or 0, self.weight)
        return answer
