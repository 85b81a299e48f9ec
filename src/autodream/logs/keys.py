"""A passage's key in the ledger. This is a stored format: a change here makes every log unread.

The key is a hash of the words. A short passage, which means something else in another place, also gets a dot and a
hash of that place. File, line and date play no part.
"""

import functools
import re
from collections.abc import Iterable

from autodream.memory.markers import Mark
from autodream.text.lines import digest
from autodream.text.words import words

_STANDS_ALONE = 80  # bytes, which hold about as much meaning in any script
_WHEN = re.compile(
    r"\d{4}[-/.年]\d\d?[-/.月]\d\d?[日t]?|\d\d?[:：]\d\d(?::\d\d)?(?: ?[ap]m\b)?|\b\d\d? ?[ap]m\b"
    r"|\b(?:utc|gmt|[ecmp][sd]t|[bijk]st|ces?t)\b(?:[+-]\d\d?)?"
    r"|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|(?:星期|周)[一二三四五六日天]"
)


def passage_key(text: str, marks: Iterable[Mark], headings: tuple[str, ...], above: Iterable[str]) -> str:
    """`above` is what else the passage depends on: its parent bullets, or the question that it answers."""
    line = " ".join(text.split())
    # A passage that gains a mark has to be read again, to reach memory.
    key = digest("\n".join([line, *sorted(mark.name for mark in marks)]))
    if len(line) >= _STANDS_ALONE or len(line.encode("utf-8", "replace")) >= _STANDS_ALONE:
        return key
    place = " ".join(" ".join([_subject(headings), *(parent[:200] for parent in above)]).split())
    return f"{key}.{digest(place)[:8]}" if place else key


def wording(key: str) -> str:
    """The part of a key that does not depend on the place."""
    return key.partition(".")[0]


def key_parts(keys: str) -> list[str]:
    """Every wording and place in keys that are joined by spaces."""
    return keys.replace(".", " ").split()


@functools.lru_cache(maxsize=256)
def _subject(headings: tuple[str, ...]) -> str:
    """The headings without their dates and times, which differ each time a note is repeated."""
    titles = (_WHEN.sub(" ", title.lower()) for title in headings)
    return " ".join(words(" ".join("heartbeat" if "heartbeat" in title else title for title in titles)))
