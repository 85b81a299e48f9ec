"""From the owner's words, or an id, to one entry and one of its wordings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from autodream.errors import BadUsage, Failure
from autodream.memory.archive import Archived, parse_archive
from autodream.memory.index import Record, format_id
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.masking import mask
from autodream.memory.memory import Memory
from autodream.memory.text import shorten, terms
from autodream.memory.traces import spaced

LONGEST_QUERY = 2000
_LISTED = 10
State = Literal["live", "episode", "earlier wording", "archived", "forgotten", "undone", "staged"]


class Wording(NamedTuple):
    record: Record
    state: State
    file: str
    text: str
    masked: str
    item: Archived | None = None  # where the archive holds it

    @property
    def is_live(self) -> bool:
        return self.state in ("live", "episode")

    @property
    def line(self) -> str:
        return f"  {self.record.id}  {shorten(self.masked, 100)}  ({self.state})"


def wordings(memory: Memory) -> Iterator[Wording]:
    """Every text that an entry has or had: for each, its present or last one first, then the earlier, newest first."""
    memory.index_archive()
    archived: dict[str, list[Archived]] = defaultdict(list)
    for item in reversed(parse_archive(memory.files.get(memory.layout.archive, ""))):
        archived[item.id].append(item)
    for path in memory.paths(*ENTRY_ROLES):
        memory.page(path)
    for record in memory.index.records.values():
        items = archived[record.id]
        gone: State = "forgotten" if record.forgotten else "archived"
        if entry := memory.entry(record.id):
            yield Wording(record, "live", entry.path, entry.text, entry.block.masked)
        elif record.archived and items and (items[0].is_last_wording_of(record) or not items[0].original):
            yield _archived(memory, record, gone, items.pop(0))
        else:  # an episode; or deleted by hand, purged, or taken into an episode
            yield Wording(
                record, gone if record.archived else "episode", record.path, record.summary, mask(record.summary)
            )
        yield from (_archived(memory, record, "earlier wording", item) for item in items)


def id_in(what: str) -> str | None:
    """An id as people type it: mem_007, MEM-7 or [mem_007]."""
    found = re.fullmatch(r"\[?mem[_-]?(\d{1,9})\]?", what.strip(), re.I)
    return format_id(int(found[1])) if found else None


def check_query(what: str) -> None:
    if len(what) > LONGEST_QUERY or not terms(what):
        raise BadUsage(f"Give an id such as mem_007, or some words, in at most {LONGEST_QUERY:,} characters.")


def pick(known: Sequence[Wording], what: str, prefer: Callable[[Wording], bool] = lambda w: w.is_live) -> Wording:
    """The closest kind of match decides: the whole text, all the words, then their beginnings. Preferred go first."""
    check_query(what)
    if wanted := id_in(what):
        if found := next((wording for wording in known if wording.record.id in (wanted, what)), None):
            return found
        raise Failure(f"There is no entry {wanted}. `autodream search WORDS` finds an entry and its id.")
    phrase, parts = spaced(what), [spaced(part) for part in what.split()]
    texts = [(wording, spaced(wording.text)) for wording in known]
    tests: list[Callable[[str], bool]] = [
        lambda text: text == phrase,
        lambda text: all(part in text for part in parts),
        lambda text: all(part.rstrip() in text for part in parts),
    ]
    for pool in ([pair for pair in texts if prefer(pair[0])], texts):
        for test in tests:
            fitting = list({w.record.id: w for w, text in reversed(pool) if test(text)}.values())[::-1]
            if len(fitting) > 1:
                raise _ambiguous(what, fitting)
            if fitting:
                return fitting[0]
    raise Failure(f"No entry holds “{shorten(what, 60)}”. `autodream search WORDS` also finds near matches and logs.")


def _ambiguous(what: str, fitting: Sequence[Wording]) -> BadUsage:
    head = f"{len(fitting)} entries fit “{shorten(what, 60)}”, so nothing was changed. Name one by its id:"
    more = [f"  and {len(fitting) - _LISTED} more"] if len(fitting) > _LISTED else []
    return BadUsage("\n".join([head, *(wording.line for wording in fitting[:_LISTED]), *more]))


def _archived(memory: Memory, record: Record, state: State, item: Archived) -> Wording:
    text = item.text
    return Wording(record, state, memory.layout.archive, text, mask(text), item)
