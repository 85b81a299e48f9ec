"""`autodream status`."""

from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument
from autodream.cli.output import explaining, show
from autodream.cli.wiring import open_workspace
from autodream.dream.run import Options, begin
from autodream.memory.text import host_size, split_lines
from autodream.store.lock import settle
from autodream.store.state import PROGRESS, Progress, load


def status(
    workspace: WorkspaceArgument = None, as_json: JsonFlag = False, today: TodayOption = None, agent: AgentOption = None
) -> None:
    """Show what is unread, the last dream, size against budget, and health."""
    with explaining(as_json):
        opened = open_workspace(workspace, today, agent)
        is_running = not settle(opened)
        progress = load(opened, PROGRESS, Progress) if is_running else None
        run = begin(opened, "", Options(dry_run=True))
    state, budget, text = run.snapshot.state, opened.budget, run.snapshot.files.get(opened.layout.main, "")
    result = {
        "workspace": str(opened.root),
        "unreadLogs": run.logs_pending,
        "lastDream": state.last_dream,
        "lastFailure": state.last_failure or None,
        "running": is_running,
        "progress": {"done": progress.done, "batches": progress.batches} if progress else None,
        "chars": host_size(text),
        "maxChars": budget.chars,
        "lines": len(split_lines(text)),
        "maxLines": budget.lines,
        "entries": len(run.draft.index.live),
        "health": run.draft.health().score,
        "warnings": run.warnings,
    }
    lines = [
        f"Workspace: {opened.root}",
        f"Unread logs: {run.logs_pending}",
        f"Last dream: {state.last_dream or 'never'}",
        *([f"Last failure: {state.last_failure}"] if state.last_failure else []),
        *([f"Dreaming now: {progress.done} of {progress.batches} batches done"] if progress else []),
        f"{opened.layout.main}: {result['chars']:,} of {budget.chars:,} characters, "
        f"{result['lines']} of {budget.lines} lines",
        f"Entries: {result['entries']}, health {result['health']}/100",
        *run.warnings,
    ]
    show(as_json, result, "\n".join(lines))
