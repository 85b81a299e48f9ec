"""`autodream why`, `search`, `restore` and `forget`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from autodream.actions.recollect import search_workspace
from autodream.cli.dashboard import refresh
from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import can_ask, explaining, show
from autodream.cli.wiring import open_workspace
from autodream.errors import BadUsage, Failure
from autodream.memory.log_names import TEXT_SUFFIXES
from autodream.memory.scoring import confidence, importance
from autodream.store.access import locked, settle, take_snapshot
from autodream.text.lines import shorten

if TYPE_CHECKING:
    from autodream.actions.erasing import Purged
    from autodream.store.commit import Operation
    from autodream.store.workspace import Workspace

What = Annotated[str, typer.Argument(help="An id such as mem_007, or words that pick one entry.", show_default=False)]


def why(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
) -> None:
    """Show the log lines that an entry rests on, its history and its score."""
    from autodream.actions.recollect import history_of, sources_of
    from autodream.memory.lookup import pick, wordings

    with explaining(as_json):
        opened = open_workspace(workspace, today, agent)
        settle(opened)
        snapshot = take_snapshot(opened)
        known = list(wordings(snapshot.draft()))
        record = pick(known, what).record
        latest = next(wording for wording in known if wording.record is record)
        sources, steps = sources_of(snapshot, latest), history_of(snapshot, known, record.id)
    result = {
        "id": record.id,
        "state": latest.state,
        "file": latest.file,
        "text": latest.masked,
        "kind": record.kind,
        "marks": record.marks,
        "importance": round(importance(record, opened.today), 3),
        "confidence": round(confidence(record, opened.today), 3),
        "referenceCount": record.reference_count,
        "lastReferenced": record.last_referenced,
        "related": record.related,
        "sources": [source._asdict() for source in sources],
        "history": [step._asdict() for step in steps],
    }
    show(as_json, result, _explanation(result))


def search(
    what: Annotated[str, typer.Argument(help="Words in any language, or an id.", show_default=False)],
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
) -> None:
    """Search memory, the archive and the daily logs. The 20 best matches are shown, with credentials masked."""
    with explaining(as_json):
        hits = search_workspace(open_workspace(workspace, agent=agent), what)
    lines = [
        f"{hit.source}  {hit.id or ''}{'' if hit.state in ('live', 'log') else f' ({hit.state})'}".rstrip()
        + f"\n  {shorten(hit.text, 300)}"
        for hit in hits
    ]
    show(
        as_json,
        {"results": [dict(zip(("id", "state", "source", "text"), hit, strict=False)) for hit in hits]},
        "\n".join(lines) or "Nothing was found.",
    )


def restore(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Bring back an archived entry, one moved to a topic file, or an earlier wording.

    Also what `verify` reports as lost: a page's last good version by `restore MEMORY.md`, a PERMANENT entry by its id,
    or past reports by `restore dream-log`.
    """
    from autodream.actions import restore as restoring
    from autodream.store.recovery import page_named, restore_page

    with explaining(as_json), locked(opened := open_workspace(workspace, today, agent, write_direct)):
        snapshot = take_snapshot(opened)
        page = page_named(snapshot, what)
        done = restore_page(snapshot, page) if page else restoring.restore(snapshot, what)
        _show_done(as_json, "restored", *done)


def forget(
    what: What,
    workspace: WorkspaceArgument = None,
    purge: Annotated[
        bool, typer.Option("--purge", help="Also erase it from the archive, reports, backups and state, for good.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Purge, or take nested entries too, without asking.")] = False,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Move an entry to the archive, and keep dreams from bringing it back.

    Words that only an earlier wording has take only that wording.
    """
    from autodream.actions.forget import Forgetting, Purge

    plan = Purge.of if purge else Forgetting.of
    with explaining(as_json):
        opened = open_workspace(workspace, today, agent, write_direct)
        settle(opened)
        # Asked before the lock is taken, so that no dream waits for an answer.
        asked = None if yes else _confirmed(plan(take_snapshot(opened), what).question, as_json)
        with locked(opened):
            planned = plan(take_snapshot(opened), what)
            if asked not in (None, planned.question):
                raise Failure("Nothing was changed, because the entry was edited meanwhile. Run the command again.")
            if isinstance(planned, Purge):
                _show_purged(as_json, opened, planned.carry_out())
            else:
                _show_done(as_json, "forgotten", *planned.carry_out())


def _confirmed(question: str, as_json: bool) -> str:
    if question and not can_ask(as_json):
        raise BadUsage(f"{question}\nNothing was changed. Add --yes to confirm.")
    if question and not typer.confirm(f"{question}\nGo on?"):
        raise Failure("Nothing was changed.")
    return question


def _show_purged(as_json: bool, workspace: "Workspace", done: "Purged") -> None:
    refresh(workspace)
    lines = [f"Erased {', '.join(done.ids)} from {', '.join([*done.erased, 'our own state'])}."]
    for title, places in (
        ("Daily logs are never edited, and these lines still hold it:", done.logs),
        ("These files also hold its words, in text that is not this entry:", done.elsewhere),
    ):
        lines += [title, *(f"  {place}" for place in places)] if places else []
    message = "\n".join([*lines, "Copies outside the memory folder, such as git history, are not touched."])
    show(as_json, {"status": "purged", **done._asdict(), "message": message}, message)


def _show_done(as_json: bool, status: str, operation: "Operation", message: str) -> None:
    refresh(operation.snapshot.workspace)
    show(as_json, {"status": status, "changes": operation.event.changes, "message": message}, message)


def _explanation(result: Mapping[str, Any]) -> str:
    traits = [result["state"], result["file"], result["kind"], *result["marks"]]
    lines = [
        f"{result['id']} ({', '.join(filter(None, traits))})",
        result["text"] or "(erased)",
        "",
        f"Importance {result['importance']}, confidence {result['confidence']}; "
        f"references: {result['referenceCount']}, the last on {result['lastReferenced']}",
        *([f"Related: {', '.join(result['related'])}"] if result["related"] else []),
        "",
        "Sources:" if result["sources"] else "No log is cited: a dream found this entry in memory, and did not add it.",
    ]
    for source in result["sources"]:
        missing = (
            "(no longer in the logs)"
            if source["source"].lower().rpartition(":")[0].endswith(TEXT_SUFFIXES)
            else "(a conversation)"
        )
        note = "" if source["current"] else " (for an earlier wording)"
        lines.append(f"  {source['source']}{note}  {shorten(source['text'] or missing, 300)}")
    steps = [f"  {step['day']}  {step['what']}: {shorten(step['text'], 200)}" for step in result["history"]]
    return "\n".join(lines + (["", "History:", *steps] if steps else []))
