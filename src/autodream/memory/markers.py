"""The marks by which an owner says how much something matters."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum


class Mark(StrEnum):
    """Each value is the mark's standard spelling."""

    PERMANENT = "⚠️ PERMANENT"
    PIN = "📌 PIN"
    HIGH = "🔥 HIGH"
    IMPORTANT = "<!-- important -->"


PROTECTING_MARKS = frozenset({Mark.PERMANENT, Mark.PIN})
ENTRY_MARKS = PROTECTING_MARKS | {Mark.HIGH}
BOX = re.compile(r"\[([ xX])\] +")  # of a task
CONSOLIDATED = "<!-- consolidated -->"

_START = r"(?<![A-Za-z_])(?<!(?i:non-|not ))"
_END = r"(?!_?[A-Za-z0-9])"
_LINE_START = r"^[\s>#*_+-]{0,12}"
_NO_NUMBER = r"(?![\s:：=|*`—–-]{0,6}(?:is )?(?:\d{4,8}(?![\d/-])|\[secret\]))"  # else it is a card's or a till's PIN
# Left to `re` to compile when first used, which on a quiet night they are not.
_PATTERNS = {
    Mark.PERMANENT: rf"(?:(?:[⚠\[(（【*|]|(?<![A-Za-z\d])_)\ufe0f?[\s*_\[(]{{0,4}}|{_LINE_START})PERMANENT{_END}"
    rf"|{_START}(?<! is )(?<! be )(?<! was )(?<! are )PERMANENT[*_ ]{{0,3}}(?:[:：—–\])）】|]|- |\W{{0,4}}$)"
    rf"|^ {{0,3}}#.{{0,200}}?{_START}PERMANENT{_END}",
    Mark.PIN: rf"📌\ufe0f?[\s*_\[(]{{0,4}}PIN(?:NED)?{_END}"
    rf"|(?:[\[(（【]|\*\*)PIN(?:NED)?(?:[\])）】]|\*\*){_NO_NUMBER}"
    rf"|{_LINE_START}PINNED(?:[:：]|\s*$)",
    Mark.HIGH: rf"🔥\ufe0f?[\s*_\[(]{{0,4}}HIGH{_END}|(?:[\[(（【]|\*\*)HIGH(?:[\])）】]|\*\*)|{_LINE_START}HIGH[:：]",
    Mark.IMPORTANT: r"(?i)<!--\s*important\s*-->",
}
_ANY = re.compile("PERMANENT|PIN|HIGH|<!--")
_MENTION = (
    r"`[^`]*`|[\"“「«'][^\w\n]{0,6}(?:PERMANENT|PIN|HIGH|important)[^\w\n]{0,6}[\"”」»']"
    r"|(?:PERMANENT|PIN|HIGH|important -->)[*\]]{0,2} ?"
    r"(?:(?:mark(?:er)?|tag|label|flag|comment)s?\b|means\b|entries\b|标记)"
)
_SIGNED = r"[⚠📌🔥]\ufe0f?[\s*_\[(]{0,4}(?:PERMANENT|PIN(?:NED)?|HIGH)(?![A-Za-z])"
_BEFORE_LABEL = r"(?:\[[ xX]\] |[\W_]|\d\d?:\d\d|\d{4}-\d\d-\d\d){0,16}?"  # a task's box, signs, a time
_OPENING = rf"(?:{_BEFORE_LABEL}(?:PERMANENT|PIN(?:NED)?|HIGH|important -->)){{1,4}}"
_BARE_LABEL = rf"{_BEFORE_LABEL}(?:PERMANENT|PIN(?:NED)?)(?:\]|[*_]*[:：](?![*_ ]*\d)|[*_]+ (?![a-z\d])|[*_]*$)"
_WHOLE_PIN = (
    r"(?:[\[(（【]|\*\*)(?:📌\ufe0f? ?)?PIN(?:NED)?[:：]?(?:[\])）】]|\*\*)[:：]? ?"
    r"|📌\ufe0f? ?(?:[*_\[(]{1,2}PIN(?:NED)?[:：]?[*_\])]{1,2}|PIN(?:NED)?\b)(?:[:：]| [—–-])? ?|^PINNED[:：] ?"
)


def marks_in(text: str) -> frozenset[Mark]:
    if not _ANY.search(text):
        return frozenset()
    return frozenset(mark for mark, pattern in _PATTERNS.items() if re.search(pattern, text, re.M))


def marks_used_in(text: str) -> frozenset[Mark]:
    """Without those that the text only speaks of. A log must mean a mark before code acts on it."""
    return marks_in(re.sub(_MENTION, " ", text)) if _ANY.search(text) else frozenset()


def opening_marks(text: str) -> frozenset[Mark]:
    opening = re.match(_OPENING, text)
    named = {Mark[name.upper()] for name in re.findall("PERMANENT|PIN|HIGH|important", opening[0] if opening else "")}
    return marks_used_in(text) & named


def sure_marks_in(text: str, is_heading: bool = False) -> frozenset[Mark]:
    """Those that stand as a label. "PERMANENT FAILURE", "HIGH: 14C" or one in mid-sentence may be something else."""
    if not (marks := marks_used_in(text)):
        return marks
    at_an_end = opening_marks(text) | marks_in("".join(re.findall(rf"(?:{_SIGNED}\W{{0,4}})+$", text[-80:])))
    signed = marks_in(" ".join(re.findall(rf"{_SIGNED}(?! [A-Z]{{3,}}\b|(?<=HIGH)\W{{0,4}}\d)", text)))
    bare = opening_marks(text) - {Mark.HIGH} if re.match(_BARE_LABEL, text) else frozenset()
    return marks & ({Mark.IMPORTANT} | bare | (signed if is_heading else signed & at_an_end))


def is_only_marks(text: str) -> bool:
    return bool(marks_in(text)) and not re.search(r"[^\W_]", without_marks(text))


def without_marks(text: str) -> str:
    """Without the marks' words. Their signs stay."""
    return re.sub(r"\b(?:PERMANENT|PIN(?:NED)?|HIGH)\b ?", "", text) if marks_in(text) else text


def patterns_in(text: str, preserve: Iterable[str]) -> set[str]:
    """The owner's preserve patterns that occur outside code spans, however accents and emoji are encoded."""
    plain = unicodedata.normalize("NFC", re.sub("(`+)[^`]+\\1", " ", text) if "`" in text else text).replace(
        "\ufe0f", ""
    )
    return {pattern for pattern in preserve if pattern.replace("\ufe0f", "") in plain}


def with_marks(text: str, marks: Iterable[Mark]) -> str:
    """The text, labelled with whichever of these marks it lacks. A task keeps its box in front."""
    missing = sorted(ENTRY_MARKS.intersection(marks) - marks_in(text))
    if not missing:
        return text
    start = opening.end() if (opening := BOX.match(text) or re.match(r"\| ?", text)) else 0
    return f"{text[:start]}{' '.join(missing)}: {text[start:]}"


def without_pin(text: str) -> str:
    """Without the mark, its sign and the colon or brackets that set it off."""
    return re.sub(_WHOLE_PIN, "", text)
