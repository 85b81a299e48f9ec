"""How a tool says no. The text goes back to the model, so it says what to do instead."""

from collections.abc import Iterable

from autodream.errors import Violation


class Mistake(Exception):
    """A call that names something that is not there, or asks for what cannot be done."""


class Malformed(Mistake):
    """A call that could not be understood."""


class Refused(Mistake):
    """A call that would break a safety rule."""

    def __init__(self, *violations: Violation) -> None:
        super().__init__("; ".join(dict.fromkeys(violation.message for violation in violations)))
        self.violations = violations


class Overruled(Refused):
    """A call that would go against the owner's later word."""


def refuse(rule: str, message: str) -> Refused:
    return Refused(Violation(rule, message))


def refuse_any(violations: Iterable[Violation]) -> None:
    if found := list(violations):
        raise Refused(*found)
