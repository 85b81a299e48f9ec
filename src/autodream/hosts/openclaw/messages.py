"""The messages in a dump of a conversation: whose each is, and on which day it was sent."""

import contextlib
import json
import re
from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, tzinfo

from autodream.logs.notes import SPEAKER
from autodream.logs.passage import Message, Why
from autodream.memory.index import Voice
from autodream.text.lines import encodable

ROOM_KEY = re.compile(r":(?:group|channel):")
PEER_KEY = re.compile(r"agent:[^:]+:(?:(?P<channel>[^:]+):)?(?:[^:]+:)?(?:direct|dm):(?P<peer>.+?)(?::thread:.*)?")
ROOM_ENVELOPE = re.compile(r'"is_group_chat": *true|"group_(?:subject|channel)":')
_OWN_ENVELOPE = re.compile(r"(?:Conversation info|Sender)(?: \(untrusted metadata\):|: ⟦openclaw:ctx⟧)$")
_SESSION_KEY = re.compile(r"- \*\*Session Key\*\*: *(\S+)")
_QUEUE = "[Queued messages while agent was busy]"
_QUEUED = re.compile(r"(?:user: )?Queued #\d+(?: \(from ([^()]{1,40})\))?$")
_FIELD = re.compile(r'"(sender_id|id|e164|sender|name|timestamp)": ?"?([^"\\{]{1,80}?)"?(?=,|\}|$)')
_STAMP = re.compile(r"(?:user: *)?\[([A-Z][a-z]{2} \d{4}-[^\]]{10,60})\]")
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d[ T]\d\d:\d\d)[\d:.]*( ?(?:UTC|GMT|Z|\+00:?00)$)?")
_STRUCTURE = re.compile(r" {0,3}(?:#|<!--)")
_FOLDED = re.compile(r'(user|assistant): (".*")')


def messages(
    lines: list[str], noise: dict[int, Why], owners: Collection[str], zone: tzinfo | None
) -> Iterator[Message]:
    """`owners` are the host's, as in `telegram:123`. Only what stands above a message's own words speaks of it."""
    key, start, day = "", 0, None
    is_own = is_room = is_forwarded = is_queue = False
    fields: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        is_noise, turn, stamp = number - 1 in noise, SPEAKER.match(line), _STAMP.match(line)
        if line.startswith("# Session: ") or (is_noise and _SESSION_KEY.match(line)):
            key, start, day = "".join(_SESSION_KEY.findall(line)), 0, None
        if turn:
            start, fields = number if turn[1].lower() == "user" else 0, {}
            is_own = is_room = is_forwarded = is_queue = False
        is_queue |= bool(start) and line.endswith(_QUEUE)
        if queued := is_queue and _QUEUED.match(line):  # messages that waited together share a room
            start, is_own, is_forwarded, fields = number, False, False, {"name": queued[1] or ""}
        if not start and stamp:
            yield Message(number, None, "", _day_of(stamp[1], zone))
        if not start or not line[turn.end() if turn else 0 :]:
            continue
        if stamp:
            fields.setdefault("timestamp", stamp[1])
        if not is_noise:
            day = _day_of(fields.get("timestamp", ""), zone) or (day if key else None)
            ids = [fields[field] for field in ("sender_id", "id", "e164") if field in fields]
            voice = Voice.OTHER if _is_guest(key, is_room, ids, owners) else Voice.OWNER
            name = fields.get("sender") or fields.get("name", "")
            yield Message(start, Voice.QUOTED if is_forwarded else voice, name[:40], day)
            start = 0
        elif line.endswith(("):", "⟧")):
            is_own, is_forwarded = bool(_OWN_ENVELOPE.search(line)), is_forwarded or "Forwarded message context" in line
        elif is_own:
            is_room |= bool(ROOM_ENVELOPE.search(line))
            fields = dict(_FIELD.findall(line)) | fields


def _is_guest(key: str, is_room: bool, ids: list[str], owners: Collection[str]) -> bool:
    """In a room, whoever the host does not name as an owner. In private, only if it names others."""
    peer = PEER_KEY.fullmatch(key)
    if not (is_room or ROOM_KEY.search(key) or (peer and owners)):
        return False
    channel = "".join(key.split(":")[2:3])
    known = {name.lower() for name in (*ids, *([peer["peer"]] if peer else ()))}
    named = (owner.rpartition(":") for owner in owners)
    return not any(name in known and (not where or where in key or channel in ("", "main")) for where, _, name in named)


def _day_of(stamp: str, zone: tzinfo | None) -> date | None:
    """A stamp is in the sender's own time, unless it is in UTC and the owner's zone is known."""
    if found := _MOMENT.search(stamp):
        with contextlib.suppress(ValueError):
            moment = datetime.fromisoformat(found[1])
            if 1970 < moment.year < 9000:
                return (moment.replace(tzinfo=UTC).astimezone(zone) if zone and found[2] else moment).date()
    return None


def unfolded(line: str) -> list[str]:
    """The host writes each message as one JSON string. None of its lines may pass for the start of another."""
    if line.endswith('"') and (folded := _FOLDED.fullmatch(line)):
        with contextlib.suppress(ValueError):
            lines = encodable(json.loads(folded[2])).replace("\0", "").splitlines()
            inside = [f"    {each}" if _STRUCTURE.match(each) or SPEAKER.match(each) else each for each in lines]
            joins = 0 if folded[2].startswith(('"```', '"~~~')) else 1
            return [f"{folded[1]}: {''.join(lines[:joins])}", *inside[joins:]]
    return [line]
