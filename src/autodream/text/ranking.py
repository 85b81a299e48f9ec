"""Ranking texts against a query, in any script. Likeness finds candidates; it never proves two texts the same."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from autodream.text.detection import content_terms


class Ranker:
    """BM25 over terms that count once in a text."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._lengths: list[int] = []
        for position, text in enumerate(texts):
            found = content_terms(text)
            self._lengths.append(len(found))
            for term in found:
                self._holders[term].append(position)
        self._mean_length = sum(self._lengths) / (len(self._lengths) or 1)

    def best(self, query: str, limit: int, least_shared: int = 1) -> list[tuple[int, float]]:
        """Positions of the best matches with their scores, best first."""
        scores: dict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        for term in sorted(content_terms(query)):
            holders = self._holders.get(term, ())
            rarity = math.log(1 + (len(self._lengths) - len(holders) + 0.5) / (len(holders) + 0.5))
            shared.update(holders)
            for position in holders:
                scores[position] += rarity
        ranked = [
            (position, score * 2.2 / (1.3 + 0.9 * self._lengths[position] / self._mean_length))
            for position, score in scores.items()
            if shared[position] >= least_shared
        ]
        return sorted(ranked, key=lambda hit: (-hit[1], hit[0]))[:limit]
