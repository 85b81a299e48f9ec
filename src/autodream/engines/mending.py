"""What follows a review: the author may mend a rejected edit once, and what still fails waits for the owner."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from autodream.edits.applying import without
from autodream.edits.batch import Deferred
from autodream.edits.edit import Applied, Effect
from autodream.edits.editor import Editor
from autodream.edits.tools.base import Tool, unanswered
from autodream.engines.loop import ToolLoop
from autodream.engines.review import Reviewer
from autodream.errors import LimitReached, Violation
from autodream.models.protocol import ModelError, Request
from autodream.text.lines import shorten

_MENDING_REQUESTS = 2
_OBJECTION = (
    "a reviewer read the sources and rejected the calls below, which are undone. The others stand, so do not send them"
    " again. Send a mended call where the sources support one, leave out the rest, and call finish again."
)


class Rejected(NamedTuple):
    tool: Tool
    effect: Effect
    reason: str
    made: Sequence[str] = ()

    @property
    def violation(self) -> Violation:
        """Without the edit's words, since the host searches the dream log."""
        places = [passage.source for passage in self.effect.cited[:1]] or sorted(self.tool.subjects)[:1]
        return Violation("meaning", f"{self.tool.tool_name()} ({', '.join(places)}): {self.reason}")

    @property
    def deferred(self) -> Deferred:
        return Deferred(Applied(self.tool, self.effect, self.made), self.reason)

    @property
    def objection(self) -> str:
        assert self.effect.assertion
        return f"- {self.tool.tool_name()} “{shorten(self.effect.assertion.shown, 120)}”: {self.reason}"


def reviewed(loop: ToolLoop, reviewer: Reviewer, request: Request) -> tuple[Editor, list[Rejected]]:
    """An editor with only the edits that passed, and the others. Raises if the first review fails."""
    reasons = reviewer.rejected(loop.editor, 0, loop.requests_left, loop.transcript)
    sound, rejected = _sorted_out(loop.editor, reasons)
    if not rejected or loop.requests_left < 2:
        return sound, rejected
    passed = len(sound.applied)
    lines = (sound.draft.redact(edit.objection) for edit in rejected)
    # What has passed is not given up for a mending that fails.
    with contextlib.suppress(ModelError, LimitReached):
        most = min(_MENDING_REQUESTS, loop.requests_left - 1)
        loop.resume(request, without(sound, ())[0], "\n".join([_OBJECTION, *lines]), most)
        reasons = reviewer.rejected(loop.editor, passed, loop.requests_left, loop.transcript)
        known = {effect.assertion.text for effect in sound.effects if effect.assertion}
        new = (
            a.edit for a in loop.editor.applied[passed:] if a.effect.assertion and a.effect.assertion.text not in known
        )
        tries = [edit for edit in new if isinstance(edit, Tool)]
        final, again = _sorted_out(loop.editor, reasons)
        return final, [rejected[place] for place in unanswered([r.tool for r in rejected], tries)] + again
    return sound, rejected


def _sorted_out(editor: Editor, reasons: dict[int, str]) -> tuple[Editor, list[Rejected]]:
    if not reasons:
        return editor, []
    sound, fallen = without(editor, reasons)
    reasons = reasons | dict.fromkeys(fallen, "it builds on an edit that was rejected")
    gone = ((editor.applied[place], reason) for place, reason in sorted(reasons.items()))
    return sound, [
        Rejected(a.edit, a.effect, why, a.made) for a, why in gone if isinstance(a.edit, Tool) and a.effect.assertion
    ]
