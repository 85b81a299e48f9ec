"""`autodream status` and `dashboard`."""

from datetime import datetime
from typing import Any

from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument
from autodream.cli.output import show
from autodream.dream.night import Options, begin
from autodream.hosts.choice import open_workspace
from autodream.store.access import settle
from autodream.store.due import Dueness, conversations_since
from autodream.store.state import PROGRESS, Progress, load
from autodream.store.workspace import Workspace
from autodream.text.lines import host_size, split_lines


def status(
    workspace: WorkspaceArgument = None, as_json: JsonFlag = False, today: TodayOption = None, agent: AgentOption = None
) -> None:
    """Show what is unread, when a dream is due, whether one is running, size against budget, and health."""
    show(as_json, *status_of(open_workspace(workspace, today, agent)))


def status_of(workspace: Workspace) -> tuple[dict[str, Any], str]:
    is_running = not settle(workspace)
    progress = load(workspace, PROGRESS, Progress) if is_running else None
    night = begin(workspace, Options(dry_run=True), only_looks=True)
    warnings = list(map(night.snapshot.redactor.known, night.warnings))
    due, failure, budget = night.dueness, night.snapshot.state.last_failure, workspace.budget
    text = night.snapshot.files.get(workspace.layout.main, "")
    chars, lines = host_size(text), len(split_lines(text))
    conversations, entries, health = (
        conversations_since(workspace, due.last_run),
        len(night.memory.index.live),
        night.memory.health().score,
    )
    result = {
        "workspace": str(workspace.root),
        "unreadLogs": night.backlog.pending(),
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
    }
    over = "" if budget.holds(text) else " (over budget; `autodream run --mode full` mends it)"
    shown = {
        "Workspace": workspace.root,
        "Unread logs": night.backlog.pending(),
        "Conversations since the last dream": conversations,
        "Last run": _time(due.last_run, workspace) if due.last_run else "never",
        "Last failure": failure or None,
        "Next due": _next_due(due, workspace),
        "Would trigger": "✅ yes" if due.is_due else "❌ no",
        "Running": f"yes, {progress.done} of {progress.batches} batches done"
        if progress
        else "yes"
        if is_running
        else "no",
        workspace.layout.main: f"{chars:,} of {budget.chars:,} characters, {lines} of {budget.lines} lines{over}",
        "Entries": entries,
        "Health": f"{health}/100",
    }
    return result, "\n".join([*(f"{name}: {value}" for name, value in shown.items() if value is not None), *warnings])


def _next_due(due: Dueness, workspace: Workspace) -> str:
    if due.is_due:
        return "now"
    waits = [f"after {_time(due.earliest, workspace)}"] if due.earliest and due.earliest > workspace.now() else []
    if due.count < due.needed:
        waits.append(f"once there are {due.needed} new {due.unit} ({due.count} so far)")
    return ", ".join(waits)


def _time(time: datetime, workspace: Workspace) -> str:
    return f"{time.astimezone(workspace.now().tzinfo):%Y-%m-%d %H:%M}"


def dashboard(
    workspace: WorkspaceArgument = None, as_json: JsonFlag = False, today: TodayOption = None, agent: AgentOption = None
) -> None:
    """Write memory/dashboard.html: health, size, entries, relations and past dreams on one offline page.

    Once the file exists, every dream refreshes it. Delete it to stop that.
    """
    from autodream.reports.dashboard.page import write_dashboard  # a heartbeat asks for the status, and should be quick

    opened = open_workspace(workspace, today, agent)
    settle(opened)
    path = write_dashboard(opened)
    message = f"Wrote the dashboard; every dream will refresh it. Open it in a browser:\n{path.as_uri()}"
    show(as_json, {"status": "written", "path": str(path), "message": message}, message)
