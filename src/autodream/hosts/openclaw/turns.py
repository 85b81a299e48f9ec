"""From the events of a conversation to what its owner said, and what the agent answered."""

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from typing import Any, NamedTuple

from autodream.hosts.openclaw.log_filter import noisy_lines
from autodream.hosts.openclaw.messages import PEER_KEY, ROOM_ENVELOPE, ROOM_KEY
from autodream.logs.passage import Why
from autodream.logs.quoted_memory import quoted_memory

_UNATTENDED_KEY = re.compile(r":(?:cron|subagent|acp|hook|heartbeat|autodream|dreaming-narrative|model-run)\b")
# A slash command is no statement, and the host words the rest of these itself.
_NOT_SPEECH = re.compile(
    r"(?:\[[^\]\n]{0,60}\] )?(?:/\w+(?:\s|$)|\[(?:cron:|Subagent |Inter-session |OpenClaw )|Use the \"[\w-]+\" skill)"
)


class Audience(Enum):
    OWNER = auto()
    ANYONE = auto()  # only messages that the host marks as the owner's count
    NOBODY = auto()  # a scheduled job, a subagent or one of our own requests


class SessionEvent(NamedTuple):
    number: int  # its line or row
    fields: dict[str, Any]
    at: datetime  # if it gives no time of its own


class Turn(NamedTuple):
    number: int
    at: datetime
    speaker: str  # user or assistant; empty for a summary
    text: str


def audience_of(session_key: str, owners: Collection[str]) -> Audience:
    """Who can write in a session. `owners` are the host's, as in `telegram:123`."""
    if _UNATTENDED_KEY.search(f":{re.sub('^agent:[^:]+:', '', session_key)}"):
        return Audience.NOBODY
    if peer := PEER_KEY.fullmatch(session_key):
        is_owner = peer["peer"] in owners or f"{peer['channel']}:{peer['peer']}" in owners
        return Audience.OWNER if is_owner else Audience.ANYONE
    return Audience.ANYONE if ROOM_KEY.search(session_key) else Audience.OWNER


def owners_turns(events: Iterable[SessionEvent], audience: Audience) -> Iterator[Turn]:
    """An answer counts only until the agent uses a tool: after that it may be relaying a web page, or our report."""
    is_answering = False
    for number, fields, fallback in events:
        nested = fields.get("message")
        message = nested if isinstance(nested, dict) else fields
        role, parts = message.get("role"), _parts(message.get("content", message.get("text")))
        text = "\n".join(str(part.get("text") or "") for part in parts if part.get("type") == "text").strip()
        if role == "user":
            is_answering = _is_from_owner(message, text, audience) and _is_speech(text)
        elif role != "assistant":
            is_answering &= role in (None, "system", "custom")
            continue
        if is_answering and text:
            yield Turn(number, time_of(fields.get("timestamp") or message.get("timestamp")) or fallback, role, text)
        if message.get("tool_calls") or any(str(part.get("type")).startswith("tool") for part in parts):
            is_answering = False


def time_of(value: Any) -> datetime | None:
    """From ISO text, or seconds or milliseconds since 1970. UTC unless it says otherwise."""
    try:
        if isinstance(value, int | float):
            at = datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)
        else:
            at = datetime.fromisoformat(value)
    except (TypeError, ValueError, OverflowError, OSError):
        return None
    return at.replace(tzinfo=at.tzinfo or UTC) if 1970 < at.year < 9000 else None


def _parts(content: Any) -> list[dict[str, Any]]:
    if isinstance(content, list):
        return [part for part in content if isinstance(part, dict)]
    return [{"type": "text", "text": content}] if isinstance(content, str) else []


def _is_from_owner(message: dict[str, Any], text: str, audience: Audience) -> bool:
    provenance, details = message.get("provenance"), message.get("__openclaw")
    if isinstance(provenance, dict) and provenance.get("kind") != "external_user":
        return False
    if isinstance(details, dict) and "senderIsOwner" in details:
        return details["senderIsOwner"] is True
    return audience is Audience.OWNER and not ROOM_ENVELOPE.search(text)


def _is_speech(text: str) -> bool:
    """Whether the first thing past the envelopes and system notes is a person's words."""
    lines = [line.rstrip() for line in text.split("\n")]
    noise = noisy_lines(lines, dict.fromkeys(quoted_memory(lines), Why.REPEAT))
    for position, line in enumerate(lines):
        why = noise.get(position)
        if why is Why.HEARTBEAT or (why is Why.HOST and not line.startswith("System")):
            return False
        if line and not why:
            return not _NOT_SPEECH.match(line)
    return False
