import json
import re

import pytest
import typer.main
import yaml

from autodream.cli import setup
from autodream.cli.app import app
from autodream.package import bundled
from support import MEMORY

FACT = "The spare key is with Odile."
SKILL = "skills/autodream/SKILL.md"


def problems(home):
    result = home.cli("doctor", "--json")
    found = {check["name"]: check["detail"] for check in json.loads(result.stdout)["checks"] if check["remedy"]}
    assert result.exit_code == bool(found)
    return found


def test_the_skill_is_always_visible_and_names_real_commands():
    _, front, body = (bundled("skill") / "SKILL.md").read_text(encoding="utf-8").split("---\n", 2)
    assert yaml.safe_load(front)["name"] == "autodream"
    assert "requires" not in yaml.safe_load(front)["metadata"]["openclaw"]
    assert set(re.findall(r"`autodream (\w+)", body)) <= set(typer.main.get_command(app).commands)


def test_install_can_be_repeated_and_keeps_what_was_chosen(home, host):
    host.configure(userTimezone="Asia/Tokyo")
    home.log(FACT)
    first = home.cli("install", "--schedule=30 5 * * *", "--notify=silent", "--payload=command", "--channel=signal")
    assert first.exit_code == 0
    assert FACT in home.read()
    files, (job,) = home.files(), host.plan["jobs"]
    assert (job["name"], job["schedule"]) == ("auto-memory-dream", {"expr": "30 5 * * *", "tz": "Asia/Tokyo"})
    assert "--unattended" in json.loads(job["flags"]["command-argv"])
    assert home.cli("install").exit_code == 0
    assert (home.files(), host.plan["jobs"]) == (files, [job])
    assert home.cli("run", "--unattended").stdout == "NO_REPLY\n"
    home.json("undo")
    assert home.read() == MEMORY


def test_a_dry_run_changes_nothing(home, host):
    host.configure(plugins={"memory-dream": {"config": {"minHours": 12}}})
    before = sorted(home.root.rglob("*"))
    assert home.cli("install", "--dry-run", "--notify=full").stdout.count("Would ") == 7
    assert sorted(home.root.rglob("*")) == before
    assert host.calls() == host.calls("cron", "list")


def test_the_old_skills_job_gives_way_and_hands_on_its_time_and_chat(home, host):
    old = {"id": "old", "name": "auto-memory-dream", "schedule": {"expr": "0 2 * * *"}}
    old["delivery"] = {"channel": "telegram", "to": "-100"}
    anothers = old | {"id": "other", "agentId": "other"}
    host.steer(jobs=[old, anothers])
    assert "prompt-only" in problems(home)["job"]
    home.cli("install")
    *others, ours = host.plan["jobs"]
    assert others == [old | {"enabled": False}, anothers]
    assert [ours["flags"][key] for key in ("cron", "to", "tools")] == ["0 2 * * *", "-100", "exec"]


@pytest.mark.parametrize(
    ("delivery", "flag"),
    [({"mode": "none"}, "--no-deliver"), ({"mode": "webhook", "to": "https://x.test"}, "--webhook=https://x.test")],
)
def test_the_owners_delivery_and_model_outlast_another_install(home, host, delivery, flag):
    home.cli("install", "--model=offline")
    host.steer(jobs=[host.plan["jobs"][0] | {"delivery": delivery}])
    home.cli("install", "--schedule=0 5 * * *")
    assert host.calls("cron", "add")[-1][-2] == flag
    assert home.json("run")["model"] == "offline"


def test_the_plugins_settings_are_carried_over_beneath_the_owners(home, host):
    theirs = {"minSessions": 3, "minHours": 12, "memoryFiles": ["SOUL.md"], "model": "acme/small"}
    host.configure(plugins={"memory-dream": {"config": theirs}})
    home.configure(triggerThreshold={"minHoursSinceLastRun": 6})
    assert "memoryFiles would not be valid" in home.cli("install").stdout
    assert json.loads(home.read(".autodream.json")) == {
        "triggerThreshold": {"minHoursSinceLastRun": 6, "minSessions": 3},
        "model": "openclaw/acme/small",
    }


@pytest.mark.parametrize("cause", ["Gateway not reachable", "not on the PATH", "no OpenClaw agent"])
def test_without_a_job_the_first_dream_still_runs(home, host, cause):
    host.steer(is_down=True)
    if "PATH" in cause:
        (host.state / "openclaw").unlink()
    if "agent" in cause:
        host.configure(workspace="~/elsewhere")
    home.log(f"📌 PIN: {FACT}")
    result = home.cli("install")
    assert (result.exit_code, cause in result.stdout, "0 4 * * *" in result.stdout) == (1, True, False)
    assert FACT in home.read()


@pytest.mark.parametrize("option", ["--schedule=nightly", "--notify=loud", "--model=gpt"])
def test_a_bad_option_installs_nothing(home, host, option):
    assert home.cli("install", option).exit_code == 2
    assert (list(home.files()), host.calls()) == (["MEMORY.md"], [])


def test_a_full_dream_is_offered_past_the_cap(home, host, monkeypatch):
    host.configure(bootstrapMaxChars=2000)
    home.append("MEMORY.md", "\n## Shelves\n" + "".join(f"- Shelf {n} holds batch {n * 7}.\n" for n in range(100)))
    assert "--mode full" in home.cli("install").stdout
    assert "dropped" in problems(home)["size"]
    monkeypatch.setattr(setup, "is_at_terminal", lambda: True)
    assert home.cli("install", stdin="y\n").exit_code == 0
    assert problems(home) == {}


def test_uninstall_removes_only_the_job_and_the_skill(home, host):
    home.cli("install")
    files = home.files()
    assert home.cli("uninstall", "--dry-run").stdout.count("Would remove") == 2
    assert home.files() == files
    assert home.cli("uninstall").exit_code == 0
    del files[SKILL]
    assert (home.files(), host.plan["jobs"]) == (files, [])
    assert home.cli("uninstall").stdout == "Nothing is installed here.\n"


def test_doctor_names_each_problem(home, host):
    assert set(problems(home)) == {"skill", "job", "built-in dreaming"}
    home.cli("install")
    host.steer(jobs=[host.plan["jobs"][0] | {"state": {"lastRunAtMs": 1, "lastRunStatus": "error"}}])
    host.steer(replies=["No."] * 5)
    home.log(FACT)
    home.cli("run")
    host.write("MEMORY.md", MEMORY, "untrusted")
    for name in ("AGENTS.md", "SOUL.md", "USER.md"):
        home.write(name, "x" * 25_000)
    assert "OpenClaw loads 16,000." in home.cli("doctor").stdout  # USER.md has a cap of its own
    home.write("IDENTITY.md", "x" * 25_000)
    host.steer(replies=["No."])
    assert set(problems(home)) == {"job", "model", "last dream", "size", "trust"}


def test_doctor_tells_of_the_hosts_other_memory_plugins(home, host):
    host.configure(plugins={"memory-core": {"config": {"dreaming": {"enabled": False}}}, "lossless-claw": {}})
    assert "built-in dreaming: Off.\n✅ lossless-claw: Present" in home.cli("doctor").stdout


def test_doctor_without_a_host(home):
    assert set(problems(home)) == {"host"}


@pytest.mark.parametrize(
    ("settings", "is_turned_off"),
    [
        ({}, True),
        ({"plugins": {"memory-core": {"config": {"dreaming": {"enabled": True}}}}}, False),
        ({"entries": {"main": {}, "other": {}}}, False),
    ],
)
def test_built_in_dreaming_is_turned_off_unless_someone_relies_on_it(home, host, settings, is_turned_off):
    host.configure(**settings)
    told = home.cli("install").stdout
    assert "stop loading MEMORY.md" in told and ("Turned off" in told) == is_turned_off == bool(host.calls("config"))
    assert ("built-in dreaming" in problems(home)) != is_turned_off
