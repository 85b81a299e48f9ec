"""Running the `openclaw` program. Each call takes seconds, so a quiet night makes none."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from autodream.errors import Failure
from autodream.text.lines import shorten
from autodream.text.masking import mask

_PATIENCE = 120.0  # seconds; a busy machine needs over 20 just to start it
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class HostError(Failure):
    """OpenClaw could not do what was asked. The text is a clause, for the caller to build a sentence on."""


def find_program() -> str | None:
    return shutil.which("openclaw")


def is_node_program() -> bool:
    """Whether this machine's Node runs it, directly or through a wrapper script, and not a container's."""
    try:
        with Path(find_program() or "").open("rb") as program:
            return b"node" in program.read(4096).lower() and not os.environ.get("OPENCLAW_CONTAINER")
    except OSError:
        return False


def call(
    *words: str, stdin: str = "", timeout: float = _PATIENCE, env: Mapping[str, str] = {}, answers: bool = True
) -> dict[str, Any]:
    """The JSON object that a command prints, if it `answers` with one. `env` is added to our own."""
    import subprocess

    try:
        done = subprocess.run(
            [*_command(), *words, *(["--json"] if answers else [])],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            env={**os.environ, **env},
        )
    except subprocess.TimeoutExpired:
        raise HostError(f"`openclaw {' '.join(words[:2])}` gave no answer in {timeout:.0f} seconds") from None
    except (OSError, ValueError) as error:
        raise HostError(f"`openclaw` could not be started ({error})") from error
    answer = _object_in(done.stdout) if answers else {}
    if done.returncode or answer is None or answer.get("ok") is False:
        raise HostError(_cause(answer or {}, done.stderr) or f"`openclaw {' '.join(words[:2])}` gave no usable answer")
    return answer


def add_job(*flags: str, stdin: str = "") -> str:
    """Add a job to the host's scheduler, or update the one with the same declaration key. Returns its id."""
    answer = call("cron", "add", *flags, stdin=stdin)
    return str(answer.get("job", answer).get("id"))


def _command() -> list[str]:
    program = find_program()
    if program is None:
        raise HostError("the `openclaw` command is not on the PATH")
    if not program.lower().endswith((".cmd", ".bat")):
        return [program]
    # npm's wrapper on Windows is a batch file, which would run parts of the owner's text as commands.
    script, node = Path(program).parent / "node_modules" / "openclaw" / "openclaw.mjs", shutil.which("node")
    if node is None or not script.is_file():
        raise HostError(f"{program} is a batch file, and Node or the script behind it was not found")
    return [node, str(script)]


def _object_in(output: str) -> dict[str, Any] | None:
    """Plugins may log lines before it."""
    start = re.search(r"^\{", output, re.M)
    try:
        answer: dict[str, Any] | None = json.JSONDecoder().raw_decode(output, start.start())[0] if start else None
    except (ValueError, RecursionError):
        return None
    return answer


def _cause(answer: dict[str, Any], errors: str) -> str:
    run = answer.get("run")
    error = answer.get("error") or (run.get("error") if isinstance(run, dict) else None)
    text = str(error.get("message", "") if isinstance(error, dict) else error or "") or _COLOUR.sub("", errors)
    return shorten(mask(" ".join(text.split())), 300).rstrip(".")
