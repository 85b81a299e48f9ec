"""When a dream is due, and the Node CLI's command form."""

from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from autodream.cli.app import app
from autodream.dream.night import Options, begin
from autodream.dream.pipeline import dream
from autodream.hosts.choice import open_workspace
from autodream.store.due import count_conversations
from support import MEMORY

NODE_MEMORY = """# Long-Term Memory
<!-- Last consolidated: 2026-02-01T04:00:00.000Z -->

## People & Relationships
- Jonas runs the glaze shop (2026-01-20)

## Technical Decisions
- Chose an electric kiln [2026-01-22]
"""


def short(home, *flags):
    return CliRunner().invoke(app, [str(home.root), *flags], catch_exceptions=False)


def write_logs(home, days):
    for day in days:
        home.log(f"[ ] Order {day} bags of clay for the spring course", day=f"2026-03-{day:02}")


def test_a_heartbeat_flow(home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "unused")
    write_logs(home, range(1, 5))
    assert "Would trigger: ❌ no" in short(home, "--stats").stdout
    assert short(home).exit_code == 0
    assert home.read() == MEMORY
    write_logs(home, [5])
    assert "Would trigger: ✅ yes" in short(home, "--stats").stdout
    assert short(home).exit_code == 0
    assert home.json("history")["history"][0]["model"] == "offline"
    assert "Would trigger: ❌ no" in short(home, "--stats").stdout


def test_both_thresholds_must_be_met(home):
    home.dream()
    write_logs(home, range(11, 16))
    assert home.json("run", "--if-due", "--today", "2026-03-10")["status"] == "skipped"
    assert home.json("status", "--today", "2026-03-10").items() >= {"unreadLogs": 5, "due": False}.items()
    assert home.json("run", "--if-due", "--today", "2026-03-16")["status"] == "dreamed"


def test_force_lookback_and_the_node_settings(empty):
    empty.write("MEMORY.md", NODE_MEMORY)
    empty.configure(
        maxLines=200, lookbackDays=30, memoryDir="memory", categories=["People"], triggerThreshold={"minNewFiles": 5}
    )
    write_logs(empty, [1, 9])
    assert (
        short(empty, "--force", "--lookback", "3", "--max-lines", "100", "--verbose", "--today", "2026-03-10").exit_code
        == 0
    )
    assert set(NODE_MEMORY.splitlines()) <= set(empty.read().splitlines())
    assert "Order 9 bags" in empty.read()
    assert "Order 1 bags" not in empty.read()
    assert empty.record("Jonas")["source"] == "migration"


@pytest.mark.parametrize(("minutes", "expected"), [([], 0), ([0, 29, 58], 1), ([0, 30], 2), ([200, 0, 10, 100], 3)])
def test_a_gap_of_thirty_minutes_starts_a_conversation(minutes, expected):
    start = datetime(2026, 3, 1, tzinfo=UTC)
    assert count_conversations(start + timedelta(minutes=minute) for minute in minutes) == expected


def test_conversations_count_in_place_of_files_and_a_quiet_run_resets_them(home):
    home.configure(triggerThreshold={"minSessions": 2, "minHoursSinceLastRun": 0})
    home.dream(today="2026-03-01")
    times = [datetime(2026, 3, day, tzinfo=UTC) for day in (4, 5)]
    workspace = open_workspace(home.root, "2026-03-10")
    workspace.host.conversation_times = lambda since: [time for time in times if time > since]
    assert begin(workspace, Options()).dueness.is_due
    dream(workspace, None, Options(if_due=True))
    assert not begin(workspace, Options()).dueness.is_due


def test_a_misspelt_setting_names_the_nearest(home):
    home.configure(maxChar=5000, triggerThreshold={"minNewFile": 1})
    first, second = home.json("run")["warnings"]
    assert "'maxChars'" in first
    assert "'minNewFiles'" in second


@pytest.mark.parametrize(
    "settings",
    [
        *({"memoryDir": path} for path in ("..", "/tmp", ".", "skills", "skills/x", "~/notes")),
        *({"memoryIndex": path} for path in ("../MEMORY.md", "SOUL.md", "agents.md", "memory/archive.md", "notes.txt")),
        *({"memoryFiles": [path]} for path in ("../x.md", "USER.md", "memory/2026-03-01.md")),
        {"triggerThreshold": {"minHoursSinceLastRun": 1e12}},
        {"promotion": "sometimes"},
        {"timezone": "Mars/Olympus"},
    ],
)
def test_a_wrong_or_out_of_scope_setting_is_exit_2(home, settings):
    home.configure(**settings)
    assert next(iter(settings)) in home.json("run", exit_code=2)["message"]


def test_a_mistyped_command_gets_a_suggestion():
    result = CliRunner().invoke(app, ["statsu"])
    assert result.exit_code == 2
    assert "status" in result.stderr


def test_the_line_that_heartbeats_look_for_is_the_same_in_any_language(home):
    home.configure(language="de")
    assert "Would trigger: ❌ no" in home.cli("--stats").stdout
