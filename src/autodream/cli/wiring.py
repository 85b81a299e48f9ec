"""From the command line's words to a workspace and a model."""

import os
from datetime import date
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from autodream.cli.sources import attach_sources
from autodream.errors import BadUsage, Failure
from autodream.hosts.openclaw import model as host_model
from autodream.hosts.openclaw.config import HostConfig, read_config, state_folder
from autodream.hosts.openclaw.program import find_program
from autodream.hosts.openclaw.trust import OpenClawHost
from autodream.models.choice import OFFLINE, api_model, spec_from_keys
from autodream.models.protocol import Model
from autodream.store.settings import FILE_NAME, load_settings
from autodream.store.workspace import Workspace

_SMALLEST_BUDGET = 200


def open_workspace(
    folder: Path | None, today: str | None = None, agent: str | None = None, write_direct: bool = False
) -> Workspace:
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
    settings, warnings = load_settings(root, _host_defaults(config, owner) if owner else {})
    workspace = Workspace(root, settings, warnings=[*warnings, *troubles], assumed_day=_parse_day(today))
    workspace.host = OpenClawHost(workspace, config, owner, write_direct)
    attach_sources(workspace)
    return workspace


def host_of(workspace: Workspace) -> OpenClawHost:
    assert isinstance(workspace.host, OpenClawHost), "the workspace must come from open_workspace"
    return workspace.host


def named_model(workspace: Workspace, spec: str | None) -> str | None:
    return spec or os.environ.get("AUTODREAM_MODEL") or workspace.settings.model


def choose_model(workspace: Workspace, spec: str | None) -> Model | None:
    """None stands for the offline engine."""
    host, wanted = host_of(workspace), workspace.settings.context_tokens
    last_resort = host_model.SPEC if host.config.values and find_program() else OFFLINE
    spec = (named_model(workspace, spec) or spec_from_keys() or last_resort).strip()
    if spec == OFFLINE:
        return None
    if spec.partition("/")[0] == host_model.SPEC:
        return host_model.HostModel(spec, host.agent or host.config.default_agent, wanted)
    model = api_model(spec)
    model.context_tokens = wanted or model.context_tokens
    return model


def _find_root(config: HostConfig, folder: Path | None, agent: str | None) -> Path:
    own = config.workspace_of(agent or config.default_agent)
    if agent and folder and folder.resolve() != own.resolve():
        raise BadUsage(f"The workspace of agent {agent} is {own}, not {folder}. Give only one of the two.")
    folder = folder or own
    if not folder.is_dir():
        raise BadUsage(f"{folder} is not a folder. Name a workspace, or try `autodream demo`.")
    return folder.resolve()


def _host_defaults(config: HostConfig, agent: str) -> dict[str, Any]:
    defaults = {"maxChars": max(_SMALLEST_BUDGET, config.load_caps(agent)[0] * 9 // 10)}
    try:
        return {**defaults, "timezone": ZoneInfo(config.get("agents", "defaults", "userTimezone")).key}
    except (TypeError, KeyError, ValueError, OSError):  # the host too then takes the machine's zone
        return defaults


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
