"""The review: a fresh request asks whether the sources really say what a batch's edits do."""

import re
from collections.abc import Mapping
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
from autodream.models.protocol import (
    Declined,
    Model,
    ModelError,
    Outage,
    PromptCut,
    Reply,
    Request,
    Round,
    ToolResult,
    ToolSpec,
    Unanswered,
)
from autodream.models.text_calls import parse_reply
from autodream.text.lines import encodable, shorten, tidy

_TRIES = 2
_LONGEST_REASON = 200
_LARGEST_REPLY = 16_000  # tokens, most of them for thinking
_FORM = '{"rejected": [{"edit": "e1", "reason": "…"}]}'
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
        self._transcript: list[dict[str, Any]] = []  # these two are of the review under way
        self._last_request = meter.spent.requests + _TRIES

    @property
    def _reply_tokens(self) -> int:
        return min(_LARGEST_REPLY, self.model.context_tokens // 5)

    def rejected(
        self, editor: Editor, first: int, most_requests: int, transcript: list[dict[str, Any]]
    ) -> dict[int, str]:
        """The reasons, by position, among the editor's edits from `first` on. Raises if there is no verdict."""
        stated = [(place, effect) for place, effect in enumerate(editor.effects) if place >= first and effect.assertion]
        places = {f"e{number}": place for number, (place, _) in enumerate(stated, 1)}
        effects = {label: effect for label, (_, effect) in zip(places, stated, strict=True)}
        if not effects:
            return {}
        self._transcript, self._last_request = transcript, self._meter.spent.requests + most_requests
        reasons = self._judge(editor, Excerpts(editor.batch, self.model.count_tokens), effects)
        return {places[label]: editor.for_owner(why, _LONGEST_REASON) for label, why in reasons.items()}

    def request(self, editor: Editor, edits: list[str], logs: list[str]) -> Request:
        title = as_data(shorten(heading.masked, 100)) if (heading := editor.draft.main.title) else ""
        prompt = render("review.md.j2", {"title": title, "edits": edits, "logs": logs}, editor.draft.redact)
        return Request(prompt.instructions, prompt.material, [TOOL], [], self._reply_tokens, self._meter.seconds_left)

    def _judge(
        self, editor: Editor, excerpts: Excerpts, effects: Mapping[str, Effect], is_part: bool = False
    ) -> dict[str, str]:
        """In one request, or else by halves. An edit that cannot be reviewed even by itself is left to the owner."""
        room = self.model.context_tokens - self._reply_tokens
        edits = [excerpts.edit(label, effect, longest=room // 2) for label, effect in effects.items()]
        request = self.request(editor, edits, excerpts.logs(list(effects.values()), editor.draft.redact))
        obstacle = "its sources are too long for the reviewer's context"
        if is_part and editor.snapshot.state.last_failure and self._meter.spent.requests >= self._last_request:
            return dict.fromkeys(effects, "the review ran out of requests")
        if self.model.count_tokens(request.as_text()) <= room:
            try:
                return self.verdict(request, {label: e.assertion.shown for label, e in effects.items() if e.assertion})
            except PromptCut:
                raise
            except ModelError as error:
                # As for the author, an unexplained failure gets one night to pass. It never sets a passage aside.
                may_be_too_much = isinstance(error, Unanswered) and len(effects) > 1
                if not (may_be_too_much or (isinstance(error, Declined) and editor.snapshot.state.last_failure)):
                    raise Outage(f"The review of the edits failed. {error}") from error
                obstacle = "the reviewer would not read it"
        if len(listed := list(effects.items())) == 1:
            return dict.fromkeys(effects, obstacle)
        first, second = dict(listed[: len(listed) // 2]), dict(listed[len(listed) // 2 :])
        return self._judge(editor, excerpts, first, True) | self._judge(editor, excerpts, second, True)

    def verdict(self, request: Request, texts: Mapping[str, str]) -> dict[str, str]:
        self._transcript.append({"instructions": request.instructions, "prompt": request.prompt})
        for _ in range(_TRIES):
            if self._meter.spent.requests >= self._last_request:
                most = self._meter.settings.max_requests
                raise LimitReached(f"The review would pass the limit of {most} requests for a batch (maxRequests).")
            reply = ask(self.model, self._meter, request, is_review=True)
            self._transcript.append({"text": reply.text, "calls": [[c.name, str(c.arguments)] for c in reply.calls]})
            try:
                return _rejections(reply, texts)
            except Malformed as fault:
                problem = str(fault)
            results = [] if reply.is_cut_off else [ToolResult(call, problem, is_error=True) for call in reply.calls]
            request = structs.replace(request, rounds=[Round(reply, results, "" if results else problem)])
        raise Outage(
            f"{self.model.name} gave no usable verdict ({problem})."
            " Name another as reviewModel, or set checkMeaning to false."
        )


def _rejections(reply: Reply, texts: Mapping[str, str]) -> dict[str, str]:
    """Nothing passes for want of an answer."""
    given = reply.calls or parse_reply(reply.text).calls  # small models write a call out
    calls = [call for call in given if call.name == TOOL.name]
    if reply.is_cut_off or not calls:
        raise Malformed("the reply was cut off" if reply.is_cut_off else f"answer by calling review, with {_FORM}")
    found = {}
    for listed in (as_object(call.arguments).get("rejected") for call in calls):
        try:
            # Small models send a list as JSON text.
            rejections = msgspec.convert(
                msgspec.json.decode(listed) if isinstance(listed, str) else listed, list[_Rejection]
            )
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Malformed(f"the arguments must be {_FORM}: {error}") from error
        for rejection in rejections:
            reason = CONTROL_TOKEN.sub("", encodable(rejection.reason or "")).strip()
            found[_label_of(str(rejection.edit), texts)] = reason or "no reason given"
    return found


def _label_of(edit: str, texts: Mapping[str, str]) -> str:
    """Small models name an edit by its text."""
    if len(quoted := [label for label, text in texts.items() if text == tidy(edit)]) == 1:
        return quoted[0]
    if (named := re.match(r"\W*[eE]?(\d{1,6})\b", edit)) and f"e{named[1]}" in texts:
        return f"e{named[1]}"
    raise Malformed("edit must be the label of an edit that is shown, such as e1")
