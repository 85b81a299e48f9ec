"""Nightly memory consolidation for agents. The names here are the Python interface, which docs/python.md describes.

Every command starts by importing this, so what is slow to load waits until it is asked for.
"""

import importlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autodream.errors import BadUsage, Busy, Failure, Unsafe
from autodream.package import __version__

if TYPE_CHECKING:
    from autodream.dream.result import Result
    from autodream.models.protocol import Call, Model, ModelError, Reply, Request, Usage

__all__ = ["BadUsage", "Busy", "Failure", "Result", "Unsafe", "__version__", "dream"]
__all__ += ["Call", "Model", "ModelError", "Reply", "Request", "Usage"]  # for a model of your own

# Importing a package binds its name here, so `dream/` must be imported before the function takes that name.
importlib.import_module("autodream.dream")


def dream(
    path: str | os.PathLike[str], model: "str | Model | None" = None, mode: str = "auto", dry_run: bool = False
) -> "Result":
    """Dream once on a workspace, as `autodream run` does. `model` is a spec, as for `--model`, or an object.

    Raises Failure if the dream cannot begin. A failure after that is in the result.
    """
    from autodream.hosts.choice import dream_in

    return dream_in(Path(path), model, mode, dry_run)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'autodream' has no attribute {name!r}")
    module = "autodream.dream.result" if name == "Result" else "autodream.models.protocol"
    return getattr(importlib.import_module(module), name)
