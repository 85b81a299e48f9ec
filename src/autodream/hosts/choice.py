"""From the owner's words to a workspace with its host, and to a model."""

import os
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from msgspec import structs

from autodream.dream.night import Options
from autodream.dream.pipeline import dream
from autodream.dream.result import Result
from autodream.edits.batch import Mode
from autodream.errors import BadUsage, Failure, as_failure
from autodream.hosts.openclaw.config import HostConfig, read_config, state_folder
from autodream.hosts.openclaw.host import OpenClaw, is_present, names_openclaw, usual_settings
from autodream.hosts.plain import PlainFolder
from autodream.models.anthropic_messages import AnthropicMessages
from autodream.models.openai_chat import OpenAIChat
from autodream.models.openai_responses import OpenAIResponses
from autodream.models.protocol import OFFLINE, Model
from autodream.store.host import Host
from autodream.store.settings import FILE_NAME, load_settings
from autodream.store.workspace import Workspace

_DEFAULT_MODELS = {"anthropic": "claude-sonnet-5-5", "openai": "gpt-6.1-terra"}


def dream_in(folder: Path, model: str | Model | None, mode: str, dry_run: bool) -> Result:
    if mode not in list(Mode):
        raise BadUsage(f"mode is one of {', '.join(Mode)}; got {mode!r}.")
    try:
        workspace = open_workspace(folder)
        chosen = choose_model(workspace, model) if model is None or isinstance(model, str) else model
        return dream(workspace, chosen, with_reviewer(Options(Mode(mode), dry_run), workspace))
    except OSError as error:
        raise as_failure(error) from error


def open_workspace(
    folder: Path | None,
    today: str | None = None,
    agent: str | None = None,
    write_direct: bool = False,
    needs_host: bool = False,
) -> Workspace:
    """`needs_host` is for setting up: then even a missing host must say what it lacks."""
    if folder is None and agent is None and any(Path(name).exists() for name in ("MEMORY.md", "memory", FILE_NAME)):
        folder = Path.cwd()
    try:
        config, troubles = read_config(), []
    except Failure as failure:
        if folder is None or agent:
            raise
        config, troubles = HostConfig(state_folder(), {}), [f"{failure} They are ignored."]
    root = _find_root(config, folder, agent)
    owner = agent.lower() if agent else config.agent_of(root)
    settings, warnings = load_settings(root, usual_settings(config, owner) if owner else {})
    has_host = needs_host or owner or is_present(config, root)
    host: Callable[[Workspace], Host] = partial(OpenClaw, config, owner, write_direct) if has_host else PlainFolder
    return Workspace(root, settings, host, (*warnings, *troubles), _parse_day(today))


def named_model(workspace: Workspace, spec: str | None) -> str | None:
    return spec or os.environ.get("AUTODREAM_MODEL") or workspace.settings.model


def choose_model(workspace: Workspace, spec: str | None) -> Model | None:
    """None stands for the offline engine."""
    spec = named_model(workspace, spec) or spec_from_keys()
    if spec is None:
        return workspace.host.model(None)
    if (spec := spec.strip()) == OFFLINE:
        return None
    if own := workspace.host.model(spec):
        return own
    if names_openclaw(spec):  # although there is no sign of it; the request will say what is missing
        return OpenClaw(HostConfig(state_folder(), {}), None, False, workspace).model(spec)
    model = api_model(spec)
    model.context_tokens = workspace.settings.context_tokens or model.context_tokens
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


def spec_from_keys() -> str | None:
    """The first provider whose key is set."""
    return next((provider for provider in _DEFAULT_MODELS if os.environ.get(f"{provider.upper()}_API_KEY")), None)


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


def _find_root(config: HostConfig, folder: Path | None, agent: str | None) -> Path:
    own = config.workspace_of(agent or config.default_agent)
    if agent and folder and folder.resolve() != own.resolve():
        raise BadUsage(f"The workspace of agent {agent} is {own}, not {folder}. Give only one of the two.")
    folder = folder or own
    if not folder.is_dir():
        raise BadUsage(f"{folder} is not a folder. Name a workspace, or try `autodream demo`.")
    return folder.resolve()


def _parse_day(text: str | None) -> date | None:
    try:
        day = date.fromisoformat(text) if text else None
    except ValueError:
        day = date.min
    if day and not 1900 < day.year < 9000:
        raise BadUsage(f"--today takes a date such as 2026-12-01; got {text!r}.")
    return day


def agents_with_own_workspace() -> list[str]:
    """Of agents that share one, the first."""
    agents = {path.resolve(): name for name, path in reversed(read_config().workspaces().items())}
    return list(reversed(agents.values()))
