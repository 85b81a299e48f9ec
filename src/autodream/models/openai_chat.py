"""Chat Completions, for Gemini, DeepSeek, OpenRouter, Ollama, vLLM and other compatible servers."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import structs

from autodream.models.protocol import Call, ModelError, Reply, Request, Round, Usage, unwrapped
from autodream.models.sdk import ApiModel, client_timeout, explained, quoted

# A server that sends one of these wants it back. Others reject any field that they do not know, even their own.
_SEALED = ("reasoning_content", "reasoning_details", "extra_content")


class _Sealed(NamedTuple):
    message: dict[str, Any]
    calls: Sequence[dict[str, Any]]


class OpenAIChat(ApiModel):
    provider = "openai"
    context_tokens = 32_000
    _cap_name = "max_tokens"  # Ollama and DeepSeek silently ignore its successor

    def complete(self, request: Request) -> Reply:
        import openai

        key = os.environ.get("OPENAI_API_KEY") or "none"  # local servers want none, but the SDK does
        with (
            explained(openai, self.name, "OPENAI_API_KEY"),
            openai.OpenAI(api_key=key, timeout=client_timeout(openai, request.timeout)) as client,
        ):
            try:
                completion = client.chat.completions.create(**self._body(request))
            except openai.BadRequestError as error:
                # OpenAI's reasoning models, behind a proxy, ask for the successor by name.
                if self._cap_name != "max_tokens" or "max_completion_tokens" not in str(error):
                    raise
                self._cap_name = "max_completion_tokens"
                completion = client.chat.completions.create(**self._body(request))
            if failure := getattr(completion, "error", None):  # OpenRouter sends its providers' errors with HTTP 200
                raise ModelError(f"{self.name} failed{quoted(failure.get('message'))}")
            return _reply(completion, request.max_output)

    def _body(self, request: Request) -> dict[str, Any]:
        return {
            "model": self.model_id,
            "messages": [
                {"role": "system", "content": request.instructions},
                {"role": "user", "content": request.prompt},
                *(message for turn in request.rounds for message in _messages(turn)),
            ],
            "tools": [{"type": "function", "function": structs.asdict(tool)} for tool in request.tools],
            self._cap_name: request.max_output,
        }


def _reply(completion: Any, cap: int) -> Reply:
    choice, used = completion.choices[0], completion.usage
    cached = getattr(used and used.prompt_tokens_details, "cached_tokens", 0)
    usage = Usage.reported(used.prompt_tokens, used.completion_tokens, cached) if used else Usage()
    # Some servers count thoughts only in the total.
    total = Usage.reported(used and used.total_tokens).input
    unlisted = max(0, total - usage.input - usage.output) if usage.input else 0
    message, calls = choice.message, choice.message.tool_calls or ()
    return Reply(
        text=_text_of(message.content),
        calls=[
            Call(call.id or f"call_{number}", str(call.function.name), call.function.arguments)
            for number, call in enumerate(calls)
        ],
        usage=structs.replace(usage, output=usage.output + unlisted),
        # Ollama reports `tool_calls` even when it ran out of tokens.
        is_cut_off=choice.finish_reason in ("length", "error") or usage.output == cap,
        native=_Sealed(_sealed_in(message), list(map(_sealed_in, calls))),
        refusal="content filter" if choice.finish_reason == "content_filter" else str(message.refusal or ""),
    )


def _sealed_in(part: Any) -> dict[str, Any]:
    return {name: value for name in _SEALED if (value := getattr(part, name, None)) is not None}


def _text_of(content: Any) -> str:
    """Some servers send a list of parts, with the model's thoughts among them."""
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else str(content or "")


def _messages(turn: Round) -> Iterator[dict[str, Any]]:
    reply, sealed = turn.reply, turn.reply.native
    if turn.results:
        # In their first order, since Gemini signs only the first call.
        calls = [_echo(call) | extra for call, extra in zip(reply.calls, sealed.calls, strict=True)]
        yield {"role": "assistant", "content": reply.text or None, "tool_calls": calls, **sealed.message}
        for result in sorted(turn.results, key=lambda result: reply.calls.index(result.call)):
            yield {"role": "tool", "tool_call_id": result.call.id, "content": result.text}
    else:
        # Thoughts that were cut off would fill the context, but DeepSeek wants the field on every turn.
        unfinished = {"reasoning_content": ""} if "reasoning_content" in sealed.message else {}
        yield {"role": "assistant", "content": turn.said, **(unfinished if reply.is_cut_off else sealed.message)}
        yield {"role": "user", "content": turn.nudge}


def _echo(call: Call) -> dict[str, Any]:
    """Servers parse the arguments that they are handed back, and reject the request if they cannot."""
    try:
        arguments = json.loads(call.arguments) if isinstance(call.arguments, str) else call.arguments
    except (ValueError, RecursionError):
        arguments = None
    arguments = unwrapped(arguments)
    text = json.dumps(arguments if isinstance(arguments, dict) else {})
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": text}}
