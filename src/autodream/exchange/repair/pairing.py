"""Telling which entries of two sides are one, whatever ids they were given, and which version of each holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from autodream.exchange.repair.sides import Side, Sides
from autodream.memory.index import Record
from autodream.memory.layout import Role

_STANDS_ALONE = 40  # characters; a shorter text is the same entry only in the same section


@dataclass(eq=False)
class Pair:
    """One entry, as far as each side has it."""

    base: Record | None
    ours: Record | None
    theirs: Record | None

    @property
    def versions(self) -> list[Record]:
        return [record for record in (self.ours, self.theirs) if record]


def pair_up(sides: Sides) -> Iterator[Pair]:
    base, ours, theirs = sides
    to_ours, to_theirs = _descendants(base, ours), _descendants(base, theirs)
    yield from (Pair(record, to_ours.get(record), to_theirs.get(record)) for record in _records(base))
    new_here, new_there = _records(ours, to_ours.values()), _records(theirs, to_theirs.values())

    def is_kin(one: Record, other: Record) -> bool:
        """With no base to ask, an entry that both had is known by its id and its birth."""
        is_reworded = (
            ours.wordings[one.id] & theirs.wordings[other.id] or _by_hand(ours, one) or _by_hand(theirs, other)
        )
        return not base.texts and (one.created, one.source) == (other.created, other.source) and bool(is_reworded)

    twins = _match(ours, new_here, theirs, new_there, is_kin)
    yield from (Pair(None, record, twins.get(record)) for record in new_here)
    yield from (Pair(None, None, record) for record in _records(theirs, [*to_theirs.values(), *twins.values()]))


def current_version(pair: Pair, sides: Sides) -> Record | None:
    """Ours or theirs; None if each side has changed the entry in its own way."""
    base, ours, theirs = pair.base, pair.ours, pair.theirs
    if not ours or not theirs:
        return ours or theirs
    if _state(ours) == _state(theirs) or (ours.archived and theirs.archived):
        return theirs if theirs.forgotten and not ours.forgotten else ours
    if base and _state(base) in (_state(ours), _state(theirs)):
        return theirs if _state(base) == _state(ours) else ours
    if ours.fingerprint == theirs.fingerprint:
        return ours if ours.archived else theirs
    # One side may have passed through the other's wording.
    ours_is_past = ours.fingerprint in sides.theirs.wordings[theirs.id] and not ours.archived
    theirs_is_past = theirs.fingerprint in sides.ours.wordings[ours.id] and not theirs.archived
    if ours_is_past != theirs_is_past:
        return theirs if ours_is_past else ours
    if ours.archived != theirs.archived and not ours.forgotten and not theirs.forgotten:
        return theirs if ours.archived else ours  # it faded or was merged on one side, while the other had news of it
    if not base and _by_hand(sides.ours, ours) != _by_hand(sides.theirs, theirs):
        has_only_base_wording = len(sides.ours.wordings[ours.id]) == len(sides.theirs.wordings[theirs.id])
        return (ours if _by_hand(sides.ours, ours) else theirs) if has_only_base_wording else None
    return None


def was_undone(pair: Pair) -> bool:
    """One side has taken back the change that made it, and the other has not touched it since."""
    return bool(pair.base) and len(pair.versions) < 2 and all(_state(r) == _state(pair.base) for r in pair.versions)


def _state(record: Record | None) -> tuple[str, bool] | None:
    return (record.fingerprint, record.archived) if record else None


def _by_hand(side: Side, record: Record) -> bool:
    return record in side.memory.edited or bool(record.edited and record.updated)


def _records(side: Side, without: Iterable[Record] = ()) -> list[Record]:
    taken = set(without)
    return [record for record in side.memory.index.records.values() if record not in taken]


def _descendants(base: Side, side: Side) -> dict[Record, Record]:
    """An earlier repair may have renumbered them, and an edit by hand leaves only the id to go by."""
    return _match(base, _records(base), side, _records(side), lambda one, other: True)


def _match(
    one: Side, ones: list[Record], other: Side, others: list[Record], is_kin: Callable[[Record, Record], bool]
) -> dict[Record, Record]:
    """`is_kin` judges two records that share nothing but their id."""
    free = {record.id: record for record in others}
    by_wording: dict[str, list[Record]] = defaultdict(list)
    for record in others:
        for wording in _keys(other, record):
            by_wording[wording].append(record)

    def says_the_same(record: Record) -> list[Record]:
        twins = (twin for wording in sorted(_keys(one, record)) for twin in by_wording[wording])
        same = (
            t
            for t in twins
            if t.fingerprint in one.wordings[record.id]
            or record.fingerprint in other.wordings[t.id]
            or not t.fingerprint
        )
        return [t for t in same if len(record.summary) >= _STANDS_ALONE or _place(record) == _place(t)]

    def namesakes(record: Record) -> list[Record]:
        return [free[record.id]] if record.id in free else []

    ways: list[Callable[[Record], Iterable[Record]]] = [
        lambda record: (twin for twin in says_the_same(record) if twin.id == record.id),
        lambda record: sorted(says_the_same(record), key=lambda twin: twin.archived),
        lambda record: (twin for twin in namesakes(record) if is_kin(record, twin)),
    ]
    pairs: dict[Record, Record] = {}
    for way in ways:
        for record in (record for record in ones if record not in pairs):
            if twin := next((twin for twin in way(record) if twin.id in free), None):
                pairs[record] = free.pop(twin.id)
    return pairs


def _keys(side: Side, record: Record) -> set[str]:
    is_episode = side.workspace.layout.role(record.path) is Role.EPISODE and not record.archived
    return {record.path} if is_episode else side.wordings[record.id]


def _place(record: Record) -> str:
    return record.section or record.path
