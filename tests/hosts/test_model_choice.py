"""The logs go only where the owner chose."""

import json
from pathlib import Path

import pytest

from autodream.dream.night import Options
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import Missing, choose_model, with_reviewer
from autodream.hosts.openclaw.config import HostConfig
from autodream.hosts.openclaw.model_settings import model_settings
from autodream.models.protocol import Server
from support import Scripted, keep_everything

FACT = "The spare key is with Odile."
STATE = "memory/.autodream/state.json"


def dreamed_with(home, name, url=""):
    model = Scripted(keep_everything)
    model.name, model.server = name, Server(*name.split("/"), url)
    home.log("Clay comes from Devon.", day="2026-03-01")
    home.dream(model, "2026-03-02")
    home.log(FACT)


def chosen(home, spec=None):
    return choose_model(open_workspace(home.root), spec)


@pytest.mark.parametrize("key", ["OPENAI_API_KEY", "ANTHROPIC_API_KEY"])
def test_the_hosts_model_comes_before_a_stray_key(home, host, monkeypatch, key):
    monkeypatch.setenv(key, "for-embeddings")
    assert chosen(home).name == "openclaw"
    (host.state / "openclaw").unlink()
    home.log(FACT)
    assert "does not take its place" in home.json("run", exit_code=1)["message"]


@pytest.mark.parametrize("is_from_the_release", [False, True])
def test_a_model_that_has_gone_missing_fails_the_dream_until_offline_is_named(home, monkeypatch, is_from_the_release):
    dreamed_with(home, "anthropic/claude-sonnet-5-5")
    if is_from_the_release:
        home.write(STATE, json.dumps(json.loads(home.read(STATE)) | {"lastModel": None}))
    monkeypatch.setenv("OPENAI_API_KEY", "for-embeddings")
    failed = home.json("run", exit_code=1)
    assert "ANTHROPIC_API_KEY" in failed["message"] and failed["logs"]["pending"] == 1
    assert home.json("run", "--model", "offline")["status"] == "dreamed"
    assert home.json("run", exit_code=1)["logs"]["pending"] == 1 and isinstance(chosen(home), Missing)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "back-again")
    assert chosen(home).name == "anthropic/claude-sonnet-5-5" and not isinstance(chosen(home), Missing)


def test_a_workspace_that_never_had_a_model_stays_offline(home):
    for day in ("2026-03-01", "2026-03-02"):
        home.log(f"Decided on {day} to fire on Fridays.", day=day)
        assert home.json("run")["model"] == "offline"


@pytest.mark.parametrize("spec", [None, "openai/qwen3"])
def test_logs_meant_for_ones_own_server_do_not_go_to_the_provider(home, monkeypatch, spec):
    dreamed_with(home, "openai/qwen3", "http://mira:hunter2@gpu.example:11434/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "for-embeddings")
    assert "server at gpu.example, and OPENAI_BASE_URL is not set" in chosen(home, spec).reason
    assert "hunter2" not in home.read(STATE)
    assert not isinstance(chosen(home, "openai"), Missing)


def test_each_models_server_is_remembered_the_reviewers_too(home, monkeypatch):
    dreamed_with(home, "openai/gpt-oss-20b", "http://127.0.0.1:11434/v1")
    home.dream(Scripted(keep_everything))
    home.configure(model="openai/gpt-oss-20b", reviewModel="openai/gpt-oss-20b")
    assert isinstance(chosen(home, "openai/gpt-oss-20b"), Missing)
    assert isinstance(with_reviewer(Options(), open_workspace(home.root)).reviewer, Missing)
    monkeypatch.setenv("OPENAI_BASE_URL", "https://openrouter.ai/api/v1")
    assert "names another" in chosen(home).reason and not isinstance(chosen(home, "openai/gpt-oss-20b"), Missing)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost:8000/v1")
    assert not isinstance(chosen(home), Missing)


def test_unreadable_host_settings_do_not_let_a_key_choose(home, host, monkeypatch):
    (host.state / "openclaw.json").write_text("{")
    monkeypatch.setenv("OPENAI_API_KEY", "for-embeddings")
    assert isinstance(chosen(home), Missing)


def test_install_names_the_model_and_saves_it(home, host, monkeypatch):
    host.configure(model={"primary": "ollama/qwen3"})
    assert "The model openclaw (ollama/qwen3) will read the logs." in home.cli("install").stdout
    assert json.loads(home.read(".autodream.json"))["model"] == "openclaw"

    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    assert "openai/qwen3 (at 127.0.0.1) will read" in home.cli("install", "--model", "openai/qwen3").stdout
    monkeypatch.delenv("OPENAI_BASE_URL")  # as in the gateway
    assert "OPENAI_BASE_URL is not set" in chosen(home).reason
    home.cli("install", "--model", "openai")
    assert not isinstance(chosen(home), Missing)


def test_doctor_tries_two_rounds_and_a_review(home, host):
    told = home.cli("doctor").stdout
    first, second, review = (call[-2] for call in host.calls("infer"))
    assert "Result: Good" in second and "<edits>" in review and "Kiln" not in first + second + review
    assert "passed a plainly false edit" in told and "price of openclaw is not known" in told


LOCAL = {"baseUrl": "http://127.0.0.1:11434", "models": [{"id": "qwen3", "contextWindow": 16000}]}


@pytest.mark.parametrize(
    ("defaults", "expected"),
    [
        ({}, (("", "", ""), None, False)),
        ({"model": "ollama/qwen3"}, (("ollama", "qwen3", LOCAL["baseUrl"]), 16000, False)),
        ({"model": "Big", "models": {"openai/gpt/x": {"alias": "big"}}}, (("openai", "gpt/x", ""), None, False)),
        ({"model": {"primary": "codex/gpt"}}, (("codex", "gpt", ""), None, True)),
        (
            {"model": "anthropic/opus", "models": {"anthropic/*": {"agentRuntime": {"id": "claude-cli"}}}},
            (("anthropic", "opus", ""), None, True),
        ),
    ],
)
def test_the_hosts_settings_say_where_its_model_runs(defaults, expected):
    config = HostConfig(Path(), {"agents": {"defaults": defaults}, "models": {"providers": {"ollama": LOCAL}}})
    assert model_settings(config, "main", "") == expected
