"""A stand-in for the `openclaw` program and its database. Run as a script, this file is the program."""

import contextlib
import hashlib
import json
import os
import re
import sqlite3
import sys
from pathlib import Path


class FakeHost:
    """`plan` steers the program: `replies`, `jobs`, `is_down`, `edit_first`, `fail_runs` and `dies_midway`."""

    def __init__(self, workspace):
        self.workspace, self.state = workspace, Path.home() / ".openclaw"
        self.database = self.state / "state" / "openclaw.sqlite"

    def set_up(self, monkeypatch):
        self.database.parent.mkdir(parents=True)
        self.sql("CREATE TABLE plugin_state_entries (plugin_id, namespace, entry_key PRIMARY KEY, value_json)")
        self.configure()
        (self.state / "plan.json").write_text('{"calls": [], "jobs": [], "replies": []}')
        program = self.state / "openclaw"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{__file__}" "{self.workspace}" "$@"\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{self.state}{os.pathsep}{os.defpath}")
        return self

    def configure(self, plugins=None, entries=None, **defaults):
        agents = {"defaults": {"workspace": str(self.workspace), **defaults}, "entries": entries}
        (self.state / "openclaw.json").write_text(json.dumps({"agents": agents, "plugins": {"entries": plugins}}))

    @property
    def plan(self):
        return json.loads((self.state / "plan.json").read_text())

    def steer(self, **changes):
        (self.state / "plan.json").write_text(json.dumps(self.plan | changes))

    def calls(self, *start):
        return [words for words in self.plan["calls"] if tuple(words[: len(start)]) == start]

    def sql(self, statement, *values):
        with contextlib.closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def label(self, path):
        return self._record(path).get("originClass")

    def write(self, path, text, origin="agent"):
        """As the host's write tool does."""
        record, file = self._record(path), self.workspace / path
        if record and (record["originClass"] != "agent" or record["fileHash"] != _hash(file.read_bytes())):
            origin = "untrusted"
        file.write_bytes(text.encode())
        key = _hash(os.fsencode(self.workspace.resolve()))
        value = {"workspaceKey": key, "relativePath": path, "fileHash": _hash(text.encode()), "originClass": origin}
        row = ("core:memory-artifact-provenance", "workspace-files", path, json.dumps(value))
        self.sql("REPLACE INTO plugin_state_entries VALUES (?, ?, ?, ?)", *row)

    def append(self, path, text, origin="agent"):
        file = self.workspace / path
        self.write(path, (file.read_bytes().decode() if file.exists() else "") + text, origin)

    def answer(self, words):
        plan, flags = self.plan, dict(word[2:].partition("=")[::2] for word in words if word.startswith("--"))
        self.steer(calls=[*plan["calls"], words])
        if words[0] == "infer":
            self.steer(replies=plan["replies"][1:])
            return {"outputs": [{"text": plan["replies"][0] if plan["replies"] else _keep_all(flags["prompt"])}]}
        if words[0] == "config":
            values = json.loads((self.state / "openclaw.json").read_text())
            dreaming = {"memory-core": {"config": {"dreaming": {"enabled": json.loads(words[3])}}}}
            values["plugins"]["entries"] = (values["plugins"]["entries"] or {}) | dreaming
            (self.state / "openclaw.json").write_text(json.dumps(values))
            return {}
        if words[0] == "skills":
            return {"eligible": (self.workspace / "skills/autodream/SKILL.md").exists()}
        if plan.get("is_down") or (words[1] == "run" and plan.get("fail_runs")):
            return {"ok": False, "error": {"message": "Gateway not reachable."}}
        if words[1] == "add":
            return self._add(flags)
        if words[1] == "run":
            return {"run": {"summary": self._run_script()}}
        jobs = [job for job in plan["jobs"] if words[1:3] != ["rm", job["id"]]]
        self.steer(jobs=[job | {"enabled": False} if words[1:3] == ["disable", job["id"]] else job for job in jobs])
        return {"jobs": jobs}

    def _add(self, flags):
        key = flags["declaration-key"]
        job = {"id": key, "declarationKey": key, "name": flags["name"], "agentId": flags["agent"], "flags": flags}
        job["schedule"] = {"expr": flags.get("cron"), "tz": flags.get("tz")}
        job["payload"] = {"kind": "command" if "command-argv" in flags else "agentTurn"}
        job["delivery"] = {"mode": "announce", "channel": flags.get("channel"), "to": flags.get("to")}
        self.steer(jobs=[*(other for other in self.plan["jobs"] if other["id"] != key), job])
        return {"job": job}

    def _run_script(self):
        handed = json.loads((self.workspace / "memory/.autodream/journal.handover").read_bytes())
        if line := self.plan.get("edit_first"):
            self.steer(edit_first=None)
            self.append(handed["path"], line)
        if (self.workspace / handed["path"]).read_bytes().decode() != handed["before"]:
            return "changed"
        if handed["relabel"]:
            (self.workspace / handed["path"]).unlink()
            self.sql("DELETE FROM plugin_state_entries WHERE entry_key = ?", handed["path"])
            if self.plan.get("dies_midway"):
                sys.exit(1)
        self.write(handed["path"], handed["after"])
        return "written"

    def _record(self, path):
        rows = self.sql("SELECT value_json FROM plugin_state_entries WHERE entry_key = ?", path)
        return json.loads(rows[0][0]) if rows else {}


def _hash(data):
    return hashlib.sha256(data).hexdigest()


def _keep_all(prompt):
    if "<edits>" in prompt:
        return json.dumps({"tool": "review", "arguments": {"rejected": []}})
    calls = [
        {"tool": "remember", "arguments": {"text": text, "section": "Studio", "sources": [label]}}
        for label, text in re.findall(r"^ *\[(p\d+)\] (.*)", prompt, re.M)
    ]
    return "\n".join(map(json.dumps, [*calls, {"tool": "finish", "arguments": {}}]))


if __name__ == "__main__":
    result = FakeHost(Path(sys.argv[1])).answer(sys.argv[2:])
    print(f"[plugins] loaded\n{json.dumps(result)}")
    sys.exit(result.get("ok") is False)
