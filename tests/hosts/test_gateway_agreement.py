"""What we assume of the host, tried in a real gateway. The tests share one workspace, and run in order."""

import contextlib
import itertools
import json
import sys
import threading
import time
from datetime import date
from pathlib import Path

import pytest

pytestmark = pytest.mark.host
PROJECT = "<!-- project: example.com/mira/shop -->"
DREAMING = "plugins.entries.memory-core.config.dreaming"
_DAYS = itertools.count(1)

# Answers as Claude Code does in print mode, and notes how it was started.
CLAUDE = f"""#!{sys.executable}
import json, os, sys
if "--version" in sys.argv or "auth" in sys.argv:
    sys.exit(print('{{"loggedIn": true, "authMethod": "claude.ai"}}' if "auth" in sys.argv else "2.1.300"))
open(os.environ["HOME"] + "/claude.json", "w").write(json.dumps(sys.argv))
result = {{"type": "result", "subtype": "success", "session_id": "s", "result": '{{"tool": "finish"}}'}}
for line in sys.stdin if "--input-format" in sys.argv else [json.dumps({{"type": "user", "text": sys.stdin.read()}})]:
    asked = json.loads(line)
    ready = {{"subtype": "success", "request_id": asked.get("request_id"), "response": {{}}}}
    answer = result if asked["type"] == "user" else {{"type": "control_response", "response": ready}}
    print(json.dumps(answer), flush=True)
"""


def log(gateway, *lines):
    gateway.workspace.log(*lines, day=f"2026-03-{next(_DAYS):02}")


def agent_edits(gateway, line):
    gateway.use_tool("write", path="MEMORY.md", content=f"{gateway.workspace.read()}- {line}\n")


def command_lines_under(process):
    for task in Path(f"/proc/{process}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in task.read_text().split():
                yield Path(f"/proc/{child}/cmdline").read_bytes()
                yield from command_lines_under(child)


def test_the_hosts_model_reads_the_logs_despite_a_key_and_no_process_shows_them(gateway, monkeypatch):
    gateway.workspace.write("MEMORY.md", "# Notes\n\n## Studio\n- Kiln firing is on Tuesdays.\n")
    log(gateway, "The spare key is with Odile.")
    monkeypatch.setitem(gateway.env, "OPENAI_API_KEY", "for-embeddings")
    monkeypatch.setitem(gateway.env, "OPENAI_BASE_URL", "http://127.0.0.1:1/v1")  # in case it were used
    gateway.model.dream_seconds, seen, results = 2, set(), []
    dream = threading.Thread(target=lambda: results.append(json.loads(gateway.autodream("run", "--json"))))
    dream.start()
    while dream.is_alive():
        with contextlib.suppress(OSError):
            seen.update(command_lines_under("self"))
        time.sleep(0.02)
    gateway.model.reset()
    assert (results[0]["model"], results[0]["usage"]["cost"]) == ("openclaw", 0) and "Odile" in gateway.workspace.read()
    assert any(b"infer" in line for line in seen) and not any(b"Odile" in line for line in seen)


def test_a_projects_rule_stays_out_of_other_conversations_through_a_dream_and_a_correction(gateway):
    log(gateway, f"Releases go out at 10:00. {PROJECT}", "Clay comes from Devon.")
    gateway.autodream("run")
    gateway.autodream("correct", "Releases", "11:00")
    prompt = gateway.next_prompt()
    assert "Releases go out at 11:00." in gateway.workspace.read()
    assert "Clay comes from Devon." in prompt and "Releases go out" not in prompt


def test_a_hand_edit_is_told_and_mended_before_it_unloads_memory(gateway):
    agent_edits(gateway, "Sweep the yard")
    gateway.workspace.append("MEMORY.md", "- Typed by hand\n")
    assert "`autodream admit MEMORY.md`" in gateway.autodream("run", "--unattended")
    assert "trusts MEMORY.md again" in gateway.at_terminal("admit", "MEMORY.md")
    agent_edits(gateway, "Oil the hinges")
    assert "Typed by hand" in gateway.next_prompt()


def test_a_forgotten_conversation_is_not_read(gateway):
    gateway.say("I am leaving Tomas in May.", session="private")
    gateway.say("My sister Ana lives in Porto.")
    assert gateway.run("openclaw", "memory", "forget", "--agent=main", "--session=agent:main:private").returncode == 0
    gateway.workspace.configure(transcripts=True)
    prompt = gateway.autodream("prompt")
    gateway.workspace.configure(transcripts=False)
    assert "Porto" in prompt and "Tomas" not in prompt


def test_built_in_dreaming_unloads_memory_and_doctor_says_so(gateway):
    """The reason why `install` turns it off."""
    at_once = '{"minScore": 0, "minRecallCount": 0, "minUniqueQueries": 0}'
    assert gateway.run("openclaw", "config", "set", f"{DREAMING}.phases.deep", at_once).returncode == 0
    gateway.workspace.log("The van is due for service in May.", day=date.today())
    jobs = gateway.openclaw("cron", "list", "--all")["jobs"]
    (job,) = (job for job in jobs if job.get("declarationKey", "").startswith("memory-core"))
    gateway.openclaw("cron", "run", job["id"], "--wait")
    assert "Promoted From Short-Term Memory" in gateway.workspace.read()
    told = gateway.autodream("doctor", "--model=offline", exit_code=1)
    assert "MEMORY.md was edited outside" in told and f"openclaw config set {DREAMING}.enabled false" in told
    agent_edits(gateway, "Wedge the clay")
    assert "Kiln firing" not in gateway.next_prompt()


def test_a_login_through_a_cli_dreams_with_no_tools(gateway, tmp_path, monkeypatch):
    gateway.stop()
    (claude := tmp_path / "claude").write_text(CLAUDE)
    claude.chmod(0o755)
    monkeypatch.setitem(gateway.env, "PATH", f"{tmp_path}:{gateway.env['PATH']}")
    file, model = gateway.state / "openclaw.json", "anthropic/claude-sonnet-4-6"
    settings = json.loads(file.read_text())
    settings["plugins"]["allow"].append("anthropic")
    settings["models"]["providers"]["anthropic"] = {"baseUrl": "http://127.0.0.1:1", "models": []}
    settings["agents"]["defaults"] |= {"model": model, "models": {model: {"agentRuntime": {"id": "claude-cli"}}}}
    file.write_text(json.dumps(settings))
    assert json.loads(gateway.autodream("run", "--json"))["status"] == "dreamed"
    started = json.loads((gateway.state.parent / "claude.json").read_text())
    assert started[started.index("--tools") + 1] == "" and "--no-session-persistence" in started
