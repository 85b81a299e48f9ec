"""Linear models that say how likely a sentence is to be worth keeping, and what it is about.

After changing their features or the cues, run `python -m training`.
"""

import functools
import math
from collections.abc import Collection, Mapping
from enum import StrEnum
from importlib.resources import files
from itertools import pairwise, repeat

import msgspec

from autodream.text.sentences.sentence import Sentence

SCALE = 20  # weights are stored as whole multiples of 1/20
WEIGHTS_FILE = "weights.json"
_STEM, _ENDING = 4, 3
_SHORT = 11  # words; one cue says more of a short sentence than of a long one


class Subject(StrEnum):
    VITAL = "vital"
    RULE = "rule"
    PERSON = "person"
    LIFE = "life"
    SETUP = "setup"
    BUSINESS = "business"
    DECISION = "decision"
    LESSON = "lesson"
    MILESTONE = "milestone"
    PLAN = "plan"
    TASK = "task"


class SentenceWeights(msgspec.Struct):
    version: int
    keep: dict[str, int]
    subjects: dict[Subject, dict[str, int]]


def keep_odds(sentence: Sentence) -> float:
    """Log odds that the sentence is worth keeping."""
    return _score(_weights().keep, general_features(sentence), word_features(sentence))


def subject_chances(sentence: Sentence) -> dict[Subject, float]:
    general, words = general_features(sentence), word_features(sentence)
    odds = {subject: math.exp(_score(weights, general, words)) for subject, weights in _weights().subjects.items()}
    total = sum(odds.values())
    return {subject: value / total for subject, value in odds.items()}


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _score(weights: Mapping[str, int], general: Collection[str], words: Collection[str]) -> float:
    of_general, of_words = (sum(map(weights.get, features, repeat(0))) for features in (general, words))
    return (of_general + of_words * word_share(len(words))) / SCALE


@functools.cache
def _weights() -> SentenceWeights:
    return msgspec.json.decode((files("autodream.text.sentences") / WEIGHTS_FILE).read_bytes(), type=SentenceWeights)


def general_features(sentence: Sentence) -> set[str]:
    """Those that mean the same in every language that has cue lists."""
    cues = sentence.cues
    found = {f"@{cue}" for cue in cues} | {f"@^{cue}" for cue, position in cues.items() if position == 0}
    found.update(f"@{cue}&short" for cue in cues if sentence.length < _SHORT)
    tense = "past" if "past" in cues else "timeless"
    found.update(f"@{tense}&{shape}" for shape in sentence.values.values())
    return found | shape_features(sentence) | {f"@{tense}"}


def shape_features(sentence: Sentence) -> set[str]:
    """Those that need no knowledge of the language."""
    found = {"#", f"#words{min(int(sentence.length) // 3, 5)}", *(f"#{shape}" for shape in sentence.values.values())}
    found.update(f"#{sign}" for sign, forms in (("?", "?？"), ("!", "!！")) if sentence.text[-1:] in forms)
    if sentence.language != "de":  # where every noun has a capital
        found.add(f"#names{min(len(sentence.names), 2)}")
    return found


def word_features(sentence: Sentence) -> set[str]:
    words = ["0" if token.isdigit() else token for token in sentence.tokens]
    found = {*words, *map(" ".join, pairwise(["^", *words]))}
    for word in words:
        if len(word) > _STEM:
            found.update((f"{word[:_STEM]}-", f"-{word[-_ENDING:]}"))
    return found


def word_share(count: int) -> float:
    """What each of so many word features counts for, so that length alone decides nothing."""
    return float(7 / (count + 4) ** 0.5)
