"""The `autodream` command."""

import difflib
import gc
import importlib
import io
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from autodream.cli.output import failure_result, show
from autodream.errors import BadUsage, as_failure
from autodream.package import __version__

_ALLOCATIONS_BETWEEN_COLLECTIONS = 2_000_000
_SHORT_FORM = " "  # it has no name to type or to show
# Each command, in the order of the help, and the module of this package that has its function.
_MODULES = {
    "run": "run",
    "demo": "demo",
    "status": "status",
    **dict.fromkeys(("verify", "undo", "history"), "past"),
    **dict.fromkeys(("prompt", "estimate", "omitted"), "preview"),
    **dict.fromkeys(("remember", "correct", "done", "pin", "unpin", "show"), "amend"),
    **dict.fromkeys(("why", "search", "restore", "forget"), "entries"),
    **dict.fromkeys(("pending", "approve", "reject"), "pending"),
    "repair": "repair",
    "dashboard": "status",
    **dict.fromkeys(("export", "import", "migrate"), "exchange"),
    **dict.fromkeys(("install", "uninstall", "doctor", "admit"), "setup"),
    _SHORT_FORM: "shortcuts",
}
_FUNCTIONS = {"import": "import_", _SHORT_FORM: "short_form"}  # where the name cannot be the command's


class _LoadedOnDemand(Mapping[str, Any]):
    """The commands by name. Importing them all would be much of a quiet night's time."""

    def __getitem__(self, name: str) -> Any:
        module = importlib.import_module(f"autodream.cli.{_MODULES[name]}")
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        function = getattr(module, _FUNCTIONS.get(name, name))
        first_sentence = re.split(r"(?<=\.)\s", function.__doc__ or "")[0]
        single.command(name, hidden=name == _SHORT_FORM, short_help=first_sentence)(function)
        return typer.main.get_command(single)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


class _Commands(TyperGroup):
    """A first word that is no command starts the short form, `autodream WORKSPACE [--stats] ...`."""

    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _LoadedOnDemand()
        super().__init__(**settings)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_short_form = bool(args) and args[0] not in (*_MODULES, "--help", "--version")
        if is_short_form and not args[0].startswith("-") and not Path(args[0]).exists():
            is_short_form = not difflib.get_close_matches(args[0], _MODULES)
        return super().parse_args(ctx, [_SHORT_FORM, *args] if is_short_form else args)

    def invoke(self, ctx: Any) -> Any:
        """A failure becomes one message and its exit code."""
        wants_json = "--json" in ctx.args
        try:
            return super().invoke(ctx)
        except (typer.Exit, typer.Abort):
            raise
        except typer.TyperException as error:
            if not wants_json:
                raise
            show(True, {"status": "failed", "refused": [], "message": error.format_message()}, "")
            raise typer.Exit(error.exit_code) from None
        except (Exception, KeyboardInterrupt) as error:
            result = failure_result(failure := as_failure(error))
            if isinstance(failure, BadUsage) and not wants_json:
                print(f"autodream: {result['message']}", file=sys.stderr)
            else:
                # Standard output is what a chat agent relays, and a failure must not go unseen.
                show(wants_json, result, f"autodream: {result['message']}")
            raise typer.Exit(failure.exit_code) from None


app = typer.Typer(
    cls=_Commands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)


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
    # Nearly all that a run builds lives until its end, so searching it for garbage is wasted, at exit above all.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        app(prog_name="autodream")
    finally:
        gc.freeze()
