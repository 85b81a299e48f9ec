"""The kind of an entry, where it is clear. An entry without one never fades."""

from autodream.dream.offline.classifier import Subject
from autodream.dream.offline.odds import is_anecdote
from autodream.dream.offline.wording import Wording
from autodream.memory.index import STANDING_KINDS, Kind

_CLEAR = 0.6
_SURELY_KEPT = 2.5  # log odds
_KINDS = {
    Subject.RULE: Kind.RULE,
    Subject.PERSON: Kind.STANDING,
    Subject.DECISION: Kind.DECISION,
    Subject.LESSON: Kind.LESSON,
    Subject.MILESTONE: Kind.FACT,
    Subject.PLAN: Kind.PLAN,
}


def kind_of(wording: Wording, chances: dict[Subject, float], odds: float) -> Kind | None:
    subject = max(chances, key=chances.__getitem__)
    if wording.has("health") and not is_anecdote(wording) and chances[Subject.VITAL] > 0.2:
        return Kind.VITAL
    kind = _KINDS.get(subject) if chances[subject] > _CLEAR and odds > _SURELY_KEPT else None
    # The other kinds fade, which nothing that sounds lasting should.
    return kind if kind in STANDING_KINDS or not wording.has("habit", "rule", "health", "kin") else None
