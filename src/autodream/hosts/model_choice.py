"""Which model reads the logs. They go only where the owner chose, and nothing falls back in silence."""

import os
from dataclasses import dataclass

from msgspec import structs

from autodream.dream.night import Options
from autodream.errors import BadUsage
from autodream.hosts.openclaw.config import HostConfig, state_folder
from autodream.hosts.openclaw.host import OpenClaw, names_openclaw
from autodream.models.addresses import servers_of
from autodream.models.anthropic_messages import AnthropicMessages
from autodream.models.openai_chat import OpenAIChat
from autodream.models.openai_responses import OpenAIResponses
from autodream.models.protocol import OFFLINE, Model, Outage, Reply, Request
from autodream.models.sdk import ApiModel
from autodream.models.tokens import estimate_tokens
from autodream.store.history import last_model
from autodream.store.settings import FILE_NAME
from autodream.store.state import load_state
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
    named = spec or _setting(workspace)
    model = _named(workspace, named.strip()) if named else _usual(workspace, must_be_named)
    return _unless_its_server_has_changed(workspace, model, typed=spec)


def with_reviewer(options: Options, workspace: Workspace) -> Options:
    spec = workspace.settings.review_model
    if spec is None or not workspace.settings.check_meaning:
        return options
    if spec.strip() == OFFLINE:
        raise BadUsage(
            f"{FILE_NAME}: reviewModel must be a model. To do without the review, set checkMeaning to false."
        )
    reviewer = _named(workspace, spec.strip())
    if isinstance(reviewer, ApiModel) and not reviewer.server.url:
        known = load_state(workspace).servers.get(reviewer.name)
        reviewer = _server_changed(reviewer, known) if known else reviewer
    return structs.replace(options, reviewer=reviewer)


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
        return Missing(host.name, f"{reason} Mend its settings or put its command on the PATH; or {_NAME_ONE}.")
    if not (last := last_model(workspace, load_state(workspace))):
        return _named(workspace, keyed[0]) if keyed else own
    provider = last.partition("/")[0]
    if provider in keyed:
        return _named(workspace, provider)
    if own and own.name == provider:
        return own
    remedy = f"Set {provider.upper()}_API_KEY, or" if provider in _DEFAULT_MODELS and not must_be_named else "To go on,"
    return Missing(last, f"This workspace last dreamed with {last}, and no model is named now. {remedy} {_NAME_ONE}.")


def _unless_its_server_has_changed(workspace: Workspace, model: Model | None, typed: str | None) -> Model | None:
    """A job or a new shell may lack the base URL, and what was meant for one's own server would go to the provider."""
    if not isinstance(model, ApiModel) or typed == model.provider or (typed and model.server.url):
        return model
    state = load_state(workspace)
    last = state.last_model or ""
    stands_in = not (typed or _setting(workspace)) and last.startswith(f"{model.provider}/")
    known = state.servers.get(last if stands_in else model.name)
    return model if not known or known == servers_of(model)[model.name] else _server_changed(model, known)


def _server_changed(model: ApiModel, server: str) -> Missing:
    now = f"{model.provider.upper()}_BASE_URL {'names another' if model.server.url else 'is not set'} now"
    remedy = "Set it back; or set it to the server that you want, and name the model with `--model` for one dream."
    return Missing(model.name, f"Earlier dreams used the server at {server}, and {now}. {remedy}")


def _setting(workspace: Workspace) -> str | None:
    return os.environ.get("AUTODREAM_MODEL") or workspace.settings.model
