"""`autodream WORKSPACE [--stats] ...`, as the Node CLI has it."""

from dataclasses import replace
from typing import Annotated

import typer
from msgspec import structs

from autodream.cli.options import DryRunFlag, TodayOption, WorkspaceArgument
from autodream.cli.run import text_of, watched_dream
from autodream.cli.status import status_of
from autodream.dream.night import Options
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.text.languages import load_catalog
from autodream.text.phrases import Phrases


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
        figures, text = status_of(opened, Phrases(load_catalog("en")))
        print(f"{text}\nWould trigger: {'✅ yes' if figures['due'] else '❌ no'}")  # heartbeats look for these words
        return
    model = choose_model(opened, None, must_be_named=True)
    result = watched_dream(
        opened, model, Options(dry_run=dry_run, if_due=not force, level="full" if verbose else "summary")
    )
    print(text_of(result))
    raise typer.Exit(result.exit_code)
