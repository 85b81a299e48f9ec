"""From the owner's words to a workspace with its host."""

import contextlib
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from autodream.dream.night import Options
from autodream.dream.pipeline import dream
from autodream.dream.result import Result
from autodream.edits.batch import Mode
from autodream.errors import BadUsage, Failure, as_failure
from autodream.hosts.model_choice import choose_model, with_reviewer
from autodream.hosts.openclaw.config import HostConfig, read_config, state_folder
from autodream.hosts.openclaw.host import OpenClaw, is_present, usual_settings
from autodream.hosts.plain import PlainFolder
from autodream.models.protocol import Model
from autodream.store.host import Host
from autodream.store.settings import FILE_NAME, load_settings
from autodream.store.workspace import Workspace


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
        config, troubles = HostConfig(state_folder(), {}, is_unreadable=True), [f"{failure} They are ignored."]
    root = _find_root(config, folder, agent)
    owner = agent.lower() if agent else config.agent_of(root)
    settings, warnings = load_settings(root, usual_settings(config, owner) if owner else {})
    has_host = needs_host or owner or is_present(config, root)
    host: Callable[[Workspace], Host] = partial(OpenClaw, config, owner, write_direct) if has_host else PlainFolder
    return Workspace(root, settings, host, (*warnings, *troubles), _parse_day(today))


def _find_root(config: HostConfig, folder: Path | None, agent: str | None) -> Path:
    own = config.workspace_of(agent or config.default_agent)
    if agent and folder and folder.resolve() != own.resolve():
        raise BadUsage(f"The workspace of agent {agent} is {own}, not {folder}. Give only one of the two.")
    folder = folder or own
    if not folder.is_dir():
        raise BadUsage(f"{folder} is not a folder. Name a workspace, or try `autodream demo`.")
    return folder.resolve()


def _parse_day(text: str | None) -> date | None:
    if not text:
        return None
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(text)
        if 1900 < day.year < 9000:
            return day
    raise BadUsage(f"--today takes a date such as 2026-12-01; got {text!r}.")


def agents_with_own_workspace() -> list[str]:
    """Of agents that share one, the first."""
    agents: dict[Path, str] = {}
    for name, path in read_config().workspaces().items():
        agents.setdefault(path.resolve(), name)
    return list(agents.values())
