"""Where a text speaks of a credential, and of what sort."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from autodream.text.credentials.vocabulary import LETTER, UNSPACED, Kind, anywhere, pattern, source
from autodream.text.languages import each
from autodream.text.masking import MASK
from autodream.text.words import words

# Of two that match at one place, the longer counts, and then the first.
_NAMES: tuple[Kind, ...] = (
    *("codes", "password", "question", "pin", "seed", "token"),
    *("login", "lock", "vague", "code", "opening"),
)
CLEAR_NAMES = frozenset({"password", "pin", "question", "codes", "token"})  # the others often mean something else
_AS_ASCII = {code: code - 0xFEE0 for code in map(ord, "：＝＃")} | {
    code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()
}
_EVEN = _AS_ASCII | dict.fromkeys(map(ord, "\xa0\u202f\u3000\r"), ord(" ")) | {ord("İ"): ord("I")}
_UNEVEN = re.compile(f"[{''.join(map(chr, _EVEN))}]")
# An entry must be judged alike wherever it stands, whatever id or date we have put beside it.
_OUR_LABELS = re.compile(r"\[(?:mem_|p)\d+\](?: \(\d{4}-\d\d-\d\d\))?|<!-- (?:mem_\d+|auto \w{4}) -->|\(mem_\d+\)")
_SPEAKER = re.compile(r"^user:(?! *[!-~]+ *$)", re.M)  # before a single word, it may name an account after all
_REACH = 160
_DIGITS = re.compile(r"\W{0,5}(?!20[2-4]\d\b)\d{4,8}\b")


class Text:
    """A text in the two forms that the patterns read. Both keep every position."""

    def __init__(self, text: str) -> None:
        even = _UNEVEN.sub(lambda sign: sign[0].translate(_EVEN), text)
        self.written = _OUR_LABELS.sub(lambda label: " " * len(label[0]), even)
        self.lower = self.written.lower()

    def line_around(self, start: int, end: int) -> tuple[int, int]:
        """As much of the line as can bear on this part of it."""
        first = max(0, start - _REACH)
        stop = self.lower.find("\n", end, end + _REACH)
        last = min(len(self.lower), end + _REACH) if stop < 0 else stop
        return max(first, self.lower.rfind("\n", first, start) + 1), last

    def has(self, kind: Kind, start: int, end: int) -> bool:
        return bool(pattern(kind).search(self.lower, max(0, start), end))


class Naming(NamedTuple):
    kind: Kind
    start: int
    end: int

    def moved(self, by: int) -> "Naming":
        return Naming(self.kind, self.start + by, self.end + by)


def mentions(text: Text) -> Iterator[Naming]:
    lower, start = text.lower, 0
    is_chat = lower.startswith("assistant:") or "\nassistant:" in lower
    any_name = _any_name(only_spaced=lower.isascii() or not re.search(f"[{UNSPACED}]", lower))
    while found := any_name.search(lower, start):
        place = found.start()
        named = [Naming(kind, place, match.end()) for kind in _NAMES if (match := pattern(kind).match(lower, place))]
        inside = Naming("token" if found[0] in ("token", "secret") else "password", *found.span())
        mention = max(named, key=lambda naming: naming.end, default=inside)
        start = max(mention.end, place + 1)
        is_a_mark = (
            lower[place:start] == "pin" and "📌" in lower[max(0, place - 4) : place] and not _DIGITS.match(lower, start)
        )
        is_a_speaker = is_chat and _SPEAKER.match(lower, place)
        is_our_mask = lower[place - 1 : start + 1] == MASK
        if not (is_our_mask or is_a_mark or is_a_speaker or _is_our_title(text, mention)):
            yield mention


def _is_our_title(text: Text, mention: Naming) -> bool:
    """The sections of a new MEMORY.md, such as "User", introduce no account."""
    line = text.lower[slice(*text.line_around(mention.start, mention.end))]
    return line.startswith("#") and tuple(words(line)) in _our_titles()


@functools.cache
def _our_titles() -> set[tuple[str, ...]]:
    return {tuple(words(title)) for files in each("messages", "files").values() for title in files["memory_sections"]}


@functools.cache
def _any_name(only_spaced: bool) -> re.Pattern[str]:
    """Words of a script without spaces must be tried at every sign, so they are left out where there is none."""
    names = source(*_NAMES, only_spaced=only_spaced)
    return re.compile(f"{names}|(?:{anywhere('compound')}|token|secret)(?!{LETTER})")
