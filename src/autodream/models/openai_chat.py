"""Chat Completions, for Ollama, llama.cpp, vLLM, OpenRouter and other compatible servers."""

import json
import os
from typing import Any

from msgspec import structs

from autodream.models.protocol import Call, ModelError, Reply, Request, Usage
from autodream.models.sdk import ApiModel, client_timeout, explained, quoted


class OpenAIChat(ApiModel):
    provider = "openai"
    context_tokens = 32_000

    def complete(self, request: Request) -> Reply:
        import openai

        key = os.environ.get("OPENAI_API_KEY") or "none"  # local servers want none, but the SDK does
        with (
            explained(openai, self.name, "OPENAI_API_KEY"),
            openai.OpenAI(api_key=key, timeout=client_timeout(openai, request.timeout)) as client,
        ):
            completion = client.chat.completions.create(**self._body(request))
            if failure := getattr(completion, "error", None):  # OpenRouter sends its providers' errors with HTTP 200
                raise ModelError(f"{self.name} failed{quoted(failure.get('message'))}")
            choice, used = completion.choices[0], completion.usage
            cached = getattr(used and used.prompt_tokens_details, "cached_tokens", 0)
            usage = Usage.reported(used.prompt_tokens, used.completion_tokens, cached) if used else Usage()
            calls = enumerate(choice.message.tool_calls or ())
            return Reply(
                text=_text_of(choice.message.content),
                calls=[
                    Call(call.id or f"call_{n}", str(call.function.name), call.function.arguments) for n, call in calls
                ],
                usage=usage,
                # Ollama reports `tool_calls` even when it ran out of tokens.
                is_cut_off=choice.finish_reason in ("length", "content_filter", "error")
                or usage.output == request.max_output,
            )

    def _body(self, request: Request) -> dict[str, Any]:
        messages: list[dict[str, Any]] = [
            {"role": "system", "content": request.instructions},
            {"role": "user", "content": request.prompt},
        ]
        for turn in request.rounds:
            if turn.results:
                calls = [_echo(result.call) for result in turn.results]
                messages.append({"role": "assistant", "content": turn.reply.text or None, "tool_calls": calls})
                messages += [{"role": "tool", "tool_call_id": r.call.id, "content": r.text} for r in turn.results]
            else:
                messages += [{"role": "assistant", "content": turn.said}, {"role": "user", "content": turn.nudge}]
        return {
            "model": self.model_id,
            "messages": messages,
            "tools": [{"type": "function", "function": structs.asdict(tool)} for tool in request.tools],
            "max_tokens": request.max_output,  # Ollama ignores its successor, max_completion_tokens
        }


def _text_of(content: Any) -> str:
    """Some servers send a list of parts, with the model's thoughts among them."""
    return "".join(part.get("text", "") for part in content) if isinstance(content, list) else str(content or "")


def _echo(call: Call) -> dict[str, Any]:
    """Servers parse the arguments that they are handed back, and reject the request if they cannot."""
    try:
        arguments = json.loads(call.arguments) if isinstance(call.arguments, str) else call.arguments
    except (ValueError, RecursionError):
        arguments = None
    text = json.dumps(arguments if isinstance(arguments, dict) else {})
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": text}}
