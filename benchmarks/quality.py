"""Invented workspaces with answer keys, dreamed on all at once or night by night."""

import shutil
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from benchmarks.answer_key import LIVE_FILES, Key, Marks, score
from benchmarks.dreaming import Dreamer, KeepOption, ModelOption, scratch

_CASES = Path(__file__).parent / "cases"

CaseOption = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this case. May be repeated.")]
MissesFlag = Annotated[bool, typer.Option("--misses", help="List the items that are wrong.")]


@dataclass(frozen=True)
class Case:
    key: Key
    workspace: Path

    @classmethod
    def named(cls, name: str) -> "Case":
        key = msgspec.json.decode((_CASES / name / "key.json").read_bytes(), type=Key)
        return cls(key, _CASES / name / "workspace")

    def logs_by_day(self) -> dict[date, list[Path]]:
        logs = defaultdict(list)
        for path in self.workspace.glob("memory/**/????-??-??*.md"):
            logs[date.fromisoformat(path.name[:10])].append(path.relative_to(self.workspace))
        return dict(sorted(logs.items()))


def cases(
    model: ModelOption = "offline", case: CaseOption = None, misses: MissesFlag = False, keep: KeepOption = None
) -> None:
    """One first dream on each case."""

    def measure(case: Case, dreamer: Dreamer) -> dict[str, Marks]:
        shutil.copytree(case.workspace, dreamer.workspace, dirs_exist_ok=True)
        dreamer.dream(case.key.today)
        return score(case.key, dreamer.workspace)

    _measure_each(measure, case, model, misses, keep)


def nightly(
    model: ModelOption = "offline",
    case: CaseOption = None,
    max_chars: Annotated[int, typer.Option(min=1000, help="The budget of MEMORY.md.")] = 5000,
    every: Annotated[int, typer.Option(min=1, metavar="N", help="Dream after every Nth day that has logs.")] = 1,
    misses: MissesFlag = False,
    keep: KeepOption = None,
) -> None:
    """The cases night by night, in a tight budget. Topic files count as memory."""

    def measure(case: Case, dreamer: Dreamer) -> dict[str, Marks]:
        logs, workspace = case.logs_by_day(), dreamer.workspace
        shutil.copytree(case.workspace, workspace, dirs_exist_ok=True, ignore=shutil.ignore_patterns("????-??-??*"))
        dreamer.configure(maxChars=max_chars)
        nights: Marks = []
        for number, (day, paths) in enumerate(logs.items(), 1):
            for path in paths:
                shutil.copyfile(case.workspace / path, workspace / path)
            if number % every == 0 or number == len(logs):
                dreamer.dream(case.key.today if number == len(logs) else day + timedelta(days=1))
                nights.append((f"{day}: {dreamer.size:,} characters", dreamer.size <= max_chars))
        return {
            "nights within budget": nights,
            **score(case.key, workspace, (*LIVE_FILES, "memory/topics/*.md")),
            "facts in MEMORY.md itself": score(case.key, workspace, ["MEMORY.md"])["facts kept"],
        }

    _measure_each(measure, case, model, misses, keep)


def case_names(chosen: list[str] | None) -> list[str]:
    known = sorted(path.parent.name for path in _CASES.glob("*/key.json"))
    if set(chosen or ()) - set(known):
        raise typer.BadParameter(f"the cases are {', '.join(known)}", param_hint="--case")
    return chosen or known


def _measure_each(
    measure: Callable[[Case, Dreamer], dict[str, Marks]],
    names: list[str] | None,
    model: str,
    misses: bool,
    keep: Path | None,
) -> None:
    totals: dict[str, Marks] = defaultdict(list)
    names = case_names(names)
    for name in names:
        with scratch(name, keep) as workspace:
            dreamer = Dreamer(workspace, model)
            parts = measure(Case.named(name), dreamer)
            _print_parts(f"{name}, {model}", parts, misses)
            dreamer.print_cost()
        for part, marks in parts.items():
            totals[part] += marks
    if len(names) > 1:
        _print_parts("together", totals, misses=False)


def _print_parts(title: str, parts: dict[str, Marks], misses: bool) -> None:
    print(title)
    for part, marks in parts.items():
        wrong = [about for about, is_right in marks if not is_right]
        share = f" ({1 - len(wrong) / len(marks):.0%})" if marks else ""
        print(f"  {part}: {len(marks) - len(wrong)}/{len(marks)}{share}")
        for about in wrong if misses else ():
            print(f"    - {about}")
