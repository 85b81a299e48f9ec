"""`autodream dashboard`."""

import sys
from pathlib import Path

from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument
from autodream.cli.output import explaining, failure_result, show
from autodream.cli.wiring import open_workspace
from autodream.errors import Failure, as_failure
from autodream.memory.index import Evidence
from autodream.store.access import settle, take_snapshot
from autodream.store.history import events
from autodream.store.workspace import Workspace

FILE_NAME = "dashboard.html"


def dashboard(
    workspace: WorkspaceArgument = None, as_json: JsonFlag = False, today: TodayOption = None, agent: AgentOption = None
) -> None:
    """Write memory/dashboard.html: health, size, entries, relations and past dreams on one offline page.

    Once the file exists, every dream refreshes it. Delete it to stop that.
    """
    with explaining(as_json):
        opened = open_workspace(workspace, today, agent)
        settle(opened)
        path = _write(opened)
    message = f"Wrote the dashboard; every dream will refresh it. Open it in a browser:\n{path.as_uri()}"
    show(as_json, {"status": "written", "path": str(path), "message": message}, message)


def refresh(workspace: Workspace) -> None:
    """Rewrite the dashboard if there is one. Not being able to is no reason to fail the work that came before."""
    try:
        if (workspace.root / workspace.layout.at(FILE_NAME)).is_file():
            _write(workspace)
    except (Failure, OSError) as error:
        print(
            f"autodream: the dashboard is out of date. {failure_result(as_failure(error))['message']}", file=sys.stderr
        )


def _write(workspace: Workspace) -> Path:
    from autodream.reports.dashboard.material import Material, Past, Quote
    from autodream.reports.dashboard.page import render_dashboard
    from autodream.store.dashboard import CitedLogs, write_dashboard

    snapshot = take_snapshot(workspace)
    memory, logs, settings = snapshot.draft(), CitedLogs(snapshot), workspace.settings

    def quote(evidence: Evidence) -> Quote | None:
        passage = logs.find(evidence)
        return Quote(passage.source, passage.text) if passage else None

    past = [
        Past(
            number=event.number,
            action=event.action,
            dream=event.dream,
            day=event.at.date(),
            model=event.model,
            changes=event.changes,
            diff=event.diff,
            refused=event.refused,
            insights=event.insights,
            tokens=event.usage.input_tokens + event.usage.output_tokens,
            dollars=event.usage.cost,
            is_undone=event.undone,
        )
        for event in events(workspace)
    ]
    main = snapshot.files.get(workspace.layout.main, "")
    instance = memory.index.config.get("instanceName")
    material = Material(
        name=str(instance) if instance and instance != "default" else workspace.root.name,
        language=snapshot.language(),
        memory=memory,
        past=past,
        quote=quote,
        max_chars=settings.max_chars,
        is_over_budget=not workspace.budget.holds(main),
        load_cap=workspace.host.load_cap,
    )
    return write_dashboard(workspace, workspace.layout.at(FILE_NAME), render_dashboard(material))
