"""The words that people use around credentials, in all languages at once, since notes mix them."""

import functools
import re
from itertools import groupby
from typing import Literal

from autodream.text.languages import languages, table

Kind = Literal[
    # What a credential is called:
    "password",  # chosen by a person, so it can look like anything
    "compound",  # the same, and unmistakable even inside another word
    "pin",  # mostly digits
    "token",  # made by a machine
    "vague",  # such as "key", which usually means something else
    "codes",  # several, in a list
    "seed",  # a wallet's words
    "login",  # a user and a password together
    "question",  # a security question, whose answer is the credential
    "lock",  # a thing that a code opens
    "code",
    "opening",  # as in "opens with", which implies one
    # What ties a name to its value:
    "is",
    "to",  # as in "changed to", with a word of the next kind
    "setting",
    "of",
    "with",  # as in "opens with"
    "filler",
    "answer",
    "entering",  # what one does with a code
    "card",
    "user",
    "spaces",  # says that a value has several words
    "direction",  # in which a safe's dial is turned
    "numeral",  # a digit spelled out
    # What shows a value to be something else:
    "about",  # a ticket, a length, a file
    "unit",
    "counted",  # a name in the plural, beside which a number is an amount
    "remark",  # what is said of a password in place of giving it
    "placeholder",
]
LETTER = "[a-zà-öø-ÿа-яё]"
FIRST_UNSPACED = "\u2e80"  # from here on come the scripts that are written without spaces
UNSPACED = "\u2e80-\ud7ff\uff00-\uffef"


@functools.cache
def source(*kinds: Kind, only_spaced: bool = False) -> str:
    """A pattern for these words in lower-case text. In scripts with spaces they must stand whole."""
    words = {word for kind in kinds for word in _words()[kind]}
    spaced = [word for word in words if max(word) < FIRST_UNSPACED]
    whole = f"(?:(?<!{LETTER})|(?=['’]))(?:{_by_initial(spaced)})(?!{LETTER})"
    return f"(?:{whole}|{unspaced(*kinds)})" if len(spaced) < len(words) and not only_spaced else whole


@functools.cache
def pattern(*kinds: Kind) -> re.Pattern[str]:
    return re.compile(source(*kinds))


def anywhere(kind: Kind) -> str:
    """A pattern for these words, also inside others."""
    return _by_initial(_words()[kind])


def unspaced(*kinds: Kind) -> str:
    """A pattern for those of the words that no spaces set off."""
    words = {word for kind in kinds for word in _words()[kind] if max(word) >= FIRST_UNSPACED}
    return "|".join(sorted(words, key=lambda word: (-len(word), word)))


def _by_initial(words: list[str]) -> str:
    """Alternatives that share their first letter are tried only after it, which makes a search several times faster."""
    ordered = sorted(words, key=lambda word: (word[0], -len(word), word))
    groups = groupby(ordered, key=lambda word: word[0] if word[0].isalpha() and word[1:2] not in "?*+{" else "")
    return "|".join(f"{initial}(?:{'|'.join(word[len(initial) :] for word in group)})" for initial, group in groups)


@functools.cache
def _words() -> dict[str, list[str]]:
    pooled: dict[str, list[str]] = {}
    for code in languages():
        for kind, words in table(code, "credentials").items():
            pooled.setdefault(kind, []).extend(map(_bounded, words))
    return pooled


def _bounded(word: str) -> str:
    """An open end stops at the end of a word, also where a script without spaces follows."""
    return word.replace(r"\w*", f"{LETTER}{{0,24}}").replace(r"\w+", f"{LETTER}{{1,24}}")
