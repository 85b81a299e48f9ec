"""The parts of `install`, `doctor` and `admit` that are the same for every host."""

import os
import sys
from pathlib import Path

from autodream.dream.night import Options
from autodream.engines.limits import unknown_price
from autodream.errors import BadUsage, Failure
from autodream.hosts.model_choice import Missing, choose_model, with_reviewer
from autodream.memory.index import VERSION, parse_index, render_index
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.models.addresses import host_of, servers_of
from autodream.models.protocol import Model, server_of
from autodream.reports.verdict import Problem, Verdict, verdict
from autodream.store.access import held, locked, take_snapshot
from autodream.store.backlog import read_backlog
from autodream.store.commit import write_verified
from autodream.store.damage import damage_to_memory
from autodream.store.host import USUAL_SCHEDULE, Finding, JobChoices, Tell
from autodream.store.settings import FILE_NAME, plain, read_raw, write_raw
from autodream.store.state import STATE, admit_log, save
from autodream.store.workspace import Workspace
from autodream.text.masking import mask
from autodream.verify.change import Author
from autodream.verify.rules import backups_due

_IN_THE_VERDICT = ("last dream", "memory", "trust")


def install_files(workspace: Workspace, model: str | None, job: JobChoices, dry_run: bool, tell: Tell) -> str:
    """Returns the job's schedule, or nothing if it could not be registered."""
    if job.schedule is not None and len(job.schedule.split()) not in (5, 6):
        raise BadUsage(f"--schedule takes a cron expression such as '{USUAL_SCHEDULE}'; got {job.schedule!r}.")
    choose_model(workspace, model)  # a mistyped model must not end up in the settings
    return workspace.host.install(job, dry_run, tell)


def settle_model(workspace: Workspace, spec: str | None, dry_run: bool, tell: Tell) -> None:
    """Say which model will read the logs, and save it, since the nightly job has an environment of its own."""
    model = choose_model(workspace, spec)
    if isinstance(model, Missing):
        tell(f"⚠️ {model.reason}")
        return
    tell(f"{_described(model)} will read the logs." if model else "No model will read the logs: dreams are offline.")
    name = spec.strip() if spec else model.name if model else None
    if name and name != workspace.settings.model:
        if not dry_run:
            write_raw(workspace.root, read_raw(workspace.root) | {"model": name})
        tell(f"{'Would set' if dry_run else 'Set'} the model to {name} in {FILE_NAME}; `--model` sets another.")
    if model and (price := unknown_price(model, workspace.settings)):
        tell(price)
    if model and not dry_run:
        with held(workspace) as snapshot:  # so that a job which lacks the base URL is stopped
            save(workspace, STATE, snapshot.state.having_used(model.name, servers_of(model)))


def _described(model: Model) -> str:
    server = server_of(model)
    real = f"{server.provider}/{server.model_id}" if server.model_id else model.name
    details = [real] if real != model.name else []
    if server.url:
        details.append(f"at {host_of(server.url)}")
    return f"The model {model.name}" + (f" ({' '.join(details)})" if details else "")


def set_level(workspace: Workspace, level: str) -> None:
    """A setting is no event: `undo` after installing must still mean the first dream."""
    layout = workspace.layout
    with held(workspace) as snapshot:
        index = parse_index(snapshot.files.get(layout.index, ""))
        if index.damaged or index.version != VERSION:
            raise Failure(f"The notification level is not set: a dream must first bring {layout.index} up to date.")
        index.config["notificationLevel"] = level
        after = {**snapshot.files, layout.index: render_index(index)}
        after |= backups_due(snapshot.files, after, layout)
        write_verified(snapshot, snapshot.change(after, Author.OWNER))


def examine(workspace: Workspace, model: str | None) -> tuple[dict[str, Finding], Verdict]:
    """The verdict also has what is wrong with the set-up, so it is never fine beside a failed check."""
    snapshot = take_snapshot(workspace)
    state, findings = snapshot.state, workspace.host.findings() | {"model": _ask_model(workspace, model)}
    # An agent that relays a failure has done its job, so the host counts that run as ok.
    findings["last dream"] = (
        Finding(f"Failed on {state.last_failure}", "Mend the cause, then run `autodream run`.")
        if state.last_failure
        else Finding(f"{state.last_dream:%Y-%m-%d %H:%M}." if state.last_dream else "None yet.")
    )
    draft = snapshot.draft()
    for _, message in damage_to_memory(snapshot, draft):
        problem, _, remedy = message.partition("`")
        findings["memory"] = Finding(problem.strip(), f"`{remedy}.")
    told = verdict(snapshot, draft, read_backlog(snapshot, draft.index))
    faults = ((name, found) for name, found in findings.items() if found.remedy and name not in _IN_THE_VERDICT)
    return findings, told._replace(
        problems=[*told.problems, *(Problem(name, " ".join(found)) for name, found in faults)]
    )


def _ask_model(workspace: Workspace, spec: str | None) -> Finding:
    from autodream.engines.rehearsal import rehearse

    try:
        model = choose_model(workspace, spec)
        if model is None:
            return Finding("offline, which needs no connection.")
        doubt = rehearse(model, with_reviewer(Options(), workspace).reviewer or model, workspace.settings)
    except Failure as failure:
        return Finding(mask(str(failure)), f"Mend that, or set another `model` in {FILE_NAME}.")
    return Finding(" ".join(filter(None, (f"{model.name} answers.", doubt, unknown_price(model, workspace.settings)))))


def is_at_terminal() -> bool:
    """The agent's exec tool can open a terminal too, and sets this variable."""
    return sys.stdin.isatty() and sys.stdout.isatty() and "OPENCLAW_SHELL" not in os.environ


def find_admissible(workspace: Workspace, name: str) -> str:
    typed = Path(name).resolve()
    path = typed.relative_to(workspace.root).as_posix() if typed.is_relative_to(workspace.root) else plain(name)
    for candidate in (plain(name), path, workspace.layout.at(plain(name))):
        if workspace.layout.role(candidate) in (Role.LOG, *MEMORY_ROLES) and workspace.resolve(candidate).is_file():
            return candidate
    raise BadUsage(f"{name} is neither a daily log nor a memory file in {workspace.root}.")


def admit_file(workspace: Workspace, path: str, text: str) -> None:
    """A log keeps the host's label, and is let into dreams only. A memory file is trusted again by the host itself."""
    if workspace.layout.role(path) is Role.LOG:
        admit_log(workspace, path, text)
        return
    with locked(workspace):
        workspace.host.trust_again(path, text)
