"""A real OpenClaw gateway on loopback, with a home folder of its own."""

import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

from host_model import ScriptedServer, text_of

from support import Home

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / ".host"  # by .ci/suites/host
_PATIENCE = 400  # seconds, for a busy machine


class Gateway:
    def __init__(self, home):
        self.state = home / ".openclaw"
        self.workspace = Home(self.state / "workspace")
        self.model = ScriptedServer()
        self._home, self._port, self._process = home, _free_port(), None
        (home / "tmp").mkdir()
        folders = [INSTALLED / "node" / "bin", INSTALLED / "openclaw" / "node_modules" / ".bin", os.defpath]
        self.env = {
            "HOME": str(home),
            "TMPDIR": str(home / "tmp"),
            "PATH": os.pathsep.join(map(str, folders)),
            "PYTHONPATH": str(ROOT / "src"),
            **dict.fromkeys(["NO_COLOR", "DO_NOT_TRACK", "OPENCLAW_NO_AUTO_UPDATE", "OPENCLAW_OFFLINE"], "1"),
        }
        (self.state / "openclaw.json").write_text(json.dumps(self._settings(), indent=2))

    def start(self):
        log = self._home / "gateway.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                ["openclaw", "gateway", "run"],
                env=self.env,
                cwd=self._home,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        deadline = time.monotonic() + _PATIENCE
        while not self._is_ready():
            assert self._process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.5)

    def stop(self):
        if self._process is None:
            return
        for sign in (signal.SIGTERM, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(self._process.pid, sign)
                self._process.wait(30)
        self._process = None

    def openclaw(self, *words):
        done = self.run("openclaw", *words, "--json")
        assert "{" in done.stdout, done.stderr
        return json.loads(done.stdout[done.stdout.index("{") :])

    def autodream(self, *words, exit_code=0):
        done = self.run(sys.executable, "-m", "autodream", *words)
        assert (done.returncode, done.stderr) == (exit_code, ""), done.stdout
        return done.stdout

    def at_terminal(self, *words):
        """What the command shows to an owner who answers yes."""
        keyboard, terminal = os.openpty()
        command = [sys.executable, "-m", "autodream", *words]
        with subprocess.Popen(command, env=self.env, cwd=self._home, stdin=terminal, stdout=terminal, stderr=terminal):
            os.close(terminal)
            os.write(keyboard, b"y\n")
            shown = b""
            with contextlib.suppress(OSError):  # once the command has ended
                while part := os.read(keyboard, 4096):
                    shown += part
        os.close(keyboard)
        return shown.decode()

    def say(self, message, session=None):
        """The agent's reply to the owner, in a new conversation unless one is named."""
        key = f"agent:main:{session or uuid.uuid4().hex[:8]}"
        answer = self.openclaw("agent", "--agent=main", f"--session-key={key}", f"--message={message}")
        return "\n".join(payload["text"] for payload in answer["result"]["payloads"])

    def use_tool(self, tool, **arguments):
        return self.say(f"CALL {tool} {json.dumps(arguments)}")

    def next_prompt(self):
        """Everything that the model is given at the start of a new conversation."""
        greeting = f"Good morning, {uuid.uuid4().hex}."
        self.say(greeting)
        return next(prompt for prompt in self.prompts() if greeting in prompt)

    def prompts(self):
        """Those of the host's own turns are among them: an alert about a failed job wakes the agent."""
        return ["\n".join(map(text_of, request["messages"])) for request in self.model.requests]

    def run(self, *command):
        return subprocess.run(
            command, env=self.env, cwd=self._home, input="", capture_output=True, encoding="utf-8", timeout=_PATIENCE
        )

    def _is_ready(self):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=5)) as connection:
            try:
                connection.request("GET", "/readyz")
                return connection.getresponse().status == 200
            except OSError:
                return False

    def _settings(self):
        provider = {
            "baseUrl": f"http://127.0.0.1:{self.model.server_port}/v1",
            "apiKey": "unused",
            "api": "openai-completions",
            "models": [{"id": "scripted", "name": "scripted", "contextWindow": 200_000, "maxTokens": 8192}],
        }
        auth = {"mode": "token", "token": uuid.uuid4().hex}
        agent = {"model": {"primary": "test/scripted"}, "skipBootstrap": True, "heartbeat": {"every": "0m"}}
        return {
            "gateway": {"mode": "local", "bind": "loopback", "port": self._port, "auth": auth},
            "update": {"checkOnStart": False},
            "telemetry": {"enabled": False},
            "discovery": {"mdns": {"mode": "off"}},
            "logging": {"file": str(self._home / "openclaw.log")},
            "plugins": {"allow": ["memory-core"]},
            "memory": {"search": {"provider": "none"}},
            "agents": {"defaults": {**agent, "userTimezone": _zone_near_noon()}},
            "models": {"catalogRefresh": {"enabled": False}, "providers": {"test": provider}},
        }


def _zone_near_noon():
    """So that neither midnight nor the nightly job falls within a test."""
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
