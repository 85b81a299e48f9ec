"""Whole-process times on generated workspaces, in paired runs: `python -m benchmarks.speed`. POSIX only."""

import itertools
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer

from benchmarks.scripted_server import serving

SCRIPTED = "openai/scripted"
LOG_BYTES = 3400
TODAY = date(2026, 12, 1)
_SYLLABLES = ["ka", "lo", "mer", "vin", "sa", "tor", "bel", "ri", "dun", "pa", "quel", "os", "wen", "ith", "gar", "nu"]
_LASTING = (
    "Decision: {Name} will use {thing} for the {other} project from now on, because it costs {number} less.",
    "{Name} prefers {thing} reports on Mondays, never by phone.",
    "The {thing} server for {Name} listens on port {number}.",
    "Lesson: always restart {thing} before migrating {other}.",
    "[ ] Send {Name} the {thing} contract",
)
# A word of each of those, and the section and kind that the scripted model gives it. None of these fades.
_FILING = {
    "Decision:": ("Decisions", "decision"),
    "prefers": ("People", "standing"),
    "listens": ("Servers", "standing"),
    "Lesson:": ("Lessons", "lesson"),
    "[ ]": ("Tasks", "task"),
}
_SETTINGS = {"contextTokens": 128_000, "maxTokens": 100_000_000, "pricePerMillion": {"input": 0, "output": 0}}
_PASSING = (
    "Looked at the {thing} logs with {Name} for a while; {number} lines and nothing odd in them.",
    "{Name} asked what was for lunch, then went back to the {thing} page.",
    "The {thing} build failed once on {other} and passed on the retry after {number} seconds.",
    "Tidied {number} old messages about {thing}. {Name} said thanks, and mentioned the weather.",
    "Standup ran long. {Name} is still on {thing}, and {other} can wait until after coffee.",
)


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def write_log(workspace: Path, day: date) -> None:
    """About one line in eight is worth keeping."""
    chance = random.Random(day.toordinal())
    text = f"# {day}\n"
    for number in itertools.count():
        if len(text) >= LOG_BYTES:
            break
        name, thing, other = ("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(3))
        sentence = chance.choice(_LASTING if chance.random() < 0.125 else _PASSING)
        text += f"\n## {8 + number // 6:02}:00\n" if number % 6 == 0 else ""
        text += (
            "- " + sentence.format(Name=name.title(), thing=thing, other=other, number=chance.randint(10, 9999)) + "\n"
        )
    (workspace / "memory").mkdir(parents=True, exist_ok=True)
    (workspace / "memory" / f"{day}.md").write_text(text, encoding="utf-8")


def write_wordy_workspace(workspace: Path, size: int) -> None:
    """Logs of so many bytes, from the English training logs with other names and figures, and an index of links."""
    chance, logs = random.Random(0), sorted((Path(__file__).parent.parent / "training" / "logs").glob("en-[0-35-9]*"))
    texts = [re.sub(r" ?\{[a-z+^]+\}", "", text) for log in logs for text in log.read_text("utf-8").split("===\n")]

    def name(_: object = None) -> str:
        return "".join(chance.choices(_SYLLABLES, k=3)).title()

    (workspace / "memory").mkdir(parents=True)
    day = TODAY
    while size > 0:
        day -= timedelta(1)
        text = re.sub(r"(?<=[a-z] )[A-Z][a-z]+(?<!day)\b", name, "\n".join(chance.sample(texts, 4)))
        text = re.sub(r"(?<![\d:-])\d{3,}(?![\d:-])", lambda _: str(chance.randint(100, 9999)), text)
        size -= (workspace / "memory" / f"{day}.md").write_bytes(text.encode())
    memory = "# Memory\n"
    while len(memory) < 50_000:
        memory += f"\n## {name()}\n" if chance.random() < 0.05 else ""
        memory += f"- [{(page := name())}](memory/{page.lower()}.md): the {name()} account and the {name()} project\n"
        (workspace / "memory" / f"{page.lower()}.md").write_text(f"# {page}\n\n- {name()} runs it.\n", encoding="utf-8")
    (workspace / "MEMORY.md").write_text(memory, encoding="utf-8")


def keep_lasting(text: str) -> dict[str, str] | None:
    filings = (filing for word, filing in _FILING.items() if word in text)
    return next(({"text": text, "section": section, "kind": kind} for section, kind in filings), None)


def timed(*arguments: str) -> Timing:
    # An installed package has its bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return Timing(time.perf_counter() - started, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def dream(workspace: Path, today: date = TODAY, model: str = "offline") -> Timing:
    return timed("-m", "autodream", "run", str(workspace), "--model", model, "--today", str(today))


def write_logs(workspace: Path, count: int) -> Path:
    shutil.rmtree(workspace, ignore_errors=True)
    for age in range(1, count + 1):
        write_log(workspace, TODAY - timedelta(age))
    return workspace


def remembered(workspace: Path, logs: int) -> Path:
    """So many logs, of which the scripted model has kept every lasting line. One that is there already is reused."""
    if not workspace.exists():
        write_logs(workspace, logs).joinpath(".autodream.json").write_text(json.dumps(_SETTINGS), encoding="utf-8")
        dream(workspace, model=SCRIPTED)
    entries = json.loads((workspace / "memory" / "index.json").read_bytes())["stats"]["totalEntries"]
    print(f"{logs:,} logs have given {entries:,} entries", flush=True)
    return workspace


def compare(title: str, first: Callable[[int], Timing], second: Callable[[int], Timing], runs: int) -> None:
    pairs = [(first(run), second(run)) for run in range(runs)]
    one, other = (statistics.median(timing.seconds for timing in side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(a.seconds / b.seconds for a, b in pairs)
    peak = max(a.megabytes for a, _ in pairs)
    print(f"{title}: {one:.2f} s against {other:.2f} s, ratio {ratio:.2f}, peak {peak:.0f} MB", flush=True)


def imports(_: int) -> Timing:
    return timed("-c", "import typer, jinja2")


def first_dreams(root: Path, runs: int) -> None:
    def first(logs: int) -> Callable[[int], Timing]:
        return lambda _: dream(write_logs(root / "first", logs))

    def wordy(size: int) -> Timing:
        shutil.rmtree(root / "wordy", ignore_errors=True)
        write_wordy_workspace(root / "wordy", size)
        return dream(root / "wordy")

    compare("5 MB of wordy logs, against 0.5 MB", lambda _: wordy(5_000_000), lambda _: wordy(500_000), runs)
    compare("First dream on 3,650 logs, against 365", first(3650), first(365), runs)


def nights(root: Path, runs: int) -> None:
    year, decade, month = (remembered(root / str(logs), logs) for logs in (365, 3650, 30))
    dream(year)  # unmeasured, since the calendar may have work
    compare("Quiet night on 365 logs, against the imports", lambda _: dream(year), imports, 3 * runs)

    def nightly(workspace: Path, model: str) -> Callable[[int], Timing]:
        shutil.rmtree(copy := root / f"{workspace.name}-on", ignore_errors=True)
        shutil.copytree(workspace, copy)

        def next_night(night: int) -> Timing:
            write_log(copy, TODAY + timedelta(night + 1))
            return dream(copy, TODAY + timedelta(night + 2), model)

        next_night(-1)  # unmeasured, since a copy's logs are all opened once
        return next_night

    for model in (SCRIPTED, "offline"):
        compare(f"One new log on 3,650, against on 30, {model}", nightly(decade, model), nightly(month, model), runs)


def main(
    runs: Annotated[int, typer.Option(min=1, help="Pairs for a first dream. A night gets three times as many.")] = 3,
    only: Annotated[Literal["first", "nights"] | None, typer.Option(help="Only these.")] = None,
    keep: Annotated[Path | None, typer.Option(metavar="DIR", help="Leave the workspaces here, or reuse them.")] = None,
) -> None:
    with tempfile.TemporaryDirectory() as folder, serving(keep_lasting) as environment:
        os.environ |= environment
        root = keep or Path(folder)
        dream(write_logs(root / "first", 30))  # unmeasured, to write the bytecode
        if only != "nights":
            first_dreams(root, runs)
        if only != "first":
            nights(root, 3 * runs)


if __name__ == "__main__":
    typer.run(main)
