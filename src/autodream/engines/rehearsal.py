"""A dream in miniature, with none of the owner's text. Many servers fail only on a conversation's second request."""

from msgspec import structs

from autodream.engines.asking import ask
from autodream.engines.limits import Meter
from autodream.engines.prompts import render
from autodream.engines.review import TOOL, Reviewer
from autodream.errors import Failure
from autodream.memory.redactor import Redactor
from autodream.models.protocol import Model, Request, Round, ToolResult, ToolSpec
from autodream.store.settings import Settings

_SECONDS = 300
_REPLY_TOKENS = 4000
_READY = ToolSpec("ready", "Say that you are ready.", {"type": "object", "properties": {}})
_FIRST = Request("This is a test of the connection.", "Call the tool `ready`.", [_READY], [], 0, _SECONDS)
_NOTE, _OPPOSITE = "The shop is closed on Mondays.", "The shop is open on Mondays."


def rehearse(model: Model, reviewer: Model, settings: Settings) -> str:
    """Two rounds and a review. Returns a warning, or nothing; raises Failure."""
    meter = Meter(settings, _SECONDS)
    request = structs.replace(_FIRST, max_output=min(_REPLY_TOKENS, model.context_tokens // 5))
    reply = ask(model, meter, request)
    if not reply.calls:
        raise Failure(f"{model.name} answers, but calls no tool.")
    results = [ToolResult(call, "Good. Call it once more.") for call in reply.calls]
    ask(model, meter, structs.replace(request, rounds=[Round(reply, results)]))
    if settings.check_meaning:
        material = {"title": "", "logs": [f"[p1] {_NOTE}"], "edits": [f"[e1] {_OPPOSITE}\n    new; from p1"]}
        prompt = render("review.md.j2", material, Redactor())
        review = structs.replace(request, instructions=prompt.instructions, prompt=prompt.material, tools=[TOOL])
        if not Reviewer(reviewer, meter).verdict(review, {"e1": _OPPOSITE}):
            return f"As the reviewer, {reviewer.name} passed a plainly false edit; set reviewModel to a stronger one."
    return ""
