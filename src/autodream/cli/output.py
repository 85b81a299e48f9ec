"""Printing results and failures."""

import contextlib
import sys
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
import typer

from autodream.errors import BadUsage, Busy, Failure, Unsafe, as_failure
from autodream.text.masking import mask


def show(as_json: bool, result: Mapping[str, Any], text: str) -> None:
    print(msgspec.json.encode(_printable(msgspec.to_builtins(result))).decode() if as_json else text)


def can_ask(as_json: bool) -> bool:
    return not as_json and sys.stdin.isatty()


def failure_result(failure: Failure) -> dict[str, Any]:
    violations = failure.violations if isinstance(failure, Unsafe) else []
    return {
        "status": "busy" if isinstance(failure, Busy) else "failed",
        "refused": [{"rule": rule, "message": mask(message)} for rule, message in violations],
        "message": mask(str(failure)),
    }


@contextlib.contextmanager
def explaining(as_json: bool = False) -> Iterator[None]:
    """Turn a failure into one message and its exit code."""
    try:
        yield
    except (typer.Exit, typer.Abort):
        raise
    except (Exception, KeyboardInterrupt) as error:
        failure = as_failure(error)
        result = failure_result(failure)
        if isinstance(failure, BadUsage) and not as_json:
            print(f"autodream: {result['message']}", file=sys.stderr)
        else:
            # Standard output is what a chat agent relays, and a failure must not go unseen.
            show(as_json, result, f"autodream: {result['message']}")
        raise typer.Exit(failure.exit_code) from None


def _printable(value: Any) -> Any:
    """File names can hold bytes that are no text."""
    if isinstance(value, str):
        return value.encode("utf-8", "replace").decode()
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    return [_printable(item) for item in value] if isinstance(value, list | tuple) else value
