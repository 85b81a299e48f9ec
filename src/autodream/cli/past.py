"""`autodream verify`, `undo` and `history`."""

from typing import Annotated

import msgspec
import typer

from autodream.actions import undo as undoing
from autodream.actions.audit import check
from autodream.actions.taking_back import take_back
from autodream.cli.options import AgentOption, DryRunFlag, JsonFlag, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import counted, show
from autodream.cli.words import typed
from autodream.errors import BadUsage, Unsafe
from autodream.hosts.choice import open_workspace
from autodream.reports.changes import counts
from autodream.store.access import look_at
from autodream.store.damage import described
from autodream.store.history import Event, command_of, damaged_history, events
from autodream.store.state import words_for
from autodream.text.lines import map_texts


def verify(workspace: WorkspaceArgument = None, as_json: JsonFlag = False, agent: AgentOption = None) -> None:
    """Check that the files are whole, usable and in scope, and that no protected text has gone since the last dream."""
    violations, warnings, verdict = check(open_workspace(workspace, agent=agent))
    result = {"ok": not violations, "violations": [found._asdict() for found in violations], "warnings": warnings}
    show(as_json, result | verdict.as_json(), "\n".join(verdict.lines + verdict.untold(warnings)))
    raise typer.Exit(Unsafe.exit_code if violations else 0)


def undo(
    workspace: WorkspaceArgument = None,
    only: Annotated[
        str | None, typer.Option(metavar="WHAT", help="Take back just the latest change to this entry, however old.")
    ] = None,
    keep_read: Annotated[bool, typer.Option("--keep-read", help="Do not read the undone passages again.")] = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Reverse the latest dream or command. Later edits by others stay."""
    opened = open_workspace(workspace, agent=agent, write_direct=write_direct)
    if only is not None:
        if dry_run or keep_read:
            raise BadUsage("--only takes neither --dry-run nor --keep-read.")
        done = take_back(opened, typed(only))
        show(as_json, {"status": "undone", **done._asdict()}, done.message)
        return
    words = words_for(opened)
    event, diff = undoing.undo(opened, keep_read, dry_run)
    name = words("titles.number", number=str(event.dream)) if event.dream else f"`autodream {command_of(event.action)}`"
    name += f" ({counts(event.changes, words)})" if event.changes else ""
    parts = [words("undo.would" if dry_run else "undo.done", what=name, day=f"{event.at:%Y-%m-%d %H:%M}")]
    parts += [words("undo.unread")] if event.action == "dream" and not keep_read else []
    message = " ".join(parts)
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
    name = f"dream #{event.dream} ({event.mode}, {event.model})" if event.dream else event.action
    return f"{name} of {event.at:%Y-%m-%d %H:%M}"
