from pathlib import Path

import pytest

from autodream.errors import BadUsage, Failure
from autodream.hosts.choice import open_workspace
from autodream.hosts.openclaw.config import read_config


def write_settings(text, name="openclaw.json"):
    (Path.home() / ".openclaw").mkdir(exist_ok=True)
    (Path.home() / ".openclaw" / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("agents", "expected"),
    [
        ("{}", {"main": ".openclaw/workspace"}),
        ("{defaults: {workspace: '~/${PLACE}'}}", {"main": "den"}),
        ("{entries: {a: {}, B: {default: true}}}", {"b": ".openclaw/workspace", "a": ".openclaw/workspace-a"}),
        ("{list: [{id: 'a'}, {id: 'b', workspace: '~/b'}]}", {"a": ".openclaw/workspace", "b": "b"}),
        ("{ownership: 'explicit', defaults: {workspace: '~/w'}, entries: {a: {}, b: {}}}", {"a": "w/a", "b": "w/b"}),
        ("{$include: './agents.json5', entries: {b: {}}}", {"a": "a", "b": ".openclaw/workspace-b"}),
        ("{entries: 3, defaults: {workspace: 4}}", {"main": ".openclaw/workspace"}),
    ],
)
def test_workspaces_are_where_the_host_has_them(agents, expected, monkeypatch):
    monkeypatch.setenv("PLACE", "den")
    write_settings("{entries: {a: {workspace: '~/a'}}}", "agents.json5")
    write_settings(f"\ufeff// mine\n{{agents: {agents},}}")
    assert list(read_config().workspaces().items()) == [(name, Path.home() / path) for name, path in expected.items()]


def test_the_host_gives_the_defaults_and_the_owner_overrides_them(home, host, tmp_path, monkeypatch):
    monkeypatch.chdir(host.state)
    entries = {"main": {}, "small": {"workspace": str(tmp_path), "bootstrapMaxChars": 5000}}
    host.configure(entries=entries, userTimezone="Asia/Tokyo", bootstrapMaxChars=30_000)
    opened = open_workspace(None)
    assert (opened.root, opened.settings.timezone, opened.budget.chars) == (home.root.resolve(), "Asia/Tokyo", 27_000)
    assert open_workspace(None, agent="small").budget.chars == 4500
    home.configure(maxChars=9000)
    assert open_workspace(None).budget.chars == 9000


def test_a_zone_that_the_host_cannot_use_is_ignored(home, host):
    host.configure(userTimezone="Mars/Olympus")
    assert open_workspace(home.root).settings.timezone is None


def test_an_agent_must_exist_and_match_the_folder(host, tmp_path):
    with pytest.raises(BadUsage, match="it has main"):
        open_workspace(None, agent="nobody")
    with pytest.raises(BadUsage, match="only one"):
        open_workspace(tmp_path, agent="main")


@pytest.mark.parametrize("text", ["{agents: ", '{"$include": "openclaw.json"}', '{"$include": "missing.json"}'])
def test_broken_settings_stop_only_what_needs_them(home, text):
    write_settings(text)
    assert "cannot be read" in home.json("run")["warnings"][0]
    with pytest.raises(Failure, match="cannot be read"):
        open_workspace(None, agent="main")
