"""`python -m training` writes the weights, and prints how the classifier does on sentences that it has not seen."""

import random
from collections import defaultdict
from pathlib import Path

import msgspec

from autodream.engines.offline.statements import KEEP_ABOVE
from autodream.text.sentences import classifier
from autodream.text.sentences.classifier import (
    SCALE,
    WEIGHTS_FILE,
    SentenceWeights,
    Subject,
    general_features,
    shape_features,
    word_features,
    word_share,
)
from autodream.text.sentences.sentence import Sentence
from training.regression import Example, Model, fit, score

_FOLDS = 5
_KEEP, _DROP = "keep", "drop"
_SMALLEST_SUBJECT_WEIGHT = 3  # smaller ones are most of the file, and change little


def labelled_sentences() -> list[tuple[Sentence, str]]:
    """Each file has one language's sentences, one a line, under `[label]` lines. Any label but a Subject is junk."""
    sentences, label = [], ""
    for path in sorted((Path(__file__).parent / "sentences").glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("["):
                label = line.strip("[]")
            else:
                sentences.append((Sentence(line, path.stem), label))
    return sentences


def features_of(sentence: Sentence) -> dict[str, float]:
    words = word_features(sentence)
    return dict.fromkeys(sorted(general_features(sentence)), 1.0) | dict.fromkeys(sorted(words), word_share(len(words)))


def examples_of(sentences: list[tuple[Sentence, str]]) -> list[Example]:
    """Each sentence also comes without its words, and with its shape alone, as it would in a strange language."""
    return [
        example
        for sentence, label in sentences
        for example in (
            Example(features_of(sentence), label, 1.0),
            Example(dict.fromkeys(sorted(general_features(sentence)), 1.0), label, 0.3),
            Example(dict.fromkeys(sorted(shape_features(sentence)), 1.0), label, 0.05),
        )
    ]


def fit_keep(sentences: list[tuple[Sentence, str]]) -> dict[str, float]:
    model = fit(examples_of([(sentence, _verdict(label)) for sentence, label in sentences]))
    return {feature: weight - model[_DROP][feature] for feature, weight in model[_KEEP].items()}


def fit_subjects(sentences: list[tuple[Sentence, str]]) -> Model:
    return fit(examples_of([(sentence, label) for sentence, label in sentences if _verdict(label) == _KEEP]))


def cross_validate(sentences: list[tuple[Sentence, str]]) -> None:
    shuffled = random.Random(0).sample(sentences, len(sentences))
    right: dict[str, list[bool]] = defaultdict(list)
    for fold in range(_FOLDS):
        weights = fit_keep([sentence for at, sentence in enumerate(shuffled) if at % _FOLDS != fold])
        for sentence, label in shuffled[fold::_FOLDS]:
            is_kept = score(weights, features_of(sentence)) > KEEP_ABOVE
            right[_verdict(label)].append(is_kept == (_verdict(label) == _KEEP))
    for verdict, results in sorted(right.items()):
        print(f"{verdict}: {sum(results) / len(results):.0%} of {len(results)} sentences right")


def main() -> None:
    sentences = labelled_sentences()
    subjects = fit_subjects(sentences)
    weights = SentenceWeights(
        version=1,
        keep=_rounded(fit_keep(sentences), 1),
        subjects={subject: _rounded(subjects[subject], _SMALLEST_SUBJECT_WEIGHT) for subject in Subject},
    )
    (Path(classifier.__file__).parent / WEIGHTS_FILE).write_bytes(msgspec.json.encode(weights, order="sorted") + b"\n")
    cross_validate(sentences)


def _verdict(label: str) -> str:
    return _KEEP if label in list(Subject) else _DROP


def _rounded(weights: dict[str, float], smallest: int) -> dict[str, int]:
    return {feature: whole for feature, weight in weights.items() if abs(whole := round(weight * SCALE)) >= smallest}


if __name__ == "__main__":
    main()
