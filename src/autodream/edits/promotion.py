"""Gated promotion: the score and the gates that a staged fact must pass, and promoting those that do."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from msgspec import Struct

from autodream.edits.edit import Effect, Mistake
from autodream.edits.editor import Editor
from autodream.edits.staging import passages_of
from autodream.edits.tools.remember import Remember
from autodream.store.state import Staged, StagedFact
from autodream.text.lines import shorten
from autodream.text.ranking import Ranker

PROMOTED_A_DREAM = 5
_WINDOW_DAYS = 30
_NEEDED = {"mentions": 3, "topics": 3, "score": 0.8}
_KINDRED = 0.6  # about the score of one shared word that fewer than half the entries have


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


class Prospects(NamedTuple):
    score: float
    mentions: int
    topics: int

    def missed_gate(self) -> dict[str, str | float] | None:
        for gate, needed in _NEEDED.items():
            if (value := getattr(self, gate)) < needed:
                return {"gate": gate, "value": value, "needed": needed}
        return None


def prospects_of(candidate: StagedFact, kindred_entries: int, today: date) -> Prospects:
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
    return Prospects(dimensions.score, len(recent), topics)


def _step(count: int, half: int, whole: int) -> float:
    return 1 if count >= whole else 0.5 if count >= half else 0


class Promote(Struct, frozen=True):
    id: str

    def apply(self, editor: Editor) -> Effect:
        assert editor.staged
        fact = next(fact for fact in editor.staged.candidates if fact.id == self.id)
        entry = Remember(
            fact.text, fact.section, [], fact.kind, fact.file, expires=fact.expires, sensitive=fact.sensitive
        )
        effect = entry.add(editor, passages_of(fact))
        editor.staged.candidates.remove(fact)
        return effect


class CloseStaging(Struct, frozen=True):
    """Drops what the owner has had forgotten, and records how the rest stands."""

    forgotten: Collection[str]
    details: Mapping[str, Any]

    def apply(self, editor: Editor) -> Effect:
        assert editor.staged
        editor.staged.candidates = [fact for fact in editor.staged.candidates if fact.id not in self.forgotten]
        return Effect(details={"staged": len(editor.staged.candidates), **self.details})


def promote(editor: Editor, staged: Staged) -> Iterator[str]:
    """Yields warnings."""
    draft, barred = editor.draft, editor.draft.index.forgotten_passages
    forgotten = {fact.id for fact in staged.candidates if any(mention.key in barred for mention in fact.mentions)}
    ranker = Ranker(record.summary for record in draft.index.live)

    def prospects(fact: StagedFact) -> Prospects:
        return prospects_of(fact, sum(score >= _KINDRED for _, score in ranker.best(fact.text, 2)), draft.today)

    ranked = [(prospects(fact), fact) for fact in staged.candidates if fact.id not in forgotten]
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    details: dict[str, Any] = {"promoted": 0}
    for fact in (fact for chances, fact in ranked if not chances.missed_gate()):
        if details["promoted"] == PROMOTED_A_DREAM:
            break
        try:
            editor.apply(Promote(fact.id))
            details["promoted"] += 1
        except Mistake as mistake:
            yield f"“{shorten(fact.text, 60)}” stays staged: {mistake}."
    if not details["promoted"] and ranked and (missed := ranked[0][0].missed_gate()):
        _, closest = ranked[0]
        details["closest"] = {"text": closest.id if closest.sensitive else closest.text, **missed}
    editor.apply(CloseStaging(forgotten, details))
