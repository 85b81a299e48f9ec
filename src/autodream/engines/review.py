"""The review: a fresh request asks whether the sources really say what a batch's edits do."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct, structs

from autodream.edits.edit import Effect, Malformed
from autodream.edits.editor import Editor
from autodream.edits.tools.base import as_object
from autodream.engines.asking import ask
from autodream.engines.excerpts import Excerpts
from autodream.engines.limits import Meter
from autodream.engines.prompts import render
from autodream.engines.view import as_data
from autodream.errors import LimitReached
from autodream.logs.debris import CONTROL_TOKEN
from autodream.models.protocol import Model, ModelError, Outage, Reply, Request, Round, ToolResult, ToolSpec
from autodream.text.lines import encodable, shorten

_TRIES = 2
_LONGEST_REASON = 200
_LARGEST_REPLY = 16_000  # tokens, most of them for thinking
_FIELDS = {
    "edit": {"type": "string", "description": "Its label, such as e3"},
    "reason": {"type": "string", "maxLength": _LONGEST_REASON},
}
_REJECTED = {"type": "array", "items": {"type": "object", "properties": _FIELDS, "required": list(_FIELDS)}}
TOOL = ToolSpec(
    "review",
    "The edits that you reject; an empty list if all are right.",
    {"type": "object", "properties": {"rejected": _REJECTED}, "required": ["rejected"]},
)


class _Rejection(Struct):
    edit: str | int
    reason: str | None = None


class Reviewer:
    def __init__(self, model: Model, meter: Meter) -> None:
        self.model, self._meter = model, meter
        self._reply_tokens = min(_LARGEST_REPLY, model.context_tokens // 5)

    def rejected(
        self, editor: Editor, first: int, most_requests: int, transcript: list[dict[str, Any]]
    ) -> dict[int, str]:
        """The reasons, by position, among the editor's edits from `first` on. Raises if there is no verdict."""
        stated = [(place, effect) for place, effect in enumerate(editor.effects) if place >= first and effect.assertion]
        places = {f"e{number}": place for number, (place, _) in enumerate(stated, 1)}
        effects = {label: effect for label, (_, effect) in zip(places, stated, strict=True)}
        reasons: dict[int, str] = {}
        last_request = self._meter.spent.requests + most_requests
        excerpts = Excerpts(editor.batch, self.model.count_tokens) if effects else None
        for request, labels in self._requests(editor, excerpts, effects) if excerpts else ():
            transcript.append({"instructions": request.instructions, "prompt": request.prompt})
            for label, reason in self._verdict(request, labels, last_request, transcript).items():
                reasons[places[label]] = shorten(editor.draft.redact(reason), _LONGEST_REASON)
        return reasons

    def request(self, editor: Editor, edits: list[str], logs: list[str]) -> Request:
        title = as_data(shorten(heading.masked, 100)) if (heading := editor.draft.main.title) else ""
        prompt = render("review.md.j2", {"title": title, "edits": edits, "logs": logs}, editor.draft.redact)
        return Request(prompt.instructions, prompt.material, [TOOL], [], self._reply_tokens, self._meter.seconds_left)

    def _requests(
        self, editor: Editor, excerpts: Excerpts, effects: Mapping[str, Effect]
    ) -> Iterator[tuple[Request, set[str]]]:
        """One, unless the reviewer's context is too small for that."""
        room = self.model.context_tokens - self._reply_tokens
        edits = [excerpts.edit(label, effect, longest=room // 2) for label, effect in effects.items()]
        request = self.request(editor, edits, excerpts.logs(list(effects.values()), editor.draft.redact))
        if len(effects) == 1 or self.model.count_tokens(request.as_text()) <= room:
            yield request, set(effects)
        else:
            listed = list(effects.items())
            for half in (listed[: len(listed) // 2], listed[len(listed) // 2 :]):
                yield from self._requests(editor, excerpts, dict(half))

    def _verdict(
        self, request: Request, labels: set[str], last_request: int, transcript: list[dict[str, Any]]
    ) -> dict[str, str]:
        """A failure is never blamed on the passages, which would then be set aside."""
        for _ in range(_TRIES):
            if self._meter.spent.requests >= last_request:
                most = self._meter.settings.max_requests
                raise LimitReached(f"The review would pass the limit of {most} requests for a batch (maxRequests).")
            try:
                reply = ask(self.model, self._meter, request, is_review=True)
            except ModelError as error:
                raise Outage(f"The review of the edits failed. {error}") from error
            transcript.append({"text": reply.text, "calls": [[c.name, str(c.arguments)] for c in reply.calls]})
            try:
                return _rejections(reply, labels)
            except Malformed as fault:
                problem = str(fault)
            results = [] if reply.is_cut_off else [ToolResult(call, problem, is_error=True) for call in reply.calls]
            request = structs.replace(request, rounds=[Round(reply, results, "" if results else problem)])
        raise Outage(
            f"{self.model.name} gave no usable review of the edits ({problem})."
            " Name another as reviewModel, or set checkMeaning to false."
        )


def _rejections(reply: Reply, labels: set[str]) -> dict[str, str]:
    """Nothing passes for want of an answer."""
    calls = [call for call in reply.calls if call.name == TOOL.name]
    if reply.is_cut_off or not calls:
        raise Malformed("the reply was cut off" if reply.is_cut_off else "answer by calling review")
    found = {}
    for listed in (as_object(call.arguments).get("rejected") for call in calls):
        try:
            # Small models send a list as JSON text.
            rejections = msgspec.convert(
                msgspec.json.decode(listed) if isinstance(listed, str) else listed, list[_Rejection]
            )
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Malformed(f"rejected must be a list of edits with their reasons: {error}") from error
        for rejection in rejections:
            named = re.match(r"\W*[eE]?(\d{1,6})\b", str(rejection.edit))
            if not named or f"e{named[1]}" not in labels:
                raise Malformed("edit must be the label of an edit that is shown, such as e1")
            found[f"e{named[1]}"] = (
                CONTROL_TOKEN.sub("", encodable(rejection.reason or "")).strip() or "no reason given"
            )
    return found
