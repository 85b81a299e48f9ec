"""`autodream demo`."""

import shutil
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from autodream.bundled import bundled
from autodream.cli.options import ModelOption
from autodream.cli.output import explaining
from autodream.cli.run import watched_dream
from autodream.cli.wiring import choose_model, open_workspace
from autodream.dream.night import Options
from autodream.errors import BadUsage
from autodream.memory.log_names import log_day
from autodream.models.choice import OFFLINE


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
