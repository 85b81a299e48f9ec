"""Joining what two sides have in memory/.autodream/."""

from collections.abc import Callable

from msgspec import structs

from autodream.exchange.repair.sides import Sides
from autodream.store.disk import encode
from autodream.store.history import Event
from autodream.store.ledger import Ledger
from autodream.store.pending import Pending
from autodream.store.state import ADMITTED, LEDGER, PENDING, STAGED, STATE, Admitted, Staged, State, decode


def joined_state(sides: Sides, next_id: int) -> State:
    ours, theirs = (side.load(STATE, State) for side in sides[1:])
    latest = max(ours, theirs, key=lambda state: state.last_dream.timestamp() if state.last_dream else 0)
    return structs.replace(
        latest,
        next_id=max(next_id, ours.next_id, theirs.next_id),
        has_dreamed=ours.has_dreamed or theirs.has_dreamed,
        named_strays=sorted({*ours.named_strays, *theirs.named_strays}),
    )


def joined_ledger(sides: Sides) -> Ledger:
    """What either has read, unless one has undone the reading."""
    base, ours, theirs = (side.load(LEDGER, Ledger) for side in sides)
    read = {}
    for file in {*ours.logs, *theirs.logs}:
        here, there = ours.read_in(file), theirs.read_in(file)
        undone = base.keys(file) - (here.keys() & there.keys())
        seen = {saying: None for side in (here, there) for saying, why in side.items() if why is None}
        read[file] = {saying: why for saying, why in (there | here | seen).items() if saying not in undone}
    judged = [side.for_a_model() for side in (ours, theirs)]
    skimmed = {
        file: (ours.skimmed_in(file) | theirs.skimmed_in(file)).difference(*(side.keys(file) for side in judged))
        for file in {*ours.skimmed, *theirs.skimmed}
    }
    return Ledger(uncounted=sorted({*ours.uncounted, *theirs.uncounted})).replacing(read).with_skimmed(skimmed)


def joined_staged(sides: Sides) -> Staged:
    """A candidate that one side has promoted is gone."""
    base, ours, theirs = (side.load(STAGED, Staged) for side in sides)
    before, here, there = (
        {candidate.text: candidate for candidate in side.candidates} for side in (base, ours, theirs)
    )
    joined = Staged(next_number=max(ours.next_number, theirs.next_number))
    for text, candidate in (there | here).items():
        if text in here and text in there:
            candidate.mentions = sorted({*candidate.mentions, *there[text].mentions}, key=lambda m: (m.day, m.key))
        elif text in before:
            continue
        elif text in there:
            candidate.id, joined.next_number = f"c{joined.next_number}", joined.next_number + 1
        joined.candidates.append(candidate)
    return joined


def joined_pending(sides: Sides) -> Pending:
    """What one side has dealt with is gone."""
    base, ours, theirs = (side.load(PENDING, Pending) for side in sides)
    before, here, there = ({item.identity for item in side.items} for side in (base, ours, theirs))
    joined = structs.replace(ours, next_number=max(ours.next_number, theirs.next_number)).with_items(theirs.items)
    return joined.without([item for item in joined.items if item.identity in before - (here & there)])


def joined_admitted(sides: Sides) -> Admitted:
    return Admitted(logs=sides.theirs.load(ADMITTED, Admitted).logs | sides.ours.load(ADMITTED, Admitted).logs)


def joined_history(sides: Sides, renumber: Callable[[str], str]) -> tuple[list[Event], list[Event]]:
    """The events that both have, under their numbers; and all the others, numbered after them in order of time."""
    base, ours, theirs = (side.history for side in sides)
    shared: list[Event] = []
    apart: dict[tuple[object, ...], Event] = {}
    for name in sorted({*ours, *theirs}):
        before, here, there = base.get(name), ours.get(name), theirs.get(name)
        if there in (before, here):
            texts = [here]
        elif here == before:
            texts = [renumber(there or "")]
        else:
            texts = [here, renumber(there or "")]
        events = [event for text in texts if (event := decode(name, encode(text or ""), Event))]
        earlier = decode(name, encode(before or ""), Event)
        is_old = here == there or (
            earlier is not None and all(_identity(e)[:2] == _identity(earlier)[:2] for e in events)
        )
        if is_old and here and there and not apart:
            shared += events[:1]
        else:
            apart |= {_identity(event): event for event in events if _identity(event) not in apart}
    first = max((event.number for event in shared), default=0) + 1
    ordered = sorted(apart.values(), key=lambda event: event.at.timestamp())
    return shared, [structs.replace(event, number=number) for number, event in enumerate(ordered, first)]


def _identity(event: Event) -> tuple[object, ...]:
    return event.at, event.action, event.dream, *(change.text for change in event.changes)
