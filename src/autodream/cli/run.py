"""`autodream run`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

import typer

from autodream.cli import options as flags
from autodream.cli.dashboard import refresh
from autodream.cli.output import as_failure, failure_result, show
from autodream.cli.progress import watching
from autodream.cli.wiring import choose_model, open_workspace
from autodream.dream.pipeline import dream
from autodream.dream.run import Options, Run, Status
from autodream.dream.telling import bare_result, result_of, story_of
from autodream.edits.batch import Mode
from autodream.errors import BadUsage
from autodream.hosts.openclaw.config import read_config
from autodream.models.protocol import Model
from autodream.reports.messages import message
from autodream.store.workspace import Workspace

_SILENCE = "NO_REPLY"


class Outcome(NamedTuple):
    result: dict[str, Any]
    text: str
    exit_code: int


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
            help="Stop asking the model after this long. Default: 540 for a lite or unattended dream, else 3600.",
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

    def dream_for(agent: str | None) -> Outcome:
        opened = open_workspace(workspace, today, agent, write_direct)
        return outcome_of(*dream_and_tell(opened, choose_model(opened, model), options))

    def for_all() -> Outcome:
        if workspace or agent:
            raise BadUsage("--all-agents takes no workspace and no --agent.")
        # Agents that share a workspace get one dream.
        agents = {path.resolve(): name for name, path in reversed(read_config().workspaces().items())}
        names = reversed(agents.values())
        return _combined({name: _attempt(partial(dream_for, name), options, model) for name in names})

    outcome = _attempt(for_all if all_agents else lambda: dream_for(agent), options, model)
    if outcome.exit_code == BadUsage.exit_code and not all_agents and not as_json and not unattended:
        typer.echo(outcome.text, err=True)
    else:
        show(as_json, outcome.result, outcome.text)
    raise typer.Exit(outcome.exit_code)


def dream_and_tell(
    workspace: Workspace, model: Model | None, options: Options, level: str = "summary"
) -> tuple[Run, str]:
    with watching() as watcher:
        finished = dream(workspace, model, options, watcher)
    if finished.operation.commits and not options.dry_run:
        refresh(workspace)
    if options.unattended:
        level = str(finished.draft.index.config.get("notificationLevel"))
    return finished, message(story_of(finished, finished.operation.event), level)


def outcome_of(finished: Run, text: str) -> Outcome:
    diff = finished.operation.event.diff if finished.options.dry_run else ""
    return Outcome(result_of(finished, text), f"{diff}\n\n{text}" if diff else text, exit_code(finished))


def exit_code(finished: Run) -> int:
    return finished.failure.exit_code if finished.failure and finished.status is Status.FAILED else 0


def _attempt(work: Callable[[], Outcome], options: Options, model: str | None) -> Outcome:
    """A run that cannot even begin still gives the usual result."""
    try:
        return work()
    except (Exception, KeyboardInterrupt) as error:
        failure = as_failure(error)
        result = bare_result(Status.FAILED, options.mode, model, options.dry_run, "") | failure_result(failure)
        return Outcome(result, f"autodream: {result['message']}", failure.exit_code)


def _combined(outcomes: dict[str, Outcome]) -> Outcome:
    text = "\n\n".join(f"[{name}]\n{each.text}" for name, each in outcomes.items() if each.text != _SILENCE) or _SILENCE
    code = next((each.exit_code for each in outcomes.values() if each.exit_code), 0)
    return Outcome({"agents": {name: each.result for name, each in outcomes.items()}, "message": text}, text, code)
