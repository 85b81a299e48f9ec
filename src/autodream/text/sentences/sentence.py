"""What can be told of a text without understanding it: its words, cues, names and values."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, combinations, pairwise
from typing import Literal

from autodream.text.detection import content_terms
from autodream.text.languages import pooled
from autodream.text.sentences.cues import lexicon_for, token_spans, tokens_of
from autodream.text.words import UNSPACED

BIAS = "#"  # the feature that every sentence has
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
_STEM, _ENDING = 4, 3
_ENDS = dict(zip("?？!！:：", "??!!::", strict=True))


class Sentence:
    def __init__(self, text: str, language: str | None, place: Literal["", "later", "title"] = "") -> None:
        """A later one has others before it in its passage."""
        self.text, self.language, self._place = text, language, place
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
        return {self.text[start:end]: shape for start, end, shape in self.value_spans}

    @cached_property
    def value_spans(self) -> list[tuple[int, int, str]]:
        found = _VALUE.finditer(self.text) if _MAY_HOLD_VALUE.search(self.text) else ()
        return [(value.start(), value.start() + len(value[0].rstrip(".,")), value.lastgroup or "") for value in found]

    @cached_property
    def names(self) -> list[str]:
        """Capitalised words in lower case, but for the first word, which has a capital whatever it is."""
        found = (name.lower() for name in _CAPITALISED.findall(self.text))
        return [name for name in found if [name] != self.tokens[:1] and not self.is_calendar_word(name)]

    @cached_property
    def features(self) -> tuple[Sequence[str], Sequence[str]]:
        """Those that mean the same in every language with cues; and those of its words."""
        general = [*_of_signs(frozenset([*self.cues, *self.values.values()])), f"#words{min(int(self.length) // 3, 6)}"]
        general += [f"#^{cue}" for cue, position in self.cues.items() if position == 0]
        general += [f"#bare {cue}" for cue in self.bare_pronouns]
        general += [f"#at {self._place}", f"#ends {_ENDS.get(self.text[-1:], '')}"]
        if self.language != "de":  # where every noun has a capital
            general.append(f"#names{min(len(self.names), 2)}")
        forms = list(map(_of_word, self.tokens))
        pairs = map(" ".join, pairwise(["^", *[form[0] for form in forms]]))
        return general, tuple({*chain.from_iterable(forms), *pairs})

    @property
    def length(self) -> float:
        """In words, or their equivalent."""
        return len(self.tokens) - (0 if self.text.isascii() else 0.4 * len(_UNSPACED.findall(self.text)))

    @property
    def is_question(self) -> bool:
        return self.text.rstrip(" \"”)'").endswith(("?", "？"))

    @property
    def bare_pronouns(self) -> list[str]:
        """The cues of those that no name comes before."""
        cues = (cue for cue in ("someone", "something") if cue in self.cues)
        return [cue for cue in cues if set(self.names).isdisjoint(self.tokens[: self.cues[cue]])]

    def without(self, *cues: str) -> str:
        """The text with spaces in place of these cues' words."""
        covered, text = lexicon_for(self.language).covered(self.tokens, cues), self.text
        for position, (start, end) in enumerate(token_spans(text)) if covered else ():
            text = text[:start] + " " * (end - start) + text[end:] if position in covered else text
        return text

    def is_calendar_word(self, word: str) -> bool:
        return not {"weekday", "month"}.isdisjoint((*self.cues_of(word), *self.cues_of(word.removesuffix("s"))))


@lru_cache(maxsize=8192)
def _of_signs(signs: frozenset[str]) -> list[str]:
    return [BIAS, *(f"#{sign}" for sign in signs), *map("&".join, combinations(sorted(signs), 2))]


@lru_cache(maxsize=65_536)
def _of_word(word: str) -> tuple[str, ...]:
    """The word itself comes first."""
    if word.isdigit():
        return ("0",)
    return (word, f"{word[:_STEM]}-", f"-{word[-_ENDING:]}") if len(word) > _STEM else (word,)
