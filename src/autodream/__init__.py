"""Nightly memory consolidation for agents. The names here are the Python interface; docs/python.md describes it."""

import os
from pathlib import Path

from autodream.dream import pipeline as _pipeline  # before the function below, which takes the package's name
from autodream.dream.night import Options
from autodream.dream.result import Result
from autodream.edits.batch import Mode
from autodream.errors import BadUsage, Busy, Failure, Unsafe
from autodream.hosts.choice import choose_model, open_workspace
from autodream.models.protocol import Call, Model, ModelError, Reply, Request, Usage
from autodream.package import __version__

__all__ = ["BadUsage", "Busy", "Failure", "Unsafe", "Result", "__version__", "dream"]  # noqa: RUF022
__all__ += ["Call", "Model", "ModelError", "Reply", "Request", "Usage"]  # for a model of your own


def dream(
    path: str | os.PathLike[str], model: str | Model | None = None, mode: str = "auto", dry_run: bool = False
) -> Result:
    """Dream once on a workspace, as `autodream run` does. `model` is a spec, as for `--model`, or an object.

    Raises Failure if the dream cannot begin. A failure after that is in the result.
    """
    if mode not in list(Mode):
        raise BadUsage(f"mode is one of {', '.join(Mode)}; got {mode!r}.")
    workspace = open_workspace(Path(path))
    chosen = choose_model(workspace, model) if model is None or isinstance(model, str) else model
    return _pipeline.dream(workspace, chosen, Options(Mode(mode), dry_run))
