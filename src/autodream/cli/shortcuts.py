"""Two more ways to start a dream: `autodream demo`, and `autodream WORKSPACE [--stats] ...` as the Node CLI has it."""

import shutil
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from autodream.cli.options import DryRunFlag, ModelOption, TodayOption, WorkspaceArgument
from autodream.cli.run import text_of, watched_dream
from autodream.cli.status import status_of
from autodream.dream.night import Options
from autodream.errors import BadUsage
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.memory.log_names import log_day
from autodream.models.protocol import OFFLINE
from autodream.package import bundled
from autodream.text.languages import load_catalog
from autodream.text.phrases import Phrases


def demo(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="A new or empty folder. Default: a temporary one.")
    ] = None,
    model: ModelOption = OFFLINE,
) -> None:
    """Dream on a copy of an example workspace, and show what changed. Needs no key."""
    folder = folder or Path(tempfile.mkdtemp(prefix="autodream-demo-"))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadUsage(f"{folder} is not empty. Name a new folder for the demo.")
    example = bundled("examples") / "workspace"
    for file in example.rglob("*.md"):
        copy = folder / file.relative_to(example)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    last_log = max(filter(None, (log_day(file.name) for file in example.rglob("*.md"))))
    opened = open_workspace(folder, str(last_log + timedelta(days=1)))
    result = watched_dream(opened, choose_model(opened, model), Options())
    print(f"What changed:\n\n{result.diff}\n\n{result.message}\n")
    print(f"The demo workspace is {folder}. Try `autodream dashboard`, `status` or `undo` on it.")
    raise typer.Exit(result.exit_code)


def short_form(
    workspace: WorkspaceArgument = None,
    stats: Annotated[bool, typer.Option("--stats", help="Only say whether a dream is due.")] = False,
    dry_run: DryRunFlag = False,
    force: Annotated[bool, typer.Option("--force", help="Dream even if none is due.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="Print the whole report.")] = False,
    max_lines: Annotated[int | None, typer.Option(min=5, metavar="N", help="In place of maxLines.")] = None,
    lookback: Annotated[int | None, typer.Option(min=0, metavar="N", help="In place of lookbackDays.")] = None,
    today: TodayOption = None,
) -> None:
    """Dream if it is due. Uses no model unless one is set by name."""
    opened = open_workspace(workspace, today)
    given = {"max_lines": max_lines, "lookback_days": lookback}
    settings = structs.replace(opened.settings, **{key: n for key, n in given.items() if n is not None})
    opened = replace(opened, settings=settings)
    if stats:
        print(status_of(opened, Phrases(load_catalog("en")))[1])  # heartbeats look for its words
        return
    model = choose_model(opened, None, must_be_named=True)
    result = watched_dream(
        opened, model, Options(dry_run=dry_run, if_due=not force, level="full" if verbose else "summary")
    )
    print(text_of(result))
    raise typer.Exit(result.exit_code)
