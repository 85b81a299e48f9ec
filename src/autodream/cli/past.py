"""`autodream verify`, `undo` and `history`."""

from typing import Annotated

import msgspec
import typer

from autodream.actions import undo as undoing
from autodream.actions.audit import check
from autodream.cli.options import AgentOption, DryRunFlag, JsonFlag, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import counted, show
from autodream.errors import BadUsage, Unsafe
from autodream.hosts.choice import open_workspace
from autodream.store.access import look_at
from autodream.store.damage import described
from autodream.store.history import Event, damaged_history, events
from autodream.text.lines import map_texts


def verify(workspace: WorkspaceArgument = None, as_json: JsonFlag = False, agent: AgentOption = None) -> None:
    """Check that the files are whole, usable and in scope, and that no protected text has gone since the last dream."""
    violations, warnings = check(open_workspace(workspace, agent=agent))
    lines = [f"{rule}: {message}" for rule, message in violations] or ["All is well: no protected text is missing."]
    result = {"ok": not violations, "violations": [found._asdict() for found in violations], "warnings": warnings}
    show(as_json, result, "\n".join(lines + warnings))
    raise typer.Exit(Unsafe.exit_code if violations else 0)


def undo(
    workspace: WorkspaceArgument = None,
    keep_read: Annotated[bool, typer.Option("--keep-read", help="Do not read the undone passages again.")] = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Reverse the latest dream, import, migration, restore or forget. Later edits by others stay."""
    opened = open_workspace(workspace, agent=agent, write_direct=write_direct)
    event, diff = undoing.undo(opened, keep_read, dry_run)
    again = " Its logs will be read again." if event.action == "dream" and not keep_read else ""
    message = f"{'Would undo' if dry_run else 'Undid'} {_title(event)}: {counted(event.changes)}.{again}"
    result = {
        "status": "undone",
        "dryRun": dry_run,
        "number": event.number,
        "action": event.action,
        "diff": diff,
        "message": message,
    }
    show(as_json, result, f"{diff}\n\n{message}" if dry_run else message)


def history(
    workspace: WorkspaceArgument = None,
    number: Annotated[
        int | None, typer.Option("--show", metavar="N", help="Show the diff of item N in the list.")
    ] = None,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
) -> None:
    """List past dreams and other changes, or show the diff of one."""
    opened = open_workspace(workspace, agent=agent)
    snapshot = look_at(opened)
    past = [event for event in events(opened) if number in (None, event.number)]
    if number is not None and not past:
        raise BadUsage(f"There is no item {number}; `autodream history` lists them.")
    damaged = [described(opened, name) for name in damaged_history(opened, whole=True)]
    lines = [f"{e.number:>4}  {_title(e)}: {counted(e.changes)}{' (undone)' if e.undone else ''}" for e in past]
    if number is not None:
        lines += ["", past[0].diff, *(f"refused ({item['rule']}): {item['message']}" for item in past[0].refused)]
    # An earlier release may have recorded a credential that it did not recognise.
    result = {
        "history": map_texts(msgspec.to_builtins(past), snapshot.redactor) if as_json else [],
        "warnings": damaged,
    }
    show(as_json, result, snapshot.redactor("\n".join(lines + damaged)) or "No dreams yet.")


def _title(event: Event) -> str:
    name = f"dream #{event.dream} ({event.mode}, {event.model})" if event.dream else f"the {event.action}"
    return f"{name} of {event.at:%Y-%m-%d %H:%M}"
