"""Cutting text into words, in any script. Passage keys are made from `words`, so it must not change."""

import re
import unicodedata
from collections.abc import Iterator

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Wide character classes are slow to compile, so these are left to `re` to compile when first used.
_WORD = rf"[{UNSPACED}]+|(?:[^\W_{UNSPACED}]+|[\u0900-\u0963\u0980-\u0dff])+"
_UNSPACED = f"[{UNSPACED}]"
_ASCII_WORD = re.compile("[a-z0-9]+")
_TERM_LENGTH = 5


def words(text: str) -> list[str]:
    """Lower-case words. A run of a script written without spaces counts as one."""
    if text.isascii():  # the same words, found in half the time
        return _ASCII_WORD.findall(text.lower())
    return re.findall(_WORD, unicodedata.normalize("NFKC", text).casefold())


def words_and_pairs(text: str) -> Iterator[str]:
    """Where a script has no spaces, each pair of characters stands in for a word."""
    for word in words(text):
        if not word.isascii() and re.match(_UNSPACED, word):
            yield from (word[i : i + 2] for i in range(max(1, len(word) - 1)))
        else:
            yield word


def terms(text: str) -> set[str]:
    """The beginnings of its words, for asking whether two texts have any in common. Wider than stems, on purpose:
    a check must not miss "allergic" beside "allergy", and has too little text to tell the language by.
    """
    return {
        (word.removesuffix("s") if len(word) > 3 else word)[:_TERM_LENGTH] if word.isalpha() else word
        for word in words_and_pairs(text)
    }


def slug(text: str) -> str:
    return "-".join(words(text))[:48].strip("-")
