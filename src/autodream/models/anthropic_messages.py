"""Anthropic's Messages API."""

import os
from typing import Any

from autodream.models.protocol import Call, Outage, Reply, Request, Usage
from autodream.models.sdk import ApiModel, client_timeout, explained

_CACHE = {"type": "ephemeral"}


class AnthropicMessages(ApiModel):
    provider = "anthropic"

    def complete(self, request: Request) -> Reply:
        if not (os.environ.get("ANTHROPIC_API_KEY") or os.environ.get("ANTHROPIC_AUTH_TOKEN")):
            raise Outage(f"{self.name} needs a key: set ANTHROPIC_API_KEY, or use `--model offline`.", "key")
        import anthropic

        # Left to itself, the SDK takes an empty variable for an address, and an unset one from a profile file.
        base_url = self.server.url or "https://api.anthropic.com"
        with (
            explained(anthropic, self.name, "ANTHROPIC_API_KEY"),
            anthropic.Anthropic(base_url=base_url, timeout=client_timeout(anthropic, request.timeout)) as client,
        ):
            message = client.messages.create(**self._body(request))
            used = message.usage
            read, written = used.cache_read_input_tokens or 0, used.cache_creation_input_tokens or 0
            return Reply(
                text="".join(block.text for block in message.content if block.type == "text"),
                calls=[
                    Call(block.id, str(block.name), block.input)
                    for block in message.content
                    if block.type == "tool_use"
                ],
                usage=Usage.reported((used.input_tokens or 0) + read + written, used.output_tokens, read, written),
                is_cut_off=message.stop_reason not in ("tool_use", "end_turn"),
                native=[_echo(block) for block in message.content if block.type != "text" or block.text.strip()],
                refusal=_refusal(message) if message.stop_reason == "refusal" else "",
            )

    def _body(self, request: Request) -> dict[str, Any]:
        messages: list[dict[str, Any]] = [{"role": "user", "content": request.prompt}]
        for turn in request.rounds:
            results = [
                {
                    "type": "tool_result",
                    "tool_use_id": result.call.id,
                    "content": result.text,
                    "is_error": result.is_error,
                }
                for result in turn.results
            ]
            messages.append({"role": "assistant", "content": turn.reply.native if results else turn.said})
            messages.append({"role": "user", "content": results or turn.nudge})
        # Thoughts count against the cap. A model that does not think rejects this setting.
        thought_too_long = any("thinking" in block.type for reply in request.cut_off for block in reply.native)
        return {
            **({"output_config": {"effort": "low"}} if thought_too_long else {}),
            "model": self.model_id,
            "max_tokens": request.max_output,
            "system": [{"type": "text", "text": request.instructions, "cache_control": _CACHE}],
            "tools": [
                {"name": t.name, "description": t.description, "input_schema": t.parameters} for t in request.tools
            ],
            "messages": messages,
            # Writing to the cache costs extra, so the logs are cached only once a batch needs a second request.
            **({"cache_control": _CACHE} if request.rounds else {}),
        }


def _refusal(message: Any) -> str:
    details = (getattr(message.stop_details, name, None) for name in ("category", "explanation"))
    return ": ".join(filter(None, details)) or "no reason given"


def _echo(block: Any) -> Any:
    """The API takes a call back only with an object as its input, whatever a compatible server sent."""
    is_garbled = block.type == "tool_use" and not isinstance(block.input, dict)
    return block.model_copy(update={"input": {}}) if is_garbled else block
