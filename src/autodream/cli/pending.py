"""`autodream pending`, `approve` and `reject`."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from autodream.actions import pending as queue
from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import show
from autodream.errors import Unsafe
from autodream.hosts.choice import open_workspace
from autodream.reports.quoting import proposal
from autodream.text.lines import shorten
from autodream.text.phrases import Phrases

Which = Annotated[
    str, typer.Argument(metavar="N[,N…]|all", help="Numbers as `pending` lists them.", show_default=False)
]


def pending(workspace: WorkspaceArgument = None, as_json: JsonFlag = False, agent: AgentOption = None) -> None:
    """List what waits for you: held and rejected edits, marked passages that were not stored, and questions."""
    items, words = queue.list_pending(open_workspace(workspace, agent=agent))
    lines = [line for item in items for line in (*_lines(item, words), "")]
    kinds = {item["kind"] for item in items}
    lines += [words("queue.how")] if kinds - {"question"} else []
    lines += [words("queue.how_to_answer")] if "question" in kinds else []
    show(as_json, {"pending": items}, "\n".join(lines) or words("queue.empty"))


def approve(
    which: Which,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Apply waiting edits as they were proposed, with no model.

    One that memory has overtaken stays in the queue, and the exit code is then 3.
    """
    numbers, left, changes, message = queue.approve(open_workspace(workspace, today, agent, write_direct), which)
    status = "approved" if numbers else "failed" if left else "unchanged"
    show(
        as_json, {"status": status, "approved": numbers, "left": left, "changes": changes, "message": message}, message
    )
    raise typer.Exit(Unsafe.exit_code if left else 0)


def reject(
    which: Which,
    workspace: WorkspaceArgument = None,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Drop waiting edits, or dismiss questions. Their logs stay read."""
    numbers, _, _, message = queue.reject(open_workspace(workspace, today, agent, write_direct), which)
    show(as_json, {"status": "rejected" if numbers else "unchanged", "rejected": numbers, "message": message}, message)


def _lines(item: Mapping[str, Any], words: Phrases) -> Iterator[str]:
    label = proposal(item["kind"], item["tool"], words)
    yield f"{item['number']}. {label}: {shorten(item['text'], 600)} ({item['day']})"
    yield from (f"   {words('queue.replaces', text=shorten(text, 600))}" for text in item["replaces"])
    if item["reason"]:
        yield f"   {words('queue.why_not', cause=item['reason'])}"
    for source in item["sources"][:5]:
        said = "" if item["kind"] == "marked" else f": {shorten(source['text'], 300)}"
        yield f"   {source['source']}, {source['voice']}{said}"
