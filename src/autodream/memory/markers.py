"""The marks by which an owner says how much something matters."""

import re
from collections.abc import Iterable
from enum import StrEnum


class Mark(StrEnum):
    """Each value is the mark's standard spelling."""

    PERMANENT = "⚠️ PERMANENT"
    PIN = "📌 PIN"
    HIGH = "🔥 HIGH"
    IMPORTANT = "<!-- important -->"


ENTRY_MARKS = frozenset({Mark.PERMANENT, Mark.PIN, Mark.HIGH})
CONSOLIDATED = "<!-- consolidated -->"

_END = r"(?![A-Za-z0-9])"
_LINE_START = r"^[\s>#*_+-]{0,12}"
_PATTERNS = {
    Mark.PERMANENT: re.compile(
        rf"(?:[⚠\[(（【*_|]\ufe0f?[\s*_\[(]{{0,4}}|{_LINE_START})PERMANENT{_END}"
        r"|(?<![A-Za-z_])PERMANENT[*_ ]{0,3}(?:[:：—–\])）】|]|- |\W{0,4}$)"
        r"|^ {0,3}#.{0,200}?(?<![A-Za-z_])PERMANENT" + _END,
        re.M,
    ),
    Mark.PIN: re.compile(
        rf"📌\ufe0f?[\s*_\[(]{{0,4}}PIN(?:NED)?{_END}|(?:[\[(（【]|\*\*)PIN(?:NED)?(?:[\])）】]|\*\*)"
    ),
    Mark.HIGH: re.compile(
        rf"🔥\ufe0f?[\s*_\[(]{{0,4}}HIGH{_END}|(?:[\[(（【]|\*\*)HIGH(?:[\])）】]|\*\*)|{_LINE_START}HIGH[:：]", re.M
    ),
    Mark.IMPORTANT: re.compile(r"<!--\s*important\s*-->", re.I),
}
_ANY = re.compile("PERMANENT|PIN|HIGH|<!--")


def marks_in(text: str) -> frozenset[Mark]:
    if not _ANY.search(text):
        return frozenset()
    return frozenset(mark for mark, pattern in _PATTERNS.items() if pattern.search(text))


def patterns_in(text: str, preserve: Iterable[str]) -> set[str]:
    """The owner's preserve patterns that occur, with or without an emoji's variation selector."""
    plain = text.replace("\ufe0f", "")
    return {pattern for pattern in preserve if pattern.replace("\ufe0f", "") in plain}


def with_marks(text: str, marks: Iterable[Mark]) -> str:
    """The text, labelled with whichever of these marks it lacks. A task keeps its box in front."""
    missing = sorted(ENTRY_MARKS.intersection(marks) - marks_in(text))
    if not missing:
        return text
    box = re.match(r"\[[ xX]\] |\| ?|", text)
    assert box
    return f"{box[0]}{' '.join(missing)}: {text[box.end() :]}"
