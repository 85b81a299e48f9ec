"""How likely a sentence is to be worth keeping: the classifier's view, with what a mistake would cost."""

from autodream.dream.offline.classifier import Subject, keep_odds, subject_chances
from autodream.dream.offline.wording import Wording

NEVER = -20.0
_FEWEST_WORDS = 3
_LONGEST_LABEL = 25  # bytes
_COSTLY_TO_MISS = {"health": (Subject.VITAL, 2.5), "rule": (Subject.RULE, 1.5), "habit": (Subject.RULE, 1.0)}
_BARE, _IDLE_TALE = -0.9, -1.0
_MAKES_AN_EVENT = ("decision", "lesson", "milestone", "relative", "kin")
_OF_CONDUCT = ("habit", "rule", "must", "limit", "liking", "decision", "lesson", "todo")
_OF_CIRCUMSTANCE = ("health", "kin", "role", "money", "place", "change", "milestone", "relative", "month")


def odds_of(wording: Wording) -> float:
    """Log odds."""
    if wording.is_question or (wording.length < _FEWEST_WORDS and not wording.values and not wording.has("health")):
        return NEVER
    odds = keep_odds(wording)
    lead_in, _, rest = wording.text.replace("：", ": ").partition(": ")
    if len(lead_in.encode()) > _LONGEST_LABEL and len(rest.encode()) > _LONGEST_LABEL:
        odds = max(odds, keep_odds(Wording(rest, wording.language)))  # a chatty lead-in does not sink the point
    for cue, (subject, bonus) in _COSTLY_TO_MISS.items():
        if (
            wording.has(cue)
            and not (wording.has("social") or is_anecdote(wording))
            and subject_chances(wording)[subject] > 0.6
        ):
            return odds + bonus
    has_value = bool(set(wording.values.values()) - {"time", "date"})
    is_bare = not has_value and not wording.has(*_OF_CONDUCT, *_OF_CIRCUMSTANCE)
    is_idle_tale = is_anecdote(wording) and not has_value and not wording.has(*_MAKES_AN_EVENT)
    return odds + _BARE * is_bare + _IDLE_TALE * is_idle_tale


def is_anecdote(wording: Wording) -> bool:
    """Told wholly in the past, with nothing that says how things are or should be."""
    return wording.has("past") and not wording.has("present", "habit", "rule", "must", "liking")
