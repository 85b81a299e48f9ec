"""`autodream run`."""

from typing import Annotated, NoReturn

import typer

from autodream.cli import options as flags
from autodream.cli.output import failure_result, show
from autodream.cli.progress import watching
from autodream.dream.night import Options
from autodream.dream.pipeline import dream
from autodream.dream.result import Result
from autodream.edits.batch import Mode
from autodream.errors import BadUsage, Failure, Violation, as_failure
from autodream.hosts.choice import agents_with_own_workspace, open_workspace
from autodream.hosts.model_choice import choose_model, with_reviewer
from autodream.memory.conventions import NO_REPLY
from autodream.models.protocol import Model
from autodream.store.workspace import Workspace


def run(
    workspace: flags.WorkspaceArgument = None,
    mode: flags.ModeOption = Mode.AUTO,
    model: flags.ModelOption = None,
    dry_run: flags.DryRunFlag = False,
    as_json: flags.JsonFlag = False,
    today: flags.TodayOption = None,
    deadline: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="Stop reading after this long. Default: 540 for a lite or unattended dream, else 3600.",
        ),
    ] = None,
    rescan: flags.RescanFlag = False,
    reread: flags.RereadOption = None,
    if_due: Annotated[bool, typer.Option("--if-due", help="Dream only if triggerThreshold is met.")] = False,
    unattended: Annotated[bool, typer.Option("--unattended", help="For cron: apply the notification level.")] = False,
    agent: flags.AgentOption = None,
    all_agents: Annotated[bool, typer.Option("--all-agents", help="Dream for each OpenClaw agent in turn.")] = False,
    write_direct: flags.WriteDirectFlag = False,
) -> None:
    """Fold unread logs into long-term memory."""
    options = Options(mode, dry_run, rescan, deadline, unattended, if_due, tuple(reread or ()))

    def dream_for(agent: str | None) -> tuple[Result, str]:
        try:
            opened = open_workspace(workspace, today, agent, write_direct)
            result = watched_dream(opened, choose_model(opened, model), options)
        except (Exception, KeyboardInterrupt) as error:
            return _unbegun(error, options, model)
        return result, text_of(result)

    try:
        if all_agents and (workspace or agent):
            raise BadUsage("--all-agents takes no workspace and no --agent.")
        if all_agents:
            _show_all(as_json, {name: dream_for(name) for name in agents_with_own_workspace()})
        result, text = dream_for(agent)
    except Failure as failure:
        result, text = _unbegun(failure, options, model)
    if result.exit_code == BadUsage.exit_code and not all_agents and not as_json and not unattended:
        typer.echo(text, err=True)
    else:
        show(as_json, result.as_json(), text)
    raise typer.Exit(result.exit_code)


def watched_dream(workspace: Workspace, model: Model | None, options: Options) -> Result:
    with watching() as watcher:
        return dream(workspace, model, with_reviewer(options, workspace), watcher)


def text_of(result: Result) -> str:
    return f"{result.diff}\n\n{result.message}" if result.dry_run and result.diff else result.message


def _unbegun(error: BaseException, options: Options, model: str | None) -> tuple[Result, str]:
    """A run that cannot even begin still gives the usual result."""
    told = failure_result(failure := as_failure(error))
    refused = tuple(Violation(**refusal) for refusal in told["refused"])
    result = Result(
        told["status"],
        options.mode,
        model,
        options.dry_run,
        told["message"],
        refused=refused,
        exit_code=failure.exit_code,
    )
    return result, f"autodream: {result.message}"


def _show_all(as_json: bool, dreams: dict[str, tuple[Result, str]]) -> NoReturn:
    text = "\n\n".join(f"[{name}]\n{text}" for name, (_, text) in dreams.items() if text != NO_REPLY) or NO_REPLY
    show(as_json, {"agents": {name: result.as_json() for name, (result, _) in dreams.items()}, "message": text}, text)
    raise typer.Exit(next((result.exit_code for result, _ in dreams.values() if result.exit_code), 0))
