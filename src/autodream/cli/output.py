"""Printing results and failures."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec
import typer

from autodream.errors import Failure, Unsafe
from autodream.memory.masking import mask


def show(as_json: bool, result: Mapping[str, Any], text: str) -> None:
    print(msgspec.json.encode(_printable(msgspec.to_builtins(result))).decode() if as_json else text)


def refusals(failure: Failure) -> list[dict[str, str]]:
    return [violation._asdict() for violation in failure.violations] if isinstance(failure, Unsafe) else []


@contextlib.contextmanager
def explaining(as_json: bool = False, result: Callable[[Failure], Mapping[str, Any]] | None = None) -> Iterator[None]:
    """Turn a failure into one message and its exit code."""
    try:
        yield
    except (Failure, OSError, KeyboardInterrupt) as error:
        failure = as_failure(error)
        message = mask(str(failure))
        fields = result(failure) if result else {"status": "busy" if failure.exit_code == 4 else "failed"}
        if as_json:
            show(True, {**fields, "refused": refusals(failure), "message": message}, "")
        else:
            # Standard output is what a chat agent relays, and a failure must not go unseen.
            print(f"autodream: {message}", file=sys.stderr if failure.exit_code == 2 else sys.stdout)
        raise typer.Exit(failure.exit_code) from None


def as_failure(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(error, OSError):
        return Failure(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    return Failure("Stopped by Ctrl-C. Run the same command to go on from here.")


def _printable(value: Any) -> Any:
    """File names can hold bytes that are no text."""
    if isinstance(value, str):
        return value.encode("utf-8", "replace").decode()
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    return [_printable(item) for item in value] if isinstance(value, list | tuple) else value
