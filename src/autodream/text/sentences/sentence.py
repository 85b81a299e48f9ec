"""What can be told of a text without understanding it: its words, cues, names and values."""

import re
from functools import cached_property

from autodream.text.detection import content_terms
from autodream.text.languages import pooled
from autodream.text.sentences.cues import lexicon_for, tokens_of
from autodream.text.words import UNSPACED

_VALUE = re.compile(
    r"(?P<address>https?://\S+|(?<![\w.+-])[\w.+-]+@[\w.-]+|(?<![\w/])[~.]?/[\w.-]+/[\w./-]+)"
    r"|(?=[\d`+A-Z$£€¥₽])(?:"  # how each of the rest begins, which spares trying them at every letter
    r"(?P<code>`[^`]+`)"
    r"|(?P<date>\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4})"
    r"|(?P<phone>\d{3}[- ]\d{4}(?!\d)|\+\d[\d -]{7,}\d)"
    r"|(?P<reference>\b[A-Z]{1,5}-?\d[\d-]{2,}|\d+(?:[.-]\d+){2,})"
    r"|(?P<time>\d\d?:\d\d)"
    rf"|(?P<money>[$£€¥₽] ?\d+(?:[.,]\d+)*|\d+(?:[.,]\d+)* ?(?:[$£€₽]|{pooled('numbers', 'money')}))"
    r"|(?P<share>\d+(?:[.,]\d+)? ?%)"
    r"|(?P<number>\d+(?:[.,]\d+)*))"
)
_MAY_HOLD_VALUE = re.compile(r"[\d/@`]")
_CAPITALISED = re.compile(r"\b[A-ZÀ-ÞА-ЯЁ][^\W\d_]+")
_UNSPACED = re.compile(f"[{UNSPACED}]")


class Sentence:
    def __init__(self, text: str, language: str | None) -> None:
        self.text, self.language = text, language
        self.tokens = tokens_of(text)
        self.cues = lexicon_for(language).cues_in(self.tokens)

    def has(self, *cues: str) -> bool:
        return not self.cues.keys().isdisjoint(cues)

    def cues_of(self, word: str) -> tuple[str, ...]:
        return lexicon_for(self.language).of_word(word)

    @cached_property
    def terms(self) -> set[str]:
        return content_terms(self.text)

    @cached_property
    def values(self) -> dict[str, str]:
        """Each number, address and the like, with its shape."""
        found = _VALUE.finditer(self.text) if _MAY_HOLD_VALUE.search(self.text) else ()
        return {value[0]: value.lastgroup or "" for value in found}

    @cached_property
    def names(self) -> list[str]:
        """Capitalised words in lower case, but for the first word, which has a capital whatever it is."""
        found = (name.lower() for name in _CAPITALISED.findall(self.text))
        return [name for name in found if [name] != self.tokens[:1] and not self.is_calendar_word(name)]

    @property
    def length(self) -> float:
        """In words, or their equivalent."""
        return len(self.tokens) - (0 if self.text.isascii() else 0.4 * len(_UNSPACED.findall(self.text)))

    @property
    def is_question(self) -> bool:
        return self.text.rstrip(" \"”)'").endswith(("?", "？"))

    def is_calendar_word(self, word: str) -> bool:
        return not {"weekday", "month"}.isdisjoint(self.cues_of(word))
