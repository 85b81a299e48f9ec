"""Bringing back into MEMORY.md what matters again, or has room again."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from autodream.edits.calendar import note_days
from autodream.edits.contents import records_by_page, title_of
from autodream.edits.pieces import Piece, Rank, pieces_of, size_of
from autodream.edits.space import Space
from autodream.edits.subjects import Parcel, rank_together, small_subject
from autodream.edits.topics import Topics, home_of
from autodream.memory.blocks import Block
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.markers import PROTECTING_MARKS
from autodream.memory.scoring import Tier, belongs_in_main, is_near, tier, worth
from autodream.verify.change import Budget

_IDLE = -2.0  # a worth that pushes out nothing of its own tier
_MOST_PAGES = 8  # that are opened a night for what only waits for room
_OVERHEAD = len("- \n <!-- mem_001 -->")


class Returning(NamedTuple):
    path: str
    parcel: Parcel
    claim: Rank


def recall(space: Space, topics: Topics, touched: Collection[str]) -> bool:
    """What is near, or tonight's logs bore on, may push out what ranks lower; the rest, only a lower tier."""
    draft, wanted = space.draft, _claims(space, touched)
    if not wanted:
        return False
    (rivals, room), limits = space.emptied(), space.limits()
    free, chosen = space.budget - Budget.of(draft.main.render()), defaultdict[str, list[Piece]](list)
    for path, parcel, claim in sorted(wanted, key=lambda away: (away.claim, away.parcel.rank), reverse=True):
        while rivals and rivals[0].rank >= claim:
            rival = rivals.pop(0)
            room.keep(rival, limits[rival.rank.tier])
        size = _size_at_home(draft, parcel)
        # Text that could not leave again tonight needs room that is free, unless it is needed.
        may_push = space.is_full or claim.tier >= Tier.NEAR or not any(piece.is_owners for piece in parcel.pieces)
        fits = limits[claim.tier].covers(room.used + size) and (may_push or free.covers(size))
        if fits and all(_has_a_place(draft, piece.entries[0]) for piece in parcel.pieces):
            room.used, free = room.used + size, free - size
            chosen[path] += parcel.pieces
    for path, pieces in chosen.items():
        places = {block: place for place, block in enumerate(draft.page(path).blocks)}
        topics.bring_back(sorted(pieces, key=lambda piece: places[piece.blocks[0]]), path)
    return bool(chosen)


def _size_at_home(draft: Draft, parcel: Parcel) -> Budget:
    """With any headings and table head that it would need, and blank lines around each of the owner's pieces."""
    homes = {home_of(draft, piece.entries[0]) for piece in parcel.pieces}
    missing = {title for home in homes for title in draft.main.find_section(home, exact=True)[1]}
    heads = {first.parent.raw for piece in parcel.pieces if (first := piece.blocks[0]).shape == "row" and first.parent}
    spacing = "\r\n\r\n" * sum(piece.is_owners for piece in parcel.pieces)
    frames = "".join([*(f"\r\n### {title}\r\n\r\n" for title in missing), *heads, spacing])
    return size_of(parcel.blocks) + Budget.of(frames)


def _has_a_place(draft: Draft, block: Block) -> bool:
    """Not if its parent is away too, or if it would come under a mark."""
    parent = draft.entry(draft.index.records[block.id].home_parent)
    above = parent.block if parent else draft.main.find_section(home_of(draft, block), exact=True)[0]
    is_orphan = parent is not None and parent.path != draft.layout.main
    return not is_orphan and not (above and above.marks & PROTECTING_MARKS)


def _claims(space: Space, touched: Collection[str]) -> list[Returning]:
    """The index is asked first, so that few pages are parsed."""
    draft = space.draft
    away = [record for record in draft.index.live if belongs_in_main(record, draft.layout)]
    sizes: Counter[str] = Counter()
    for record in (record for record in away if record.subject):
        sizes[record.subject] += len(record.summary)

    @cache
    def longest(own: Tier) -> int:
        spare = space.left_after(own, space.limits()) if own >= Tier.STANDING else Budget(0, 0)
        return spare.chars if spare.lines > 0 else -1

    def may_fit(record: Record) -> bool:
        own = tier(record, draft.today)
        size = sizes[record.subject] if record.subject and own < Tier.NEAR else len(record.summary)
        return size + _OVERHEAD * bool(record.evidence) <= longest(own)

    def claim_of(record: Record) -> Rank:
        return Rank(tier(record, draft.today), worth(record, draft.today))

    urgent = {record.id for record in away if record.id in touched}
    urgent |= {record.id for record in away if (record.days or record.expires) and is_near(record, draft.today)}
    hopeful = dict.fromkeys(record.path for record in sorted(filter(may_fit, away), key=claim_of, reverse=True))
    wanted = {*islice(hopeful, _MOST_PAGES), *(draft.index.records[entry_id].path for entry_id in urgent)}
    found = []
    for path in sorted(wanted):
        for parcel, is_urgent in _parcels_on(draft, path, urgent, small_subject(space.budget)):
            if parcel.rank.tier >= (Tier.ORDINARY if is_urgent else Tier.STANDING):
                found.append(Returning(path, parcel, parcel.rank if is_urgent else Rank(parcel.rank.tier, _IDLE)))
    return found


def _parcels_on(draft: Draft, path: str, urgent: Collection[str], small: int) -> Iterator[tuple[Parcel, bool]]:
    subjects, cores, pressing = defaultdict[str, list[Piece]](list), dict[str, Tier](), set[str]()
    for piece in _pieces_on(draft, path):
        record = draft.index.records[piece.entries[0].id]
        is_urgent, is_needed = any(block.id in urgent for block in piece.entries), piece.rank.tier >= Tier.NEAR
        if not is_needed and (record.condensed or not record.home):
            continue
        pressing.update([record.subject] if is_urgent else ())
        if is_needed or not record.subject:
            yield Parcel([piece], piece.rank, ""), is_urgent
            cores |= {record.subject: piece.rank.tier} if is_urgent and is_needed else {}
        else:
            subjects[record.subject].append(piece)
    held = {entry.record.subject for entry in draft.entries(path) if draft.is_fixed(entry.block)} if subjects else ()
    for title, pieces in ((title, pieces) for title, pieces in subjects.items() if title not in held):
        yield Parcel(pieces, rank_together(pieces, cores.get(title), small), title, True), title in pressing


def _pieces_on(draft: Draft, path: str) -> list[Piece]:
    return [p for p in pieces_of(draft, draft.page(path), lambda block: not draft.is_fixed(block)) if p.entries]


def regroup(draft: Draft, topics: Topics) -> set[str]:
    """Give a page of its own to each subject on a page that holds several. Returns the entries of those subjects."""
    moved = set()
    for path, records in records_by_page(draft).items():
        if not draft.layout.is_shelf(path):
            continue
        note_days(draft, path)
        if not any(record.home for record in records) or any(record.subject for record in records):
            continue
        title, subjects = title_of(draft, path, records), defaultdict[str, list[Piece]](list)
        for piece in _pieces_on(draft, path):
            section = home_of(draft, piece.entries[0]).split(SECTION_SEPARATOR)
            subjects[SECTION_SEPARATOR.join(section[:2])].append(piece)
        for subject, pieces in subjects.items():
            if SECTION_SEPARATOR in subject and (subject != title or not topics.is_named_for(path, subject)):
                parcel = Parcel(pieces, pieces[0].rank, subject, is_whole=True)
                topics.shelve(parcel, path, topics.page_for(subject, sum(piece.size for piece in pieces), but=path))
                moved |= {block.id for block in parcel.entries}
    return moved
