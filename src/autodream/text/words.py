"""Cutting text into words, in any script. Passage keys are made from `words`, so it must not change."""

import re
import unicodedata

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Wide character classes are slow to compile, so these are left to `re` to compile when first used.
_WORD = rf"[{UNSPACED}]+|(?:[^\W_{UNSPACED}]+|[\u0900-\u0963\u0980-\u0dff])+"
_UNSPACED = f"[{UNSPACED}]"
_STEM_LENGTH = 5


def words(text: str) -> list[str]:
    """Lower-case words. A run of a script written without spaces counts as one."""
    return re.findall(_WORD, unicodedata.normalize("NFKC", text).casefold())


def terms(text: str) -> set[str]:
    """Units for comparing texts: crude word stems, and character pairs where there are no spaces."""
    found: set[str] = set()
    for word in words(text):
        if not word.isascii() and re.match(_UNSPACED, word):
            found.update(word[i : i + 2] for i in range(max(1, len(word) - 1)))
        elif word.isalpha():
            found.add((word.removesuffix("s") if len(word) > 3 else word)[:_STEM_LENGTH])
        else:
            found.add(word)
    return found


def slug(text: str) -> str:
    return "-".join(words(text))[:48].strip("-")
