"""The four places where conversations are kept. Each is listed cheaply, and opened only when asked."""

import contextlib
import io
import re
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from autodream.errors import Failure
from autodream.hosts.openclaw.config import WORKSPACE_LOG, HostConfig
from autodream.hosts.openclaw.database import reading
from autodream.hosts.openclaw.turns import Audience, SessionEvent, Turn, audience_of, owners_turns, time_of
from autodream.hosts.openclaw.withheld import is_excluded, withheld_sessions
from autodream.store.disk import stamp_of
from autodream.store.host import Tell

_LARGEST_EVENT = 4 * 1024 * 1024  # the host's own limit for a compressed row
_JSONL_NAME = re.compile(r"(?P<id>[^.]+)\.jsonl(?:\.reset\..*)?")
_SESSIONS = """
    SELECT session_key, session_id, events, seq, transcript_events.created_at
    FROM (SELECT session_id, count(*) AS events, max(seq) AS seq FROM transcript_events GROUP BY session_id)
    JOIN transcript_events USING (session_id, seq) JOIN session_windows USING (session_id)
"""
_SUMMARIZED = """
    SELECT conversations.*, count(*) AS leaves, max(summaries.created_at) AS newest
    FROM conversations JOIN summaries USING (conversation_id) WHERE kind = 'leaf' GROUP BY conversation_id
"""


class Conversation(NamedTuple):
    name: str
    stamp: str  # changes whenever its turns may have
    changed: datetime  # no turn is later
    turns: Callable[[], list[Turn]]


class Stores:
    """A store that cannot be read is named through `warn`, and the others are still read."""

    def __init__(self, root: Path, config: HostConfig, warn: Tell) -> None:
        self._root, self._config, self._warn = root, config, warn
        self._agent = config.agent_of(root)
        self._owners = config.owners
        self._withheld: set[str] = set()  # ids of sessions, whose topics are withheld with them
        self._seen: set[str] = set()  # those, and the ones that were met: an upgrade leaves copies
        self._is_whole = True

    def conversations(self, with_summaries: bool) -> Iterator[Conversation]:
        """Call a conversation's `turns` before taking the next."""
        if self._agent and self._note_withheld(self._agent):
            for database in self._config.session_databases(self._agent):
                yield from self._from(database, self._session_database)
            yield from self._from(self._config.state / "agents" / self._agent / "sessions", self._session_files)
            # A summary stands in for a transcript that is gone, not for one that is out of reach tonight.
            if with_summaries and self._is_whole:
                yield from self._from(self._config.state / "lcm.db", self._summarized)
        yield from self._from(self._root / WORKSPACE_LOG, self._workspace_log)

    def _note_withheld(self, agent: str) -> bool:
        try:
            self._withheld = withheld_sessions(self._config, agent)
        except Failure as failure:
            self._warn(f"{failure} So none is read.")
            return False
        self._seen |= self._withheld
        return True

    def _from(self, path: Path, store: Callable[[Path], Iterator[Conversation]]) -> Iterator[Conversation]:
        with self.naming_failures(str(path)):
            if path.exists():
                yield from store(path)

    @contextlib.contextmanager
    def naming_failures(self, name: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, IndexError) as error:  # a row raises IndexError for a column that it lacks
            self._is_whole = False
            self._warn(f"{name} cannot be read ({getattr(error, 'strerror', None) or error}), and is left unread.")

    def _session_database(self, path: Path) -> Iterator[Conversation]:
        with reading(path) as database:
            for key, session, events, last, written in database.execute(_SESSIONS).fetchall():
                name, audience, changed = _name(key, session), audience_of(key, self._owners), _or_now(written)
                is_wanted = audience is not Audience.NOBODY and session not in self._seen
                self._seen.add(session)
                if is_wanted:
                    turns = partial(self._rows, database, session, name, audience)
                    yield Conversation(name, f"{events} {last} {written} {audience.name}", changed, turns)

    def _rows(self, database: sqlite3.Connection, session: str, name: str, audience: Audience) -> list[Turn]:
        rows = database.execute("SELECT * FROM transcript_events WHERE session_id = ? ORDER BY seq", (session,))
        raw = ((r["seq"], r["event_json"] or _unpack(r["event_zstd"]), _or_now(r["created_at"])) for r in rows)
        return self._turns(raw, f"{name}, row", audience)

    def _session_files(self, folder: Path) -> Iterator[Conversation]:
        listing = folder / "sessions.json"
        sessions = _decode(listing.read_bytes()) if listing.exists() else {}
        if sessions is None:
            raise OSError("sessions.json is damaged, so there is no telling whose conversations these are")
        keys = {str(entry.get("sessionId")): key for key, entry in sessions.items() if isinstance(entry, dict)}
        withheld = self._withheld | {session for session, key in keys.items() if self._is_excluded(sessions[key])}
        self._seen |= withheld
        for path in sorted(folder.iterdir()):
            named = _JSONL_NAME.fullmatch(path.name)
            if named and (session := named["id"]) not in self._seen and session.partition("-topic-")[0] not in withheld:
                self._seen.add(session)
                key = keys.get(session.partition("-topic-")[0], f"agent:{self._agent}")
                if (audience := audience_of(key, self._owners)) is not Audience.NOBODY:
                    yield from self._from(path, partial(self._file, _name(key, session), audience))

    def _is_excluded(self, entry: dict[str, Any]) -> bool:
        channel = entry.get("channel") or entry.get("lastChannel")
        return is_excluded(self._config, channel, entry.get("chatType"), entry.get("hookExternalContentSource"))

    def _workspace_log(self, path: Path) -> Iterator[Conversation]:
        if not path.resolve().is_relative_to(self._root):
            raise OSError("it leads outside the workspace")
        return self._file(WORKSPACE_LOG, Audience.OWNER, path)

    def _file(self, name: str, audience: Audience, path: Path) -> Iterator[Conversation]:
        if not path.is_file():
            raise OSError("it is not a file")
        status = path.stat()
        changed = _or_now(status.st_mtime)

        def turns() -> list[Turn]:
            with path.open("rb") as lines:
                raw = ((number, line, changed) for number, line in enumerate(lines, 1) if line.strip())
                return self._turns(raw, f"{path}, line", audience)

        yield Conversation(name, f"{stamp_of(status)} {audience.name}", changed, turns)

    def _turns(self, raw: Iterator[tuple[int, str | bytes, datetime]], place: str, audience: Audience) -> list[Turn]:
        damaged: list[int] = []

        def events() -> Iterator[SessionEvent]:
            for number, data, at in raw:
                if (fields := _decode(data)) is None:
                    damaged.append(number)
                # What follows a lost event may be the answer to a stranger.
                yield SessionEvent(number, {"role": "unknown"} if fields is None else fields, at)

        turns = list(owners_turns(events(), audience))
        if damaged:
            self._warn(f"{place} {', '.join(map(str, damaged[:5]))}: half written or damaged, and left unread.")
        return turns

    def _summarized(self, path: Path) -> Iterator[Conversation]:
        """Leaves only: lossless-claw's other summaries are summaries of these."""
        keyless = f"agent:{self._agent}:unknown" if len(self._config.workspaces()) == 1 else ""
        with reading(path) as database:
            for row in map(dict, database.execute(_SUMMARIZED).fetchall()):
                key, number = row.get("session_key") or keyless, row["conversation_id"]
                is_owners = key.startswith(f"agent:{self._agent}:") and audience_of(key, self._owners) is Audience.OWNER
                if is_owners and row.get("session_id") not in self._seen:
                    name, stamp = f"lossless-claw/{key}/{number}", f"{row['leaves']} {row['newest']}"
                    yield Conversation(name, stamp, _or_now(row["newest"]), partial(_leaves, database, number))


def _leaves(database: sqlite3.Connection, conversation: int) -> list[Turn]:
    query = "SELECT * FROM summaries WHERE conversation_id = ? AND kind = 'leaf' ORDER BY created_at, summary_id"
    rows = map(dict, database.execute(query, (conversation,)))
    return [
        Turn(number, _or_now(row.get("latest_at") or row["created_at"]), "", str(row.get("content") or ""))
        for number, row in enumerate(rows, 1)
    ]


def _name(session_key: str, session: str) -> str:
    return f"conversation/{session_key}/{session}"


def _or_now(value: Any) -> datetime:
    return time_of(value) or datetime.now(UTC)


def _decode(data: str | bytes) -> dict[str, Any] | None:
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def _unpack(blob: bytes | None) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(blob or b"")).read(_LARGEST_EVENT)
    except zstandard.ZstdError:
        return b""
