"""`autodream why`, `search`, `restore` and `forget`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from autodream.actions import forget as forgetting
from autodream.actions import restore as restoring
from autodream.actions.recollect import explain, search_workspace
from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import can_ask, show
from autodream.cli.words import Subject, What, typed
from autodream.errors import BadUsage, Failure
from autodream.hosts.choice import open_workspace
from autodream.memory.log_names import TEXT_SUFFIXES
from autodream.store.commit import Done
from autodream.store.state import words_for
from autodream.text.lines import shorten
from autodream.text.phrases import Phrases


def why(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
) -> None:
    """Show the log lines that an entry rests on, its history and its score."""
    opened = open_workspace(workspace, today, agent)
    result = explain(opened, typed(what))
    show(as_json, result, _explanation(result, words_for(opened)))


def search(
    what: Subject,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
) -> None:
    """Search memory, the archive and the daily logs. The 20 best matches are shown, with credentials masked."""
    opened = open_workspace(workspace, agent=agent)
    hits = search_workspace(opened, typed(what))
    lines = []
    for hit in hits:
        state = "" if hit.state in ("live", "log") else f" ({hit.state})"
        lines += [f"{hit.source}  {hit.id or ''}{state}".rstrip(), f"  {shorten(hit.text, 300)}"]
    show(
        as_json,
        {"results": [dict(zip(("id", "state", "source", "text"), hit, strict=False)) for hit in hits]},
        "\n".join(lines) or words_for(opened)("figures.nothing_found"),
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
    done = restoring.restore(open_workspace(workspace, today, agent, write_direct), typed(what))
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
    """Take an entry out of all that the agent can search, and keep dreams from bringing it back.

    Words that only an earlier wording has take only that wording.
    """
    opened = open_workspace(workspace, today, agent, write_direct)
    words = words_for(opened)

    def confirm(question: str) -> None:
        if not can_ask(as_json):
            raise BadUsage(f"{question}\n{words('forget.declined')} {words('forget.confirm')}")
        if not typer.confirm(f"{question}\n{words('forget.go_on')}"):
            raise Failure(words("forget.declined"))

    done = forgetting.forget(opened, typed(what), purge, None if yes else confirm)
    if isinstance(done, Done):
        show(as_json, {"status": "forgotten", **done._asdict()}, done.message)
        return
    lines = [words("forget.erased", ids=done.ids, places=[*done.erased, opened.state_path("")])]
    for title, places in (("forget.in_logs", done.logs), ("forget.elsewhere", done.elsewhere)):
        lines += [words(title), *(f"  {place}" for place in places)] if places else []
    message = "\n".join([*lines, words("forget.outside")])
    show(as_json, {"status": "purged", **done._asdict(), "message": message}, message)


def _explanation(result: Mapping[str, Any], words: Phrases) -> str:
    traits = [result["state"], result["file"], result["kind"], *result["marks"]]
    weight = {name: result[name] for name in ("importance", "confidence")}
    lines = [
        f"{result['id']} ({', '.join(filter(None, traits))})",
        result["text"] or words("figures.erased"),
        "",
        words("figures.weight", **weight, number=result["referenceCount"], day=str(result["lastReferenced"])),
        *([words("figures.related", ids=result["related"])] if result["related"] else []),
        "",
        words("figures.sources" if result["sources"] else "figures.no_sources"),
    ]
    for source in result["sources"]:
        is_log = source["source"].lower().rpartition(":")[0].endswith(TEXT_SUFFIXES)
        text = source["text"] or words("figures.gone" if is_log else "figures.conversation")
        note = "" if source["current"] else f" {words('figures.earlier')}"
        voice = f"{source['voice']}: " if source["voice"] else ""
        lines.append(f"  {source['source']}{note}  {voice}{shorten(text, 300)}")
    steps = [f"  {step['day']}  {step['what']}: {shorten(step['text'], 200)}" for step in result["history"]]
    return "\n".join(lines + (["", words("figures.history"), *steps] if steps else []))
