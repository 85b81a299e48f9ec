"""Linear models that say how likely a sentence is to be worth keeping, and what it is about."""

import functools
import math
from collections.abc import Collection, Mapping
from enum import StrEnum
from importlib.resources import files
from itertools import repeat

import msgspec

from autodream.dream.offline.features import general_features, word_features, word_share
from autodream.dream.offline.wording import Wording

SCALE = 20  # weights are stored as whole multiples of 1/20
WEIGHTS_FILE = "weights.json"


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


class Weights(msgspec.Struct):
    version: int
    keep: dict[str, int]
    subjects: dict[Subject, dict[str, int]]


def keep_odds(wording: Wording) -> float:
    """Log odds that the sentence is worth keeping."""
    return _score(_weights().keep, general_features(wording), word_features(wording))


def subject_chances(wording: Wording) -> dict[Subject, float]:
    general, words = general_features(wording), word_features(wording)
    odds = {subject: math.exp(_score(weights, general, words)) for subject, weights in _weights().subjects.items()}
    total = sum(odds.values())
    return {subject: value / total for subject, value in odds.items()}


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _score(weights: Mapping[str, int], general: Collection[str], words: Collection[str]) -> float:
    of_general, of_words = (sum(map(weights.get, features, repeat(0))) for features in (general, words))
    return (of_general + of_words * word_share(len(words))) / SCALE


@functools.cache
def _weights() -> Weights:
    return msgspec.json.decode((files("autodream.dream.offline") / WEIGHTS_FILE).read_bytes(), type=Weights)
