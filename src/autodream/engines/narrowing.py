"""Finding the passage that a model fails on, so that it blocks no other."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from autodream.edits.batch import Batch, Mode
from autodream.edits.editor import Editor
from autodream.logs.passage import Passage
from autodream.models.protocol import ModelError, Outage

_MOST_FAILURES = 16  # in one run; the next goes on with what is left


class Narrowing:
    """Halves a failed batch until the fault is one passage. What the model can read on the way is committed."""

    def __init__(self, think: Callable[[Batch], Editor], commit: Callable[[Editor], None]) -> None:
        self._think, self._commit = think, commit
        self._failures = 0
        self._is_working = False  # the model has answered since it last failed
        self.left: list[Batch] = []  # that failed, and could not be narrowed down tonight

    def declined_in(self, batch: Batch, failure: ModelError) -> list[Passage]:
        """Raises the failure again if the model fails on anything at all, which is an outage."""
        self._is_working = False
        self._check_model(failure)
        declined = self._narrow(batch)
        self._check_model(failure)
        return declined

    def _narrow(self, batch: Batch) -> list[Passage]:
        if len(batch.passages) == 1 and not batch.review:
            return [] if self._read(batch, patience=2) else list(batch.passages)
        if self._failures >= _MOST_FAILURES or not batch.passages:
            self.left.append(batch)
            return []
        first, second = _halves(batch)
        if self._read(first):
            return self._narrow(second) if second.passages else self._try(second)
        return self._narrow(first) + self._try(second)

    def _try(self, batch: Batch) -> list[Passage]:
        return [] if self._read(batch) else self._narrow(batch)

    def _read(self, batch: Batch, patience: int = 1) -> bool:
        try:
            editor = self._think(replace(batch, patience=patience))
        except Outage:
            raise
        except ModelError:
            self._failures, self._is_working = self._failures + 1, False
            return False
        self._commit(editor)
        self._is_working = True
        return True

    def _check_model(self, failure: ModelError) -> None:
        """With a note that no model could object to. What it makes of that is thrown away."""
        if not self._is_working:
            note = Passage("2000-01-01.md", 1, date(2000, 1, 1), "Watered the plants.", key="")
            try:
                self._think(Batch(Mode.LITE, [note], patience=1))
            except ModelError:
                raise failure from None


def _halves(batch: Batch) -> tuple[Batch, Batch]:
    """The logs apart from the entries to review; or else cut near the middle, between two logs if it can be."""
    if batch.review:
        return replace(batch, review=()), replace(batch, passages=())
    passages, middle = batch.passages, len(batch.passages) // 2
    between = (place for place in range(1, len(passages)) if passages[place].file != passages[place - 1].file)
    cut = min(between, key=lambda place: abs(place - middle), default=middle)
    return replace(batch, passages=passages[:cut]), replace(batch, passages=passages[cut:])
