"""Switch off each of the verifier's rules in turn, and count the tests that notice.

Run: python benchmarks/rules_off.py. Exits 1 if some rule can be switched off unnoticed.
"""

import contextlib
import io
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from autodream.verify.change import Author
from autodream.verify.rules import RULES, Rule

TESTS = Path(__file__).resolve().parents[1] / "tests" / "verify" / "test_rules.py"


class Tally:
    def __init__(self) -> None:
        self.failed = 0

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.failed += report.failed


def failures_without(off: Rule | None) -> int:
    tally = Tally()
    rest = {author: tuple(rule for rule in rules if rule is not off) for author, rules in RULES.items()}
    with patch.dict(RULES, rest), contextlib.redirect_stdout(io.StringIO()) as output:
        code = pytest.main([str(TESTS), "--tb=no", "-p", "no:cacheprovider"], plugins=[tally])
    if code not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        sys.exit(output.getvalue())
    return tally.failed


def main() -> int:
    if failures_without(None):
        sys.exit("The tests fail with every rule on.")
    print("| Rule switched off | Tests that fail |\n|---|---|")
    counts = []
    for rule in RULES[Author.DREAM]:
        counts.append(failures_without(rule))
        print(f"| `{rule.__name__.replace('_', '-')}` | {counts[-1]} |", flush=True)
    return 0 if all(counts) else 1


if __name__ == "__main__":
    sys.exit(main())
