"""From the command line's words to a workspace and a model."""

import os
from datetime import date
from pathlib import Path

from autodream.errors import BadUsage
from autodream.models.choice import OFFLINE, api_model, spec_from_keys
from autodream.models.protocol import Model
from autodream.store.settings import FILE_NAME, load_settings
from autodream.store.workspace import Workspace


def open_workspace(
    folder: Path | None, today: str | None = None, agent: str | None = None, write_direct: bool = False
) -> Workspace:
    if folder is None:
        is_here = any(Path(name).exists() for name in ("MEMORY.md", "memory", FILE_NAME))
        folder = Path.cwd() if is_here else Path.home() / ".openclaw" / "workspace"
    if not folder.is_dir():
        raise BadUsage(f"{folder} is not a folder. Name a workspace, or try `autodream demo`.")
    root = folder.resolve()
    settings, warnings = load_settings(root, {})
    return Workspace(root, settings, warnings=warnings, assumed_day=_parse_day(today))


def named_model(workspace: Workspace, spec: str | None) -> str | None:
    return spec or os.environ.get("AUTODREAM_MODEL") or workspace.settings.model


def choose_model(workspace: Workspace, spec: str | None) -> Model | None:
    """None stands for the offline engine."""
    spec = (named_model(workspace, spec) or spec_from_keys() or OFFLINE).strip()
    if spec == OFFLINE:
        return None
    model = api_model(spec)
    model.context_tokens = workspace.settings.context_tokens or model.context_tokens
    return model


def _parse_day(text: str | None) -> date | None:
    try:
        day = date.fromisoformat(text) if text else None
    except ValueError:
        day = date.min
    if day and not 1900 < day.year < 9000:
        raise BadUsage(f"--today takes a date such as 2026-12-01; got {text!r}.")
    return day
