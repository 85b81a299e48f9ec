"""The owner's queue, as it is shown."""

from typing import Any

from autodream.errors import Failure
from autodream.logs.passage import Why
from autodream.store.access import look_at
from autodream.store.damage import described
from autodream.store.log_files import learn_from_past_logs, open_log
from autodream.store.snapshot import Snapshot
from autodream.store.state import PENDING
from autodream.store.workspace import Workspace
from autodream.text.lines import map_texts


def list_pending(workspace: Workspace) -> list[dict[str, Any]]:
    """Oldest first, and without what the owner has since had forgotten or made private."""
    snapshot = look_at(workspace)
    if PENDING in snapshot.damaged:
        raise Failure(described(workspace, PENDING))
    learn_from_past_logs(snapshot)
    index = snapshot.draft().index
    forgotten = {record.id for record in index.records.values() if record.forgotten}, index.forgotten_passages
    files = {source.file for item in snapshot.pending.items for source in item.sources}.intersection(snapshot.logs)
    private = {(file, line) for file in files for line in _private_lines(snapshot, file)}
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
        if not item.concerns(*forgotten) and not any((s.file, s.line) in private for s in item.sources)
    ]
    return list(map_texts(items, snapshot.redactor))


def _private_lines(snapshot: Snapshot, file: str) -> set[int]:
    """Those of which nothing may be read."""
    try:
        log = open_log(snapshot, file)
    except (Failure, OSError):
        return set()
    private = (range(item.line, item.last_line + 1) for item in log.omitted if item.why is Why.PRIVATE)
    return {line for lines in private for line in lines} - {passage.line for passage in log.passages}
