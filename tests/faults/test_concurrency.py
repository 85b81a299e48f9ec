"""Several runs at once, beside another writer."""

import multiprocessing
import os
import re
import time
from collections import Counter
from pathlib import Path

import pytest

from autodream.errors import Busy
from support import MEMORY, TODAY, Scripted, keep_everything


def dream_again_and_again(home, times, outcomes):
    for _ in range(times):
        try:
            outcomes.put(str(home.dream(Scripted(keep_everything, repeat=True)).status))
        except Busy:
            outcomes.put("busy")
        time.sleep(0.01)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the runs are forked")
def test_runs_at_once_and_an_appending_agent_lose_and_double_nothing(home, request):
    home.configure(maxChars=10**6, maxLines=10**5)
    times = 100 if request.config.getoption("--thorough") else 4
    context = multiprocessing.get_context("fork")
    outcomes = context.SimpleQueue()
    runs = [context.Process(target=dream_again_and_again, args=(home, times, outcomes)) for _ in range(4)]
    for run in runs:
        run.start()
    written = 0
    while any(run.is_alive() for run in runs):
        written += 1
        home.append("MEMORY.md", f"- Agent line {written}.\n")
        if written % 10 == 0:
            home.log(f"Shelf {written} holds the blue bowls.", day=TODAY)
        time.sleep(0.02)
    assert [run.exitcode for run in runs] == [0] * 4
    home.dream(Scripted(keep_everything, repeat=True))

    ended = Counter(outcomes.get() for _ in range(4 * times))
    assert ended.keys() <= {"dreamed", "skipped", "busy"}
    assert sorted(map(int, re.findall(r"Agent line (\d+)", home.read()))) == list(range(1, written + 1))
    assert sorted(map(int, re.findall(r"Shelf (\d+)", home.read()))) == list(range(10, written + 1, 10))
    print(f"{dict(ended)}; {written} lines appended to MEMORY.md and {written // 10} to the log")


@pytest.mark.parametrize("how", ["append", "rewrite"])
def test_a_write_between_the_compare_and_the_replace_is_rescued(home, monkeypatch, how):
    home.log("Clay costs 14 euros a bag.")
    replace = Path.replace

    def write_at_the_last_instant(source, target):
        if target.name == "MEMORY.md":
            home.append("MEMORY.md", "- Late.\n") if how == "append" else home.write("MEMORY.md", "- Late.\n" + MEMORY)
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", write_at_the_last_instant)
    home.dream(Scripted(keep_everything))
    assert [home.read().count(words) for words in ("Late.", "Clay costs", "Kiln firing")] == [1, 1, 1]
