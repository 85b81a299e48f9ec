"""Lines outside memory, as in USER.md, that still say what an entry no longer does. Only the owner may mend them."""

import re
from collections.abc import Iterable, Iterator

from autodream.memory.annotations import without_annotations
from autodream.memory.archive import Reason
from autodream.memory.changes import EntryChange
from autodream.store.snapshot import Snapshot
from autodream.text.detection import content_terms

_STEM = 4  # letters
_SUPERSEDED = re.compile(r"<!--.*status: *superseded", re.I)  # the host's mark, above the line that it is about


def contradictions(snapshot: Snapshot, changes: Iterable[EntryChange]) -> list[str]:
    """The line is not quoted, since it may be private."""
    ended = [c for c in changes if c.was or c.reason.startswith((Reason.RETIRED, Reason.FORGOTTEN))]
    files = snapshot.workspace.host.loaded_beside() if ended else {}
    return [
        snapshot.words("notices.contradicted", file=name, line=str(number), id=change.id)
        for name, text in files.items()
        for number, said in _current_lines(text)
        if (change := next((change for change in ended if _still_says(said, change)), None))
    ]


def _current_lines(text: str) -> Iterator[tuple[int, set[str]]]:
    is_superseded = False
    for number, line in enumerate(text.splitlines(), 1):
        is_superseded |= bool(_SUPERSEDED.search(line))
        if words := re.sub("<!--.*?-->", "", line).strip():
            if not is_superseded:
                yield number, _terms(words)
            is_superseded = False


def _still_says(said: set[str], change: EntryChange) -> bool:
    """It has most of the words that went and few of those that came, and is on the same matter."""
    old, new = (_terms(change.was), _terms(change.text)) if change.was else (_terms(change.text), set())
    gone, come = old - new, new - old
    is_same_matter = len(said & gone) > 1 or bool({term[:_STEM] for term in said} & {t[:_STEM] for t in old & new})
    has_news = 2 * len(said & come) > len(come)
    return 2 * len(said & gone) > len(gone) and is_same_matter and not has_news


def _terms(text: str) -> set[str]:
    text = without_annotations(text)
    return {*(term for term in content_terms(text) if not term.isdecimal()), *re.findall(r"\d+(?:[:.,]\d+)*", text)}
