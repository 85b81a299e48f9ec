"""`autodream WORKSPACE [--stats] ...`: the form that users of the Node CLI have in their HEARTBEAT.md."""

from typing import Annotated

import typer
from msgspec import structs

from autodream.cli.options import DryRunFlag, TodayOption, WorkspaceArgument
from autodream.cli.output import explaining
from autodream.cli.run import text_of, watched_dream
from autodream.cli.status import status_of
from autodream.cli.wiring import choose_model, named_model, open_workspace
from autodream.dream.night import Options
from autodream.models.choice import OFFLINE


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
    """Dream if it is due. Stays offline unless a model is set by name."""
    with explaining():
        opened = open_workspace(workspace, today)
        given = {"max_lines": max_lines, "lookback_days": lookback}
        opened.settings = structs.replace(opened.settings, **{key: n for key, n in given.items() if n is not None})
        if stats:
            print(status_of(opened)[1])
            return
        model = choose_model(opened, named_model(opened, None) or OFFLINE)
        result = watched_dream(
            opened, model, Options(dry_run=dry_run, if_due=not force, level="full" if verbose else "summary")
        )
    print(text_of(result))
    raise typer.Exit(result.exit_code)
