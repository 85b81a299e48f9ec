"""Hiding a credential where a log repeats it with nothing near to say what it is."""

import re
import unicodedata
from collections.abc import Iterable

from autodream.logs.passage import ParsedLog
from autodream.memory.masking import MASK, mask_and_list

_SHORTEST = 6
# Hiding these everywhere would cost real facts: a password may be "postgres", and a PIN a year.
_ORDINARY = re.compile(r"(?=.{,15}$)[A-Z]?[^\W\d_A-Z]+(?:[-'’][^\W\d_A-Z]+)?|[A-Z]{,15}|\W*")
_RUN = re.compile(r"[A-Za-z0-9]+|[^\x00-\x7f]")
_SHORTEST_PIECE = 4


class KnownSecrets:
    """The credentials that masking finds in some pages of memory, and in the logs read so far."""

    def __init__(self, pages: Iterable[str]) -> None:
        self._by_run: dict[str, set[str]] = {}  # under their longest run, so that a text is searched only once
        self._by_start: dict[str, set[str]] = {}
        for page in pages:
            self._learn(mask_and_list(unicodedata.normalize("NFC", page))[1])

    def hide_in(self, *logs: ParsedLog) -> None:
        """Keys stay as they are, or a change to memory would make logs unread."""
        self._learn(value for log in logs for value in log.secrets)
        for log in logs if self._by_run else ():
            for passage in log.passages:
                passage.text, passage.heading, passage.parent = map(
                    self._hidden, (passage.text, passage.heading, passage.parent)
                )
            log.omitted = [item._replace(preview=self._hidden(item.preview)) for item in log.omitted]

    def _learn(self, values: Iterable[str]) -> None:
        for value in values:
            if len(value) >= _SHORTEST and not _ORDINARY.fullmatch(value):
                self._by_run.setdefault(max(_RUN.findall(value), key=len, default=""), set()).add(value)
                self._by_start.setdefault(value[:_SHORTEST_PIECE], set()).add(value)

    def _hidden(self, text: str) -> str:
        values = {value for run in self._by_run.keys() & _RUN.findall(text) for value in self._by_run[run]}
        for value in sorted(values, key=lambda value: (-len(value), value)):
            if value in text:
                text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])", MASK, text)
        return self._without_cut_value(text[:-1]) + "…" if text.endswith("…") else text

    def _without_cut_value(self, text: str) -> str:
        for run in _RUN.finditer(text):
            start = run.start()
            if any(v.startswith(text[start:]) for v in self._by_start.get(text[start : start + _SHORTEST_PIECE], ())):
                return text[:start] + MASK
        return text
