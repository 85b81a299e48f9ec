"""Which model reads the logs. They go only where the owner chose, and nothing falls back in silence."""

import os
from dataclasses import dataclass

from msgspec import structs

from autodream.dream.night import Options
from autodream.errors import BadUsage
from autodream.hosts.openclaw.config import HostConfig, state_folder
from autodream.hosts.openclaw.host import OpenClaw, names_openclaw
from autodream.models.anthropic_messages import AnthropicMessages
from autodream.models.openai_chat import OpenAIChat
from autodream.models.openai_responses import OpenAIResponses
from autodream.models.prices import price
from autodream.models.protocol import OFFLINE, Model, Outage, Reply, Request, Usage, server_of
from autodream.models.tokens import estimate_tokens
from autodream.store.history import last_model
from autodream.store.settings import FILE_NAME
from autodream.store.state import STATE, LastModel, State, load
from autodream.store.workspace import Workspace

_DEFAULT_MODELS = {"anthropic": "claude-sonnet-5-5", "openai": "gpt-6.1-terra"}
_NAME_ONE = f"name a model, or offline, with `--model` or as `model` in {FILE_NAME}"


@dataclass
class Missing:
    """Stands in for a model that is not there. So a dream fails like any other, and a quiet night does not."""

    name: str
    reason: str
    context_tokens: int = 128_000

    def count_tokens(self, text: str) -> int:
        return estimate_tokens(text)

    def complete(self, request: Request) -> Reply:
        raise Outage(self.reason, "key")


def choose_model(workspace: Workspace, spec: str | None, must_be_named: bool = False) -> Model | None:
    """None stands for the offline engine."""
    named = spec or os.environ.get("AUTODREAM_MODEL") or workspace.settings.model
    model = _named(workspace, named.strip()) if named else _usual(workspace, must_be_named)
    if isinstance(model, AnthropicMessages | OpenAIResponses) and not model.server.url:
        return _unless_its_server_is_lost(workspace, model, is_typed=bool(spec))
    return model


def with_reviewer(options: Options, workspace: Workspace) -> Options:
    spec = workspace.settings.review_model
    if spec is None or not workspace.settings.check_meaning:
        return options
    if spec.strip() == OFFLINE:
        raise BadUsage(
            f"{FILE_NAME}: reviewModel must be a model. To do without the review, set checkMeaning to false."
        )
    return structs.replace(options, reviewer=choose_model(workspace, spec))


def api_model(spec: str) -> Model:
    """Making one imports no SDK."""
    provider, slash, model_id = spec.partition("/")
    if provider not in _DEFAULT_MODELS or (slash and not model_id):
        raise BadUsage(
            f"Unknown model {spec!r}. Use anthropic/ID, openai/ID, openclaw, openclaw/PROVIDER/ID or offline."
        )
    model_id = model_id or _DEFAULT_MODELS[provider]
    if provider == "anthropic":
        return AnthropicMessages(model_id)
    return OpenAIChat(model_id) if os.environ.get("OPENAI_BASE_URL") else OpenAIResponses(model_id)


def _named(workspace: Workspace, spec: str) -> Model | None:
    if spec == OFFLINE:
        return None
    if own := workspace.host.model(spec):
        return own
    if names_openclaw(spec):  # although there is no sign of it; the request will say what is missing
        return OpenClaw(HostConfig(state_folder(), {}), None, False, workspace).model(spec)
    model = api_model(spec)
    model.context_tokens = workspace.settings.context_tokens or model.context_tokens
    return model


def _usual(workspace: Workspace, must_be_named: bool) -> Model | None:
    """In a host's own workspace a key may be there for embeddings, so it chooses nothing."""
    host = workspace.host
    own = None if must_be_named else host.model(None)
    if own and host.is_home:
        return own
    keyed = [] if must_be_named else [name for name in _DEFAULT_MODELS if os.environ.get(f"{name.upper()}_API_KEY")]
    if keyed and host.is_home:
        reason = f"{host.name}'s own model cannot be used, and an API key does not take its place unasked."
        return Missing(host.name, f"{reason} Put its command on the PATH, or {_NAME_ONE}.")
    if not (last := _last(workspace).name):
        return _named(workspace, keyed[0]) if keyed else own
    provider = last.partition("/")[0]
    if provider in keyed:
        return _named(workspace, provider)
    if own and own.name == provider:
        return own
    remedy = f"Set {provider.upper()}_API_KEY, or" if provider in _DEFAULT_MODELS and not must_be_named else "To go on,"
    return Missing(last, f"This workspace last dreamed with {last}, and no model is named now. {remedy} {_NAME_ONE}.")


def _unless_its_server_is_lost(workspace: Workspace, model: Model, is_typed: bool) -> Model:
    """A job or a new shell may lack the base URL, and what was meant for one's own server would go to the provider."""
    last, server = _last(workspace), server_of(model)
    if not last.server or last.name.partition("/")[0] != server.provider:
        return model
    if is_typed and price(server, Usage()) is not None:  # so it is one of the provider's own
        return model
    return Missing(
        model.name,
        f"The last dream used the server at {last.server}, and {server.provider.upper()}_BASE_URL is not set now."
        f" Set it; or, to send the logs to the provider itself, dream once with `--model {server.provider}`.",
    )


def _last(workspace: Workspace) -> LastModel:
    return last_model(workspace, load(workspace, STATE, State) or State())
