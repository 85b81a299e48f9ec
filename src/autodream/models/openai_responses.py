"""OpenAI's Responses API."""

import os
from typing import Any

from msgspec import structs

from autodream.models.protocol import Call, ModelError, Outage, Reply, Request, Usage
from autodream.models.sdk import ApiModel, client_timeout, explained, quoted
from autodream.models.tokens import openai_counter

_BASE_URL = "https://api.openai.com/v1"  # the SDK would take an empty OPENAI_BASE_URL for an address


class OpenAIResponses(ApiModel):
    provider = "openai"

    def count_tokens(self, text: str) -> int:
        return openai_counter()(text)

    def complete(self, request: Request) -> Reply:
        if not os.environ.get("OPENAI_API_KEY"):
            raise Outage(f"{self.name} needs a key: set OPENAI_API_KEY, or use `--model offline`.", "key")
        import openai

        with (
            explained(openai, self.name, "OPENAI_API_KEY"),
            openai.OpenAI(base_url=_BASE_URL, timeout=client_timeout(openai, request.timeout)) as client,
        ):
            response = client.responses.create(**self._body(request))
            if response.error:
                raise ModelError(f"{self.name} failed{quoted(response.error.message)}")
            used = response.usage
            details = used and used.input_tokens_details
            cache = (getattr(details, name, 0) for name in ("cached_tokens", "cache_write_tokens"))
            return Reply(
                text=response.output_text,
                calls=[
                    Call(item.call_id, str(item.name), item.arguments)
                    for item in response.output
                    if item.type == "function_call"
                ],
                usage=Usage.reported(used.input_tokens, used.output_tokens, *cache) if used else Usage(),
                is_cut_off=response.status not in ("completed", None),
                native=[item.to_dict(exclude_none=True, warnings=False) for item in response.output],
                refusal=_refusal(response),
            )

    def _body(self, request: Request) -> dict[str, Any]:
        items: list[dict[str, Any]] = [{"role": "user", "content": request.prompt}]
        for turn in request.rounds:
            if turn.results:
                items += turn.reply.native
                items += [
                    {"type": "function_call_output", "call_id": r.call.id, "output": r.text} for r in turn.results
                ]
            else:
                items += [{"role": "assistant", "content": turn.said}, {"role": "user", "content": turn.nudge}]
        # Thoughts count against the cap. A model that does not think rejects this setting.
        thought_too_long = any(item["type"] == "reasoning" for reply in request.cut_off for item in reply.native)
        return {
            **({"reasoning": {"effort": "low"}} if thought_too_long else {}),
            "model": self.model_id,
            "instructions": request.instructions,
            "input": items,
            "tools": [{"type": "function", "strict": False, **structs.asdict(tool)} for tool in request.tools],
            "max_output_tokens": request.max_output,
            # Nothing is stored, so a reasoning model needs its own thoughts handed back.
            "store": False,
            "include": ["reasoning.encrypted_content"],
            "prompt_cache_key": "autodream",
        }


def _refusal(response: Any) -> str:
    if getattr(response.incomplete_details, "reason", None) == "content_filter":
        return "content filter"
    parts = (part for item in response.output if item.type == "message" for part in item.content)
    return next((str(part.refusal) for part in parts if part.type == "refusal"), "")
