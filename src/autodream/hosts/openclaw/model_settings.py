"""What the host's settings say of the model that an agent uses."""

from typing import Any, NamedTuple

from autodream.hosts.openclaw.config import HostConfig
from autodream.models.protocol import Server

_OWN_RUNTIMES = (None, "auto", "openclaw", "pi")
_CLI_PROVIDERS = ("claude-cli", "codex", "google-gemini-cli")


class ModelSettings(NamedTuple):
    server: Server  # with no model id, if the settings name none
    context_tokens: int | None
    is_cli_login: bool


def model_settings(config: HostConfig, agent: str, named: str) -> ModelSettings:
    """`named` is PROVIDER/ID, or empty for the agent's own."""
    levels = [config.agents().get(agent, {}), _table(config.get("agents", "defaults"))]
    choices = (_table(level.get("model")).get("primary") or level.get("model") for level in levels)
    name = named or next((choice for choice in choices if choice and isinstance(choice, str)), "")
    known = {key: _table(entry) for level in levels[::-1] for key, entry in _table(level.get("models")).items()}
    name = next((key for key, entry in known.items() if str(entry.get("alias")).lower() == name.lower()), name)
    provider_id, _, model_id = name.partition("/")
    provider = _table(config.get("models", "providers", provider_id))
    offered = provider["models"] if isinstance(provider.get("models"), list) else []
    model = next((each for each in map(_table, offered) if each.get("id") == model_id), {})
    places = (known.get(name, {}), model, known.get(f"{provider_id}/*", {}), provider)
    runtime = next(filter(None, (_table(place.get("agentRuntime")).get("id") for place in places)), None)
    is_cli_login = runtime not in _OWN_RUNTIMES or provider_id in _CLI_PROVIDERS
    context = model.get("contextTokens") or model.get("contextWindow")
    server = Server(provider_id, model_id, "" if is_cli_login else str(provider.get("baseUrl") or ""))
    return ModelSettings(server, context if isinstance(context, int) and context > 0 else None, is_cli_login)


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
