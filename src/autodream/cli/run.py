"""`autodream run` and `autodream demo`."""

import shutil
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from autodream.bundled import bundled
from autodream.cli.options import (
    AgentOption,
    DryRunFlag,
    JsonFlag,
    ModelOption,
    ModeOption,
    RescanFlag,
    TodayOption,
    WorkspaceArgument,
)
from autodream.cli.output import explaining, show
from autodream.cli.progress import watching
from autodream.cli.wiring import choose_model, open_workspace
from autodream.dream.batch import Mode
from autodream.dream.pipeline import dream
from autodream.dream.run import Options, Run, Status
from autodream.dream.telling import bare_result, result_of, story_of
from autodream.errors import BadUsage, Busy, Failure
from autodream.memory.layout import log_day
from autodream.models.choice import OFFLINE
from autodream.models.protocol import Model
from autodream.reports.messages import message
from autodream.store.workspace import Workspace


def run(
    workspace: WorkspaceArgument = None,
    mode: ModeOption = Mode.AUTO,
    model: ModelOption = None,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    deadline: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="Stop asking the model after this long. Default: 540 for a lite or unattended dream, else 3600.",
        ),
    ] = None,
    rescan: RescanFlag = False,
    unattended: Annotated[bool, typer.Option("--unattended", help="For cron: apply the notification level.")] = False,
    agent: AgentOption = None,
) -> None:
    """Fold unread logs into long-term memory."""

    def failed(failure: Failure) -> dict[str, Any]:
        return bare_result(Status.BUSY if isinstance(failure, Busy) else Status.FAILED, mode, model, dry_run, "")

    with explaining(as_json, failed):
        opened = open_workspace(workspace, today, agent)
        outcome, text = dream_and_tell(
            opened, choose_model(opened, model), Options(mode, dry_run, rescan, deadline, unattended)
        )
    diff = outcome.operation.event.diff if dry_run else ""
    show(as_json, result_of(outcome, text), f"{diff}\n\n{text}" if diff else text)
    raise typer.Exit(exit_code(outcome))


def demo(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A new or empty folder. Default: a temporary one.")
    ] = None,
    model: ModelOption = OFFLINE,
) -> None:
    """Dream on a copy of an example workspace, and show what changed. Needs no key."""
    with explaining():
        folder = folder or Path(tempfile.mkdtemp(prefix="autodream-demo-"))
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadUsage(f"{folder} is not empty. Name a new folder for the demo.")
        shutil.copytree(bundled("examples") / "workspace", folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        last_log = max(filter(None, (log_day(path.name) for path in folder.rglob("*.md"))))
        opened = open_workspace(folder, str(last_log + timedelta(days=1)))
        outcome, text = dream_and_tell(opened, choose_model(opened, model), Options())
    print(f"What changed:\n\n{outcome.operation.event.diff}\n\n{text}\n")
    print(f"The demo workspace is {folder}. Try `autodream undo {folder}`.")
    raise typer.Exit(exit_code(outcome))


def dream_and_tell(workspace: Workspace, model: Model | None, options: Options) -> tuple[Run, str]:
    with watching() as watcher:
        outcome = dream(workspace, model, options, watcher)
    level = str(outcome.draft.index.config.get("notificationLevel")) if options.unattended else "summary"
    return outcome, message(story_of(outcome, outcome.operation.event), level)


def exit_code(outcome: Run) -> int:
    return outcome.failure.exit_code if outcome.failure and outcome.status is Status.FAILED else 0
