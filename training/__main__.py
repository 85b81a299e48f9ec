"""`python -m training` writes the sentence classifiers' weights. With `--check` it only cross-validates them."""

import sys
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import numpy
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from autodream.text.sentences import classifier
from autodream.text.sentences.classifier import SCALE, Question, SentenceWeights, Subject, word_share
from autodream.text.sentences.sentence import BIAS
from training.labelled import Example, examples

_FOLDS = 5
_SLACK = 0.2  # the inverse of the penalty on large weights
_SMALLEST = {Question.LASTS: 1}  # of the weights that are stored; the others' small ones change little
_SMALLEST_OTHERWISE = 3

# Each gives an example's answer, or None if it teaches nothing on that question.
_ANSWERS: dict[Question, Callable[[Example], bool | None]] = {
    Question.LASTS: lambda e: None if e.is_title or e.is_given_away or e.tag in ("done", "milestone") else e.lasts,
    Question.LEANS: lambda e: "^" in e.flags if e.lasts and e.is_from_a_log else None,
    Question.CHANGES: lambda e: "+" in e.flags if e.is_from_a_log and not (e.is_title or e.is_trap) else None,
    Question.UNDOES: lambda e: e.tag == "undo" if not e.is_title and e.is_from_a_log else None,
    Question.FRAMES: lambda e: e.tag == "frame" if e.tag not in ("void", "undo") and e.is_from_a_log else None,
    Question.DIVIDES: lambda e: not e.tag if e.is_title else None,
}


def matrix_of(known: Sequence[Example]) -> tuple[csr_matrix, numpy.ndarray]:
    """A row for each, and the names of the columns. A feature seen only once says nothing of other sentences."""
    vectorizer, parts = DictVectorizer(), (example.sentence.features for example in known)
    rows = (dict.fromkeys(general, 1.0) | dict.fromkeys(words, word_share(len(words))) for general, words in parts)
    matrix = vectorizer.fit_transform(rows)
    repeated = numpy.flatnonzero((matrix > 0).sum(axis=0) > 1)
    return matrix[:, repeated], vectorizer.get_feature_names_out()[repeated]


def fit(matrix: csr_matrix, answers: numpy.ndarray) -> LogisticRegression:
    """A feature that is lopsided between a yes and a no is penalised less, as in NBSVM (Wang and Manning, 2012)."""
    lopsided = numpy.ones(matrix.shape[1])
    if answers.dtype == bool:
        yes, no = ((matrix[rows] > 0).sum(axis=0).A1 + 1 for rows in (answers, ~answers))
        lopsided += abs(numpy.log(yes / yes.sum() / (no / no.sum())))
    model = LogisticRegression(C=_SLACK, max_iter=1000).fit(matrix.multiply(lopsided).tocsr(), answers)
    model.coef_ *= lopsided
    return model


def stored(model: LogisticRegression, row: int, names: numpy.ndarray, smallest: int) -> dict[str, int]:
    weights = dict(zip(names, model.coef_[row], strict=True))
    weights[BIAS] += model.intercept_[row]
    return {name: whole for name, weight in weights.items() if abs(whole := round(weight * SCALE)) >= smallest}


def train(known: Sequence[Example]) -> SentenceWeights:
    questions = {}
    for question, answer in _ANSWERS.items():
        matrix, names = matrix_of(taught := [example for example in known if answer(example) is not None])
        model = fit(matrix, numpy.array(list(map(answer, taught))))
        questions[question] = stored(model, 0, names, _SMALLEST.get(question, _SMALLEST_OTHERWISE))
    matrix, names = matrix_of(lasting := [example for example in known if example.lasts])
    model = fit(matrix, numpy.array([example.tag for example in lasting]))
    subjects = {Subject(tag): stored(model, row, names, _SMALLEST_OTHERWISE) for row, tag in enumerate(model.classes_)}
    return SentenceWeights(2, questions, subjects)


def cross_validate(known: Sequence[Example]) -> None:
    """Each file of logs is judged by a model that has not seen it."""
    for question, answer in _ANSWERS.items():
        matrix, _ = matrix_of(taught := [example for example in known if answer(example) is not None])
        truth, odds = numpy.array(list(map(answer, taught))), numpy.full(len(taught), numpy.nan)
        folds = numpy.array([zlib.crc32(e.file.encode()) % _FOLDS if e.is_from_a_log else -1 for e in taught])
        for fold in range(_FOLDS):
            model = fit(matrix[folds != fold], truth[folds != fold])
            odds[folds == fold] = model.decision_function(matrix[folds == fold])
        truth, odds = truth[folds >= 0], odds[folds >= 0]
        print(f"{question}: {truth.sum()} of {len(truth)}")
        for least in range(-4, 4):
            found = odds > least
            print(
                f"  above {least:2}: {found[truth].mean():6.1%} of those, and {found[~truth].mean():6.1%} of the rest"
            )


if __name__ == "__main__":
    if sys.argv[1:] == ["--check"]:
        cross_validate(examples())
    else:
        target = Path(classifier.__file__).with_name(classifier.WEIGHTS_FILE)
        target.write_bytes(msgspec.json.encode(train(examples()), order="sorted") + b"\n")
