"""A correction that gives only the new value, such as "17:30", must not take the place of a whole entry."""

import re

from autodream.text.values.dates import named_weekdays
from autodream.text.words import UNSPACED

_NUMBER = r"\d+(?:[.,]\d+)*"
_SHORTEST_SENTENCE = 3  # words


def is_fragment(text: str, entry: str) -> bool:
    """Too short to stand alone, unless it names its subject as the entry did."""
    names_subject = " " in text and text[0].isalpha() and text.split()[0].casefold() == entry.split()[0].casefold()
    return _length(text) < min(_SHORTEST_SENTENCE, _length(entry)) and not names_subject


def with_value(entry: str, value: str, named: str) -> str:
    """The entry with this in place of its one value of the same form, or of the one that was named. Else nothing."""
    value = value.rstrip(".。")
    if re.search(r"\d", value):
        form = _NUMBER.join(map(re.escape, re.split(_NUMBER, value)))
        found = list(re.finditer(rf"(?<![\d:/.,-]){form}(?![:/.,-]?\d)", entry, re.I))
    elif any(day[0] == value for _, day in named_weekdays(value)):
        found = [day for _, day in named_weekdays(entry)]
    else:
        return ""
    if len(found) > 1:
        found = [old for old in found if re.search(rf"(?<!\d){re.escape(old[0])}(?!\d)", named, re.I)]
    return entry[: found[0].start()] + value + entry[found[0].end() :] if len(found) == 1 else ""


def _length(text: str) -> float:
    """In words. In a script without spaces, two signs make about one."""
    spaced, signs = re.subn(f"[{UNSPACED}]", " ", text)
    return sum(any(map(str.isalnum, word)) for word in spaced.split()) + signs / 2
