"""The nightly job in the host's scheduler."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field

from autodream.hosts.openclaw.program import HostError, add_job, call, find_program
from autodream.store.host import USUAL_SCHEDULE, JobChoices

NAME = "auto-memory-dream"
_SECONDS = 600
_DEADLINE = 480  # leaves time to write through the host and to relay the message
_ROUTE_FLAGS = {"channel": "channel", "to": "to", "accountId": "account", "threadId": "thread-id"}
_MESSAGE = """\
Run this command once with the exec tool, and wait for it to end:

{command}

Reply with exactly what it printed, and nothing else; that holds for NO_REPLY too. \
If it failed or could not be run, say so and give the error. Do not edit any file yourself."""


class Job(Struct, rename="camel"):
    """As the host lists it."""

    id: str
    name: str = ""
    enabled: bool = True
    declaration_key: str | None = None
    agent_id: str | None = None
    schedule: dict[str, Any] = field(default_factory=dict)
    payload: dict[str, Any] = field(default_factory=dict)
    delivery: dict[str, Any] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)


class Jobs(Struct, frozen=True):
    ours: Job | None = None
    inherited: Sequence[Job] = ()  # enabled jobs of the prompt-only skill, which has the same name for its own


def own_command() -> list[str]:
    """How to start this installation from the gateway, whose PATH is seldom the owner's."""
    script = shutil.which("autodream", path=sysconfig.get_path("scripts"))
    # -P keeps files in the workspace from standing in for modules.
    return [script] if script else [sys.executable, "-P", "-m", "autodream"]


def shell_line(words: Sequence[str]) -> str:
    if os.name == "nt":  # the host's exec uses PowerShell there
        return " ".join(["&", *("'{}'".format(word.replace("'", "''")) for word in words)])
    return shlex.join(words)


def find_jobs(agent: str, default_agent: str) -> Jobs:
    try:
        listed = msgspec.convert(call("cron", "list", "--all").get("jobs"), list[Job])
    except msgspec.ValidationError as error:
        raise HostError(f"it lists its jobs in a form that this autodream does not know ({error})") from error
    ours = next((job for job in listed if job.declaration_key == _key(agent)), None)
    namesakes = (job for job in listed if job.name == NAME and (job.agent_id or default_agent) == agent)
    return Jobs(ours, [job for job in namesakes if job is not ours and job.enabled])


def register(agent: str, jobs: Jobs, choices: JobChoices, zone: str | None, dry_run: bool) -> tuple[str, str | None]:
    """Whatever is not given stays as the earlier job has it. Returns the schedule and its zone."""
    earlier = jobs.ours or next(iter(jobs.inherited), Job(""))
    schedule = choices.schedule or earlier.schedule.get("expr") or USUAL_SCHEDULE
    zone = zone or earlier.schedule.get("tz")
    if dry_run:
        return schedule, zone
    command = [*own_command(), "run", "--agent", agent, "--unattended", "--deadline", str(_DEADLINE)]
    if (choices.payload or (jobs.ours and jobs.ours.payload.get("kind"))) == "command":
        payload = [f"--command-argv={json.dumps(command)}", f"--command-env=PATH={_path_to_host()}"]
    else:
        # Without the process tool exec waits. With it, exec returns after 10 s and the job reports ok too early.
        payload = [f"--message={_MESSAGE.format(command=shell_line(command))}", "--tools=exec", "--light-context"]
    route = {key: value for key, value in (("channel", choices.channel), ("to", choices.to)) if value}
    job_id = add_job(
        *(f"--name={NAME}", f"--declaration-key={_key(agent)}", f"--agent={agent}"),
        *(f"--cron={schedule}", *([f"--tz={zone}"] if zone else [])),
        *("--session=isolated", f"--timeout-seconds={_SECONDS}", *payload),
        *_delivery_flags(route or earlier.delivery, may_be_off=earlier is jobs.ours),
    )
    # By default the host keeps quiet about a job until it has failed twice.
    call("cron", "edit", job_id, "--enable", "--failure-alert", "--failure-alert-after=1")
    for job in jobs.inherited:
        call("cron", "disable", job.id)
    return schedule, zone


def _delivery_flags(delivery: dict[str, Any], may_be_off: bool) -> list[str]:
    """Delivery stays off only where the owner turned it off for our own job."""
    if delivery.get("mode") == "webhook":
        return [f"--webhook={delivery.get('to')}"]
    if delivery.get("mode") == "none" and may_be_off:
        return ["--no-deliver"]
    route = (f"--{flag}={delivery[key]}" for key, flag in _ROUTE_FLAGS.items() if delivery.get(key))
    # Otherwise a night with no chat to announce in counts as failed, and ten of them disable the job.
    return ["--announce", "--best-effort-deliver", *route]


def _key(agent: str) -> str:
    return f"autodream:nightly:{agent}"


def _path_to_host() -> str:
    """The dream starts `openclaw` in its turn, and that needs Node."""
    folders = [str(Path(program).parent) for program in (find_program(), shutil.which("node")) if program]
    return os.pathsep.join(dict.fromkeys([*folders, *os.defpath.split(os.pathsep)]))
