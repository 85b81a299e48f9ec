"""Multinomial logistic regression on sparse features, by seeded stochastic gradient descent."""

import math
import random
from collections import Counter
from typing import NamedTuple

_EPOCHS = 10
_RATE = 0.1
_DECAY = 0.04
_DROPOUT = 0.25  # of features at each step, so that no one word decides

Model = dict[str, dict[str, float]]  # each label's weight for each feature


class Example(NamedTuple):
    features: dict[str, float]
    label: str
    importance: float


def score(weights: dict[str, float], features: dict[str, float]) -> float:
    return sum(weights.get(feature, 0.0) * value for feature, value in features.items())


def fit(examples: list[Example]) -> Model:
    """A pair of words seen only once says nothing about other sentences, and gets no weight."""
    seen = Counter(feature for example in examples for feature in example.features)
    usable = dict.fromkeys((feature for feature, count in seen.items() if count > 1 or " " not in feature), 0.0)
    model = {label: dict(usable) for label in sorted({example.label for example in examples})}
    chance = random.Random(0)
    for epoch in range(_EPOCHS):
        rate = _RATE * (1 - epoch / _EPOCHS)
        for features, truth, importance in chance.sample(examples, len(examples)):
            shown = {name: value for name, value in features.items() if name in usable and chance.random() > _DROPOUT}
            odds = {label: math.exp(score(weights, shown)) for label, weights in model.items()}
            total = sum(odds.values())
            for label, weights in model.items():
                step = rate * importance * ((label == truth) - odds[label] / total)
                for name, value in shown.items():
                    weights[name] += step * value - rate * importance * _DECAY * weights[name]
    return model
