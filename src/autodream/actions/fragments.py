"""A correction that gives only the new value, such as "17:30", must not take the place of a whole entry."""

import re

from autodream.memory.markers import without_marks
from autodream.text.detection import content_terms
from autodream.text.values.dates import named_months, named_weekdays, written_dates
from autodream.text.words import UNSPACED

_NUMBER, _NAME = r"\d+(?:[.,]\d+)*", r"[^\W\d_]+"
_SHORTEST_SENTENCE = 3  # words


def is_fragment(text: str, entry: str) -> bool:
    """Too short to stand alone, or a value with hardly a word; unless it names its subject as the entry did."""
    bare, first = _without_values(text), text.split()[0]
    opening = re.findall(_NAME, without_marks(entry).casefold())[:1]
    if " " in text and first.isalpha() and first in bare and [first.casefold()] == opening:
        return False
    most = 2 if re.search(f"[{UNSPACED}]", bare) else 1
    is_a_value = bare != text and _length(" ".join(filter(content_terms, bare.split()))) <= most
    return (is_a_value or _length(text) < _SHORTEST_SENTENCE) and _length(bare) < _length(_without_values(entry))


def with_value(entry: str, value: str, named: str) -> str:
    """The entry with this in place of its one value of the same form, or of the one that was named. Else nothing."""
    value = value.rstrip(".。")
    names, has_weekday = _calendar_names(value), any(named_weekdays(value))
    # A weekday and a date in one entry must change together.
    is_half_a_day = (
        has_weekday != any(written_dates(value)) and any(named_weekdays(entry)) and any(written_dates(entry))
    )
    if is_half_a_day or not (names or re.search(r"\d", value)):
        return ""
    parts = re.split(f"({'|'.join([*map(re.escape, names), _NUMBER])})", value)
    form = "".join(
        re.escape(part) if place % 2 == 0 else _NAME if part in names else _NUMBER for place, part in enumerate(parts)
    )
    # Candidates may overlap: in "£900 by 7 May 2027", "900 by 7" also has the form of a date.
    alone = rf"(?<![^\W{UNSPACED}])(?<!\d[:/.,-])(?=({form})(?![^\W{UNSPACED}]|[:/.,-]\d))"
    found = [old for old in re.finditer(alone, entry, re.I) if _sorts_of_name(old[1]) == _sorts_of_name(value)]
    if len(found) > 1:
        found = [old for old in found if re.search(rf"(?<!\d){re.escape(old[1])}(?!\d)", named, re.I)]
    if len(found) != 1:
        return ""
    start, end = found[0].span(1)
    return entry[:start] + _as_recurring(value, entry[start:end]) + entry[end:]


def _as_recurring(value: str, old: str) -> str:
    """In place of "Tuesdays", "Wednesday" means every Wednesday."""
    for (_, day), (_, was) in reversed(list(zip(named_weekdays(value), named_weekdays(old), strict=True))):
        if not day[0].endswith("s"):
            value = value[: day.end()] + was[0].removeprefix(was[1]) + value[day.end() :]
    return value


def _calendar_names(text: str) -> list[str]:
    return [found[0] for _, found in (*named_weekdays(text), *named_months(text))]


def _sorts_of_name(text: str) -> tuple[int, int]:
    return len(list(named_weekdays(text))), len(list(named_months(text)))


def _without_values(text: str) -> str:
    return re.sub("|".join([*map(re.escape, _calendar_names(text)), rf"\d[^\s{UNSPACED}]*"]), " ", text)


def _length(text: str) -> float:
    """In words. In a script without spaces, two signs make about one."""
    spaced, signs = re.subn(f"[{UNSPACED}]", " ", text)
    return sum(any(map(str.isalnum, word)) for word in spaced.split()) + signs / 2
