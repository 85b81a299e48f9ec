"""`autodream pending`."""

from collections.abc import Iterator, Mapping
from typing import Any

from autodream.actions.pending import list_pending
from autodream.cli.options import AgentOption, JsonFlag, WorkspaceArgument
from autodream.cli.output import show
from autodream.hosts.choice import open_workspace
from autodream.text.lines import shorten

_WAYS_OUT = "Dreams did not store these. To keep one, tell your agent in your own words, and the next dream will."


def pending(workspace: WorkspaceArgument = None, as_json: JsonFlag = False, agent: AgentOption = None) -> None:
    """List what dreams have left for you to judge: rejected edits, and marked passages that were not stored."""
    items = list_pending(open_workspace(workspace, agent=agent))
    lines = [line for item in items for line in (*_lines(item), "")]
    show(as_json, {"pending": items}, "\n".join([*lines, _WAYS_OUT]) if items else "Nothing is waiting for you.")


def _lines(item: Mapping[str, Any]) -> Iterator[str]:
    is_edit = item["kind"] == "edit"
    yield f"{item['number']}. {item['day']}, {item['tool'] if is_edit else 'marked'}: {shorten(item['text'], 400)}"
    yield from (f"   In place of: {shorten(text, 400)}" for text in item["replaces"])
    yield f"   Why not: {item['reason']}"
    for source in item["sources"][:5]:
        yield f"   {source['source']}, {source['voice']}" + (f": {shorten(source['text'], 300)}" if is_edit else "")
