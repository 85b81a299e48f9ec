"""Words and phrases that signal a habit, a hedge, a pronoun and so on, so that all languages share their features."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from autodream.text.languages import languages, table
from autodream.text.words import UNSPACED

_TOKEN = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+(?:'(?:s|t|m|d|ll|ve|re)\b)?")
_SHORTEST_STEM = 2


def tokens_of(text: str) -> list[str]:
    """Lower-case words and numbers. In a script without spaces each character is one."""
    return _TOKEN.findall(text.lower().replace("’", "'"))


def token_spans(text: str) -> list[tuple[int, int]]:
    origins = [position for position, sign in enumerate(text) for _ in sign.lower()]  # İ is two signs in lower case
    tokens = _TOKEN.finditer(text.lower().replace("’", "'"))
    return [(origins[token.start()], origins[token.end() - 1] + 1) for token in tokens]


class Lexicon:
    def __init__(self, lists: dict[str, str]) -> None:
        self._words: dict[str, list[str]] = defaultdict(list)
        self._phrases: dict[str, list[tuple[list[str], bool, str]]] = defaultdict(list)
        for cue, listed in lists.items():
            for item in filter(None, listed.split(", ")):
                first, *rest = tokens_of(item)
                if rest:
                    self._phrases[first].append((rest, item.endswith("*"), cue))
                else:
                    self._words[item].append(cue)
        self.of_word = functools.lru_cache(maxsize=50_000)(self._of_word)

    def cues_in(self, tokens: Sequence[str]) -> dict[str, int]:
        """Each cue that occurs, with the position where it first does."""
        found: dict[str, int] = {}
        for cue, position, _ in self._occurrences(tokens):
            found.setdefault(cue, position)
        if found.get("past", -1) - 1 == found.get("present"):
            del found["past"]  # "is kept" tells how things are
        return found

    def covered(self, tokens: Sequence[str], cues: Collection[str]) -> set[int]:
        """The positions of these cues' words."""
        return {at for cue, start, end in self._occurrences(tokens) if cue in cues for at in range(start, end)}

    def _occurrences(self, tokens: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        for position, token in enumerate(tokens):
            for cue in self.of_word(token):
                yield cue, position, position + 1
            for rest, is_open, cue in self._phrases.get(token, ()):
                following = tokens[position + 1 : (end := position + 1 + len(rest))]
                if following == rest or (is_open and " ".join(following).startswith(" ".join(rest))):
                    yield cue, position, end

    def _of_word(self, word: str) -> tuple[str, ...]:
        stems = (f"{word[:end]}*" for end in range(_SHORTEST_STEM, len(word) + 1))
        endings = (f"*{word[start:]}" for start in range(_SHORTEST_STEM, len(word)))
        return tuple(
            cue for form in (word, word.removesuffix("'s"), *stems, *endings) for cue in self._words.get(form, ())
        )


def language_by_cues(text: str, usual: str | None) -> str | None:
    """For a text that is too terse to have the small words by which its language is told."""
    tokens = tokens_of(text)
    return max(
        (usual, *languages()), key=lambda code: len(set(lexicon_for(code).cues_in(tokens).values())) + (code == usual)
    )


@functools.cache
def lexicon_for(language: str | None) -> Lexicon:
    """English for a language without lists."""
    cues = table(language, "cues") or table("en", "cues")
    return Lexicon({**cues, "private": table(language, "privacy").get("confidences", "")})
