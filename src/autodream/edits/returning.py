"""What on the pages has a claim to return to MEMORY.md. The index is asked first, so that few pages are parsed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from autodream.edits.calendar import note_days
from autodream.edits.contents import records_by_page, title_of
from autodream.edits.pieces import Piece, Rank, pieces_of
from autodream.edits.subjects import Parcel, rank_together, small_subject
from autodream.edits.topics import Topics, home_of
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.scoring import Tier, belongs_in_main, is_near, tier
from autodream.verify.change import Budget

_IDLE = -2.0  # a worth that pushes out nothing of its own tier
_OVERHEAD = len("- \n <!-- mem_001 -->")


class Returning(NamedTuple):
    path: str
    parcel: Parcel
    claim: Rank


def may_return(draft: Draft, touched: Collection[str], spare: Callable[[Tier], int], budget: Budget) -> list[Returning]:
    """`spare` gives the room that a tier could win."""
    away = [record for record in draft.index.live if belongs_in_main(record, draft.layout)]
    sizes: Counter[str] = Counter()
    for record in away:
        sizes[record.subject] += len(record.summary)

    def may_fit(record: Record) -> bool:
        own = tier(record, draft.today)
        size = sizes[record.subject] if record.subject and own < Tier.NEAR else len(record.summary)
        return own >= Tier.STANDING and size + (_OVERHEAD if record.evidence else 0) <= spare(own)

    urgent = {record.id for record in away if record.id in touched or is_near(record, draft.today)}
    paths = dict.fromkeys(record.path for record in away if record.id in urgent or may_fit(record))
    found = []
    for path in paths:
        for parcel, is_urgent in _parcels_on(draft, path, urgent, small_subject(budget)):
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
