"""The `autodream` command."""

import difflib
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from autodream import __version__
from autodream.cli import dashboard, demo, entries, exchange, host, past, preview, run, short_form, status


class _Commands(TyperGroup):
    """A first word that is no command starts the short form, `autodream WORKSPACE [--stats] ...`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_short_form = bool(args) and args[0] not in (*self.commands, "--help", "--version")
        if is_short_form and not args[0].startswith("-") and not Path(args[0]).exists():
            is_short_form = not difflib.get_close_matches(args[0], self.commands)
        return super().parse_args(ctx, [short_form.NAME, *args] if is_short_form else args)


app = typer.Typer(
    cls=_Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)

_COMMANDS: tuple[Callable[..., None], ...] = (
    run.run,
    demo.demo,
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
)
for command in _COMMANDS:
    app.command(command.__name__.rstrip("_"))(command)
app.command(short_form.NAME, hidden=True)(short_form.short_form)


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
    """Fold an OpenClaw agent's daily logs into long-term memory, and verify that nothing is lost or invented.

    \b
    Start with `autodream demo`. The Node CLI's form works too:
    autodream WORKSPACE [--stats] [--dry-run] [--force] [--verbose] [--max-lines N] [--lookback N]
    """


def main() -> None:
    # Cron and Windows consoles often default to an encoding that cannot carry the owner's text.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="autodream")
