"""Lines outside memory, as in USER.md, that still say what an entry no longer does. Only the owner may mend them."""

import re
from collections.abc import Iterable, Iterator

from autodream.memory.archive import Reason
from autodream.memory.blocks import COMMENT
from autodream.memory.changes import EntryChange
from autodream.store.snapshot import Snapshot
from autodream.text.detection import content_terms

_STEM = 4  # letters
_NUMBER, _NAME = re.compile(r"\d+(?:[:.,]\d+)*"), re.compile(r"\b[A-ZÀ-ÞА-ЯЁ]\w+")
_FIELD = re.compile(r"\D[:：]")  # as in "Location: Leeds"
_SUPERSEDED = re.compile(r"<!--.*status: *superseded", re.I)  # the host's mark, above the line that it is about


def contradictions(snapshot: Snapshot, changes: Iterable[EntryChange]) -> list[str]:
    """The line is not quoted, since it may be private."""
    ended = [c for c in changes if c.kind == "revised" or c.reason.startswith((Reason.RETIRED, Reason.FORGOTTEN))]
    files = snapshot.workspace.host.loaded_beside() if ended else {}
    return [
        snapshot.words("notices.contradicted", file=name, line=str(number), id=change.id)
        for name, text in files.items()
        for number, said in _current_lines(text)
        if (change := next((change for change in ended if _still_says(said, change)), None))
    ]


def _current_lines(text: str) -> Iterator[tuple[int, str]]:
    is_superseded = False
    for number, line in enumerate(text.splitlines(), 1):
        is_superseded |= bool(_SUPERSEDED.search(line))
        if words := COMMENT.sub("", line).strip():
            if not is_superseded:
                yield number, words
            is_superseded = False


def _still_says(line: str, change: EntryChange) -> bool:
    """It has most of the values that went and few of those that came, and is on the same matter."""
    old, new = (COMMENT.sub("", text) for text in ((change.was, change.text) if change.was else (change.text, "")))
    said, gone, come = _terms(line), _values(old) - _terms(new), _values(new) - _terms(old)
    if 2 * len(said & gone) <= len(gone) or 2 * len(said & come) > len(come):
        return False
    # A name that both have may be the owner's, which is no matter in common.
    names = _terms(" ".join(set(_NAME.findall(line)) & set(_NAME.findall(old))))
    shared = {term[:_STEM] for term in said - names - gone} & {term[:_STEM] for term in _terms(old) - gone}
    field = _FIELD.search(line)
    is_a_field = field is not None and _terms(line[field.end() :]) <= _terms(old)
    return len(said & gone) > 1 or bool(shared) or is_a_field


def _terms(text: str) -> set[str]:
    return {*(term for term in content_terms(text) if not term.isdecimal()), *_NUMBER.findall(text)}


def _values(text: str) -> set[str]:
    """Numbers, names and addresses. Another word may only have been put differently, unless its script has no case."""
    named = _terms(" ".join([*_NAME.findall(text.partition(" ")[2]), *re.findall(r"\S+[@/]\S+", text)]))
    return named | {term for term in _terms(text) if term.upper() == term}
