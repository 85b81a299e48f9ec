"""`autodream remember`, `correct`, `done`, `pin`, `unpin` and `show`."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import groupby
from typing import Annotated, Any

import typer

from autodream.actions import amending
from autodream.actions.finding import beliefs
from autodream.cli import output
from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.words import Subject, Text, What, typed
from autodream.hosts.choice import open_workspace
from autodream.memory.index import Kind
from autodream.store.commit import Done
from autodream.store.state import words_for
from autodream.text.lines import tidy
from autodream.text.phrases import Phrases


def remember(
    text: Text,
    workspace: WorkspaceArgument = None,
    kind: Annotated[
        Kind | None, typer.Option("--kind", metavar="KIND", case_sensitive=False, help=f"One of {', '.join(Kind)}.")
    ] = None,
    section: Annotated[
        str, typer.Option(metavar="HEADING", help="Made if missing. Default: the one that fits best.")
    ] = "",
    expires: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The last day on which it holds."),
    ] = None,
    sensitive: Annotated[bool, typer.Option("--sensitive", help="Keep it out of messages and reports.")] = False,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Add an entry in your own words. Start with "[ ]" for a task."""
    opened = open_workspace(workspace, today, agent, write_direct)
    last_day = expires.date() if expires else None
    _show(as_json, "remembered", amending.remember(opened, typed(text), tidy(section), kind, last_day, sensitive))


def correct(
    what: What,
    text: Text,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Give an entry a new text. A lone time, amount or weekday replaces only the one that it has."""
    opened = open_workspace(workspace, today, agent, write_direct)
    _show(as_json, "corrected", amending.correct(opened, typed(what), typed(text)))


def done(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Tick a task."""
    _show(as_json, "done", amending.tick(open_workspace(workspace, today, agent, write_direct), typed(what)))


def pin(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Keep an entry loaded, and out of the archive."""
    _show(as_json, "pinned", amending.pin(open_workspace(workspace, today, agent, write_direct), typed(what)))


def unpin(
    what: What,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Take the pin off an entry."""
    _show(as_json, "unpinned", amending.unpin(open_workspace(workspace, today, agent, write_direct), typed(what)))


def show(
    subject: Subject,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
) -> None:
    """Show what is now believed on a subject, with ids. Nothing that has been replaced or archived is among it."""
    opened = open_workspace(workspace, today, agent)
    found, words = beliefs(opened, typed(subject)), words_for(opened)
    message = "\n".join(_lines(found, words)).strip() or words("amend.nothing_known")
    output.show(as_json, {**found, "message": message}, message)


def _show(as_json: bool, status: str, result: Done) -> None:
    output.show(as_json, {"status": status if result.changes else "unchanged", **result._asdict()}, result.message)


def _lines(found: Mapping[str, Any], words: Phrases) -> Iterator[str]:
    for (file, section), entries in groupby(found["entries"], lambda e: (e["source"].rpartition(":")[0], e["section"])):
        yield f"\n{section} ({file})" if section else f"\n({file})"
        for entry in entries:
            yield f"  {entry['id']}  {tidy(entry['text'])}" + (f"  ({entry['since']})" if entry["since"] else "")
    if found["more"]:
        yield words("entry.more", count=found["more"])
    yield from ("", *found["series"])
