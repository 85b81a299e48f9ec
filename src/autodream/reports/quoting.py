"""Turning other people's text into lines that are safe to show, and short without changing their sense."""

import difflib
import re
import sys
from collections.abc import Callable
from itertools import pairwise
from unicodedata import east_asian_width

from autodream.memory.blocks import COMMENT
from autodream.memory.document import cells
from autodream.memory.markers import BOX
from autodream.store.pending import Waiting
from autodream.text.lines import shorten, tidy
from autodream.text.phrases import Phrases

LINE = 140  # narrow characters: about three lines on a phone
_PARAGRAPH, _WORTH_REPEATING, _SHORT_CLAUSE = 240, 100, 35
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_HEADING_SIGNS = re.compile(r"^(?:(?:[>*+-] ?|\d+[.)] )*#+(?: |$))+")
_INLINE_MARKUP = re.compile(r"```+|~~~+|\*\*(?=\w)|(?<=[^\s/])\*\*|<!--|!(?=\[)")
# Not an abbreviation's: after a long word or a bracket; or before a capital, after a short word, a time or "9 Oct".
_FULL_STOP = r"(?:(?<=\w{4}[.!?])|(?<=\)[.!?])|(?:(?<= [a-z]{3}[.!?])|(?<=:\d\d\.)|(?<=\d \w{3}\.))(?= [A-Z])) "
_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_SENTENCE_END = re.compile(rf"(?:{_FULL_STOP}(?=[^a-zа-я\d])|(?<=;) |(?<=[。；！？])){_OUTSIDE_BRACKETS}")
_CLAUSE_END = re.compile(rf"(?:{_FULL_STOP}|(?<=[,;:]) | [·—–] |(?<=[。；！？，：])){_OUTSIDE_BRACKETS}")
_PROPOSALS = {
    "revise": "change",
    "merge": "change",
    "condense": "change",
    "retire": "remove",
    "classify": "remove",
    "forget": "forget",
    "reinforce": "reinforce",
}


def plain(text: object, limit: int = LINE) -> str:
    """One short line without markup. The text must be masked already: half a credential is not recognised."""
    line = tidy(COMMENT.sub("", _UNPRINTABLE.sub("", str(text))))
    if line.startswith("|"):
        line = row_text(line)
    line = _HEADING_SIGNS.sub("", tidy(_INLINE_MARKUP.sub("", line))).removeprefix("[ ] ")
    limit -= sum(east_asian_width(character) in "WF" for character in line[:limit]) // 2
    if len(line) > limit:
        last_space = line.rfind(" ", limit * 3 // 4, limit)
        line = line[:last_space].rstrip(",;:") + "…" if last_space > 0 else shorten(line, limit)
    return "".join(line.rsplit("`", 1)) if line.count("`") % 2 else line


def row_text(row: str) -> str:
    return " · ".join(filter(None, (cell.strip() for cell in cells(row))))


def as_private(ids: str, words: Phrases) -> str:
    """What stands in the place of sensitive entries."""
    return f"{words('entry.private')} ({ids})"


def whole(text: str, limit: int = _PARAGRAPH) -> str:
    """As many whole sentences as fit, and at least one. "Still unpaid" must not become "Still…"."""
    line = plain(text, sys.maxsize)
    ends = [found.start() for found in _SENTENCE_END.finditer(line)] + [len(line)]
    end = max((end for end in ends if end <= limit), default=ends[0])
    return line if end == len(line) else f"{plain(line[:end], sys.maxsize)} …"


def from_the_part(text: str, is_wanted: Callable[[str], bool]) -> str:
    """Of a long text, its subject, the first sentence that is wanted, and what fits after that."""
    line = plain(text, sys.maxsize)
    starts = [0, *(found.end() for found in _SENTENCE_END.finditer(line)), len(line)]
    wanted, end = next(((start, end) for start, end in pairwise(starts) if is_wanted(line[start:end])), (0, 0))
    start = max(start for start in starts if start <= wanted and not line[:start].rstrip().endswith((";", "；")))
    part = whole(line[start:], max(LINE, end - start))
    if not start:
        return part
    subject = _subject(line)  # a date of its own must not seem to be the one that is wanted
    return f"{part.rstrip('.。')} — {subject}" if re.search(r"\d", subject) else f"{subject} … {part}"


def entry_text(text: str, words: Phrases, limit: int = _PARAGRAPH) -> str:
    """With a task's box put into words."""
    box = BOX.match(text)
    if not box:
        return whole(text, limit)
    return words("entry.open" if box[1] == " " else "entry.done", text=whole(text[box.end() :], limit))


def contrast(old: str, new: str) -> str:
    """Old beside new. Of a long entry, only what it is about and the clauses that differ."""
    if old[:3] == new[:3]:
        old, new = (BOX.sub("", text, 1) for text in (old, new))
    old, new = (plain(text, sys.maxsize) for text in (old, new))
    before, after = _clauses(old), _clauses(new)
    steps = difflib.SequenceMatcher(None, list(map(_key, before)), list(map(_key, after)), False).get_opcodes()
    parts = [
        _lead_in(after[:c], a == b) + _change(_bare(" ".join(before[a:b])), _bare(" ".join(after[c:d])))
        for step, a, b, c, d in steps
        if step != "equal"
    ]
    if len(old) + len(new) <= _WORTH_REPEATING or not parts:
        return f"{whole(old)} → {whole(new)}"
    return (f"{_subject(old)}: " if steps[0][0] == "equal" else "") + " · ".join(parts)


def _lead_in(earlier: list[str], is_addition: bool) -> str:
    """The start of the sentence under way, which may have another subject; and the clause before an addition."""
    ends = [place for place, clause in enumerate(earlier, 1) if clause.endswith(tuple(".!?。！？"))]
    sentence = earlier[ends[-1] :] if ends else earlier
    opening = f"{_bare(sentence[0])} … " if ends and sentence else ""
    return opening + (f"{_bare(sentence[-1])} " if is_addition and sentence[1:] else "")


def _change(was: str, now: str) -> str:
    if not (was and now):
        return f"+ {now}" if now else f"− {was}"
    goes_on = re.match(rf"{re.escape(was)}[.,;]? (?!\d)", now) if len(was) > _SHORT_CLAUSE else None
    return f"{was} + {now[goes_on.end() :]}" if goes_on else f"{was} → {now}"


def _subject(line: str) -> str:
    first = _bare(_clauses(line)[0])
    return re.sub(r" \([^()]*\)$", "", first) if len(first) > _SHORT_CLAUSE else first


def _clauses(line: str) -> list[str]:
    return list(filter(None, _CLAUSE_END.split(line)))


def _bare(clause: str) -> str:
    return clause.rstrip(" .,;:。；，：")


def _key(clause: str) -> str:
    return _bare(clause).casefold()


def proposal(kind: str, tool: str | None, words: Phrases) -> str:
    """What a waiting item would do, in a word."""
    name = kind if kind in ("question", "marked") else _PROPOSALS.get(tool or "", "add")
    return words(f"proposals.{name}")


def waiting_text(item: Waiting, words: Phrases) -> str:
    """Neither a private matter nor a stranger's words are repeated unasked."""
    if item.is_sensitive:
        told = words("entry.private")
    elif item.is_strangers and item.kind != "question":
        told = plain(item.sources[0].passage.source)
    elif item.kind == "question":
        return whole(item.text, 400)
    else:
        told = contrast(item.replaces[0], item.text) if item.tool == "revise" and item.replaces else whole(item.text)
    return f"{proposal(item.kind, item.tool, words)}: {told}"
