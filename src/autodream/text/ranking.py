"""Ranking texts against a query, in any script. Likeness finds candidates; it never proves two texts the same."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import chain, islice

from Stemmer import Stemmer

from autodream.text.detection import detect_language, script_of
from autodream.text.languages import languages, table
from autodream.text.words import words_and_pairs

_SAMPLED = 200  # texts, for their language
_MOST_HOLDERS = 200  # of a stem that more texts have, only the last are weighed, and those with a rarer one
_ROOT = 5  # letters
_AKIN, _COMMON = 0.5, 0.25  # the worth of a stem that only begins alike, as in allergy and allergic; of a common word


class Ranker:
    """BM25 over stems that count once in a text. Which words are common depends on the texts' own language."""

    def __init__(self, texts: Iterable[str]) -> None:
        listed = list(texts)
        self._language = detect_language("\n".join(listed[:: 1 + len(listed) // _SAMPLED])) or "en"
        self._count, places = len(listed), defaultdict[str, list[int]](list)
        for position, text in enumerate(listed):
            for word in words_and_pairs(text):
                places[word].append(position)
        self._holders: dict[str, set[int]] = defaultdict(set)
        telling = set()
        for word, positions in places.items():
            stem, is_common = _stem(word, self._language)
            self._holders[stem].update(positions)
            if not is_common:
                telling.add(stem)
        self._lengths = Counter(chain.from_iterable(map(self._holders.__getitem__, telling)))
        self._mean_length = self._lengths.total() / (self._count or 1) or 1
        self._matches: dict[str, dict[int, float]] = {}
        self._by_root: dict[str, list[str]] = defaultdict(list)
        for stem in filter(str.isalpha, self._holders):
            self._by_root[stem[:_ROOT]].append(stem)

    def best(self, query: str, limit: int, least_shared: int = 1) -> list[tuple[int, float]]:
        """Positions of the best matches with their scores, best first."""
        telling, common = self._stems(query)
        scores: dict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        matches = list(map(self._matches_of, sorted(telling or common)))  # a name, such as Will, may be a common word
        candidates = {position for holders in matches for position in islice(holders, max(limit, _MOST_HOLDERS))}
        for holders in matches:
            shared.update(found := candidates & holders.keys())
            rarity = self._rarity(holders)
            for position in found:
                scores[position] += holders[position] * rarity
        for stem in sorted(common if telling else ()):
            for position in self._holders.get(stem, set()).intersection(scores):
                scores[position] += _COMMON * self._rarity(self._holders[stem])
        ranked = [  # the constants are BM25's, for k1 = 1.2 and b = 0.75
            (position, score * 2.2 / (1.3 + 0.9 * self._lengths[position] / self._mean_length))
            for position, score in scores.items()
            if shared[position] >= least_shared
        ]
        return sorted(ranked, key=lambda hit: (-hit[1], hit[0]))[:limit]

    def _matches_of(self, stem: str) -> dict[int, float]:
        """The texts that have it or one akin to it, with the worth of each. The last comes first."""
        if stem not in self._matches:
            akin = (other for other in self._by_root.get(stem[:_ROOT], ()) if other in stem or stem in other)
            worths = dict.fromkeys(chain.from_iterable(map(self._holders.__getitem__, akin)), _AKIN)
            worths |= dict.fromkeys(self._holders.get(stem, ()), 1.0)
            self._matches[stem] = dict(sorted(worths.items(), reverse=True))
        return self._matches[stem]

    def _rarity(self, holders: Collection[int]) -> float:
        return math.log(1 + (self._count - len(holders) + 0.5) / (len(holders) + 0.5))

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
