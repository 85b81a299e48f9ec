"""A linear model of the chance that a candidate is a credential. `python -m training.credentials` fits it."""

import functools
import math
from importlib.resources import files
from itertools import repeat

import msgspec

from autodream.text.credentials.candidates import Candidate
from autodream.text.credentials.features import features_of
from autodream.text.credentials.places import Place

SCALE = 100  # weights are stored as whole hundredths
WEIGHTS_FILE = "weights.json"


class Weights(msgspec.Struct):
    version: int
    groups: dict[str, dict[str, int]]


def chance_of(candidate: Candidate, place: Place) -> float:
    groups, weights = features_of(candidate, place).items(), _weights()
    score = sum(sum(map(weights.groups.get(group, {}).get, features, repeat(0))) for group, features in groups)
    return 1 / (1 + math.exp(min(-score / SCALE, 50)))


@functools.cache
def _weights() -> Weights:
    return msgspec.json.decode((files("autodream.text.credentials") / WEIGHTS_FILE).read_bytes(), type=Weights)
