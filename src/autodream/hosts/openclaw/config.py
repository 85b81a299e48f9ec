"""Where OpenClaw keeps its state and its agents' workspaces, read from its files without starting it."""

import io
import json
import os
import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from autodream.errors import BadUsage, Failure
from autodream.memory.conventions import USUAL_LOAD_CAP

DEFAULT_AGENT = "main"
SPEC = "openclaw"  # of its model
WORKSPACE_LOG = "logs/session.jsonl"
_LOAD_CAPS = {"bootstrapMaxChars": USUAL_LOAD_CAP, "bootstrapTotalMaxChars": 60_000}
_DEEPEST_INCLUDE = 10


class HostConfig(Struct, frozen=True):
    state: Path
    values: dict[str, Any]
    is_unreadable: bool = False  # so that any folder may be an agent's

    def get(self, *keys: str) -> Any:
        value: Any = self.values
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def agents(self) -> dict[str, dict[str, Any]]:
        """Each agent's own settings by its id, the default agent first. Older hosts keep them in a list."""
        entries, listed = self.get("agents", "entries"), self.get("agents", "list")
        if not isinstance(entries, dict):
            listed = listed if isinstance(listed, list) else []
            entries = {str(entry.get("id", DEFAULT_AGENT)): entry for entry in listed if isinstance(entry, dict)}
        agents = {name.strip().lower(): entry for name, entry in entries.items() if isinstance(entry, dict)}
        system = self.get("agents", "defaults", "systemAgent", "agentId")
        order = sorted(agents, key=lambda name: (agents[name].get("default") is not True, name != system))
        return {name: agents[name] for name in order} or {DEFAULT_AGENT: {}}

    @property
    def default_agent(self) -> str:
        return next(iter(self.agents()))

    @property
    def owners(self) -> set[str]:
        """As in `telegram:123`."""
        owners = self.get("commands", "ownerAllowFrom")
        return {str(owner).lower() for owner in owners} if isinstance(owners, list) else set()

    def workspaces(self) -> dict[str, Path]:
        """By agent id, the default agent first."""
        agents, shared = self.agents(), self._path(self.get("agents", "defaults", "workspace"))
        may_have_heir = self.get("agents", "ownership") != "explicit"
        found: dict[str, Path] = {}
        for agent, entry in agents.items():
            if len(agents) == 1 or (may_have_heir and agent == self.default_agent):
                usual = shared or self._path(self._variable("OPENCLAW_WORKSPACE_DIR")) or self.state / "workspace"
            else:
                usual = shared / agent if shared else self.state / f"workspace-{agent}"
            found[agent] = self._path(entry.get("workspace")) or usual
        return found

    def workspace_of(self, agent: str) -> Path:
        workspaces = self.workspaces()
        if agent.lower() not in workspaces:
            raise BadUsage(f"OpenClaw has no agent {agent!r}; it has {', '.join(workspaces)}.")
        return workspaces[agent.lower()]

    def agent_of(self, workspace: Path) -> str | None:
        return next((agent for agent, path in self.workspaces().items() if path.resolve() == workspace), None)

    def load_caps(self, agent: str) -> tuple[int, int]:
        """What the host loads of one file, and of all its bootstrap files together, in UTF-16 units."""
        caps = []
        for key, usual in _LOAD_CAPS.items():
            value = self.agents()[agent].get(key) or self.get("agents", "defaults", key)
            caps.append(int(value) if isinstance(value, int | float) and 1 <= value < 1e12 else usual)
        return min(caps), caps[1]

    def session_databases(self, agent: str) -> list[Path]:
        """The host's documentation has it follow `agentDir`, and its code does not, so both places are looked in."""
        folders = [self.state / "agents" / agent / "agent", self._path(self.agents()[agent].get("agentDir"))]
        return list(dict.fromkeys(folder / "openclaw-agent.sqlite" for folder in folders if folder))

    def _path(self, value: object) -> Path | None:
        """A path as the host reads it, with `${NAME}` filled in."""
        if not isinstance(value, str):
            return None
        return _path(re.sub(r"\$\{([A-Z_][A-Z0-9_]*)\}", lambda found: self._variable(found[1]) or found[0], value))

    def _variable(self, name: str) -> str:
        """As the host finds it. This serves paths only: keys and addresses are never taken from these files."""
        stated = self.get("env", "vars", name) or self.get("env", name)
        return os.environ.get(name) or _in_env_file(self.state / ".env", name) or str(stated or "")


def _in_env_file(file: Path, name: str) -> str | None:
    if not os.path.isfile(file) or not os.access(file, os.R_OK):  # noqa: PTH113 (Path.is_file can raise)
        return None
    if name not in (text := file.read_text("utf-8-sig", "replace")):
        return None
    from dotenv import dotenv_values  # every run asks for one name, which is seldom there

    return dotenv_values(stream=io.StringIO(text), interpolate=False).get(name)


def state_folder() -> Path:
    profile = os.environ.get("OPENCLAW_PROFILE") or "default"
    usual = _home() / (".openclaw" if profile == "default" else f".openclaw-{profile}")
    return _path(os.environ.get("OPENCLAW_STATE_DIR")) or usual


def read_config() -> HostConfig:
    """Empty where there is no host."""
    state = state_folder()
    file = _path(os.environ.get("OPENCLAW_CONFIG_PATH")) or state / "openclaw.json"
    try:
        values = _read(file, _DEEPEST_INCLUDE) if file.is_file() else {}
    except (OSError, ValueError, RecursionError) as error:
        raise Failure(f"OpenClaw's settings in {file} cannot be read: {error}.") from error
    return HostConfig(state, values if isinstance(values, dict) else {})


def _read(file: Path, depth: int) -> Any:
    text = file.read_text(encoding="utf-8-sig")
    try:
        values = json.loads(text)
    except ValueError:
        import json5  # hundreds of times slower, and the host itself writes plain JSON

        values = json5.loads(text)
    return _with_includes(values, file.parent, depth) if "$include" in text else values


def _with_includes(value: Any, folder: Path, depth: int) -> Any:
    if isinstance(value, list):
        return [_with_includes(item, folder, depth) for item in value]
    if not isinstance(value, dict):
        return value
    own = {key: _with_includes(item, folder, depth) for key, item in value.items() if key != "$include"}
    if not (names := value.get("$include")):
        return own
    if not depth:
        raise ValueError("$include is nested too deeply")
    included = None
    for name in names if isinstance(names, list) else [names]:
        included = _overlay(included, _read(folder / str(name), depth - 1))
    return _overlay(included, own) if own else included


def _overlay(lower: Any, upper: Any) -> Any:
    if isinstance(lower, dict) and isinstance(upper, dict):
        return lower | {key: _overlay(lower.get(key), item) for key, item in upper.items()}
    return lower + upper if isinstance(lower, list) and isinstance(upper, list) else upper


def _home() -> Path:
    return Path(os.environ.get("OPENCLAW_HOME") or Path.home()).expanduser()


def _path(text: str | None) -> Path | None:
    if not text or not text.strip():
        return None
    path = Path(text.strip().replace("\0", ""))
    return _home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path
