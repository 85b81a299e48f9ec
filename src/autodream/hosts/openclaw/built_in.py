"""The host's own dreaming, which writes MEMORY.md without updating the host's record of that file."""

from autodream.hosts.openclaw.config import HostConfig
from autodream.hosts.openclaw.program import HostError, call
from autodream.store.host import Tell

HAZARD = "While it is on, a line that it promotes can make OpenClaw stop loading MEMORY.md."


def promotes(config: HostConfig) -> bool:
    plugin, keys = _memory_plugin(config), _settings(config)
    switches = (
        (*keys, "enabled"),
        (*keys, "phases", "deep", "enabled"),
        ("plugins", "entries", plugin, "enabled"),
        ("plugins", "enabled"),
    )
    is_off = any(config.get(*switch) is False for switch in switches) or plugin == "none"
    return not is_off and config.get(*keys, "phases", "deep", "limit") != 0


def command(config: HostConfig, turns_on: bool) -> str:
    return f"openclaw config set {_switch(config)} {str(turns_on).lower()}"


def turn_off(config: HostConfig, dry_run: bool, tell: Tell) -> None:
    """Not if the owner has set it up, or if other agents rely on it."""
    if not promotes(config):
        return
    if config.get(*_settings(config)) is None and len(config.agents()) == 1:
        try:
            if not dry_run:
                call("config", "set", _switch(config), "false", answers=False)
        except HostError as error:
            tell(f"OpenClaw's setting could not be changed: {error}.")
        else:
            done = "Would turn" if dry_run else "Turned"
            tell(f"{done} off OpenClaw's built-in dreaming. {HAZARD} `{command(config, True)}` turns it on again.")
            return
    tell(f"⚠️ OpenClaw's built-in dreaming is on. {HAZARD} `{command(config, False)}` turns it off.")


def _memory_plugin(config: HostConfig) -> str:
    return str(config.get("plugins", "slots", "memory") or "memory-core")


def _settings(config: HostConfig) -> tuple[str, ...]:
    """They are kept with whichever plugin has the memory slot."""
    return "plugins", "entries", _memory_plugin(config), "config", "dreaming"


def _switch(config: HostConfig) -> str:
    return ".".join((*_settings(config), "enabled"))
