"""The nightly job in the host's scheduler."""

import json
import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Jobs:
    ours: Job | None = None
    inherited: Sequence[Job] = ()  # enabled jobs of the prompt-only skill, which has the same name for its own


@dataclass(frozen=True)
class Plan:
    agent: str
    command: Sequence[str]
    schedule: str
    zone: str | None
    is_command: bool  # run without an agent turn
    delivery: Sequence[str]  # as flags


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


def plan_job(agent: str, jobs: Jobs, choices: JobChoices, zone: str | None) -> Plan:
    """Whatever is not given stays as the earlier job has it."""
    earlier = jobs.ours or next(iter(jobs.inherited), Job(""))
    was_command = jobs.ours is not None and jobs.ours.payload.get("kind") == "command"
    route = {key: value for key, value in (("channel", choices.channel), ("to", choices.to)) if value}
    words = ["run", "--agent", agent, "--unattended", "--deadline", str(_DEADLINE)]
    return Plan(
        agent,
        [*own_command(), *words],
        choices.schedule or earlier.schedule.get("expr") or USUAL_SCHEDULE,
        zone or earlier.schedule.get("tz"),
        choices.payload == "command" if choices.payload else was_command,
        _delivery_flags(route or earlier.delivery, may_be_off=earlier is jobs.ours),
    )


def register(plan: Plan, jobs: Jobs) -> None:
    if plan.is_command:
        payload = [f"--command-argv={json.dumps(plan.command)}", f"--command-env=PATH={_path_to_host()}"]
    else:
        # Without the process tool exec waits. With it, exec returns after 10 s and the job reports ok too early.
        payload = [f"--message={_MESSAGE.format(command=shell_line(plan.command))}", "--tools=exec", "--light-context"]
    job_id = add_job(
        *(f"--name={NAME}", f"--declaration-key={_key(plan.agent)}", f"--agent={plan.agent}"),
        *(f"--cron={plan.schedule}", *([f"--tz={plan.zone}"] if plan.zone else [])),
        *("--session=isolated", f"--timeout-seconds={_SECONDS}", *payload),
        *plan.delivery,
    )
    # By default the host keeps quiet about a job until it has failed twice.
    call("cron", "edit", job_id, "--enable", "--failure-alert", "--failure-alert-after=1")
    for job in jobs.inherited:
        call("cron", "disable", job.id)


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
