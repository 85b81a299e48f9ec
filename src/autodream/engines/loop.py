"""The tool loop: one conversation with a model about one batch."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from msgspec import structs

from autodream.edits.batch import Batch, Remarks
from autodream.edits.edit import Malformed, Mistake, Overruled, Refused
from autodream.edits.editor import Editor
from autodream.edits.tools.base import Tool, unanswered
from autodream.engines.asking import ask
from autodream.engines.limits import Meter, Unfinished
from autodream.engines.toolbox import Finish, Look
from autodream.models.protocol import (
    Call,
    Declined,
    Model,
    ModelError,
    Outage,
    Reply,
    Request,
    Round,
    ToolResult,
    Unanswered,
)
from autodream.text.lines import shorten

_REQUESTS_WHEN_NARROWING = 4
_MANY_PASSAGES = 40  # among which a model should find something to keep
_NO_CALLS = "Answer with tool calls only. If nothing is worth keeping, call finish."
_CUT_OFF = (
    "Your reply was cut off, and none of its calls was run. Send fewer calls at a time, and finish after the last."
)
_NOT_YET = "a call above failed. The others were applied. Mend it or leave it out, then call finish again"
_NOTHING_KEPT = (
    "you kept nothing of {count} passages, and they will not be shown again. Go through them once more"
    " and keep what lasts; if truly nothing does, call finish again"
)
_MARKS_OPEN = "marked, and not stored: {labels}. Store each, or `skip` it with the reason, then call finish again"


class Attempt(NamedTuple):
    reply: int  # its number in the conversation
    tool: Tool
    refusal: Refused | None


class ToolLoop:
    def __init__(self, model: Model, meter: Meter, editor: Editor, tools: Mapping[str, type[Tool]]) -> None:
        self.transcript: list[dict[str, Any]] = []
        self.editor = editor
        self._model, self._meter, self._tools = model, meter, tools
        self._first_request = meter.spent.requests
        self._rounds: list[Round] = []
        self._attempts: list[Attempt] = []
        self._has_held_finish = self._has_named_marks = self._has_edited = False
        self.has_failed_edits = False
        self.remarks: Remarks | None = None  # once the model has finished

    @property
    def has_kept_nothing(self) -> bool:
        """Although there was much to read, or the model tried to."""
        count = len(self.editor.batch.passages)
        return not self._has_edited and count >= (1 if self.has_failed_edits else _MANY_PASSAGES)

    @property
    def requests_left(self) -> int:
        """For this batch, reviews included."""
        return self._meter.settings.max_requests - (self._meter.spent.requests - self._first_request)

    @property
    def unmended(self) -> list[tuple[Tool, Refused]]:
        """The refused calls at which no later reply made another try."""
        left: list[tuple[Tool, Refused]] = []
        for _, group in groupby(self._attempts, lambda attempt: attempt.reply):
            reply = list(group)
            left = [left[place] for place in unanswered([tool for tool, _ in left], [each.tool for each in reply])]
            left += [(attempt.tool, attempt.refusal) for attempt in reply if attempt.refusal]
        return left

    def run(self, request: Request, reserved: int) -> None:
        """Returns once the model has called `finish`. Any other ending raises, and leaves the batch unread."""
        self.transcript.append({"instructions": request.instructions, "prompt": request.prompt})
        most = max(1, self.requests_left - reserved)
        self._converse(
            request, most if self.editor.batch.patience == Batch.patience else min(most, _REQUESTS_WHEN_NARROWING)
        )

    def resume(self, request: Request, editor: Editor, objection: str, most: int) -> None:
        """Take back the answer to `finish`, and go on in another editor."""
        last, remarks = self._rounds.pop(), self.remarks
        held = (_not_finished(r.call, objection) if r.call.name == Finish.tool_name() else r for r in last.results)
        self._rounds.append(structs.replace(last, results=list(held)))
        self.transcript.append({"results": [objection]})
        self.editor, self.remarks = editor, None
        try:
            self._converse(request, most)
        finally:
            self.remarks = self.remarks if self.remarks and any(structs.astuple(self.remarks)) else remarks

    def _converse(self, request: Request, most: int) -> None:
        bad_replies, patience = 0, self.editor.batch.patience
        for _ in range(most):
            turn, is_usable = self._answer(self._ask(structs.replace(request, rounds=list(self._rounds))))
            bad_replies += not is_usable or any(_calls_of(turn) == _calls_of(earlier) for earlier in self._rounds)
            self._rounds.append(turn)
            if self.remarks is not None:
                return
            if bad_replies == patience:
                last = next((result.text for result in turn.results if result.is_error), turn.reply.text)
                detail = "it was cut off" if turn.reply.is_cut_off else shorten(last, 200) or "no new tool call"
                raise Declined(f"{self._model.name} gave {patience} unusable replies. The last: {detail}")
        most = self._meter.settings.max_requests
        raise Unfinished(f"{self._model.name} did not finish in {most} requests (maxRequests).")

    def _ask(self, request: Request) -> Reply:
        try:
            return ask(self._model, self._meter, request)
        except ModelError as error:
            # It has dealt with these passages once already, so they are not the cause.
            if any(turn.results for turn in request.rounds) and not isinstance(error, Outage | Unanswered):
                raise Outage(str(error)) from error
            raise

    def _answer(self, reply: Reply) -> tuple[Round, bool]:
        """Run a reply's calls. Also says whether any of it could be used."""
        self.transcript.append({"text": reply.text, "calls": [[c.name, str(c.arguments)] for c in reply.calls]})
        if reply.is_cut_off or not reply.calls:
            return Round(reply, nudge=_CUT_OFF if reply.is_cut_off else _NO_CALLS), False
        work = [call for call in reply.calls if call.name != Finish.tool_name()]
        outcomes = [self._attempt(call) for call in work]
        is_garbled = bool(work) and all(isinstance(outcome, Malformed) for outcome in outcomes)
        has_failed = any(isinstance(outcome, Mistake) for outcome in outcomes)
        results = [self._result(call, outcome) for call, outcome in zip(work, outcomes, strict=True)]
        ends = [call for call in reply.calls if call.name == Finish.tool_name()]
        objection = (_NOT_YET if is_garbled else self._objection(has_failed)) if ends else ""
        results += [_not_finished(c, objection) if objection else self._result(c, self._attempt(c)) for c in ends]
        self.transcript.append({"results": [result.text for result in results]})
        return Round(reply, results), bool(work or objection) and not is_garbled

    def _objection(self, has_failed: bool) -> str:
        """To `finish`. Each is made once."""
        objections = []
        if not self._has_held_finish and (has_failed or self.has_kept_nothing):
            self._has_held_finish = True
            objections.append(_NOT_YET if has_failed else _NOTHING_KEPT.format(count=len(self.editor.batch.passages)))
        labels = [label for label, passage in self.editor.unanswered_marks.items() if passage.marks]
        if labels and not self._has_named_marks:
            self._has_named_marks = True
            objections.append(_MARKS_OPEN.format(labels=", ".join(labels)))
        return ". Also, ".join(objections)

    def _attempt(self, call: Call) -> str | Mistake:
        try:
            if call.name not in self._tools:
                raise Malformed(
                    f"there is no tool {shorten(call.name, 40)!r} in this dream; use {', '.join(self._tools)}"
                )
            return self._use(self._tools[call.name].from_arguments(call.arguments))
        except Mistake as mistake:
            return mistake

    def _use(self, tool: Tool) -> str:
        if isinstance(tool, Finish):
            self.remarks = tool.remarks(self.editor)
            return "ok"
        try:
            answer = tool.look(self.editor) if isinstance(tool, Look) else self.editor.apply(tool).answer
        except Mistake as mistake:
            self._attempts += [Attempt(len(self._rounds), tool, mistake)] if isinstance(mistake, Refused) else ()
            self.has_failed_edits |= not isinstance(tool, Look) and not isinstance(mistake, Overruled)
            raise
        self._attempts.append(Attempt(len(self._rounds), tool, None))
        self._has_edited |= not isinstance(tool, Look)
        return answer

    def _result(self, call: Call, outcome: str | Mistake) -> ToolResult:
        text = outcome if isinstance(outcome, str) else f"refused: {outcome}"
        return ToolResult(call, self.editor.snapshot.redactor.known(text), is_error=isinstance(outcome, Mistake))


def _not_finished(call: Call, objection: str) -> ToolResult:
    return ToolResult(call, f"not finished: {objection}", is_error=True)


def _calls_of(turn: Round) -> list[tuple[str, object]]:
    return [(call.name, call.arguments) for call in turn.reply.calls]
