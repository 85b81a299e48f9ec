"""Recognising what the host and its chat channels write into a log around the notes."""

import re
from collections.abc import Iterator

from autodream.logs.passage import Why

_ROLE = r"(?:(?:user|assistant|system): *)?"
_STAMP = r"\[(?:[A-Z][a-z]{2} )?\d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,40}\]"

# Opener, closer, and the reason. Closers go missing, so each span also has a natural end.
_WRAPPERS = [
    (re.compile(opener), re.compile(closer), why)
    for opener, closer, why in (
        (r"<<<\s*EXTERNAL_UNTRUSTED_CONTENT", r"<<<\s*END_EXTERNAL_UNTRUSTED_CONTENT[^>\n]{0,80}>>>", Why.UNTRUSTED),
        (r"<<<BEGIN_UNTRUSTED_CHILD_RESULT>>>", r"<<<END_UNTRUSTED_CHILD_RESULT>>>", Why.UNTRUSTED),
        (r"<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>", r"<<<END_OPENCLAW_INTERNAL_CONTEXT>>>", Why.HOST),
        (r"BEGIN_QUOTED_NOTES", r"END_QUOTED_NOTES", Why.HOST),
    )
]
_NEXT_TURN = re.compile(r"^(?:(?:user|assistant): |# Session: )", re.M)
_NEXT_TURN_OR_HEADING = re.compile(r"^(?:(?:user|assistant): |#{1,2} )", re.M)

_DREAMING = re.compile(r"<!-- openclaw:dreaming:\w+:(start|end) -->")
_DREAMING_HEADING = re.compile(r"#{1,2} (?:Light|REM|Deep) Sleep\s*$")
_DREAMING_BODY = re.compile(
    r"\s*$|- (?:Candidate:|Theme:|No strong |No notable )|\s+- (?:confidence|evidence|recalls|status|note):"
    r"|### (?:Reflections|Possible Lasting Truths)|.*\[confidence=[\d.]+ evidence="
)
_ENVELOPE = re.compile(rf"{_ROLE}[A-Z][\w ]{{2,50}} \(untrusted(?: metadata|, for context)\):\s*$")
_LINES = [
    (re.compile(pattern), why)
    for pattern, why in (
        (
            r"# Session: \d{4}-|- \*\*(?:Session Key|Session ID)\*\*:|## Conversation Summary\s*$"
            r"|- \*\*(?:Source|Reason)\*\*: [\w:.-]+\s*$|> Transcript content was unavailable"
            rf"|{_ROLE}\[(?:Queued messages while agent was busy|Startup context loaded by runtime"
            r"|Untrusted daily memory: .*|Internal task completion event|media attached.*)\]\s*$|Queued #\d+"
            r"|<<<END_\w+[^>]*>>>\s*$|END_QUOTED_NOTES\s*$",
            Why.ENVELOPE,
        ),
        (
            rf"{_ROLE}System(?: \(untrusted\))?: {_STAMP}|{_ROLE}(?:{_STAMP} )?(?:Pre-compaction memory flush\."
            r"|A new session was started via /new or /reset)",
            Why.HOST,
        ),
        (
            rf"{_ROLE}(?:{_STAMP} )?Read HEARTBEAT\.md if it exists|When reading HEARTBEAT\.md, use "
            rf"|Current time: \w+, .*\d\d:\d\d"
            rf"|{_ROLE}(?:[-*\d:~ ,，]|UTC|HEARTBEAT_OK|NO_REPLY)*(?:HEARTBEAT_OK|NO_REPLY)\.?\s*$",
            Why.HEARTBEAT,
        ),
    )
]
_HEARTBEAT_WORD = re.compile(r"heartbeat|心跳", re.I)
# A line on a heartbeat is dropped only if it says nothing else: any word beyond these keeps it.
_ROUTINE = re.compile(
    r"heartbeat(?:_ok|\.md)?s?|\b[A-Z]\w+/[A-Z]\w+|\b(?:check(?:ed|s)?|skimmed|read|ran|poll(?:ed)?|at|all|no|nothing|new"
    r"|to|do|report|needs?|needed|attention|unchanged|chores|tasks|alerts|changes?|actions?|green|ok|fine|clear|quiet"
    r"|normal|routine|is|was|and|still|empty|am|pm|utc|gmt|md)\b|心跳|检查|正常|一切|无异常|无事|[\W\d_]",
    re.I,
)
_DECORATION = re.compile(
    rf"\[\[reply_to[^\]\n]{{0,60}}\]\] ?|^{_STAMP} ?|\[media attached[^\]\n]{{0,400}}\]| ?HEARTBEAT_OK\.?$"
)


def wrapped_spans(text: str) -> Iterator[tuple[int, int, Why]]:
    """Character ranges between the host's paired markers."""
    for opener, closer, why in _WRAPPERS:
        starts = [match.start() for match in opener.finditer(text)]
        for start, limit in zip(starts, [*starts[1:], len(text)], strict=False):
            if text[start - 1 : start] == "`":
                continue
            if closed := closer.search(text, start, limit):
                yield start, closed.end(), why
            else:
                # Untrusted text may hold headings of its own, so only a new turn ends it.
                natural_end = _NEXT_TURN if why is Why.UNTRUSTED else _NEXT_TURN_OR_HEADING
                following = natural_end.search(text, start + 1, limit)
                yield start, following.start() if following else limit, why


def noisy_lines(lines: list[str]) -> dict[int, Why]:
    """The lines that hold nothing of the owner's or the agent's, by position."""
    noise = dict.fromkeys(_dreaming_lines(lines), Why.HOST)
    for position, line in enumerate(lines):
        if position in noise or not line:
            continue
        if _ENVELOPE.match(line):
            noise |= dict.fromkeys(range(position, _end_of_envelope(lines, position)), Why.ENVELOPE)
        elif why := next((why for pattern, why in _LINES if pattern.match(line)), None):
            noise[position] = why
        elif _HEARTBEAT_WORD.search(line) and not line.startswith("#") and not _ROUTINE.sub("", line):
            noise[position] = Why.HEARTBEAT
    return noise


def undecorated(text: str) -> str:
    """A message without the tags and stamps that its channel put on it."""
    return _DECORATION.sub("", text).strip()


def _end_of_envelope(lines: list[str], opening: int) -> int:
    if not "".join(lines[opening + 1 : opening + 2]).startswith("```"):
        return opening + 1
    body = range(opening + 2, min(len(lines), opening + 400))
    return next((position + 1 for position in body if lines[position].startswith("```")), opening + 2)


def _dreaming_lines(lines: list[str]) -> Iterator[int]:
    """Blocks of the host's own dreaming. Where a delimiter is missing, the block's shape shows its extent."""
    opened: int | None = None
    is_inside = False
    for position, line in enumerate(lines):
        delimiter = _DREAMING.match(line)
        if delimiter and delimiter[1] == "end":
            yield from range(position if opened is None else opened, position + 1)
            opened, is_inside = None, False
        elif delimiter or _DREAMING_HEADING.match(line):
            yield position
            opened, is_inside = position if delimiter else None, True
        elif (is_inside and _DREAMING_BODY.match(line)) or (
            line.strip() and line[0] != "#" and _is_scored(lines, position)
        ):
            yield position
        elif line.strip():
            is_inside = False
            if re.match("#{1,2} ", line):
                opened = None


def _is_scored(lines: list[str], position: int) -> bool:
    """Whether a line belongs to one of the host's candidates, which are followed by their confidence."""
    own = re.match(
        r"  - (?:confidence: [\d.]+$|evidence: memory/|recalls: \d+$|status: staged$|note: reflection$)",
        lines[position],
    )
    return bool(own) or "".join(lines[position + 1 : position + 2]).startswith("  - confidence: 0.")
