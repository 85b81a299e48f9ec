"""The score that a staged candidate needs, and the gates that it must pass. All but two dimensions are counted."""

from datetime import date
from typing import NamedTuple

from autodream.store.staged import Candidate

PROMOTED_A_DREAM = 5
_WINDOW_DAYS = 30
_NEEDED = {"mentions": 3, "topics": 3, "score": 0.8}


class Dimensions(NamedTuple):
    """Each is 0, 0.5 or 1."""

    relevance: float
    frequency: float
    diversity: float
    recency: float
    consolidation: float
    richness: float

    @property
    def score(self) -> float:
        weights = (0.30, 0.24, 0.15, 0.15, 0.10, 0.06)
        return round(sum(weight * value for weight, value in zip(weights, self, strict=True)), 3)


class Standing(NamedTuple):
    score: float
    mentions: int
    topics: int

    def missed_gate(self) -> dict[str, str | float] | None:
        for gate, needed in _NEEDED.items():
            if (value := getattr(self, gate)) < needed:
                return {"gate": gate, "value": value, "needed": needed}
        return None


def standing_of(candidate: Candidate, kindred_entries: int, today: date) -> Standing:
    recent = [mention for mention in candidate.mentions if (today - mention.day).days <= _WINDOW_DAYS]
    topics = len({mention.topic for mention in recent})
    days = (today - candidate.last_day).days
    dimensions = Dimensions(
        relevance=candidate.relevance,
        frequency=_step(len(recent), 2, 5),
        diversity=_step(topics, 2, 3),
        recency=1 if days <= 7 else 0.5 if days < 90 else 0,
        consolidation=_step(kindred_entries, 1, 2),
        richness=candidate.richness,
    )
    return Standing(dimensions.score, len(recent), topics)


def _step(count: int, half: int, whole: int) -> float:
    return 1 if count >= whole else 0.5 if count >= half else 0
