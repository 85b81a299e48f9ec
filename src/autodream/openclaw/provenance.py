"""The host's record of who wrote each memory file. Its layout is internal, so it is only ever read."""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from autodream.errors import Failure

_QUERY = """SELECT value_json FROM plugin_state_entries
    WHERE plugin_id = 'core:memory-artifact-provenance' AND namespace = 'workspace-files' AND instr(value_json, ?)"""
_PATIENCE = 5000  # milliseconds


class Locked(Failure):
    """That passes, so it is no reason to go on without the records."""


class Record(NamedTuple):
    digest: str  # of the content that the host last wrote
    is_trusted: bool


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_records(state: Path, workspace: Path) -> dict[str, Record]:
    """By path within the workspace. Empty where there is no host."""
    database = state / "state" / "openclaw.sqlite"
    if not os.path.isfile(database):  # noqa: PTH113 (Path.is_file raises in a folder that we may not enter)
        return {}
    import sqlite3

    from autodream.openclaw.transcripts_sqlite import reading

    place = workspace.as_posix().lower() if os.name == "nt" else workspace.as_posix()
    try:
        with reading(database) as connection:
            connection.execute(f"PRAGMA busy_timeout = {_PATIENCE}")
            rows = [json.loads(value) for (value,) in connection.execute(_QUERY, [digest(os.fsencode(place))])]
        return {row["relativePath"]: Record(row["fileHash"], row["originClass"] == "agent") for row in rows}
    except (sqlite3.Error, ValueError, LookupError, TypeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise Locked(f"OpenClaw's database {database} is locked; try again later.") from error
        raise Failure(
            f"OpenClaw's trust records in {database} cannot be read ({error}). Files are written directly, "
            "and logs that it has labelled untrusted cannot be told apart."
        ) from error
