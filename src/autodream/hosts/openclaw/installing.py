"""Putting the skill, the nightly job and the memory-dream plugin's settings in place, and uninstalling."""

import contextlib
from pathlib import Path
from typing import Any

import msgspec

from autodream.errors import BadUsage, Failure
from autodream.hosts.openclaw import built_in, jobs
from autodream.hosts.openclaw.config import SPEC, HostConfig
from autodream.hosts.openclaw.program import HostError, call
from autodream.hosts.openclaw.trust import TrustedFiles
from autodream.package import bundled
from autodream.store.disk import encode, replace_file
from autodream.store.host import JobChoices, Tell
from autodream.store.settings import FILE_NAME, Settings, check_settings, read_raw, write_raw

SKILL = "autodream"
SKILL_FILE = f"skills/{SKILL}/SKILL.md"
_OUR_NAMES = {
    "minSessions": ("triggerThreshold", "minSessions"),
    "minHours": ("triggerThreshold", "minHoursSinceLastRun"),
    "memoryFiles": ("memoryFiles",),
    "model": ("model",),
}


def install(host: TrustedFiles, job: JobChoices, dry_run: bool, tell: Tell) -> str:
    root = host.workspace.root
    if not dry_run:
        put_skill(root)
    tell(f"{'Would put' if dry_run else 'Put'} the skill in {root / SKILL_FILE}.")
    for rival in rival_skills(root):
        tell(f'{rival} answers "dream now" too; remove that folder.')
    taken, refused = carry_over(host.config, root, dry_run)
    if taken:
        tell(f"{'Would copy' if dry_run else 'Copied'} {', '.join(taken)} from the memory-dream plugin to {FILE_NAME}.")
    if refused:
        tell(f"The memory-dream plugin's {', '.join(refused)} would not be valid in {FILE_NAME}, and is left out.")
    try:
        agent = host.require_agent()
        found = jobs.find_jobs(agent, host.config.default_agent)
        schedule, zone = jobs.register(agent, found, job, host.workspace.settings.timezone, dry_run)
    except HostError as error:
        tell(f"The nightly job could not be set up: {error}. Mend that and run `autodream install` again.")
        return ""
    when = f"`{schedule}` ({zone or 'the zone of the gateway'})"
    tell(f"{'Would set' if dry_run else 'Set'} the job {jobs.NAME} to run at {when}.")
    if found.inherited:
        tell(f"{'Would disable' if dry_run else 'Disabled'} the prompt-only skill's job of the same name.")
    if job.payload != "command" and not found.ours:
        tell("It costs one agent turn a night; `autodream install --payload command` saves that.")
    built_in.turn_off(host.config, dry_run, tell)
    return schedule


def uninstall(host: TrustedFiles, dry_run: bool, tell: Tell) -> bool:
    root, removed = host.workspace.root, "Would remove" if dry_run else "Removed"
    if had_skill := (root / SKILL_FILE).exists():
        if not dry_run:
            remove_skill(root)
        tell(f"{removed} the skill.")
    try:
        job = jobs.find_jobs(host.agent, host.config.default_agent).ours if host.agent else None
        if job and not dry_run:
            call("cron", "rm", job.id)
    except HostError as error:
        raise Failure(f"The job {jobs.NAME} could not be removed: {error}. Mend that and run again.") from error
    if job:
        tell(f"{removed} the job {jobs.NAME}.")
        if not built_in.promotes(host.config):
            tell(f"OpenClaw's built-in dreaming is off; `{built_in.command(host.config, True)}` turns it on.")
    return had_skill or job is not None


def put_skill(root: Path) -> None:
    file = root / SKILL_FILE
    if file.parent.is_symlink():  # the owner's own link, perhaps into a checkout
        return
    text = (bundled("skill") / "SKILL.md").read_text(encoding="utf-8")
    command = jobs.shell_line(jobs.own_command())
    replace_file(file, encode(f"{text}\nOn this machine, start `autodream` as `{command}`.\n"), None)


def remove_skill(root: Path) -> None:
    """Other files in its folder are not ours, and stay."""
    file = root / SKILL_FILE
    (file.parent if file.parent.is_symlink() else file).unlink()
    with contextlib.suppress(OSError):
        file.parent.rmdir()


def rival_skills(root: Path) -> list[str]:
    """Copies of the prompt-only skill, which answers "dream now" too."""
    return sorted(f"skills/{file.parent.name}" for file in root.glob("skills/*auto-dream*/SKILL.md"))


def carry_over(config: HostConfig, root: Path, dry_run: bool) -> tuple[list[str], list[str]]:
    """The plugin's keys that were taken, and those that cannot be. What the owner has set for us stays."""
    ours = read_raw(root)
    taken, refused = [], []
    for name, keys in _OUR_NAMES.items():
        value = config.get("plugins", "entries", "memory-dream", "config", name)
        if value is None:
            continue
        widened = _with_default(ours, keys, f"{SPEC}/{value}" if name == "model" else value)
        if widened == ours:
            continue
        if _is_valid(widened) and (name != "model" or "/" in str(value).strip("/")):
            ours = widened
            taken.append(name)
        else:
            refused.append(name)
    if taken and not dry_run:
        write_raw(root, ours)
    return taken, refused


def _with_default(values: dict[str, Any], keys: tuple[str, ...], value: object) -> dict[str, Any]:
    key, deeper = keys[0], keys[1:]
    return {**values, key: _with_default(values.get(key, {}), deeper, value) if deeper else values.get(key, value)}


def _is_valid(values: dict[str, Any]) -> bool:
    try:
        check_settings(msgspec.convert(values, Settings))
    except (msgspec.ValidationError, BadUsage):
        return False
    return True
