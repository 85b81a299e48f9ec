"""From a run to what is said of it: the story that messages are made from, and the JSON result."""

from collections import Counter
from itertools import takewhile
from typing import Any

import msgspec

from autodream.dream.run import Run, Status
from autodream.reports.story import Cost, Logs, PastDream, Story, is_week_due
from autodream.store.history import Event, events


def story_of(run: Run, event: Event) -> Story:
    workspace, backlog, redact = run.workspace, run.backlog, run.snapshot.redactor
    omitted: Counter[str] = Counter()
    for item in backlog.omitted:
        omitted[item.why] += item.size
    usage = event.usage
    return Story(
        status=run.status,
        mode=run.mode,
        model=run.model,
        catalog=run.catalog,
        is_dry_run=run.options.dry_run,
        has_written=run.operation.commits > 0 and not run.options.dry_run,
        number=event.dream or 0,
        memory=run.draft,
        files_before=run.operation.origin,
        changes=event.changes,
        entries_before=event.entries_before,
        insights=event.insights,
        reflection=event.reflection,
        logs=Logs(backlog.days, run.logs_read, run.logs_pending, backlog.too_old, omitted),
        cost=Cost(usage.requests, usage.input_tokens, usage.output_tokens, usage.cost),
        max_chars=workspace.budget.chars,
        max_lines=workspace.budget.lines,
        load_cap=workspace.host.load_cap,
        streak=_streak(run),
        week=_week(run, event) if is_week_due(workspace.today, event.dream or 0) else [],
        refused=list(dict.fromkeys(run.refused)),
        warnings=[warning for warning in run.warnings if warning not in run.alarms],
        alarms=run.alarms,
        failure=redact(str(run.failure)) if run.failure else "",
        offers_rescan=run.offers_rescan,
        is_early=run.is_early,
        schedule=run.options.schedule,
        details=event.details,
    )


def result_of(run: Run, message: str) -> dict[str, Any]:
    event, redact = run.operation.event, run.snapshot.redactor
    return bare_result(run.status, run.mode, run.model, run.options.dry_run, message) | {
        "logs": {"read": run.logs_read, "pending": run.logs_pending},
        "changes": msgspec.to_builtins(event.changes),
        "refused": [{"rule": rule, "message": redact(text)} for rule, text in dict.fromkeys(run.refused)],
        "warnings": list(map(redact.known, run.warnings)),
        "usage": msgspec.to_builtins(event.usage),
        **({"diff": event.diff} if run.options.dry_run else {}),
    }


def bare_result(status: Status, mode: str, model: str | None, dry_run: bool, message: str) -> dict[str, Any]:
    return {
        "status": status,
        "mode": mode,
        "model": model,
        "dryRun": dry_run,
        "logs": {"read": 0, "pending": 0},
        "changes": [],
        "refused": [],
        "warnings": [],
        "usage": {"requests": 0, "inputTokens": 0, "outputTokens": 0, "cachedTokens": 0, "cost": None},
        "message": message,
    }


def _streak(run: Run) -> int:
    """With tonight counted: the dream log is worded before the state is saved."""
    state = msgspec.structs.replace(run.snapshot.state)
    if run.status is not Status.FAILED:
        state.note_night(run.workspace.today)
    return state.streak


def _week(run: Run, tonight: Event) -> list[PastDream]:
    recent = takewhile(lambda past: (run.workspace.today - past.at.date()).days < 7, events(run.workspace))
    return [
        PastDream(past.at.date(), past.changes, past.entries_before)
        for past in recent
        if past.action == "dream" and not past.undone and past.number != tonight.number
    ]
