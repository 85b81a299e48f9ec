"""`autodream install` and `autodream uninstall`."""

from enum import StrEnum
from typing import Annotated

import typer

from autodream.cli.host_admit import is_at_terminal
from autodream.cli.options import AgentOption, DryRunFlag, ModelOption, WorkspaceArgument
from autodream.cli.output import explaining
from autodream.cli.run import watched_dream
from autodream.cli.wiring import choose_model, host_of, open_workspace
from autodream.dream.night import Options
from autodream.edits.batch import Mode
from autodream.errors import BadUsage, Failure
from autodream.hosts.openclaw import jobs, skill
from autodream.hosts.openclaw.own_settings import carry_over, keep_model
from autodream.hosts.openclaw.program import HostError
from autodream.memory.index import VERSION, parse_index, render_index
from autodream.store.access import locked, take_snapshot
from autodream.store.commit import write_verified
from autodream.store.disk import read_text
from autodream.store.settings import FILE_NAME
from autodream.store.state import STATE, State, load
from autodream.store.workspace import Workspace
from autodream.text.lines import host_size
from autodream.verify.change import Author, Change
from autodream.verify.rules import backups_due


class Level(StrEnum):
    SILENT = "silent"
    SUMMARY = "summary"
    FULL = "full"


def install(
    workspace: WorkspaceArgument = None,
    schedule: Annotated[
        str | None, typer.Option(metavar="CRON", help=f"When to dream, in your zone. Default: {jobs.USUAL_SCHEDULE}.")
    ] = None,
    notify: Annotated[Level | None, typer.Option(help="How much the nightly job says. Default: summary.")] = None,
    payload: Annotated[
        jobs.Payload | None,
        typer.Option(help="agent (the default) has an agent turn run the dream; command runs it without that cost."),
    ] = None,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="The channel for its message. Default: the one last used.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="CHAT", help="The chat in that channel.")] = None,
    model: ModelOption = None,
    dry_run: DryRunFlag = False,
    agent: AgentOption = None,
) -> None:
    """Put the skill in the workspace, register the nightly job with OpenClaw, and run the first dream.

    Run it again to change a choice; the others stay as they are.
    """
    with explaining():
        if schedule is not None and len(schedule.split()) not in (5, 6):
            raise BadUsage(f"--schedule takes a cron expression such as '{jobs.USUAL_SCHEDULE}'; got {schedule!r}.")
        opened = open_workspace(workspace, agent=agent)
        choose_model(opened, model)  # a mistyped model must not end up in the settings
        _install_files(opened, model, dry_run)
        route = {key: value for key, value in (("channel", channel), ("to", to)) if value}
        registered = _install_job(opened, schedule, payload, route, dry_run)
        opened, code = open_workspace(opened.root, agent=agent), 0  # with the settings carried over
        if not (load(opened, STATE, State) or State()).has_dreamed:
            if dry_run:
                print("Would run the first dream.")
            else:
                code = _dream(opened, model, Options(Mode.FIRST, schedule=registered))
        if notify:
            if not dry_run:
                _set_level(opened, notify)
            _tell(dry_run, "set", f"the notification level to {notify}.")
        code = code or _offer_full_dream(opened, model, may_ask=not dry_run and is_at_terminal())
    raise typer.Exit(code or (0 if registered else 1))


def uninstall(workspace: WorkspaceArgument = None, dry_run: DryRunFlag = False, agent: AgentOption = None) -> None:
    """Remove the nightly job and the skill. Memory, history and settings stay."""
    with explaining():
        opened = open_workspace(workspace, agent=agent)
        host, had_skill = host_of(opened), skill.has_skill(opened.root)
        if had_skill:
            if not dry_run:
                skill.remove_skill(opened.root)
            _tell(dry_run, "remove", "the skill.", "Removed")
        try:
            job = jobs.find_jobs(host.agent, host.config.default_agent).ours if host.agent else None
            if job and not dry_run:
                jobs.remove(job)
        except HostError as error:
            raise Failure(f"The job {jobs.NAME} could not be removed: {error}. Mend that and run again.") from error
    if job:
        _tell(dry_run, "remove", f"the job {jobs.NAME}.", "Removed")
    print("Memory is left as it is." if job or had_skill else "Nothing is installed here.")


def _install_files(workspace: Workspace, model: str | None, dry_run: bool) -> None:
    if not dry_run:
        skill.put_skill(workspace.root)
    _tell(dry_run, "put", f"the skill in {workspace.root / skill.SKILL_FILE}.")
    for rival in skill.rival_skills(workspace.root):
        print(f'{rival} answers "dream now" too; remove that folder.')
    if model:
        if not dry_run:
            keep_model(workspace.root, model.strip())
        _tell(dry_run, "set", f"the model to {model} in {FILE_NAME}.")
    taken, refused = carry_over(host_of(workspace).config, workspace.root, dry_run)
    if taken:
        _tell(dry_run, "copy", f"{', '.join(taken)} from the memory-dream plugin to {FILE_NAME}.", "Copied")
    if refused:
        print(f"The memory-dream plugin's {', '.join(refused)} would not be valid in {FILE_NAME}, and is left out.")


def _install_job(
    workspace: Workspace, schedule: str | None, payload: jobs.Payload | None, route: dict[str, str], dry_run: bool
) -> str:
    """The job's schedule, or nothing if it could not be registered."""
    host, zone = host_of(workspace), workspace.settings.timezone
    try:
        if host.absence() or not host.agent:
            raise HostError(host.absence())
        found = jobs.find_jobs(host.agent, host.config.default_agent)
        plan = jobs.plan_job(host.agent, found, schedule=schedule, zone=zone, payload=payload, route=route)
        if not dry_run:
            jobs.register(plan, found)
    except HostError as error:
        print(f"The nightly job could not be set up: {error}. Mend that and run `autodream install` again.")
        return ""
    when = f"`{plan.schedule}` ({plan.zone or 'the zone of the gateway'})"
    _tell(dry_run, "set", f"the job {jobs.NAME} to run at {when}.")
    if found.inherited:
        _tell(dry_run, "disable", "the prompt-only skill's job of the same name.", "Disabled")
    if plan.payload is jobs.Payload.AGENT and not found.ours:
        print("It costs one agent turn a night; `autodream install --payload command` saves that.")
    return plan.schedule


def _dream(workspace: Workspace, model: str | None, options: Options) -> int:
    print(flush=True)
    result = watched_dream(workspace, choose_model(workspace, model), options)
    print(result.message)
    return result.exit_code


def _offer_full_dream(workspace: Workspace, model: str | None, may_ask: bool) -> int:
    main, cap = workspace.layout.main, workspace.host.load_cap
    size = host_size(read_text(workspace.resolve(main)) or "")
    if size <= cap:
        return 0
    print(f"\n{main} has {size:,} characters, and OpenClaw loads only {cap:,}.")
    print("`autodream run --mode full` makes it fit by moving entries to topic files; nothing is lost.")
    return _dream(workspace, model, Options(Mode.FULL)) if may_ask and typer.confirm("Run it now?") else 0


def _set_level(workspace: Workspace, level: Level) -> None:
    """A setting is no event: `undo` after installing must still mean the first dream."""
    layout = workspace.layout
    with locked(workspace):
        snapshot = take_snapshot(workspace)
        index = parse_index(snapshot.files.get(layout.index, ""))
        if index.damaged or index.version != VERSION:
            raise Failure(f"The notification level is not set: a dream must first bring {layout.index} up to date.")
        index.config["notificationLevel"] = level.value
        after = {**snapshot.files, layout.index: render_index(index)}
        after |= backups_due(snapshot.files, after, layout)
        write_verified(snapshot, Change(layout, snapshot.files, after, workspace.budget, author=Author.OWNER))


def _tell(dry_run: bool, verb: str, what: str, done: str = "") -> None:
    print(f"Would {verb} {what}" if dry_run else f"{done or verb.capitalize()} {what}", flush=True)
