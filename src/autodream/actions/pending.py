"""The owner's queue, as it is shown."""

from typing import Any

from autodream.errors import Failure
from autodream.store.access import look_at
from autodream.store.damage import described
from autodream.store.log_files import learn_from_past_logs
from autodream.store.state import PENDING
from autodream.store.workspace import Workspace
from autodream.text.lines import map_texts


def list_pending(workspace: Workspace) -> list[dict[str, Any]]:
    """Oldest first, and without what the owner has since had forgotten."""
    snapshot = look_at(workspace)
    if PENDING in snapshot.damaged:
        raise Failure(described(workspace, PENDING))
    learn_from_past_logs(snapshot)
    index = snapshot.draft().index
    forgotten = {record.id for record in index.records.values() if record.forgotten}, index.forgotten_passages
    items = [
        {
            "number": item.number,
            "day": str(item.day),
            "kind": item.kind,
            "tool": item.tool or None,
            "text": item.text,
            "replaces": item.replaces,
            "reason": item.reason,
            "sources": [
                {"source": passage.source, "day": str(passage.day), "voice": passage.said_by, "text": passage.text}
                for passage in (mention.passage for mention in item.sources)
            ],
        }
        for item in snapshot.pending.items
        if not item.concerns(*forgotten)
    ]
    return list(map_texts(items, snapshot.redactor))
