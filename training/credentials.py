"""`python -m training.credentials` writes the weights that find credentials. It needs the `training` extra."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from autodream.text.credentials import classifier
from autodream.text.credentials.features import features_of
from autodream.text.credentials.mentions import Text, mentions
from autodream.text.credentials.places import places
from autodream.text.masking import Span

_LOOSENESS = 0.12  # the inverse of the penalty on weights
_MOST_WEIGHTS = 60_000

Feature = tuple[str, str]  # its group and its name


class Note(NamedTuple):
    text: str
    credentials: list[Span]


def note_of(line: str) -> Note:
    """A credential stands between ⟦ and ⟧, and ⏎ is a line end."""
    text, credentials = "", []
    for number, part in enumerate(re.split("[⟦⟧]", line.replace("⏎", "\n"))):
        credentials += [(len(text), len(text) + len(part))] if number % 2 else []
        text += part
    return Note(text, credentials)


def with_other_passwords(lines: list[str]) -> list[str]:
    """Copies in which the passwords have changed places, since any password can stand in any note."""
    marked = re.compile("⟦[^⟧]*⟧")
    usable = [line for line in lines if line.count("⟦") == 1 and "⏎" not in line and _names(line) == {"password"}]
    passwords = [value for line in usable for value in marked.findall(line)]
    random.Random(0).shuffle(passwords)
    return [line.replace(marked.findall(line)[0], value) for line, value in zip(usable, passwords, strict=True)]


def among_other_sentences(lines: list[str], sentences: list[str]) -> list[str]:
    """Copies with ordinary sentences around them, as in a log."""
    chance = random.Random(0)
    return [
        chance.choice((" ", " ", "⏎", "⏎- ")).join(
            [*chance.sample(sentences, chance.randrange(2)), line, *chance.sample(sentences, 2)]
        )
        for line in chance.sample(lines, len(lines) // 5)
        if line.endswith((".", "。"))
    ]


def examples_of(note: Note) -> Iterator[tuple[dict[str, set[str]], bool]]:
    """A part of a credential counts as one only where no candidate is the whole."""
    text = Text(note.text)
    candidates = [(place, each) for place in places(text, list(mentions(text))) for each in place.candidates]
    wanted = [_letters(note.text, *span) for span in note.credentials]
    covered = [_letters(note.text, place.offset + each.start, place.offset + each.end) for place, each in candidates]
    for (place, candidate), letters in zip(candidates, covered, strict=True):
        touched = [whole for whole in wanted if whole & letters]
        if not touched or any(whole in covered for whole in touched):
            yield features_of(candidate, place), letters in touched
        elif letters <= touched[0]:
            yield features_of(candidate, place), True


def fit(lines: list[str]) -> classifier.Weights:
    """Fits twice: the second time with only the features that mattered most."""
    numbers: dict[Feature, int] = {}
    columns, row_ends, labels = [], [0], []
    for groups, label in (example for line in lines for example in examples_of(note_of(line))):
        features = sorted((group, name) for group, names in groups.items() for name in names)
        columns += [numbers.setdefault(feature, len(numbers)) for feature in features]
        row_ends.append(len(columns))
        labels.append(label)
    matrix = csr_matrix((numpy.ones(len(columns)), columns, row_ends))
    counts = numpy.bincount(columns)
    repeated = numpy.flatnonzero(counts > 1)
    effect = abs(_regress(matrix[:, repeated], labels)) * counts[repeated] ** 0.25
    kept = numpy.sort(repeated[numpy.argsort(-effect, kind="stable")[:_MOST_WEIGHTS]])
    names = list(numbers)
    return _stored(
        (names[number], weight) for number, weight in zip(kept, _regress(matrix[:, kept], labels), strict=True)
    )


def main() -> None:
    folder, examples = Path(__file__).parent, []
    for file in sorted((folder / "notes").glob("*.txt")):
        lines = _lines(file)
        sentences = [line for line in _lines(folder / "sentences" / file.name) if line[0] != "[" and not _names(line)]
        examples += [*lines, *with_other_passwords(lines), *among_other_sentences(lines, sentences)]
    target = Path(classifier.__file__).with_name(classifier.WEIGHTS_FILE)
    target.write_bytes(msgspec.json.encode(fit(examples), order="sorted") + b"\n")


def _lines(file: Path) -> list[str]:
    return list(filter(None, file.read_text(encoding="utf-8").split("\n")))


def _regress(matrix: csr_matrix, labels: list[bool]) -> numpy.ndarray:
    model = LogisticRegression(C=_LOOSENESS, solver="liblinear", fit_intercept=False, random_state=0)
    return model.fit(matrix, labels).coef_[0]


def _stored(weights: Iterable[tuple[Feature, float]]) -> classifier.Weights:
    groups: dict[str, dict[str, int]] = {}
    for (group, name), weight in weights:
        if whole := round(weight * classifier.SCALE):
            groups.setdefault(group, {})[name] = whole
    return classifier.Weights(version=1, groups=groups)


def _letters(text: str, start: int, end: int) -> set[int]:
    return {position for position in range(start, end) if text[position].isalnum()}


def _names(line: str) -> set[str]:
    return {mention.kind for mention in mentions(Text(re.sub("⟦[^⟧]*⟧", " ", line)))}


if __name__ == "__main__":
    main()
