"""Recognising what the host and its chat channels write into a log around the notes."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

from autodream.hosts.openclaw.dreaming import dreaming_lines
from autodream.hosts.openclaw.messages import messages, unfolded
from autodream.hosts.openclaw.wrappers import wrapped_spans
from autodream.logs.passage import LogFilter, Why
from autodream.text.languages import pooled

_ROLE = r"(?:(?:user|assistant|system): {0,4})?"
_TIME = r"\d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,40}\]"
_STAMP = rf"\[[A-Z][a-z]{{2}} {_TIME}"
_SESSION = re.compile(r"# Session: \d{4}-\d\d-\d\d \d\d:\d\d")
_SESSION_FIELD = re.compile(r"- \*\*(?:Session Key|Session ID|Source|Reason)\*\*:")
_EVENT_FIELD = re.compile(r"(?:source|session_key|session_id|type|task|status): ")
_ENVELOPE = re.compile(
    rf"{_ROLE}(?:{_STAMP} )?[A-Z][\w ]{{2,50}}(?: \(untrusted(?: metadata|, for context)\):|: ⟦openclaw:ctx⟧)$"
)
_JSON_LINE = re.compile(r"\s*(?:[{}\"\]]|\[(?:$|[{\"]))")
_SENDER = re.compile(r" {0,2}\"(?:sender|name)\": \"([^\"\\]{1,40})\"|Queued #\d+ \(from ([^()]{1,40})\)$")
_LINE = re.compile(
    rf"{_ROLE}(?:{_STAMP} )?(?:"
    r"(?P<ENVELOPE>- \*\*Session (?:Key|ID)\*\*:|## Conversation Summary$|> Transcript content was unavailable"
    r"|\[(?:Queued messages while agent was busy|Startup context loaded by runtime|Untrusted daily memory: [^\]]*"
    r"|Internal task completion event|media attached[^\]]*)\]$|Queued #\d+(?: \(from [^()]*\))?$"
    r"|<<<END_\w+[^>]*>>>$|END_QUOTED_NOTES$)"
    rf"|(?P<HOST>System(?: \(untrusted\))?: \[{_TIME}|Pre-compaction memory flush\."
    r"|A new session was started via /new or /reset)"
    r"|(?P<HEARTBEAT>Read HEARTBEAT\.md if it exists|When reading HEARTBEAT\.md, use workspace file"
    r"|Current time: \w+, .{0,80}\d\d:\d\d UTC$|Current time: \w+, .{0,60}\([\w/+-]+\)$"
    r"|(?:\[\[\w+\]\]|[-*`\d:~ ,，—–]|UTC){0,60}(?:HEARTBEAT_OK|NO_REPLY)[.`*]{0,3}$))"
)
# A line on a heartbeat is dropped only if it gives the all-clear and says nothing else: any other word keeps it.
_ALL_CLEAR, _HEARTBEAT = (re.compile(pooled("writing", key)) for key in ("all_clear", "heartbeat"))
_ROUTINE = re.compile(
    rf"(?:{_HEARTBEAT.pattern}(?:_ok|\.md)?s?|(?:africa|america|asia|australia|europe|pacific)/\w+"
    rf"|{pooled('writing', 'routine')}|[\W\d_])*+"
)
_DECORATION = re.compile(
    rf"^\[\[reply_to[^\]\n]{{0,60}}\]\] ?|^{_STAMP} ?|\[media attached[^\]\n]{{0,400}}\]|(?<=[.!。]) HEARTBEAT_OK\.?$"
)


def noisy_lines(lines: list[str], known: dict[int, Why]) -> dict[int, Why]:
    """The lines that hold nothing of the owner's or the agent's, by position."""
    noise = known | dict.fromkeys(dreaming_lines(lines), Why.HOST)
    is_in_heartbeat = False
    for position, line in enumerate(lines):
        if not line or position in noise:
            continue
        if line[0] == "#":
            is_in_heartbeat = bool(_HEARTBEAT.search(line.lower()))
        if end := _end_of_envelope(lines, position):
            noise |= dict.fromkeys(range(position, end), Why.ENVELOPE)
        elif found := _LINE.match(line):
            noise[position] = Why[found.lastgroup or ""]
        elif line[0] != "#" and _is_routine(line.lower(), is_in_heartbeat):
            noise[position] = Why.HEARTBEAT
    return noise


def senders(lines: list[str], noise: dict[int, Why]) -> dict[int, str]:
    """The names that envelopes give, by position. Those in a quoted message or history are someone else's."""
    names, is_own = {}, False
    for position in sorted(position for position, why in noise.items() if why is Why.ENVELOPE):
        line = lines[position]
        if line.endswith("):"):
            is_own = line.endswith(("Conversation info (untrusted metadata):", "Sender (untrusted metadata):"))
        elif (found := _SENDER.match(line)) and (is_own or found[2]):
            names[position] = found[1] or found[2]
    return names


def conversations(text: str) -> Iterator[tuple[int, int, str]]:
    """A copied conversation runs from its header to the next."""
    starts = [found.start() for found in re.finditer(f"(?m)^{_SESSION.pattern}", text)]
    for start, end in pairwise([*starts, len(text)]):
        names = re.findall(r"(?m)^- \*\*Session (?:Key|ID)\*\*: *(\S+)", text[start : min(end, start + 600)])
        yield start, end, "/".join(["conversation", *names])


def undecorated(text: str) -> tuple[str, str]:
    """A message without the tags and stamps that its channel put on it, and those."""
    if "[" not in text and "HEARTBEAT_OK" not in text:
        return text, ""
    return _DECORATION.sub("", text).strip(), "".join(_DECORATION.findall(text)).strip()


def _is_routine(lower: str, is_in_heartbeat: bool) -> bool:
    if not (is_in_heartbeat or _HEARTBEAT.search(lower)) or "[ ]" in lower:
        return False
    return bool(_ROUTINE.fullmatch(lower.removeprefix("assistant:")) and _ALL_CLEAR.search(lower))


def _end_of_envelope(lines: list[str], opening: int) -> int:
    """Just past the header that opens here, with its fields; 0 if none does."""
    line, end = lines[opening], opening + 1
    if line[-1] in ":⟧" and _ENVELOPE.match(line):
        if not "".join(lines[end : end + 1]).startswith("```"):
            return end
        end = _end_of_run(lines, end + 1, _JSON_LINE)
        return end + (lines[end : end + 1] == ["```"])
    if line[0] == "#" and _SESSION.match(line):
        return _end_of_run(lines, end + (lines[end : end + 1] == [""]), _SESSION_FIELD)
    return _end_of_run(lines, end, _EVENT_FIELD) if line == "[Internal task completion event]" else 0


def _end_of_run(lines: list[str], start: int, shape: re.Pattern[str]) -> int:
    return next((position for position in range(start, len(lines)) if not shape.match(lines[position])), len(lines))


def log_filter(owners: Collection[str] = (), timezone: str | None = None) -> LogFilter:
    theirs = partial(messages, owners=owners, zone=ZoneInfo(timezone) if timezone else None)
    return LogFilter(
        wrapped_spans,
        noisy_lines,
        senders,
        undecorated,
        _SESSION.match,
        _HEARTBEAT.search,
        theirs,
        unfolded,
        conversations,
    )
