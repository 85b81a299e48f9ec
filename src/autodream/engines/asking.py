"""One request to a model, within the run's limits."""

from msgspec import structs

from autodream.engines.limits import Meter
from autodream.errors import LimitReached
from autodream.models.deadline import within
from autodream.models.protocol import Model, Outage, Reply, Request, Usage


def ask(model: Model, meter: Meter, request: Request, is_review: bool = False) -> Reply:
    expected = model.count_tokens(request.as_text())
    meter.check(model.name, Usage(expected, expected // 10))
    if expected > model.context_tokens - request.max_output // 2:
        raise LimitReached(f"The request does not fit a context of {model.context_tokens:,} tokens (contextTokens).")
    meter.count_request(is_review)
    try:
        reply = within(
            meter.seconds_left, lambda: model.complete(structs.replace(request, timeout=meter.seconds_left + 1))
        )
    except TimeoutError:
        raise meter.out_of_time() from None
    # A server that reports no usage must not escape the limits.
    written = reply.text + "".join(str(call.arguments) for call in reply.calls)
    meter.add(model.name, reply.usage if reply.usage.input else Usage(expected, model.count_tokens(written)), is_review)
    # A server that truncates reports just its context size, which is a power of two.
    if reply.usage.input in (2048, 4096, 8192, 16384) and expected > 1.3 * reply.usage.input:
        raise Outage(f"The server cut the prompt to {reply.usage.input} tokens. Set contextTokens to its real context.")
    return reply
