"""One plain status, the same wherever it is given."""

import json

import pytest

from autodream.errors import Failure
from autodream.reports.messages import message
from dashboard_support import page_data
from support import FINISH, TODAY, Scripted, remember


def outage(prompt):
    raise Failure("The server is overloaded.")


def fail(home):
    home.log("Clay is late.")
    home.dream(Scripted(outage))


def ask(home):
    home.log("Clay is late.")
    home.dream(Scripted([("ask", {"question": "Order elsewhere?"}), FINISH]))


def keep_nothing(home):
    home.log("Clay is late.")
    told = message(home.dream(Scripted([remember("Clay is 14 days late."), FINISH], [FINISH])))
    assert "kept nothing" in told and "Nothing needed" not in told


TROUBLES = {
    "failed": (fail, "autodream run"),
    "waiting": (ask, "autodream pending"),
    "unread": (lambda home: home.log("Clay is late.", day="2026-03-05"), "autodream run"),
    "damage": (lambda home: home.write("MEMORY.md", ""), "autodream restore MEMORY.md"),
    "removed": (
        lambda home: home.write("MEMORY.md", home.read().replace("never fire", "fire")),
        "autodream restore mem_004",
    ),
    "skipped": (keep_nothing, "autodream run --reread memory/2026-03-09.md"),
    "budget": (lambda home: home.append("MEMORY.md", f"- {'Cups and bowls. ' * 1200}\n"), "autodream run --mode full"),
}


def verdicts(home):
    """Of `status`, `verify` and the dashboard."""
    results = [home.json("status", "--today", TODAY), json.loads(home.cli("verify", "--json").stdout), page_data(home)]
    return [(result["fine"], result["todo"]) for result in results]


def test_all_say_that_memory_is_fine(home):
    home.log("Swept up.")
    assert "✅ Memory is fine." in message(home.dream(Scripted()))
    assert verdicts(home) == [(True, [])] * 3
    assert all(home.cli(command).stdout.startswith("✅ Memory is fine.") for command in ("status", "verify"))


@pytest.mark.parametrize("name", TROUBLES)
def test_all_say_the_same_thing_to_do(home, name):
    home.dream(Scripted(), "2026-03-01")
    cause, command = TROUBLES[name]
    cause(home)
    (fine, [problem]), *others = verdicts(home)
    assert (fine, problem["name"], problem["command"]) == (False, name, command)
    assert others == [(False, [problem])] * 2
    assert problem["text"] in home.cli("doctor", "--model", "offline").stdout


@pytest.mark.parametrize("name", ["failed", "unread", "damage", "removed", "budget"])
def test_the_advice_works(home, name):
    home.dream(Scripted(), "2026-03-01")
    cause, command = TROUBLES[name]
    cause(home)
    home.cli(*command.split()[1:], *(["--model", "offline"] if " run" in command else []), "--today", TODAY)
    assert home.json("status", "--today", TODAY)["fine"]
