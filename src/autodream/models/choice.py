"""From a model spec to a model. Making one imports no SDK."""

import os

from autodream.errors import BadUsage
from autodream.models.anthropic_messages import AnthropicMessages
from autodream.models.openai_chat import OpenAIChat
from autodream.models.openai_responses import OpenAIResponses
from autodream.models.protocol import Model

OFFLINE = "offline"
_DEFAULTS = {"anthropic": "claude-sonnet-5-5", "openai": "gpt-6.1-terra"}


def spec_from_keys() -> str | None:
    """The default model of the first provider whose key is set."""
    return next((provider for provider in _DEFAULTS if os.environ.get(f"{provider.upper()}_API_KEY")), None)


def api_model(spec: str) -> Model:
    provider, slash, model_id = spec.partition("/")
    if provider not in _DEFAULTS or (slash and not model_id):
        raise BadUsage(
            f"Unknown model {spec!r}. Use anthropic/ID, openai/ID, openclaw, openclaw/PROVIDER/ID or offline."
        )
    model_id = model_id or _DEFAULTS[provider]
    if provider == "anthropic":
        return AnthropicMessages(model_id)
    return OpenAIChat(model_id) if os.environ.get("OPENAI_BASE_URL") else OpenAIResponses(model_id)
