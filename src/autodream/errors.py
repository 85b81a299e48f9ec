"""Failures with a message for the user. Each kind has its exit code."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Violation(NamedTuple):
    rule: str
    message: str


class Failure(Exception):
    exit_code = 1

    def __init__(self, message: str = "", cause: str = "") -> None:
        """`cause` names one of the `causes` in a language's file, by which a dream's failure is told there."""
        super().__init__(message)
        self._cause = cause

    @property
    def cause(self) -> str:
        return self._cause or (self.__cause__.cause if isinstance(self.__cause__, Failure) else "")


class BadUsage(Failure):
    exit_code = 2


class Unsafe(Failure):
    """A safety rule stopped the work."""

    exit_code = 3

    def __init__(self, violations: Sequence[Violation]) -> None:
        super().__init__("; ".join(f"{message} (rule: {rule})" for rule, message in violations[:5]))
        self.violations = list(violations)


class Busy(Failure):
    exit_code = 4


class LimitReached(Failure):
    """A dream has used the time, tokens or money that it may."""


def as_failure(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(error, OSError):
        return Failure(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.", "disk")
    if isinstance(error, KeyboardInterrupt):
        return Failure("Stopped by Ctrl-C. Run the same command to go on from here.")
    # A fault of ours. Cron relays only standard output, so even this must be one message there.
    place = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__} in {Path(place.filename).name}:{place.lineno}: {str(error)[:200]}"
    return Failure(f"An unexpected error stopped the command; please report it. {cause}")
