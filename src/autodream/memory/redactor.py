"""The one redactor. Whatever leaves a workspace, for a model, a person or a file of ours, passes through it.

It hides what a text gives away by itself, and every value that was seen to be a credential elsewhere in the workspace.
"""

import functools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from autodream.text.masking import MASK, Span, credential_spans, has_secret, hide, mask

__all__ = ["MASK", "Redactor", "credentials_in"]

# Hiding these everywhere would cost real facts: a password may be "postgres", and a PIN a year.
_ORDINARY = r"(?=.{,15}$)[A-Z]?[^\W\d_A-Z]+(?:[-'’][^\W\d_A-Z]+)?|[A-Z]{,15}|.{,5}"
_RUN = r"[A-Za-z0-9]+|[^\x00-\x7f]"
_SHORTEST_PIECE = 4
_NEAR = 60  # characters beside a value that say what it is for
_NAMED_WITHIN, _LONGEST_NOTE = 300, 80  # characters
_ROUNDS = 8


def credentials_in(text: str) -> dict[str, str]:
    """Each value that is to be hidden elsewhere too, with the words around it."""
    spans = (span for span in credential_spans(text) if not _is_word_in_prose(text, span))
    return {text[start:end]: _around(text, (start, end)) for start, end in spans}


def _is_word_in_prose(text: str, span: Span) -> bool:
    """An ordinary word amid a long sentence that speaks of no password is hidden there, but is too unsure to spread."""
    from autodream.text.credentials.vocabulary import pattern

    start, end = span
    before, after = text[max(0, start - _NAMED_WITHIN) : start].lower(), text[end : end + _NAMED_WITHIN].lower()
    line, word = before.rpartition("\n")[2] + after.partition("\n")[0], text[start:end].rstrip("!")
    if not (word.isalpha() and re.fullmatch(_ORDINARY, word)) or len(line) <= _LONGEST_NOTE:
        return False
    has_label = re.search(r"(?<!user)(?<!assistant)[:=] ?\W?$", before)
    is_led_in = pattern("is", "to", "with").fullmatch("".join(re.findall(r"\w+", before)[-1:]))
    is_given = has_label or (is_led_in and not re.match(r"\W? \w", after))
    return not is_given and not pattern("password", "compound", "question").search(f"{before} {after[:_NEAR]}")


class Redactor:
    def __init__(self, pages: Mapping[str, str] | None = None) -> None:
        """The pages are searched when that is first needed."""
        self._unsearched = dict(pages or {})
        self._sources: set[str] = set()
        self._contexts: dict[str, str] = {}
        self._by_run: dict[str, set[str]] = {}  # under their longest run, so that a text is searched only once
        self._by_start: dict[str, set[str]] = {}

    def __call__(self, text: str) -> str:
        """Joining and cutting can make a credential of harmless parts, and masking one can expose the next."""
        text = self.known(text)
        for _ in range(_ROUNDS):
            if not has_secret(text):
                return text
            text = mask(text)
        return MASK + "\n" * text.count("\n")

    def known(self, text: str) -> str:
        """For text whose parts have each been masked where they stood."""
        self._search()
        if not self._by_run:
            return text
        composed = unicodedata.normalize("NFC", text)
        spans = [*self._whole_values(composed), *self._cut_values(composed)]
        return hide(composed, spans) if spans else text

    def finds_in(self, text: str) -> bool:
        return has_secret(text) or self.known(text) != text

    @property
    def sources(self) -> set[str]:
        """The files in which it has found a credential."""
        self._search()
        return self._sources

    def learn(self, source: str, credentials: Mapping[str, str]) -> None:
        for value, context in credentials.items():
            self._sources.add(source)
            if runs := re.findall(_RUN, value):
                self._contexts[value] = f"{self._contexts.get(value, '')} {context}"[-10 * _NEAR :]
                self._by_run.setdefault(max(runs, key=len), set()).add(value)
                if not re.fullmatch(_ORDINARY, value):
                    self._by_start.setdefault(value[:_SHORTEST_PIECE], set()).add(value)

    def learn_from(self, pages: Iterable[tuple[str, str]]) -> None:
        for path, text in pages:
            self.learn(path, credentials_in(unicodedata.normalize("NFC", text)))

    def _search(self) -> None:
        if self._unsearched:
            pages, self._unsearched = self._unsearched, {}
            self.learn_from(pages.items())

    def _whole_values(self, text: str) -> Iterator[Span]:
        for value in {value for run in self._by_run.keys() & re.findall(_RUN, text) for value in self._by_run[run]}:
            is_ordinary = re.fullmatch(_ORDINARY, value)
            for found in _standing_alone(value).finditer(text) if value in text else ():
                if not is_ordinary or self._is_used_as_credential(text, found.span(), value):
                    yield found.span()

    def _cut_values(self, text: str) -> Iterator[Span]:
        """The start of a value, where a text was shortened."""
        for cut in re.finditer("…", text) if "…" in text else ():
            for run in re.compile(_RUN).finditer(text, max(0, cut.start() - 200), cut.start()):
                piece = text[run.start() : cut.start()]
                if any(value.startswith(piece) for value in self._by_start.get(piece[:_SHORTEST_PIECE], ())):
                    yield run.start(), cut.start()

    def _is_used_as_credential(self, text: str, span: Span, value: str) -> bool:
        """An ordinary word is hidden where it is typed, or stands beside the name of what it opens."""
        from autodream.text.credentials.vocabulary import pattern
        from autodream.text.detection import content_terms

        if re.search(rf"(?<!\w){re.escape(value)}(?!\w)", self._contexts[value]):
            return False  # a default such as postgres:postgres, which is also the name of the thing
        near = _around(text, span)
        is_typed = pattern("entering", "login", "pin", "password", "compound").search(near.lower())
        return bool(is_typed or content_terms(near) & content_terms(self._contexts[value]))


@functools.lru_cache(maxsize=8192)
def _standing_alone(value: str) -> re.Pattern[str]:
    edge = r"[^\W_\u2e80-\uffff]" if re.fullmatch(_ORDINARY, value) else "[A-Za-z0-9]"
    return re.compile(rf"(?<!{edge}){re.escape(value)}(?!{edge})")


def _around(text: str, span: Span) -> str:
    """On the same line, and without the ids and labels that every line has."""
    start, end = span
    near = text[max(0, start - _NEAR) : start].rpartition("\n")[2] + " " + text[end : end + _NEAR].partition("\n")[0]
    return re.sub(r"mem_\d+|\[p\d+\]|\b(?:user|assistant):|\d{4}-\d\d-\d\d", "", near)
