"""Failures with a message for the user. Each kind has its exit code."""

from collections.abc import Sequence
from typing import NamedTuple


class Violation(NamedTuple):
    rule: str
    message: str


class Failure(Exception):
    exit_code = 1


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
