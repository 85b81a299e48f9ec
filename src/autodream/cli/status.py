"""`autodream status` and `dashboard`."""

from datetime import datetime
from typing import Any

from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument
from autodream.cli.output import show
from autodream.dream.night import Options, begin
from autodream.hosts.choice import open_workspace
from autodream.reports.verdict import verdict
from autodream.store.access import settle
from autodream.store.due import Dueness, conversations_since
from autodream.store.state import PROGRESS, Progress, load
from autodream.store.workspace import Workspace
from autodream.text.lines import host_size, split_lines
from autodream.text.phrases import Phrases


def status(
    workspace: WorkspaceArgument = None, as_json: JsonFlag = False, today: TodayOption = None, agent: AgentOption = None
) -> None:
    """Say whether memory is fine or what to do.

    Then what is unread, when a dream is due, whether one is running, size against budget, and health.
    """
    show(as_json, *status_of(open_workspace(workspace, today, agent)))


def status_of(workspace: Workspace, words: Phrases | None = None) -> tuple[dict[str, Any], str]:
    is_running = not settle(workspace)
    progress = load(workspace, PROGRESS, Progress) if is_running else None
    night = begin(workspace, Options(dry_run=True), only_looks=True)
    warnings = list(map(night.snapshot.redactor.known, night.warnings))
    due, failure, budget = night.dueness, night.snapshot.state.last_failure, workspace.budget
    text = night.snapshot.files.get(workspace.layout.main, "")
    chars, lines = host_size(text), len(split_lines(text))
    unread, conversations = night.backlog.pending(), conversations_since(workspace, due.last_run)
    entries, health = len(night.memory.index.live), night.memory.health().score
    told = verdict(night.snapshot, night.memory, night.backlog)
    result = {
        "workspace": str(workspace.root),
        "unreadLogs": unread,
        "conversations": conversations,
        "lastRun": due.last_run,
        "lastFailure": failure or None,
        "due": due.is_due,
        "nextDue": due.earliest,
        "running": is_running,
        "progress": {"done": progress.done, "batches": progress.batches} if progress else None,
        "chars": chars,
        "maxChars": budget.chars,
        "lines": lines,
        "maxLines": budget.lines,
        "entries": entries,
        "health": health,
        "warnings": warnings,
        **told.as_json(),
    }
    words = words or told.words
    running = words("figures.yes" if is_running else "figures.no")
    figures = {
        "workspace": str(workspace.root),
        "unread": unread,
        "conversations": conversations,
        "last_run": _time(due.last_run, workspace) if due.last_run else words("figures.never"),
        "next_due": _next_due(due, workspace, words),
        "running": words("figures.progress", done=progress.done, total=progress.batches) if progress else running,
    }
    size = {"chars": chars, "most_chars": budget.chars, "lines": lines, "most_lines": budget.lines}
    shown = [words(f"figures.{name}", value=value) for name, value in figures.items()]
    shown += [words("figures.size", file=workspace.layout.main, **size), words("totals.entries", total=entries)]
    shown += [words("totals.health", score=health)]
    return result, "\n".join([*told.lines, "", *shown, *told.untold(warnings)])


def _next_due(due: Dueness, workspace: Workspace, words: Phrases) -> str:
    if due.is_due:
        return words("figures.now")
    waits = []
    if due.earliest and due.earliest > workspace.now():
        waits.append(words("figures.after", time=_time(due.earliest, workspace)))
    if due.count < due.needed:
        waits.append(words(f"figures.{due.unit}_needed", needed=due.needed, number=due.count))
    return ", ".join(waits)


def _time(time: datetime, workspace: Workspace) -> str:
    return f"{time.astimezone(workspace.now().tzinfo):%Y-%m-%d %H:%M}"


def dashboard(
    workspace: WorkspaceArgument = None, as_json: JsonFlag = False, today: TodayOption = None, agent: AgentOption = None
) -> None:
    """Write memory/dashboard.html: status, entries, series and past dreams on one offline page.

    Once the file exists, every run refreshes it. Delete it to stop that.
    """
    from autodream.reports.dashboard.page import write_dashboard  # a heartbeat asks for the status, and should be quick

    opened = open_workspace(workspace, today, agent)
    settle(opened)
    path = write_dashboard(opened)
    message = f"Wrote the dashboard; every run will refresh it. Open it in a browser:\n{path.as_uri()}"
    show(as_json, {"status": "written", "path": str(path), "message": message}, message)
