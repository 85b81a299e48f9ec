"""Taking over the settings of the memory-dream plugin."""

from pathlib import Path
from typing import Any

import msgspec

from autodream.errors import BadUsage
from autodream.hosts.openclaw.config import SPEC, HostConfig
from autodream.store.settings import Settings, check_settings, read_raw, write_raw

_OUR_NAMES = {
    "minSessions": ("triggerThreshold", "minSessions"),
    "minHours": ("triggerThreshold", "minHoursSinceLastRun"),
    "memoryFiles": ("memoryFiles",),
    "model": ("model",),
}


def carry_over(config: HostConfig, root: Path, dry_run: bool) -> tuple[list[str], list[str]]:
    """The plugin's keys that were taken, and those that cannot be. What the owner has set for us stays."""
    ours = read_raw(root)
    taken, refused = [], []
    for name, keys in _OUR_NAMES.items():
        value = config.get("plugins", "entries", "memory-dream", "config", name)
        if value is None or (widened := _with(ours, keys, f"{SPEC}/{value}" if name == "model" else value)) == ours:
            continue
        if _is_valid(widened) and (name != "model" or "/" in str(value).strip("/")):
            ours = widened
            taken.append(name)
        else:
            refused.append(name)
    if taken and not dry_run:
        write_raw(root, ours)
    return taken, refused


def _with(values: dict[str, Any], keys: tuple[str, ...], value: object) -> dict[str, Any]:
    key, deeper = keys[0], keys[1:]
    return {**values, key: _with(values.get(key, {}), deeper, value) if deeper else values.get(key, value)}


def _is_valid(values: dict[str, Any]) -> bool:
    try:
        check_settings(msgspec.convert(values, Settings))
    except (msgspec.ValidationError, BadUsage):
        return False
    return True
