"""The spans between the host's paired markers. Closers go missing, so each span also has a natural end."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from autodream.logs.passage import Why, Wrapped

_TAIL = r"(?: id=\"(?P<id>[^\"\n]{1,64})\")?[^<>\n]{0,80}>>>"
# A text that must be there, the opener, the closer, and the reason.
_WRAPPERS = [
    (name, re.compile(opener), re.compile(closer), why)
    for name, opener, closer, why in (
        *(
            (name, f"<<< ?{begin}{name}{_TAIL}", f"<<< ?END_{name}{_TAIL}", why)
            for begin, name, why in (
                ("", "EXTERNAL_UNTRUSTED_CONTENT", Why.UNTRUSTED),
                ("BEGIN_", "UNTRUSTED_CHILD_RESULT", Why.UNTRUSTED),
                ("BEGIN_", "OPENCLAW_INTERNAL_CONTEXT", Why.HOST),
            )
        ),
        ("_QUOTED_NOTES", r"(?m)^(?:user: )?BEGIN_QUOTED_NOTES", "END_QUOTED_NOTES", Why.HOST),
    )
]
_TURN = r"(?:user|assistant): "
# What only the log's own writer puts at the start of a line.
_SURE_END = rf"{_TURN}|# Session: |<!-- consolidated|#{{1,6}} [^\n]{{0,30}}\d:\d\d"
_ENDS = {
    (Why.UNTRUSTED, True): re.compile(rf"^(?:{_SURE_END})", re.M),
    (Why.UNTRUSTED, False): re.compile(rf"^(?:{_SURE_END}|(?<=\n\n)## )", re.M),
    (Why.HOST, True): re.compile(rf"^(?:{_SURE_END}|#{{1,2}} )", re.M),
    (Why.HOST, False): re.compile(rf"^(?:{_SURE_END}|#{{1,6}} |(?<=\n\n)[-*] )", re.M),
}
_LANDMARK = re.compile(rf"^(?:({_TURN})|#{{1,2}} )", re.M)
_IN_A_SENTENCE = re.compile(r"[`\"”'.,;)]| +\w")
_OPENS_LINE = re.compile(r"(?:^|\n|: |\] ) *$")


def wrapped_spans(text: str) -> Iterator[Wrapped]:
    present = [wrapper for wrapper in _WRAPPERS if wrapper[0] in text]
    landmarks = list(_LANDMARK.finditer(text)) if present else []
    for _, opener, closer, why in present:
        openers = [found for found in opener.finditer(text) if text[found.start() - 1 : found.start()] != "`"]
        # Untrusted text can imitate a closer, but cannot know the id.
        last_closers = {found.groupdict().get("id"): found.end() for found in closer.finditer(text)}
        last_openers = {found.groupdict().get("id"): found for found in openers}
        for position, found in enumerate(openers, 1):
            start, limit = found.start(), openers[position].start() if position < len(openers) else len(text)
            own_id = found.groupdict().get("id")
            closers = list(closer.finditer(text, start, limit))
            own = next((end for end in closers if end.groupdict().get("id") == own_id), None)
            if not own and own_id and last_openers[own_id] is found and last_closers.get(own_id, 0) > start:
                yield Wrapped(start, last_closers[own_id], why)
            elif not own_id and _is_mentioned(text, found) and not (own and "\n" not in text[start : own.end()]):
                continue
            elif closers:
                yield Wrapped(start, (own or closers[-1]).end(), why)
            else:
                before = bisect_right(landmarks, start, key=lambda landmark: landmark.start())
                is_in_turn = before > 0 and bool(landmarks[before - 1][1])
                following = _ENDS[why, is_in_turn].search(text, found.end(), limit)
                yield Wrapped(start, following.start() if following else limit, why, is_closed=False)


def _is_mentioned(text: str, opener: re.Match[str]) -> bool:
    start = opener.start()
    return bool(_IN_A_SENTENCE.match(text, opener.end())) and not _OPENS_LINE.search(text[max(0, start - 12) : start])
