"""The tool loop: one conversation with a model about one batch."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from autodream.edits.batch import Batch, Remarks
from autodream.edits.edit import Malformed, Mistake, Overruled, Refused
from autodream.edits.editor import Editor
from autodream.edits.tools.base import Tool
from autodream.engines.limits import Meter, Unfinished
from autodream.engines.toolbox import Finish, Look
from autodream.errors import LimitReached, Violation
from autodream.models.deadline import within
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
    Usage,
)
from autodream.text.lines import shorten

_REQUESTS_WHEN_NARROWING = 4
_MANY_PASSAGES = 40  # among which a model should find something to keep
_NO_CALLS = "Answer with tool calls only. If nothing is worth keeping, call finish."
_CUT_OFF = (
    "Your reply was cut off, and none of its calls was run. Send fewer calls at a time, and finish after the last."
)
_NOT_YET = "not finished: a call above failed. The others were applied. Mend it or leave it out, then call finish again"
_NOTHING_KEPT = (
    "not finished: you kept nothing of {count} passages, and they will not be shown again. Go through them once more"
    " and keep what lasts; if truly nothing does, call finish again"
)


class ToolLoop:
    def __init__(self, model: Model, meter: Meter, editor: Editor, tools: Mapping[str, type[Tool]]) -> None:
        self.transcript: list[dict[str, Any]] = []
        self._model, self._meter, self._editor, self._tools = model, meter, editor, tools
        self._has_held_finish = False
        self._has_edited = False
        self.has_failed_edits = False
        self.refused: list[Violation] = []
        self.remarks: Remarks | None = None  # once the model has finished

    @property
    def has_kept_nothing(self) -> bool:
        """Although there was much to read, or the model tried to."""
        count = len(self._editor.batch.passages)
        return not self._has_edited and count >= (1 if self.has_failed_edits else _MANY_PASSAGES)

    def run(self, request: Request) -> None:
        """Returns once the model has called `finish`. Any other ending raises, and leaves the batch unread."""
        self.transcript.append({"instructions": request.instructions, "prompt": request.prompt})
        bad_replies, patience, most = 0, self._editor.batch.patience, self._meter.settings.max_requests
        for _ in range(most if patience == Batch.patience else min(most, _REQUESTS_WHEN_NARROWING)):
            turn, is_usable = self._answer(self._ask(request))
            if self.remarks is not None:
                return
            bad_replies += not is_usable or any(_calls_of(turn) == _calls_of(earlier) for earlier in request.rounds)
            if bad_replies == patience:
                last = next((result.text for result in turn.results if result.is_error), turn.reply.text)
                detail = "it was cut off" if turn.reply.is_cut_off else shorten(last, 200) or "no new tool call"
                raise Declined(f"{self._model.name} gave {patience} unusable replies. The last: {detail}")
            request = structs.replace(request, rounds=[*request.rounds, turn])
        raise Unfinished(f"{self._model.name} did not finish in {most} requests (maxRequests).")

    def _ask(self, request: Request) -> Reply:
        model, meter = self._model, self._meter
        expected = model.count_tokens(request.as_text())
        meter.check(model.name, Usage(expected, expected // 10))
        if expected > model.context_tokens - request.max_output // 2:
            raise LimitReached(
                f"The request does not fit a context of {model.context_tokens:,} tokens (contextTokens)."
            )
        meter.spent = structs.replace(meter.spent, requests=meter.spent.requests + 1)
        try:
            reply = within(
                meter.seconds_left, lambda: model.complete(structs.replace(request, timeout=meter.seconds_left + 1))
            )
        except TimeoutError:
            raise meter.out_of_time() from None
        except ModelError as error:
            if any(turn.results for turn in request.rounds):  # it has dealt with these passages once already
                raise Outage(str(error)) from error
            raise
        # A server that reports no usage must not escape the limits.
        written = reply.text + "".join(str(call.arguments) for call in reply.calls)
        meter.add(model.name, reply.usage if reply.usage.input else Usage(expected, model.count_tokens(written)))
        # A server that truncates reports just its context size, which is a power of two.
        if reply.usage.input in (2048, 4096, 8192, 16384) and expected > 1.3 * reply.usage.input:
            raise Outage(
                f"The server cut the prompt to {reply.usage.input} tokens. Set contextTokens to its real context."
            )
        return reply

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
        holds_finish = is_garbled or (has_failed and not self._has_held_finish)
        for call in (call for call in reply.calls if call.name == Finish.tool_name()):
            if holds_finish:
                self._has_held_finish |= not is_garbled
                results.append(ToolResult(call, _NOT_YET, is_error=True))
            elif self.has_kept_nothing and not self._has_held_finish:
                self._has_held_finish = True
                results.append(
                    ToolResult(call, _NOTHING_KEPT.format(count=len(self._editor.batch.passages)), is_error=True)
                )
            else:
                results.append(self._result(call, self._attempt(call)))
        self.transcript.append({"results": [result.text for result in results]})
        return Round(reply, results), bool(work) and not is_garbled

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
            self.remarks = tool.remarks(self._editor.draft.redact)
            return "ok"
        try:
            answer = tool.look(self._editor) if isinstance(tool, Look) else self._editor.apply(tool).answer
        except Mistake as mistake:
            self.refused += mistake.violations if isinstance(mistake, Refused) else ()
            self.has_failed_edits |= not isinstance(tool, Look) and not isinstance(mistake, Overruled)
            raise
        self._has_edited |= not isinstance(tool, Look)
        return answer

    def _result(self, call: Call, outcome: str | Mistake) -> ToolResult:
        text = outcome if isinstance(outcome, str) else f"refused: {outcome}"
        return ToolResult(call, self._editor.snapshot.redactor.known(text), is_error=isinstance(outcome, Mistake))


def _calls_of(turn: Round) -> list[tuple[str, object]]:
    return [(call.name, call.arguments) for call in turn.reply.calls]
