"""The host's records of who wrote each memory file, and of what its search returned. They are only ever read."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from autodream.errors import Failure
from autodream.store.disk import sha256_of
from autodream.store.host import Hit

_PATIENCE = 0.5  # seconds
_PATIENCE_FOR_TRUST = 5.0
_DATABASE = "state/openclaw.sqlite"
_PROVENANCE = """SELECT value_json FROM plugin_state_entries
    WHERE plugin_id = 'core:memory-artifact-provenance' AND namespace = 'workspace-files' AND instr(value_json, ?)"""
_RECALLS = (
    "SELECT value_json FROM plugin_state_entries WHERE plugin_id = 'memory-core' AND namespace = 'short-term-recall'"
)


@contextlib.contextmanager
def reading(path: Path, patience: float = _PATIENCE) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", patience, uri=True)) as database:
        database.row_factory = sqlite3.Row
        yield database


class Locked(Failure):
    """The database is busy. That soon ends, so it is no reason to go on without its records."""


class Provenance(NamedTuple):
    digest: str  # of the content that the host last wrote
    is_trusted: bool


def read_records(state: Path, workspace: Path) -> dict[str, Provenance]:
    """By path within the workspace. Empty where there is no host."""
    database = state / _DATABASE
    if not os.path.isfile(database):  # noqa: PTH113 (Path.is_file raises in a folder that we may not enter)
        return {}

    place = workspace.as_posix().lower() if os.name == "nt" else workspace.as_posix()
    try:
        with reading(database, _PATIENCE_FOR_TRUST) as connection:
            rows = [json.loads(value) for (value,) in connection.execute(_PROVENANCE, [sha256_of(os.fsencode(place))])]
        return {row["relativePath"]: Provenance(row["fileHash"], row["originClass"] == "agent") for row in rows}
    except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise Locked(f"OpenClaw's database {database} is locked; try again later.") from error
        raise Failure(
            f"OpenClaw's trust records in {database} cannot be read ({error}). Files are written directly, "
            "and logs that it has labelled untrusted cannot be told apart."
        ) from error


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


def search_hits(state: Path, root: Path) -> list[Hit]:
    """Empty if the record cannot be read: it only adds references, and the next dream counts those it missed."""
    try:
        with reading(state / _DATABASE) as database:
            values = [value for (value,) in database.execute(_RECALLS)]
    except (sqlite3.Error, OSError):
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
