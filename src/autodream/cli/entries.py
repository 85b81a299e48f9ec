"""`autodream why`, `search`, `restore` and `forget`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from autodream.actions import forget as forgetting
from autodream.actions import restore as restoring
from autodream.actions.recollect import explain, search_workspace
from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import can_ask, show
from autodream.errors import BadUsage, Failure
from autodream.hosts.choice import open_workspace
from autodream.memory.log_names import TEXT_SUFFIXES
from autodream.store.commit import Done
from autodream.text.lines import shorten

What = Annotated[str, typer.Argument(help="An id such as mem_007, or words that pick one entry.", show_default=False)]


def why(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
) -> None:
    """Show the log lines that an entry rests on, its history and its score."""
    result = explain(open_workspace(workspace, today, agent), what)
    show(as_json, result, _explanation(result))


def search(
    what: Annotated[str, typer.Argument(help="Words in any language, or an id.", show_default=False)],
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
) -> None:
    """Search memory, the archive and the daily logs. The 20 best matches are shown, with credentials masked."""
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
    done = restoring.restore(open_workspace(workspace, today, agent, write_direct), what)
    show(as_json, {"status": "restored", **done._asdict()}, done.message)


def forget(
    what: What,
    workspace: WorkspaceArgument = None,
    purge: Annotated[
        bool, typer.Option("--purge", help="Also erase it from the archive, reports, backups and state, for good.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Purge, or take a marked entry or nested ones, without asking.")
    ] = False,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Move an entry to the archive, and keep dreams from bringing it back.

    Words that only an earlier wording has take only that wording.
    """

    def confirm(question: str) -> None:
        if not can_ask(as_json):
            raise BadUsage(f"{question}\nNothing was changed. Add --yes to confirm.")
        if not typer.confirm(f"{question}\nGo on?"):
            raise Failure("Nothing was changed.")

    done = forgetting.forget(
        open_workspace(workspace, today, agent, write_direct), what, purge, None if yes else confirm
    )
    if isinstance(done, Done):
        show(as_json, {"status": "forgotten", **done._asdict()}, done.message)
        return
    lines = [f"Erased {', '.join(done.ids)} from {', '.join([*done.erased, 'our own state'])}."]
    for title, places in (
        ("Daily logs are never edited, and these lines still hold it:", done.logs),
        ("These files also hold its words, in text that is not this entry:", done.elsewhere),
    ):
        lines += [title, *(f"  {place}" for place in places)] if places else []
    message = "\n".join([*lines, "Copies outside the memory folder, such as git history, are not touched."])
    show(as_json, {"status": "purged", **done._asdict(), "message": message}, message)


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
        voice = f"{source['voice']}: " if source["voice"] else ""
        lines.append(f"  {source['source']}{note}  {voice}{shorten(source['text'] or missing, 300)}")
    steps = [f"  {step['day']}  {step['what']}: {shorten(step['text'], 200)}" for step in result["history"]]
    return "\n".join(lines + (["", "History:", *steps] if steps else []))
