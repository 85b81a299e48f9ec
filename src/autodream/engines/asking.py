"""One request to a model, within the run's limits. No reply counts unless the model saw the whole prompt."""

from msgspec import structs

from autodream.engines.limits import Meter
from autodream.errors import LimitReached
from autodream.models.deadline import within
from autodream.models.prices import price
from autodream.models.protocol import Model, PromptCut, Reply, Request, Unanswered, Usage, server_of
from autodream.models.sdk import quoted
from autodream.models.tokens import is_like_a_context, is_too_few

_PADDING = "\n\n(This is the end of the material. There is nothing more to read below this line.)"


def ask(model: Model, meter: Meter, request: Request, is_review: bool = False) -> Reply:
    """After a reply that was cut off, the next may be twice as long, for the rest of the run."""
    expected = model.count_tokens(request.as_text())
    if expected > model.context_tokens - request.max_output // 2:
        too_long = f"The request is too long for a context of {model.context_tokens:,}; contextTokens sets that."
        raise (Unanswered if request.rounds else LimitReached)(too_long)
    longer = max(request.max_output, min(2 * request.max_output, model.context_tokens - expected))
    is_raised = bool(request.cut_off) or model.name in meter.long_winded
    request = structs.replace(request, max_output=longer) if is_raised else request
    reply = _whole(model, meter, request, expected, is_review)
    if is_raised:
        meter.long_winded.add(model.name)
    if reply.refusal:
        raise Unanswered(f"{model.name} refused to answer{quoted(reply.refusal)}")
    if reply.is_cut_off and request.max_output == longer:
        raise Unanswered(f"The reply of {model.name} was cut off at {longer:,} tokens.")
    return reply


def _whole(model: Model, meter: Meter, request: Request, expected: int, is_review: bool) -> Reply:
    """The providers' own APIs refuse a prompt that is too long. Behind a base URL, only the count gives a cut away."""
    reply = _metered(model, meter, request, expected, is_review)
    if not server_of(model).url or not (seen := reply.usage.input):
        return reply
    # Ollama drops whole messages first, and then a conversation seems to shrink.
    earlier = [turn.reply.usage.input for turn in request.rounds]
    if is_too_few(seen, request) or (earlier and seen < 0.9 * earlier[0]):
        raise PromptCut(model.name, max([seen, *earlier]))
    # It may be so by chance, and then a longer prompt gets a higher count. A service with a price list cuts none.
    if is_like_a_context(seen, request) and not price(server_of(model), reply.usage):
        padded = structs.replace(request, prompt=request.prompt + _PADDING)
        reply = _metered(model, meter, padded, model.count_tokens(padded.as_text()), is_review)
        if reply.usage.input == seen:
            raise PromptCut(model.name, seen)
    return reply


def _metered(model: Model, meter: Meter, request: Request, expected: int, is_review: bool) -> Reply:
    meter.check(model, Usage(expected, expected // 10))
    meter.count_request(is_review)
    try:
        reply = within(
            meter.seconds_left, lambda: model.complete(structs.replace(request, timeout=meter.seconds_left + 1))
        )
    except TimeoutError:
        raise meter.out_of_time() from None
    # A server that reports no usage must not escape the limits.
    written = reply.text + "".join(str(call.arguments) for call in reply.calls)
    meter.add(model, reply.usage if reply.usage.input else Usage(expected, model.count_tokens(written)), is_review)
    return reply
