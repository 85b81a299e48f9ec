"""`autodream demo`."""

import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from autodream.cli.options import ModelOption
from autodream.cli.run import watched_dream
from autodream.dream.night import Options
from autodream.dream.result import Result
from autodream.errors import BadUsage
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.memory.log_names import log_day
from autodream.models.protocol import OFFLINE
from autodream.package import bundled

_SIGNS = {"added": "+", "revised": "~", "merged": "~", "archived": "-"}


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
    print(result.message if result.exit_code else "\n".join(_story(result, folder)))
    raise typer.Exit(result.exit_code)


def _story(result: Result, folder: Path) -> Iterator[str]:
    program = "autodream" if shutil.which("autodream") else shlex.quote(str(Path(sys.argv[0]).absolute()))
    yield f"🌙 Read {result.logs.read} daily logs of an invented studio, and changed {folder / 'MEMORY.md'}:\n"
    for change in sorted((change for change in result.changes if change.kind in _SIGNS), key=lambda c: c.kind):
        yield f"  {_SIGNS[change.kind]} {change.text}"
        if change.was and not change.text.startswith("[x]"):
            yield f"      was: {change.was}"
    if result.model == OFFLINE:
        yield "\nNo model was used, so only plainly lasting sentences were copied, word for word."
    # The commands that these suggest in turn name no workspace, and elsewhere would act on the owner's real one.
    yield f"\nTry next:\n  cd {shlex.quote(str(folder.absolute()))}"
    for command, purpose in (
        ('why "day rate"', "the log line behind a memory"),
        ("pending", "what it was unsure of, and left to you"),
        ("dashboard", "all of memory on one page"),
    ):
        yield f"  {program} {command}  # {purpose}"
    if result.model == OFFLINE:
        yield "\nA model keeps more, and rewords it. To see that there, with ANTHROPIC_API_KEY set:"
        yield f"  {program} run --model anthropic"
