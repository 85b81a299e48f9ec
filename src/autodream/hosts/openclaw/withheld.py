"""The conversations that the owner has told the host to forget, or to keep out of memory. Their transcripts remain."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autodream.errors import Failure
from autodream.hosts.openclaw.config import HostConfig
from autodream.hosts.openclaw.database import reading

_POLICY = ("plugins", "entries", "memory-core", "config", "memoryPolicy", "excludeSessions")
_PATIENCE = 2.0  # seconds


def withheld_sessions(config: HostConfig, agent: str) -> set[str]:
    """Their ids. Raises Failure if that cannot be told, since none of them may then be read."""
    withheld: set[str] = set()
    for path in filter(Path.is_file, config.session_databases(agent)):
        try:
            withheld.update(_in_database(path, config))
        except (sqlite3.Error, OSError) as error:
            raise Failure(f"{path} cannot be read ({error}), and it says which conversations are forgotten.") from error
    return withheld


def is_excluded(config: HostConfig, channel: object, chat_type: object, hook_source: object) -> bool:
    given = {"channels": channel, "chatTypes": chat_type, "hookExternalContentSources": hook_source}
    listed = ((config.get(*_POLICY, name), value) for name, value in given.items())
    return any(value in [str(each).strip() for each in names] for names, value in listed if isinstance(names, list))


def _in_database(path: Path, config: HostConfig) -> Iterator[str]:
    with reading(path, _PATIENCE) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}

        def rows(table: str) -> list[dict[str, Any]]:
            return list(map(dict, database.execute(f"SELECT * FROM {table}"))) if table in tables else []

        yield from (row["session_id"] for row in rows("memory_session_tombstones"))
        if config.get(*_POLICY):
            entries = (_object(row.get("entry_json")) for row in rows("session_nodes"))
            hooks = {entry.get("sessionId"): entry.get("hookExternalContentSource") for entry in entries}
            for row in rows("session_windows"):
                hook_source = hooks.get(row["session_id"]) or row.get("hook_external_content_source")
                if is_excluded(config, row.get("channel"), row.get("chat_type"), hook_source):
                    yield row["session_id"]


def _object(text: str | None) -> dict[str, Any]:
    try:
        return dict(json.loads(text or "{}"))
    except (ValueError, TypeError):
        return {}
