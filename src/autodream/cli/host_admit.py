"""`autodream admit`."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from autodream.cli.options import AgentOption, WorkspaceArgument
from autodream.cli.output import explaining
from autodream.cli.wiring import host_of, open_workspace
from autodream.errors import BadUsage, Failure
from autodream.memory.layout import Role
from autodream.store.disk import read_text
from autodream.store.settings import plain
from autodream.store.workspace import Workspace


def admit(
    log: Annotated[str, typer.Argument(help="The log, such as memory/2026-03-09.md.")],
    workspace: WorkspaceArgument = None,
    agent: AgentOption = None,
) -> None:
    """Review a log that OpenClaw has labelled untrusted, and let dreams read it. Needs a terminal.

    OpenClaw's label stays. If the log changes, it must be admitted again.
    """
    with explaining():
        opened = open_workspace(workspace, agent=agent)
        path = _find_log(opened, log)
        if not opened.host.distrusts(path):
            print(f"Dreams can already read {path}.")
            return
        if not is_at_terminal():
            raise Failure(f"Only the owner can admit a log: run `autodream admit {path}` yourself, at a terminal.")
        text = read_text(opened.resolve(path)) or ""
        print(f"{_made_visible(text)}\n")
        print(f"OpenClaw has labelled {path} untrusted: a stranger or a web page may have had a hand in it.")
        if not typer.confirm("Let dreams take facts from the text above?"):
            raise Failure(f"{path} stays out.")
        host_of(opened).admit(path, text)
    print(f"Admitted. The next dream reads {path}.")


def is_at_terminal() -> bool:
    """The agent's exec tool can open a terminal too, and sets this variable."""
    return sys.stdin.isatty() and sys.stdout.isatty() and "OPENCLAW_SHELL" not in os.environ


def _find_log(workspace: Workspace, name: str) -> str:
    typed = Path(name).resolve()
    path = typed.relative_to(workspace.root).as_posix() if typed.is_relative_to(workspace.root) else plain(name)
    for candidate in (plain(name), path, workspace.layout.at(plain(name))):
        if workspace.layout.role(candidate) is Role.LOG and workspace.resolve(candidate).is_file():
            return candidate
    raise BadUsage(f"{name} is not a daily log in {workspace.root}.")


def _made_visible(text: str) -> str:
    """Control and format characters could hide words from the reviewer."""
    return re.sub(
        r"[^\n\t -~]", lambda c: c[0] if c[0].isprintable() else ascii(c[0])[1:-1], text.replace("\r\n", "\n")
    )
