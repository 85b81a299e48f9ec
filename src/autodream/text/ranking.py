"""Ranking texts against a query, in any script. Likeness finds candidates; it never proves two texts the same."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from Stemmer import Stemmer

from autodream.text.detection import detect_language, script_of
from autodream.text.languages import languages, table
from autodream.text.words import words_and_pairs

_SAMPLED = 200  # texts, for their language
_ROOT = 5  # letters
_AKIN, _COMMON = 0.5, 0.25  # the worth of a stem that only begins alike, as in allergy and allergic; of a common word


class Ranker:
    """BM25 over stems that count once in a text. Which words are common depends on the texts' own language."""

    def __init__(self, texts: Iterable[str]) -> None:
        listed = list(texts)
        self._language = detect_language("\n".join(listed[:: 1 + len(listed) // _SAMPLED])) or "en"
        self._holders: dict[str, set[int]] = defaultdict(set)
        self._lengths: list[int] = []
        for position, text in enumerate(listed):
            telling, common = self._stems(text)
            self._lengths.append(len(telling))
            for stem in telling | common:
                self._holders[stem].add(position)
        self._mean_length = sum(self._lengths) / (len(self._lengths) or 1) or 1
        self._by_root: dict[str, list[str]] = defaultdict(list)
        for stem in filter(str.isalpha, self._holders):
            self._by_root[stem[:_ROOT]].append(stem)

    def best(self, query: str, limit: int, least_shared: int = 1) -> list[tuple[int, float]]:
        """Positions of the best matches with their scores, best first."""
        telling, common = self._stems(query)
        scores: dict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        for stem in sorted(telling or common):  # a name, such as Will, may be a common word
            akin = (other for other in self._by_root.get(stem[:_ROOT], ()) if other in stem or stem in other)
            holders = {position: _AKIN for other in akin for position in self._holders[other]}
            holders |= dict.fromkeys(self._holders.get(stem, ()), 1.0)
            shared.update(holders.keys())
            rarity = self._rarity(holders)
            for position, share in holders.items():
                scores[position] += share * rarity
        for stem in sorted(common if telling else ()):
            for position in self._holders.get(stem, set()).intersection(scores):
                scores[position] += _COMMON * self._rarity(self._holders[stem])
        ranked = [  # the constants are BM25's, for k1 = 1.2 and b = 0.75
            (position, score * 2.2 / (1.3 + 0.9 * self._lengths[position] / self._mean_length))
            for position, score in scores.items()
            if shared[position] >= least_shared
        ]
        return sorted(ranked, key=lambda hit: (-hit[1], hit[0]))[:limit]

    def _rarity(self, holders: Collection[int]) -> float:
        return math.log(1 + (len(self._lengths) - len(holders) + 0.5) / (len(holders) + 0.5))

    def _stems(self, text: str) -> tuple[set[str], set[str]]:
        """Those of its telling words, and its common words."""
        found = {_stem(word, self._language) for word in words_and_pairs(text)}
        return {stem for stem, is_common in found if not is_common}, {stem for stem, is_common in found if is_common}


@functools.lru_cache(maxsize=100_000)
def _stem(word: str, language: str) -> tuple[str, bool]:
    """With whether the word is a common one. A word in another script is taken for the first language that has it."""
    stemmer, common = _reader(script_of(word), language)
    return stemmer.stemWord(word) if stemmer and word not in common else word, word in common


@functools.cache
def _reader(script: str, language: str) -> tuple[Stemmer | None, set[str]]:
    for code in (language, *languages()):
        if (common := table(code, "writing").get("common")) and script_of(common) == script:
            try:
                return Stemmer(code), set(common.split())
            except KeyError:  # Snowball lacks the language
                return None, set(common.split())
    return None, set()
