"""The `autodream` command."""

import io
import sys
from typing import Annotated

import typer

from autodream import __version__
from autodream.cli import dashboard, entries, exchange, host, past, preview, run, status

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

for command in (
    run.run,
    run.demo,
    status.status,
    past.verify,
    past.undo,
    past.history,
    preview.prompt,
    preview.estimate,
    preview.omitted,
    *entries.COMMANDS,
    *dashboard.COMMANDS,
    *exchange.COMMANDS,
    *host.COMMANDS,
):
    app.command(command.__name__.rstrip("_"))(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"autodream {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Fold an OpenClaw agent's daily logs into long-term memory, and verify that nothing is lost or invented."""


def main() -> None:
    # Cron and Windows consoles often default to an encoding that cannot carry the owner's text.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="autodream")
