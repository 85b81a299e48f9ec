"""From the owner's words, or an id, to one entry and one of its wordings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from autodream.errors import BadUsage, Failure
from autodream.memory.archive import Archived
from autodream.memory.forgotten import all_archived
from autodream.memory.index import Record, format_id
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Memory
from autodream.memory.traces import spaced
from autodream.text.lines import fingerprint, shorten
from autodream.text.phrases import Phrases
from autodream.text.words import terms

LONGEST_QUERY = 2000
_LISTED = 10
Standing = Literal["live", "episode", "earlier wording", "archived", "forgotten", "undone", "staged"]


class NoMatch(Failure):
    pass


class Wording(NamedTuple):
    record: Record
    state: Standing
    file: str
    text: str
    masked: str
    item: Archived | None = None  # where the archive holds it

    @property
    def is_live(self) -> bool:
        return self.state in ("live", "episode")

    @property
    def line(self) -> str:
        return f"  {self.record.id}  {shorten(self.masked, 100)}" + (
            "" if self.state == "live" else f"  ({self.state})"
        )


def wordings(memory: Memory) -> Iterator[Wording]:
    """Also of what only the archive knows, which gets a record."""
    memory.index_archive()
    return indexed_wordings(memory)


def indexed_wordings(memory: Memory) -> Iterator[Wording]:
    """Every text that an entry has or had: for each, its present or last one first, then the earlier, newest first."""
    # An earlier wording that was forgotten by itself has a record of its own.
    forgotten_wordings = {(r.successor, r.fingerprint): r.id for r in memory.index.records.values() if r.forgotten}
    revised = {entry_id for entry_id, _ in forgotten_wordings}
    archived: dict[str, list[Archived]] = defaultdict(list)
    for item in reversed(all_archived(memory.files, memory.layout)):
        archived[
            forgotten_wordings.get((item.id, fingerprint(item.text)), item.id) if item.id in revised else item.id
        ].append(item)
    for path in memory.paths(*ENTRY_ROLES):
        memory.page(path)
    for record in memory.index.records.values():
        items = archived[record.id]
        gone: Standing = "forgotten" if record.forgotten else "archived"
        if entry := memory.entry(record.id):
            yield Wording(record, "live", entry.path, entry.text, memory.shown(entry.block))
        elif record.archived and items and (items[0].is_last_wording_of(record) or not items[0].original):
            yield _archived(memory, record, gone, items.pop(0))
        else:  # an episode; or deleted by hand, purged, or taken into an episode
            yield Wording(
                record,
                gone if record.archived else "episode",
                record.path,
                record.summary,
                memory.redact(record.summary),
            )
        yield from (_archived(memory, record, "earlier wording", item) for item in items)


def id_in(what: str) -> str | None:
    """An id as people type it: mem_007, MEM-7 or [mem_007]."""
    found = re.fullmatch(r"\[?mem[_-]?(\d{1,9})\]?", what.strip(), re.I)
    return format_id(int(found[1])) if found else None


def check_query(what: str) -> None:
    if len(what) > LONGEST_QUERY or not terms(what):
        raise BadUsage(f"Give an id such as mem_007, or some words, in at most {LONGEST_QUERY:,} characters.")


def pick(
    known: Sequence[Wording], what: str, words: Phrases, prefer: Callable[[Wording], bool] = lambda w: w.is_live
) -> Wording:
    """The closest kind of match decides: the whole text, the phrase, all the words, then their beginnings."""
    check_query(what)
    if wanted := id_in(what):
        if found := next((wording for wording in known if wording.record.id in (wanted, what)), None):
            return found
        raise NoMatch(words("lookup.no_id", id=wanted))
    phrase, parts = spaced(what), [spaced(part) for part in what.split()]
    texts = [(wording, spaced(wording.text)) for wording in known]
    preferred = [pair for pair in texts if prefer(pair[0])]
    beginnings = [part if part.rstrip()[-1:].isdigit() else part.rstrip() for part in parts]  # 50 does not begin 500

    def has_all(wanted: Sequence[str]) -> Callable[[str], bool]:
        return lambda text: all(part in text for part in wanted)

    tests = [(pool, test) for pool in (preferred, texts) for test in (phrase.__eq__, has_all([phrase]))]
    tests += [(pool, has_all(wanted)) for wanted in (parts, beginnings) for pool in (preferred, texts)]
    for pool, test in tests:
        fitting = list({w.record.id: w for w, text in reversed(pool) if test(text)}.values())[::-1]
        if len(fitting) > 1:
            raise BadUsage(listed(words("lookup.several", number=len(fitting), what=shorten(what, 60)), fitting, words))
        if fitting:
            return fitting[0]
    raise NoMatch(words("lookup.none", what=shorten(what, 60)))


def listed(opening: str, fitting: Sequence[Wording], words: Phrases) -> str:
    more = [f"  {words('entry.more', count=len(fitting) - _LISTED)}"] if len(fitting) > _LISTED else []
    return "\n".join([opening, *(wording.line for wording in fitting[:_LISTED]), *more])


def _archived(memory: Memory, record: Record, state: Standing, item: Archived) -> Wording:
    text, file = item.text, memory.layout.forgotten if item.is_hidden else memory.layout.archive
    return Wording(record, state, file, text, memory.redact(text), item)
