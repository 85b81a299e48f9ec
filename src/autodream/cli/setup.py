"""`autodream install`, `uninstall`, `doctor` and `admit`."""

import re
from enum import StrEnum
from typing import Annotated

import typer

from autodream.cli.options import AgentOption, DryRunFlag, JsonFlag, ModelOption, WorkspaceArgument
from autodream.cli.output import show
from autodream.cli.run import watched_dream
from autodream.dream.night import Options
from autodream.edits.batch import Mode
from autodream.errors import Failure
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.hosts.setup import (
    admit_file,
    examine,
    find_admissible,
    install_files,
    is_at_terminal,
    set_level,
    settle_model,
)
from autodream.memory.layout import Role
from autodream.store.disk import read_text
from autodream.store.host import USUAL_SCHEDULE, JobChoices
from autodream.store.state import load_state
from autodream.store.workspace import Workspace
from autodream.text.lines import host_size


class Level(StrEnum):
    SILENT = "silent"
    SUMMARY = "summary"
    FULL = "full"


class Payload(StrEnum):
    AGENT = "agent"
    COMMAND = "command"


def install(
    workspace: WorkspaceArgument = None,
    schedule: Annotated[
        str | None, typer.Option(metavar="CRON", help=f"When to dream, in your zone. Default: {USUAL_SCHEDULE}.")
    ] = None,
    notify: Annotated[Level | None, typer.Option(help="How much the nightly job says. Default: summary.")] = None,
    payload: Annotated[
        Payload | None,
        typer.Option(help="agent (the default) has an agent turn run the dream; command runs it without that cost."),
    ] = None,
    channel: Annotated[
        str | None, typer.Option(metavar="NAME", help="The channel for its message. Default: the one last used.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="CHAT", help="The chat in that channel.")] = None,
    model: ModelOption = None,
    dry_run: DryRunFlag = False,
    agent: AgentOption = None,
) -> None:
    """Put the skill in the workspace, register the nightly job with OpenClaw, and run the first dream.

    Run it again to change a choice; the others stay as they are.
    """
    opened = open_workspace(workspace, agent=agent, needs_host=True)
    registered = install_files(opened, model, JobChoices(schedule, payload, channel, to), dry_run, typer.echo)
    opened = open_workspace(opened.root, agent=agent)  # with the settings carried over
    settle_model(opened, model, dry_run, typer.echo)
    code = 0
    if not load_state(opened).has_dreamed:
        if dry_run:
            print("Would run the first dream.")
        else:
            code = _dream(opened, model, Options(Mode.FIRST, schedule=registered))
    if notify:
        if not dry_run:
            set_level(opened, notify.value)
        print(f"{'Would set' if dry_run else 'Set'} the notification level to {notify}.")
    code = code or _offer_full_dream(opened, model, may_ask=not dry_run and is_at_terminal())
    raise typer.Exit(code or (0 if registered else 1))


def uninstall(workspace: WorkspaceArgument = None, dry_run: DryRunFlag = False, agent: AgentOption = None) -> None:
    """Remove the nightly job and the skill. Memory, history and settings stay."""
    was_installed = open_workspace(workspace, agent=agent, needs_host=True).host.uninstall(dry_run, typer.echo)
    print("Memory is left as it is." if was_installed else "Nothing is installed here.")


def doctor(
    workspace: WorkspaceArgument = None, model: ModelOption = None, as_json: JsonFlag = False, agent: AgentOption = None
) -> None:
    """Check the skill, the nightly job, the model and how OpenClaw loads MEMORY.md. Makes three tiny model requests.

    Exits 1 if there is a problem, and gives the remedy for each.
    """
    findings, verdict = examine(open_workspace(workspace, agent=agent, needs_host=True), model)
    lines = [
        f"{'❌' if remedy else '✅'} {name}: {detail}" + (f"\n   {remedy}" if remedy else "")
        for name, (detail, remedy) in findings.items()
    ]
    checks = [
        {"name": name, "ok": not remedy, "detail": detail, "remedy": remedy or None}
        for name, (detail, remedy) in findings.items()
    ]
    is_well = all(check["ok"] for check in checks)
    show(as_json, {"ok": is_well, "checks": checks, **verdict.as_json()}, "\n".join([*verdict.lines, "", *lines]))
    raise typer.Exit(0 if is_well else 1)


def admit(
    file: Annotated[str, typer.Argument(help="MEMORY.md, or a log such as memory/2026-03-09.md.")],
    workspace: WorkspaceArgument = None,
    agent: AgentOption = None,
) -> None:
    """Review a file that OpenClaw does not trust, and vouch for it. Needs a terminal.

    OpenClaw then loads MEMORY.md again. A log keeps its label: dreams may read it, until it changes.
    """
    opened = open_workspace(workspace, agent=agent)
    path, host = find_admissible(opened, file), opened.host
    is_log = opened.layout.role(path) is Role.LOG
    if not (host.distrusts(path) if is_log else host.loading_trouble(path)):
        print(f"Dreams can already read {path}." if is_log else f"{host.name} already trusts {path}.")
        return
    if not is_at_terminal():
        raise Failure(f"Only the owner can admit a file: run `autodream admit {path}` yourself, at a terminal.")
    text = read_text(opened.resolve(path)) or ""
    print(f"{_made_visible(text)}\n")
    print(f"{host.name} cannot vouch for {path}: a stranger or a web page may have had a hand in it.")
    question = "Let dreams take facts from the text above?" if is_log else "Let your agent trust the text above?"
    if not typer.confirm(question):
        raise Failure(f"{path} stays out.")
    admit_file(opened, path, text)
    print(f"Admitted. The next dream reads {path}." if is_log else f"Admitted. {host.name} trusts {path} again.")


def _made_visible(text: str) -> str:
    """Control and format characters could hide words from the reviewer."""
    return re.sub(
        r"[^\n\t -~]", lambda c: c[0] if c[0].isprintable() else ascii(c[0])[1:-1], text.replace("\r\n", "\n")
    )


def _dream(workspace: Workspace, model: str | None, options: Options) -> int:
    print(flush=True)
    result = watched_dream(workspace, choose_model(workspace, model), options)
    print(result.message)
    return result.exit_code


def _offer_full_dream(workspace: Workspace, model: str | None, may_ask: bool) -> int:
    main, cap = workspace.layout.main, workspace.host.load_cap
    size = host_size(read_text(workspace.resolve(main)) or "")
    if size <= cap:
        return 0
    print(f"\n{main} has {size:,} characters, and {workspace.host.name} loads only {cap:,}.")
    print("`autodream run --mode full` makes it fit by moving entries to topic files; nothing is lost.")
    return _dream(workspace, model, Options(Mode.FULL)) if may_ask and typer.confirm("Run it now?") else 0
