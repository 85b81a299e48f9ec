"""Where OpenClaw keeps its state and its agents' workspaces, read from its files without starting it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autodream.errors import Failure

DEFAULT_AGENT = "main"


@dataclass(frozen=True)
class HostConfig:
    state: Path
    values: dict[str, Any]

    def get(self, *keys: str) -> Any:
        value: Any = self.values
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def workspaces(self) -> dict[str, Path]:
        """By agent id, the default agent first."""
        shared = self.get("agents", "defaults", "workspace")
        default = Path(shared or os.environ.get("OPENCLAW_WORKSPACE_DIR") or self.state / "workspace").expanduser()
        found = {}
        for agent in self.get("agents", "entries") or [DEFAULT_AGENT]:
            usual = default if not found else default / agent if shared else self.state / f"workspace-{agent}"
            found[agent] = Path(self.get("agents", "entries", agent, "workspace") or usual).expanduser()
        return found

    def agent_of(self, workspace: Path) -> str | None:
        return next((agent for agent, path in self.workspaces().items() if path.resolve() == workspace), None)


def read_config() -> HostConfig:
    """Empty where there is no host."""
    profile = os.environ.get("OPENCLAW_PROFILE", "default")
    home = Path(os.environ.get("OPENCLAW_HOME") or Path.home()).expanduser()
    usual = home / (".openclaw" if profile == "default" else f".openclaw-{profile}")
    state = Path(os.environ.get("OPENCLAW_STATE_DIR") or usual).expanduser()
    file = Path(os.environ.get("OPENCLAW_CONFIG_PATH") or state / "openclaw.json").expanduser()
    if not file.is_file():
        return HostConfig(state, {})
    import json5

    try:
        values = json5.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise Failure(f"OpenClaw's settings in {file} cannot be read: {error}") from error
    return HostConfig(state, values if isinstance(values, dict) else {})
