"""Running the real command on a scratch workspace, and adding up what that cost."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

DEADLINE_SECONDS = 6 * 3600  # a slow local model should be measured, not cut off

ModelOption = Annotated[str, typer.Option(metavar="SPEC", help="Any model that `autodream run` takes.")]
KeepOption = Annotated[Path | None, typer.Option(metavar="DIR", help="Leave the workspaces in this folder.")]


@dataclass
class Dreamer:
    workspace: Path
    model: str
    dreams: int = 0
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    reviews: int = 0  # these two are part of the totals
    review_tokens: int = 0
    refusals: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)

    @property
    def memory(self) -> str:
        return (self.workspace / "MEMORY.md").read_text(encoding="utf-8")

    @property
    def size(self) -> int:
        """Of MEMORY.md, in UTF-16 units as the host counts, comments included."""
        return len(self.memory.encode("utf-16-le")) // 2

    def configure(self, **settings: int) -> None:
        (self.workspace / ".autodream.json").write_text(json.dumps(settings), encoding="utf-8")

    def dream(self, today: date) -> None:
        command = [sys.executable, "-m", "autodream", "run", str(self.workspace), "--json", "--model", self.model]
        command += ["--today", str(today), "--deadline", str(DEADLINE_SECONDS)]
        result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        if result["status"] == "failed" and not result["usage"]["requests"]:
            sys.exit(f"The dream of {today} failed: {result['message']}")
        self.dreams += 1
        self.requests += result["usage"]["requests"]
        self.input_tokens += result["usage"]["inputTokens"]
        self.output_tokens += result["usage"]["outputTokens"]
        self.reviews += result["usage"]["reviewRequests"]
        self.review_tokens += result["usage"]["reviewInputTokens"]
        self.refusals += [f"{today} {refusal['rule']}: {refusal['message']}" for refusal in result["refused"]]
        if result["status"] not in ("dreamed", "skipped"):
            self.unfinished.append(f"{today} {result['status']}: {result['message']}")

    def print_cost(self) -> None:
        print(
            f"  dreams {self.dreams}, requests {self.requests}, tokens in {self.input_tokens:,},"
            f" out {self.output_tokens:,}, refusals {len(self.refusals)}, MEMORY.md {self.size:,} characters"
        )
        if self.reviews:
            added = self.review_tokens / (self.input_tokens - self.review_tokens)
            print(f"  of which reviews {self.reviews}, adding {added:.0%} to the tokens in")
        for line in (*self.refusals, *self.unfinished):
            print(f"    ! {line}")


@contextmanager
def scratch(name: str, keep: Path | None, may_resume: bool = False) -> Iterator[Path]:
    """An empty workspace, removed afterwards unless it is to be kept."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = (keep or Path(temporary)) / name
        if folder.exists() and not may_resume:
            raise typer.BadParameter(f"{folder} already exists", param_hint="--keep")
        (folder / "memory").mkdir(parents=True, exist_ok=True)
        yield folder
