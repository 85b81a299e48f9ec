"""Questions for the owner, which wait in their queue."""

from typing import Annotated

from autodream.edits.edit import Effect, Mistake, refuse
from autodream.edits.editor import Editor
from autodream.edits.tools.base import Sources, Tool, at_most, one_line
from autodream.store.pending import MOST_QUESTIONS, Waiting
from autodream.store.state import Mention
from autodream.text.lines import fingerprint

_LONGEST = 200
_MOST_AT_ONCE = 3


class Ask(Tool, frozen=True):
    """Ask the owner, in their language, about a clash or doubt that matters and that only they can settle."""

    question: Annotated[str, at_most(_LONGEST)]
    sources: list[str] = []
    sensitive: bool = False

    def apply(self, editor: Editor) -> Effect:
        text, pending = editor.for_owner(one_line(self.question, 2 * _LONGEST), 2 * _LONGEST), editor.snapshot.pending
        tonights = [item for effect in editor.effects for item in effect.waiting if item.kind == "question"]
        asked = [*(item.text for item in (*pending.questions, *tonights)), *pending.dismissed]
        if fingerprint(text) in map(fingerprint, asked):
            return Effect("ok, but that has been asked already")
        if len(tonights) >= _MOST_AT_ONCE or len(pending.questions) + len(tonights) >= MOST_QUESTIONS:
            return Effect("not asked: the owner has enough questions to answer")
        labels = [name for name in self.sources if name in editor.batch.labelled]
        sources = list(map(Mention.of, editor.passages(labels))) if labels else []
        question = Waiting(
            day=editor.draft.today, kind="question", text=text, sources=sources, is_sensitive=self.sensitive
        )
        return Effect(waiting=[question])


class Answered(Tool, frozen=True):
    """Close one of the open questions, which these passages settle. Store the answer too."""

    number: int
    sources: Sources

    def apply(self, editor: Editor) -> Effect:
        passages = editor.passages(self.sources)
        if all(item.number != self.number for item in editor.snapshot.pending.questions):
            raise Mistake(f"there is no open question {self.number}")
        if not any(passage.voice.has_authority for passage in passages):
            raise refuse("voice", "only the owner or a note can answer a question")
        return Effect(cited=passages, answered=[self.number])
