"""Finding and erasing an entry's words in other text, however they were quoted, escaped or cut short."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from autodream.memory.archive import without_items
from autodream.memory.blocks import BULLET, COMMENT
from autodream.memory.kept_lines import is_signed
from autodream.memory.markers import Mark
from autodream.text.detection import content_terms
from autodream.text.lines import bare_lines, split_lines
from autodream.text.masking import mask
from autodream.text.words import UNSPACED

_CUT = "…"
_TOKEN = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+|{_CUT}")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LABELS = re.compile("|".join([r"^\[[ xX]\] ", *(rf"{mark}:?" for mark in Mark)]))
_DISTINCTIVE_BYTES = 16  # a shorter text, such as "port 5432", is a trace only where it stands by itself
_OUR_VALUES = frozenset({"id", "kind", "task", "action", "mode", "rule", "at", "day", "date", "version"})
_QUOTED = re.compile(r"[“„«「\"]([^“”„«»「」\"]{1,100})")
_CLAUSE_BREAK = re.compile(r"[:：“”\"|()→—]")


def spaced(text: str) -> str:
    """Words alone, each between spaces, without case or accents. In a script without spaces, each sign is a word."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", unicodedata.normalize("NFKC", text).casefold()))
    return f" {' '.join(_TOKEN.findall(unicodedata.normalize('NFC', plain).replace('...', _CUT)))} "


def is_distinctive(text: str) -> bool:
    return len(spaced(text).replace(" ", "").encode()) >= _DISTINCTIVE_BYTES


class Traces:
    def __init__(self, texts: Iterable[str], titles: Iterable[str] = (), paths: Iterable[str] = ()) -> None:
        """A heading's title is a trace only where it is one, or is quoted: its words may be common."""
        self._titles, self._paths = set(map(spaced, titles)), set(paths)
        self._long: set[str] = set()
        self._short: set[str] = set()
        for text in {variant for given in texts for variant in (given, mask(given))}:
            whole = _LABELS.sub("", COMMENT.sub("", text))
            for part in filter(is_distinctive, [whole, *bare_lines(whole)]):
                self._long.add(_without_cut(spaced(part)))
            if not is_distinctive(whole) and spaced(whole).strip():
                self._short.add(spaced(whole))

    def found_in(self, text: str) -> bool:
        return any(map(self._is_in_line, split_lines(text)))

    def erased_from(self, text: str) -> str:
        """Without the archive items and the lines that hold a trace."""
        if "- [mem_" in text:
            text = without_items(text, lambda item: self.found_in(item.text))
        return "".join(line for line in split_lines(text) if not self._is_in_line(line))

    def erased_from_json(self, value: Any) -> Any:
        """An item of a list goes whole if one of its texts was nothing but a trace."""
        if isinstance(value, str):
            return self.erased_from(value)
        if isinstance(value, dict):
            names = {name for path in self._paths for name in (path, PurePosixPath(path).stem)}  # as a bundle has them
            kept = {key: item for key, item in value.items() if key not in names or key in _OUR_VALUES}
            return {key: item if key in _OUR_VALUES else self.erased_from_json(item) for key, item in kept.items()}
        if isinstance(value, list):
            pairs = ((item, self.erased_from_json(item)) for item in value)
            return [erased for item, erased in pairs if not _was_emptied(item, erased)]
        return value

    def _is_in_line(self, line: str) -> bool:
        words = spaced(line)
        if self._titles and not self._titles.isdisjoint([words, *map(spaced, _QUOTED.findall(line))]):
            return True
        if any(path in line for path in self._paths):
            return True
        if any(trace in words for trace in self._long) or (is_signed(line) and self._is_named_in(line)):
            return True
        for quoted in words.split(_CUT)[:-1]:
            if any(_ends_with_start_of(quoted.rstrip(), trace) for trace in self._long):
                return True
        if not any(trace in words for trace in self._short):
            return False
        marker = BULLET.match(line)
        bare = _LABELS.sub("", COMMENT.sub("", line[marker.end() if marker else 0 :]))
        ends = [0, *(found.end() for found in _CLAUSE_BREAK.finditer(bare)), len(bare)][:12]
        clauses = {spaced(_LABELS.sub("", bare[start:end].strip())) for start in ends for end in ends if start < end}
        return not self._short.isdisjoint(clauses)

    def _is_named_in(self, line: str) -> bool:
        """Code's line for a page gives its titles and how some entries begin; one of totals, the name of a series."""
        traces = self._long | self._short
        parts = [_without_cut(spaced(part)) for part in re.split(r" [—>→(·]|; ", line) if re.search(r"[^\W\d]", part)]
        is_of_a_reading = " · " in line and any(parts[0] in trace for trace in traces if trace[1:5].isdecimal())
        return is_of_a_reading or any(part in self._titles or any(t.startswith(part) for t in traces) for part in parts)


class Echo:
    """Knows a text that a model or a log has put in other words, by the terms that only that text had."""

    def __init__(self, text: str, elsewhere: set[str]) -> None:
        self._own = content_terms(text) - elsewhere

    def is_in(self, remark: str, needed: int = 2) -> bool:
        return bool(self._own) and len(self._own & content_terms(remark)) >= min(needed, len(self._own))


def _without_cut(words: str) -> str:
    """A summary that was cut short may end within a word."""
    return words.removesuffix(f" {_CUT} ")


def _ends_with_start_of(quoted: str, trace: str) -> bool:
    start = trace.encode()[:_DISTINCTIVE_BYTES].decode(errors="ignore")
    return any(trace.startswith(quoted[found.start() :]) for found in re.finditer(re.escape(start), quoted))


def _was_emptied(item: Any, erased: Any) -> bool:
    if isinstance(item, dict):
        return any(isinstance(text, str) and _was_emptied(text, erased.get(key, text)) for key, text in item.items())
    return isinstance(item, str) and bool(item) and not erased
