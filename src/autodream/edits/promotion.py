"""Promoting the staged candidates that have earned it, at the end of a dream."""

from datetime import date
from typing import NamedTuple

from autodream.edits.editor import Editor
from autodream.edits.refusal import Mistake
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


def promote(editor: Editor, staged: Staged) -> None:
    draft = editor.draft
    forgotten = draft.index.forgotten_passages
    staged.candidates = [c for c in staged.candidates if not any(mention.key in forgotten for mention in c.mentions)]
    ranker = Ranker(record.summary for record in draft.index.live)
    standings = [
        (
            prospects_of(candidate, sum(score >= _KINDRED for _, score in ranker.best(candidate.text, 2)), draft.today),
            candidate,
        )
        for candidate in staged.candidates
    ]
    standings.sort(key=lambda pair: pair[0], reverse=True)
    promoted = 0
    for standing, candidate in standings:
        if promoted == PROMOTED_A_DREAM or standing.missed_gate():
            continue
        entry = Remember(
            candidate.text, candidate.section, [], candidate.kind, candidate.file, expires=candidate.expires
        )
        try:
            entry.add(editor, passages_of(candidate))
        except Mistake as mistake:
            editor.warnings.append(f"“{shorten(candidate.text, 60)}” stays staged: {mistake}.")
        else:
            staged.candidates.remove(candidate)
            promoted += 1
    editor.details |= {"staged": len(staged.candidates), "promoted": promoted}
    if not promoted and standings and (missed := standings[0][0].missed_gate()):
        editor.details["closest"] = {"text": standings[0][1].text, **missed}
