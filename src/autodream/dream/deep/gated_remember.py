"""`remember` as the model has it under gated promotion, with the judgements that the score needs."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from autodream.dream.editor import Editor
from autodream.dream.tools.remember import Remember
from autodream.logs.passage import Passage
from autodream.store.staged import Candidate, Staged


class GatedRemember(Remember, frozen=True):
    """Stage one fact, or count new mentions of a staged one. Code promotes it once it has recurred."""

    candidate: Annotated[str, Meta(description="Id of the staged candidate that this mentions again")] = ""
    topics: Annotated[list[str], Meta(description="For each source, what was being worked on or discussed")] = []
    relevance: Annotated[
        float, Meta(ge=0, le=1, description="1 changes future conduct; 0.5 useful if the subject returns; else 0")
    ] = 1
    richness: Annotated[float, Meta(ge=0, le=1, description="1 has a reason and a use; 0.5 a reason; else 0")] = 0.5

    @classmethod
    def tool_name(cls) -> str:
        return Remember.tool_name()

    def stage(self, editor: Editor, staged: Staged, passages: Sequence[Passage]) -> Candidate:
        candidate = self.stage_as(editor, staged, passages, self.candidate, self.topics)
        candidate.relevance, candidate.richness = round(self.relevance * 2) / 2, round(self.richness * 2) / 2
        return candidate
