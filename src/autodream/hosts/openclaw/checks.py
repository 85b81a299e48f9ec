"""What `doctor` asks of the host. Each check says what it found and, for a problem, what to do."""

from datetime import UTC, datetime
from pathlib import Path

from autodream.hosts.openclaw import built_in
from autodream.hosts.openclaw.config import HostConfig
from autodream.hosts.openclaw.installing import SKILL, rival_skills
from autodream.hosts.openclaw.jobs import NAME, find_jobs
from autodream.hosts.openclaw.program import HostError, call, find_program, is_node_program
from autodream.hosts.openclaw.trust import REMEDY, TROUBLES, TrustedFiles
from autodream.hosts.plain import USER_FILE
from autodream.store.disk import read_text
from autodream.store.host import Finding
from autodream.store.settings import FILE_NAME
from autodream.text.lines import host_size, shorten
from autodream.text.masking import mask

_LOADED_FIRST = ("AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md")
_OWN_CAPS = {USER_FILE: 4000}
_INSTALL = "Run `autodream install`."


def findings(host: TrustedFiles) -> dict[str, Finding]:
    workspace, config = host.workspace, host.config
    if host.agent and not host.absence():
        found = {"skill": check_skill(workspace.root, host.agent), "job": check_job(config, host.agent)}
    else:
        remedy = "The skill and the job need OpenClaw; `autodream run` works without it."
        found = {"host": Finding(f"Not usable: {host.absence()}.", remedy)}
    found["size"] = check_loaded_whole(
        config, host.agent or config.default_agent, workspace.root, workspace.budget.chars
    )
    found["trust"] = check_trusted(host, workspace.layout.main)
    if config.values and find_program() and not is_node_program():
        found["privacy"] = Finding(
            "Node does not start `openclaw` here, so prompts for its model can be seen in the process list."
        )
    if config.values:
        found |= {"built-in dreaming": check_built_in_dreaming(config), "lossless-claw": check_lossless_claw(config)}
    return found


def check_skill(root: Path, agent: str) -> Finding:
    try:
        info = call("skills", "info", SKILL, f"--agent={agent}")
    except HostError as error:
        return Finding(f"OpenClaw does not show it: {error}.", _INSTALL)
    if not (info.get("eligible") and info.get("modelVisible", True)):
        return Finding("Installed, but not offered to the agent.", f"`openclaw skills info {SKILL}` says why.")
    if rivals := rival_skills(root):
        return Finding(f'Eligible, but {rivals[0]} answers "dream now" too.', f"Remove {rivals[0]}.")
    return Finding("Eligible.")


def check_job(config: HostConfig, agent: str) -> Finding:
    try:
        jobs = find_jobs(agent, config.default_agent)
    except HostError as error:
        return Finding(f"The jobs cannot be listed: {error}.", "Start the gateway; see `openclaw gateway status`.")
    if jobs.inherited:
        return Finding(f"The prompt-only skill's {NAME} job is on.", f"{_INSTALL} It takes that job's place.")
    if jobs.ours is None or not jobs.ours.enabled:
        return Finding(f"{NAME} is {'disabled' if jobs.ours else 'not registered'}.", _INSTALL)
    if config.get("cron", "enabled") is False:
        return Finding("OpenClaw's scheduler is off.", "Run `openclaw config set cron.enabled true`.")
    job, state = jobs.ours, jobs.ours.state
    runs = f"{NAME} runs at `{job.schedule.get('expr')}`"
    if not state.get("lastRunAtMs"):
        return Finding(f"{runs}, and has not run yet.")
    when = datetime.fromtimestamp(state["lastRunAtMs"] / 1000, UTC)
    last = f"{runs}. Last run, {when:%Y-%m-%d %H:%M} UTC: {state.get('lastRunStatus')}."
    if state.get("lastRunStatus") != "ok":
        cause = shorten(mask(str(state.get("lastError", ""))), 200)
        return Finding(f"{last} {cause}".strip(), f"`openclaw cron runs --id {job.id}` shows its output.")
    if state.get("lastDeliveryError"):
        return Finding(f"{last} Its message reached no chat.", "Run `autodream install --channel NAME --to CHAT`.")
    return Finding(last)


def check_loaded_whole(config: HostConfig, agent: str, root: Path, budget: int) -> Finding:
    def size(name: str) -> int:
        return host_size((read_text(root / name) or "").rstrip())

    cap, total = config.load_caps(agent)
    room = max(0, min(cap, total - sum(min(cap, size(name), _OWN_CAPS.get(name, cap)) for name in _LOADED_FIRST)))
    found = f"MEMORY.md has {size('MEMORY.md'):,} characters, and OpenClaw loads {room:,}."
    if size("MEMORY.md") <= room:
        return Finding(found)
    remedy = "Run `autodream run --mode full`."
    if budget > room:
        other_way = "shorten AGENTS.md and the like" if room < cap else "raise the host's bootstrapMaxChars"
        remedy = f"Set maxChars under {room:,} in {FILE_NAME} and run `autodream run --mode full`, or {other_way}."
    return Finding(f"{found} The middle is dropped.", remedy)


def check_trusted(host: TrustedFiles, path: str) -> Finding:
    trust = host.trust_in(path)
    if host.trouble:
        return Finding(host.trouble, "Run `openclaw doctor`. If OpenClaw is well, upgrade autodream.")
    if trust not in TROUBLES:
        return Finding(f"{path} is trusted.")
    return Finding(TROUBLES[trust].format(path=path), REMEDY.format(path=path))


def check_built_in_dreaming(config: HostConfig) -> Finding:
    if not built_in.promotes(config):
        return Finding("Off.")
    return Finding(f"On. {built_in.HAZARD}", f"Run `{built_in.command(config, False)}`.")


def check_lossless_claw(config: HostConfig) -> Finding:
    if config.get("plugins", "entries", "lossless-claw") is not None or (config.state / "lcm.db").is_file():
        return Finding("Present. With the `transcripts` setting on, dreams read its summaries.")
    return Finding("Not present; it is optional.")
