"""Linear models that answer a few questions about a sentence.

After changing a sentence's features or the cues, run `python -m training`.
"""

import functools
import math
from collections.abc import Collection, Mapping
from enum import StrEnum
from importlib.resources import files
from itertools import repeat

import msgspec

from autodream.text.sentences.sentence import Sentence

SCALE = 50  # weights are stored as whole multiples of 1/50
WEIGHTS_FILE = "weights.json"


class Question(StrEnum):
    LASTS = "lasts"  # it is worth keeping
    LEANS = "leans"  # on earlier text, for who or what is meant
    CHANGES = "changes"  # something that was so until now
    UNDOES = "undoes"  # what was just said
    FRAMES = "frames"  # what follows as rejected, supposed, played or someone else's
    DIVIDES = "divides"  # as a heading or a label, it names no subject


class Subject(StrEnum):
    VITAL = "vital"
    RULE = "rule"
    PERSON = "person"
    LIFE = "life"
    SETUP = "setup"
    BUSINESS = "business"
    DECISION = "decision"
    LESSON = "lesson"
    PLAN = "plan"
    TASK = "task"


class SentenceWeights(msgspec.Struct):
    version: int
    questions: dict[Question, dict[str, int]]
    subjects: dict[Subject, dict[str, int]]


def odds(question: Question, sentence: Sentence) -> float:
    """The log odds of a yes."""
    return _score(_weights().questions[question], sentence)


def subject_of(sentence: Sentence) -> tuple[Subject, float]:
    """The likeliest, with its chance."""
    chances = {subject: math.exp(_score(weights, sentence)) for subject, weights in _weights().subjects.items()}
    best = max(chances, key=chances.__getitem__)
    return best, chances[best] / sum(chances.values())


def share_known(words: Collection[str]) -> float:
    """Low for a language that the models were not trained on."""
    return sum(map(_weights().questions[Question.LASTS].__contains__, words)) / (len(words) or 1)


def word_share(count: int) -> float:
    """What each of so many word features counts for, so that length alone decides nothing."""
    return float(7 / (count + 4) ** 0.5)


def _score(weights: Mapping[str, int], sentence: Sentence) -> float:
    general, words = sentence.features
    of_words = sum(map(weights.get, words, repeat(0))) * word_share(len(words))
    return (sum(map(weights.get, general, repeat(0))) + of_words) / SCALE


@functools.cache
def _weights() -> SentenceWeights:
    return msgspec.json.decode((files("autodream.text.sentences") / WEIGHTS_FILE).read_bytes(), type=SentenceWeights)
