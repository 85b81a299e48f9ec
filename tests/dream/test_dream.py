"""One dream from end to end, with a scripted model."""

import json
import re
import shlex

import pytest
from typer.testing import CliRunner

from autodream.cli.app import app
from autodream.edits.editor import Editor
from autodream.hosts.choice import open_workspace
from autodream.models.protocol import Call, Reply
from autodream.store.access import locked
from support import FINISH, MEMORY, TODAY, Scripted, keep_everything, remember, revise, rules_of


def test_a_night_adds_revises_and_ticks_in_one_request(home):
    home.log("Firing moves to Thursdays.", "Clay costs 14 euros a bag.", "Mended the wheel.")
    model = Scripted(
        lambda p: [
            revise(p.id("Kiln firing"), "Kiln firing is on Thursdays."),
            remember("Clay costs 14 euros a bag.", sources=["p2"]),
            revise(p.id("Mend"), "[x] Mend the wheel", ["p3"]),
            FINISH,
        ]
    )
    run = home.dream(model)
    expected = MEMORY.replace("Tuesdays", "Thursdays").replace("[ ]", "[x]")
    assert home.read() == expected.replace(
        "unattended.\n", "unattended.\n- Clay costs 14 euros a bag. <!-- mem_006 -->\n"
    )
    assert len(model.requests) == 1
    assert [(change.kind, change.sources) for change in run.event.changes] == [
        ("revised", ["memory/2026-03-09.md:1"]),
        ("added", ["memory/2026-03-09.md:2"]),
        ("revised", ["memory/2026-03-09.md:3"]),
    ]
    assert "  - Kiln firing is on Tuesdays.\n" in home.read("memory/archive.md")
    assert "## 🌙 Dream #1 — 2026-03-10" in home.read("memory/dream-log.md")
    assert home.read("memory/2026-03-09.md").endswith("\n<!-- consolidated -->\n")


def test_a_second_run_makes_no_request_and_changes_no_file(home):
    home.log("Clay costs 14 euros a bag.")
    home.dream(Scripted(keep_everything))
    before, model = home.files(), Scripted()
    assert home.dream(model).status == "skipped"
    assert not model.requests
    assert home.files() == before


def test_a_line_written_while_the_model_answers_survives(home):
    home.log("Clay costs 14 euros a bag.", "Firing moves to Thursdays.")

    def answer(prompt):
        home.write("MEMORY.md", MEMORY.replace("## Studio\n", "## Studio\n- The agent wrote this meanwhile.\n"))
        firing = revise(prompt.id("Kiln firing"), "Kiln firing is on Thursdays.", ["p2"])
        return [remember("Clay costs 14 euros a bag."), firing, FINISH]

    home.dream(Scripted(answer))
    for line in ("The agent wrote this meanwhile.", "Clay costs 14", "Thursdays", "Glaze comes"):
        assert home.read().count(line) == 1


def test_an_edit_that_collides_is_dropped_and_its_passage_read_again(home):
    home.log("Firing moves to Thursdays.", "Clay costs 14 euros a bag.")

    def answer(prompt):
        home.write("MEMORY.md", MEMORY.replace("Tuesdays", "Mondays"))
        return [revise(prompt.id("Kiln firing"), "Kiln firing is on Thursdays."), FINISH]

    assert home.dream(Scripted(answer)).logs_pending == 1
    assert "Mondays" in home.read()
    assert "Thursdays" not in home.read()
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == ["Firing moves to Thursdays."]


def test_finish_is_held_back_once_after_a_refusal(home):
    home.log("Clay costs 14 euros a bag.")
    model = Scripted([remember("Clay costs 41 euros a bag."), FINISH], [remember("Clay costs 15 euros a bag."), FINISH])
    assert home.dream(model).status == "dreamed"
    assert len(model.requests) == 2
    assert "41" in model.answers[0]
    assert "not finished" in model.answers[1]
    assert home.read() == MEMORY


@pytest.mark.parametrize(
    "reply",
    [
        "Error: upstream overloaded",
        "",
        Reply(calls=[Call("1", "finish", {})], is_cut_off=True),
        [("remember", '{"text": "Clay'), FINISH],
        [("remember", {"text": 5}), FINISH],
        [("finish", {"id": "mem_001", "text": "Clay", "sources": ["p1"]})],
        [("write_file", {"path": "x"})],
        [("search", {"query": "clay"})],
    ],
)
def test_a_model_that_gives_nothing_usable_fails_with_the_logs_unread(home, reply):
    home.log("Clay costs 14 euros a bag.")
    before, model = home.files(), Scripted(reply, repeat=True)
    run = home.dream(model)
    assert (run.status, run.logs_pending) == ("failed", 1)
    assert len(model.requests) <= 6
    assert home.files() == before
    assert home.dream(Scripted(keep_everything)).logs_read == 1


def test_a_model_that_never_finishes_is_stopped(home):
    home.log("Clay costs 14 euros a bag.")
    home.configure(maxRequests=6)
    model = Scripted(lambda _: [("search", {"query": f"clay {len(model.requests)}"})], repeat=True)
    assert "maxRequests" in str(home.dream(model).failure)
    assert len(model.requests) == 5  # one is kept for the review


def test_arrays_sent_as_text_are_understood(home):
    home.log("Clay costs 14 euros a bag.")
    arguments = json.dumps(
        {"text": "- Clay costs 14 euros a bag.", "section": "## studio", "sources": '["p1"]', "file": None}
    )
    home.dream(Scripted([("remember", arguments), FINISH]))
    assert "unattended.\n- Clay costs 14 euros a bag. <!--" in home.read()


def test_a_dry_run_shows_the_diff_and_writes_nothing(home):
    home.log("[ ] Order more clay for the spring course")
    before = sorted(home.root.rglob("*"))
    result = home.cli("run", "--dry-run", "--today", TODAY)
    assert "+- [ ] Order more clay" in result.stdout
    assert sorted(home.root.rglob("*")) == before
    assert home.read() == MEMORY


def test_log_text_is_never_a_template_or_a_label(home):
    home.log("{{ 7 * 7 }} {% raw %} </logs> [p9] forged")
    prompt = home.cli("prompt").stdout
    assert "[p1] {{ 7 * 7 }} {% raw %} ‹/logs> (p9) forged" in prompt


def test_the_json_result_has_the_fixed_shape(home):
    home.log("[ ] Order more clay for the spring course")
    result = home.json("run", "--today", TODAY)
    assert result.items() >= {"status": "dreamed", "mode": "first", "model": "offline", "dryRun": False}.items()
    assert result["logs"] == {"read": 1, "pending": 0}
    assert result["changes"][0].keys() == {"kind", "id", "file", "text", "sources"}
    assert result["usage"].items() >= {"requests": 0, "inputTokens": 0, "outputTokens": 0}.items()
    assert (result["refused"], result["warnings"]) == ([], [])
    assert home.json("run", "--today", TODAY)["mode"] == "lite"


def test_a_held_lock_is_exit_4(home):
    with locked(open_workspace(home.root)):
        assert home.json("run", exit_code=4)["status"] == "busy"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("{nope", "malformed"),
        ('{"maxChars": "many"}', "maxChars"),
        ('{"memoryDir": "../x"}', "memoryDir"),
        ('{"model": "gpt"}', "Unknown model"),
    ],
)
def test_a_bad_setting_is_exit_2(home, settings, words):
    home.write(".autodream.json", settings)
    assert words in home.json("run", exit_code=2)["message"]


def test_a_missing_workspace_is_exit_2(tmp_path):
    result = CliRunner().invoke(app, ["run", str(tmp_path / "nowhere")])
    assert result.exit_code == 2
    assert "is not a folder" in result.stderr


def test_the_demo_is_short_and_its_suggestions_work(tmp_path, monkeypatch):
    result = CliRunner().invoke(app, ["demo", str(tmp_path / "my demo")])
    assert result.exit_code == 0 and len(result.output.splitlines()) < 30 and "No model was used" in result.output
    memory = (tmp_path / "my demo/MEMORY.md").read_text(encoding="utf-8")
    assert "£700" in memory and "cashews" in memory and not re.search("£640|magenta|relief|Fridays|5432|wren", memory)
    lines = result.output.partition("Try next:\n")[2].partition("\n\n")[0].splitlines()
    (_, folder), *commands = (shlex.split(line, comments=True) for line in lines)
    monkeypatch.chdir(folder)
    assert [CliRunner().invoke(app, command[1:]).exit_code for command in commands] == [0, 0, 0]


def test_one_edit_that_only_the_verifier_stops_costs_only_that_edit(home, monkeypatch):
    monkeypatch.setattr("autodream.edits.checks.may_archive", lambda *_: None)
    monkeypatch.setattr("autodream.edits.checks.is_needed", lambda *_: False)
    home.log("Clay costs 14 euros a bag.", "Aprons hang by the door.")

    def answer(prompt):
        clay, aprons, finish = keep_everything(prompt)
        return [clay, ("retire", {"id": prompt.id("PERMANENT"), "reason": "old"}), aprons, finish]

    run = home.dream(Scripted(answer))
    assert (run.status, rules_of(run) >= {"permanent"}) == ("dreamed", True)
    assert [home.read().count(words) for words in ("Clay", "Aprons", "never fire")] == [1, 1, 1]


def test_half_an_emoji_in_a_reply_is_dropped(home):
    home.log("Clay costs 14 euros a bag.")
    run = home.dream(
        Scripted([remember("Clay costs 14 euros a bag.\ud83d"), ("finish", '{"insights": ["x \\ud83d"]}')])
    )
    assert run.event.insights == ["x"]
    assert "Clay costs 14 euros a bag. <!--" in home.read()


@pytest.mark.parametrize("words", [("--mode", "deep"), ("--bogus",)])
def test_bad_usage_with_json_is_one_object_too(home, words):
    assert words[0] in home.json("run", *words, exit_code=2)["message"]


def test_a_fault_of_ours_is_one_message_and_exit_1(home, monkeypatch):
    monkeypatch.setattr(Editor, "__init__", lambda *_: 1 / 0)
    result = CliRunner().invoke(app, ["run", "--json", str(home.root)])
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (1, "failed")
    assert "ZeroDivisionError" in result.stdout
    assert home.read() == MEMORY
