"""Whole-process times on generated workspaces, in paired runs: `python -m benchmarks.speed`. POSIX only."""

import itertools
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
from typing import Annotated, NamedTuple

import typer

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


def timed(*arguments: str) -> Timing:
    # An installed package has its bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return Timing(time.perf_counter() - started, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024))


def dream(workspace: Path, today: date = TODAY) -> Timing:
    return timed("-m", "autodream", "run", str(workspace), "--model", "offline", "--today", str(today))


def compare(title: str, first: Callable[[int], Timing], second: Callable[[int], Timing], runs: int) -> None:
    pairs = [(first(run), second(run)) for run in range(runs)]
    one, other = (statistics.median(timing.seconds for timing in side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(a.seconds / b.seconds for a, b in pairs)
    peak = max(a.megabytes for a, _ in pairs)
    print(f"{title}: {one:.2f} s against {other:.2f} s, ratio {ratio:.2f}, peak {peak:.0f} MB", flush=True)


def main(
    runs: Annotated[
        int, typer.Option(min=1, help="Pairs for the longest comparison; the rest get three times as many.")
    ] = 3,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)

        def first_dream(logs: int) -> Timing:
            shutil.rmtree(root / str(logs), ignore_errors=True)
            for age in range(1, logs + 1):
                write_log(root / str(logs), TODAY - timedelta(age))
            return dream(root / str(logs))

        def next_night(logs: int, night: int) -> Timing:
            write_log(root / str(logs), TODAY + timedelta(night))
            return dream(root / str(logs), TODAY + timedelta(night + 1))

        def wordy(size: int) -> Timing:
            shutil.rmtree(root / "wordy", ignore_errors=True)
            write_wordy_workspace(root / "wordy", size)
            return dream(root / "wordy")

        def imports(_: int) -> Timing:
            return timed("-c", "import typer, jinja2")

        first_dream(30)  # unmeasured, to write the bytecode
        compare("First dream on 30 logs, against the imports", lambda _: first_dream(30), imports, 3 * runs)
        compare("5 MB of wordy logs, against 0.5 MB", lambda _: wordy(5_000_000), lambda _: wordy(500_000), runs)
        compare("First dream on 3,650 logs, against 365", lambda _: first_dream(3650), lambda _: first_dream(365), runs)
        compare("Quiet night with 365 logs, against the imports", lambda _: dream(root / "365"), imports, 3 * runs)
        compare(
            "One new log on 3,650, against on 30", lambda n: next_night(3650, n), lambda n: next_night(30, n), 3 * runs
        )


if __name__ == "__main__":
    typer.run(main)
