"""What the host's memory search has returned to the agent, and on which days."""

import contextlib
import sqlite3
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct

from autodream.errors import Failure
from autodream.openclaw.config import read_config
from autodream.openclaw.transcripts_sqlite import reading
from autodream.store.hits import Hit

_QUERY = (
    "SELECT value_json FROM plugin_state_entries WHERE plugin_id = 'memory-core' AND namespace = 'short-term-recall'"
)


class _Recall(Struct, rename="camel"):
    path: str
    start_line: int
    end_line: int
    snippet: str = ""
    recall_count: int = 0  # 0 where the host's own dreaming made the row, and no search has returned it
    recall_days: list[date] = []


class _Row(Struct, rename="camel"):
    workspace_dir: str
    value: _Recall


def search_hits(root: Path) -> list[Hit]:
    """Empty if the record cannot be read: it only adds references, and the next dream counts those it missed."""
    try:
        with reading(read_config().state / "state" / "openclaw.sqlite") as database:
            values = [value for (value,) in database.execute(_QUERY)]
    except (sqlite3.Error, OSError, Failure):
        return []
    hits = []
    for value in values:
        with contextlib.suppress(ValueError, TypeError, OSError, msgspec.DecodeError):
            row = msgspec.json.decode(value, type=_Row)
            recall = row.value
            if recall.recall_count > 0 and Path(row.workspace_dir).resolve() == root:
                days = sorted(recall.recall_days)[-recall.recall_count :]
                hits.append(Hit(recall.path, recall.start_line, recall.end_line, recall.snippet, days))
    return hits
