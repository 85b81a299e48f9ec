"""Deciding what MEMORY.md holds, within what the host loads. The rest waits on pages, and returns when it matters."""

from collections.abc import Callable, Collection
from datetime import timedelta
from functools import cache

from autodream.edits.calendar import note_days
from autodream.edits.contents import Contents
from autodream.edits.pages import refresh_header
from autodream.edits.pieces import Rank, pieces_of, size_of
from autodream.edits.returning import Returning, may_return, regroup
from autodream.edits.subjects import Parcel, Room, Subjects
from autodream.edits.summaries import end_outdated_summaries
from autodream.edits.topics import Topics, home_of
from autodream.edits.totals import Totals
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.layout import SERIES_FOLDER
from autodream.memory.markers import Mark
from autodream.memory.scoring import Tier, has_expired
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.text.values.dates import written_dates
from autodream.verify.change import Budget

_HEADROOM = 0.9
_POINTER = Budget(170, 2)  # the least that must be said of the pages
_FRESH_PROMOTION_DAYS = 30


class Budgeter:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog, is_full: bool) -> None:
        """Unless `is_full`, the owner's text moves only where a full dream has judged it, and as a last resort."""
        self._draft, self._budget, self._is_full = draft, snapshot.workspace.budget, is_full
        self._topics, self._contents = Topics(draft, snapshot, catalog), Contents(draft, snapshot, catalog)
        self._totals = Totals(draft, snapshot, catalog)
        self._began_within = self._budget.holds(draft.files.get(draft.layout.main, ""))
        self._is_free = cache(lambda block: not draft.is_fixed(block))
        judged = (block for block in draft.main.entries if draft.index.records[block.id].judged)
        self._judged = set(map(self._top_section, judged)) if self._began_within else set()
        note_days(draft, draft.layout.main)

    def settle(self, touched: Collection[str]) -> list[str]:
        """Send off what is over, bring back what matters again, and make room. Returns what the owner must be told."""
        self._totals.write_pages()
        if self._is_full:
            touched = {*touched, *regroup(self._draft, self._topics)}
        self._send_off_what_is_over()
        self._topics.drop_empty_sections(self._is_our_heading)
        self._write_lines()
        # Making room can leave space to spare, so there is a second turn.
        for _ in range(2):
            if self._began_within or self._fits():
                self._recall(touched)
                touched = ()
            if self._fits():
                break
            self.make_room()
        warnings = [] if self._fits() else self._force_room()
        self._topics.drop_empty_pages(self._draft.layout.is_topic)
        return [*warnings, *self._totals.uncounted]

    def refresh(self) -> None:
        """Bring code's own lines up to date, in the room that they have or that is free. Nothing moves."""
        draft, main = self._draft, self._draft.main
        before = Budget.of(draft.files.get(draft.layout.main, ""))
        limit = self._budget if self._began_within else before
        room, has_grown = limit - Budget.of(main.render()) + size_of(main.kept), not before.holds(main.render())
        self._totals.write_pages()
        self._topics.drop_empty_pages(lambda path: SERIES_FOLDER in path)
        # Text that has just come in may not crowd out the pointer.
        self._set_lines(room, has_grown and bool(main.kept))

    def make_room(self) -> None:
        """Down to nine tenths of the budget, though a standing fact leaves only if it truly does not fit."""
        if not self._fits():
            # A table or list is split only if protected text in it would otherwise keep the file over budget.
            may_split = self._is_full and not self._budget.covers(self._room(self._is_movable)[1].used)
            self._evict(self._is_movable, may_split, self._budget.share(_HEADROOM))

    def _force_room(self) -> list[str]:
        """All that may leave has left. Each further step is worse than the last, and better than a stuck dream."""
        draft, main = self._draft, self._draft.layout.main
        newcomers = [block for block in draft.main.entries if self._is_new(block) and not self._is_free(block)]
        self._evict(self._is_new, may_split=True)
        warnings = [
            f"{main} has no room for {block.id}, so it is in {path} although it is marked."
            for block in newcomers
            if (path := draft.index.records[block.id].path) != main
        ]
        if self._began_within:
            self._evict(lambda block: self._is_reworded(block) and self._is_free(block), may_split=True)
            if not self._fits() and draft.main.kept:
                remedy = "shorten it or raise its budget" if self._is_full else "`autodream run --mode full` makes room"
                warnings.append(f"{main} is too full for a pointer to the other files; {remedy}.")
            if not self._fits():
                self._set_lines(Budget(0, 0), needs_pointer=False)
            self._evict(self._is_free, may_split=True)
        if not self._fits():
            self._set_lines(Budget(0, 0), needs_pointer=not self._began_within)
        return warnings

    def _fits(self) -> bool:
        return self._budget.holds(self._draft.main.render())

    def _top_section(self, block: Block) -> Block | None:
        headings = [
            above for above in block.lineage() if above.shape == "heading" and above is not self._draft.main.title
        ]
        return headings[-1] if headings else None

    def _is_movable(self, block: Block) -> bool:
        is_judged = block.shape != "gap" and bool(self._judged) and self._top_section(block) in self._judged
        return (self._is_full or bool(block.written_id) or is_judged) and self._is_free(block)

    def _is_new(self, block: Block) -> bool:
        if not block.is_entry:
            return block.shape == "table-head" and not block.line
        return self._draft.found.get(block.id, ("",))[0] != self._draft.layout.main

    def _is_reworded(self, block: Block) -> bool:
        return block.is_entry and self._draft.found.get(block.id, ("", "", ""))[2] != block.text

    def _is_our_heading(self, heading: Block) -> bool:
        return heading.text in self._draft.index.added_headings and (not heading.line or self._is_free(heading))

    def _may_drop(self, heading: Block, may_go: Callable[[Block], bool]) -> bool:
        return heading is not self._draft.main.title and (self._is_our_heading(heading) or may_go(heading))

    def _parcels(self, may_go: Callable[[Block], bool], may_split: bool = False) -> list[Parcel]:
        draft = self._draft
        parcels = Subjects(draft, self._budget).parcels(pieces_of(draft, draft.main, may_go, may_split))
        for parcel in () if self._is_full else parcels:
            if not parcel.entries or any(piece.is_owners for piece in parcel.pieces):
                parcel.rank = max(parcel.rank, Rank(Tier.OWNERS, parcel.rank.tier + parcel.rank.worth / 10))
        return parcels

    def _room(self, may_go: Callable[[Block], bool], may_split: bool = False) -> tuple[list[Parcel], Room]:
        """The parcels, the most needed first, and the file without them or code's own lines."""
        parcels, kept = self._parcels(may_go, may_split), set(self._draft.main.kept)
        blocks = [block for block in self._draft.main.blocks if block not in kept]
        room = Room(blocks, parcels, lambda heading: self._may_drop(heading, may_go))
        return sorted(parcels, key=lambda parcel: parcel.rank, reverse=True), room

    def _limits(self, roomy: Budget | None = None) -> dict[Tier, Budget]:
        """What each tier and those above it may fill. Code's own lines yield to what is needed, all but a pointer."""
        lines = size_of(self._draft.main.kept)
        return {
            tier: (roomy if roomy and tier < Tier.STANDING else self._budget)
            - (lines.capped(_POINTER) if tier >= Tier.NEAR else lines)
            for tier in Tier
        }

    def _write_lines(self) -> None:
        parcels, room = self._room(self._is_movable)
        for parcel in parcels:
            if parcel.rank.tier >= Tier.NEAR:
                room.keep(parcel, self._budget)
        self._set_lines(self._budget - room.used)

    def _set_lines(self, room: Budget, needs_pointer: bool = True) -> None:
        main = self._draft.main
        totals = self._totals.briefing(room - _POINTER)
        left = room - Budget.of(main.newline.join([*totals, "", ""])) if totals else room
        main.set_kept([totals, *self._contents.write(left, needs_pointer)])
        self._draft.close_gaps(self._draft.layout.main)

    def _evict(self, may_go: Callable[[Block], bool], may_split: bool, roomy: Budget | None = None) -> None:
        """Keep the most valuable parcels that fit. The lines for those that leave take room, so go round again."""
        while not (roomy or self._budget).holds(before := self._draft.main.render()):
            parcels, room = self._room(may_go, may_split)
            limits = self._limits(roomy)
            self._send_off([parcel for parcel in parcels if not room.keep(parcel, limits[parcel.rank.tier])], may_go)
            if self._draft.main.render() == before:
                return
            self._write_lines()

    def _send_off(self, parcels: list[Parcel], may_go: Callable[[Block], bool]) -> None:
        places = {block: place for place, block in enumerate(self._draft.main.blocks)}
        emptied = {block for parcel in parcels for piece in parcel.pieces for block in piece.blocks[0].lineage()}
        self._topics.move_out(sorted(parcels, key=lambda parcel: places[parcel.pieces[0].blocks[0]]))
        self._topics.drop_empty_sections(lambda heading: heading in emptied and self._may_drop(heading, may_go))

    def _send_off_what_is_over(self) -> None:
        """What has expired and may not be archived; and in a full dream the host's old promotions."""
        draft = self._draft

        def is_over(block: Block) -> bool:
            if self._is_full and block.is_hosts and self._is_free(block):
                return not self._is_fresh(block)
            record = draft.index.records.get(block.id) if block.is_entry else None
            return bool(record and has_expired(record, draft.today)) and self._is_free(block)

        if any(map(is_over, draft.main.entries)):
            over = [parcel for parcel in self._parcels(is_over) if parcel.entries]
            self._send_off([parcel for parcel in over if self._own_tier(parcel) < Tier.STANDING], is_over)

    @staticmethod
    def _own_tier(parcel: Parcel) -> Tier:
        return max(piece.rank.tier for piece in parcel.pieces)

    def _is_fresh(self, promotion: Block) -> bool:
        today, dates = self._draft.today, written_dates(" ".join(promotion.headings))
        return any(found.fits(today - timedelta(age)) for found in dates for age in range(_FRESH_PROMOTION_DAYS))

    def _recall(self, touched: Collection[str]) -> None:
        """What is near, or tonight's logs bore on, may push out what ranks lower; the rest, only a lower tier."""
        draft = self._draft
        wanted = may_return(draft, touched, cache(self._spare_chars), self._budget)
        if not wanted:
            return
        (rivals, room), limits = self._room(self._is_movable), self._limits()
        free, chosen = self._budget - Budget.of(draft.main.render()), []
        for away in sorted(wanted, key=lambda away: (away.claim, away.parcel.rank), reverse=True):
            while rivals and rivals[0].rank >= away.claim:
                rival = rivals.pop(0)
                room.keep(rival, limits[rival.rank.tier])
            size = self._size_at_home(away)
            # Text that could not leave again tonight needs room that is free, unless it is needed.
            may_push = self._is_full or away.claim.tier >= Tier.NEAR or all(b.written_id for b in away.parcel.entries)
            fits = limits[away.claim.tier].covers(room.used + size)
            if fits and (may_push or free.covers(size)) and self._has_a_place(away):
                room.used, free = room.used + size, free - size
                chosen.append(away)
        for path in dict.fromkeys(away.path for away in chosen):
            pieces = [piece for away in chosen if away.path == path for piece in away.parcel.pieces]
            self._topics.bring_back(sorted(pieces, key=lambda p: draft.page(path).blocks.index(p.blocks[0])), path)
        if chosen:
            self._write_lines()

    def _spare_chars(self, least: Tier) -> int:
        """The room in MEMORY.md if every entry of a lower tier were to leave."""
        (parcels, room), limits = self._room(self._is_movable), self._limits()
        for parcel in parcels:
            if parcel.rank.tier >= least:
                room.keep(parcel, limits[parcel.rank.tier])
        spare = limits[least] - room.used
        return spare.chars if spare.lines > 0 else 0

    def _size_at_home(self, away: Returning) -> Budget:
        """With any headings and table head that it would need, and a blank line before each of the owner's pieces."""
        draft, pieces = self._draft, away.parcel.pieces
        homes = {home_of(draft, piece.entries[0]) for piece in pieces}
        missing = {title for home in homes for title in draft.main.find_section(home, exact=True)[1]}
        heads = {first.parent.raw for piece in pieces if (first := piece.blocks[0]).shape == "row" and first.parent}
        spacing = "\r\n\r\n" * sum(piece.is_owners for piece in pieces)
        frames = "".join([*(f"\r\n### {title}\r\n\r\n" for title in missing), *heads, spacing])
        return size_of(away.parcel.blocks) + Budget.of(frames)

    def _has_a_place(self, away: Returning) -> bool:
        """Not if its parent is away too, or if it would come under a mark."""
        draft = self._draft
        for block in (piece.entries[0] for piece in away.parcel.pieces):
            parent = draft.entry(draft.index.records[block.id].home_parent)
            is_orphan = parent and parent.path != draft.layout.main
            above = parent.block if parent else draft.main.find_section(home_of(draft, block), exact=True)[0]
            if is_orphan or (above and above.marks & {Mark.PERMANENT, Mark.PIN}):
                return False
        return True


def refresh_lines(snapshot: Snapshot, draft: Draft) -> None:
    """After a command has changed a draft."""
    end_outdated_summaries(draft)
    if draft.exists(draft.layout.main) and (draft.main.kept or any(map(draft.layout.is_topic, draft.index.paths))):
        Budgeter(draft, snapshot, snapshot.catalog, is_full=False).refresh()


def settle_budget(snapshot: Snapshot, draft: Draft, episodes: list[str]) -> list[str]:
    """After entries from elsewhere have joined a draft, and these episodes have grown. Returns warnings."""
    for path in episodes:
        refresh_header(draft, path)
    budget, main = snapshot.workspace.budget, draft.layout.main
    before, after = snapshot.files.get(main, ""), draft.main.render()
    if after == before or budget.holds(after):
        refresh_lines(snapshot, draft)
        return []
    # Where all of MEMORY.md is the bundle's, any of it may move.
    warnings = Budgeter(draft, snapshot, snapshot.catalog, is_full=not before.strip()).settle(())
    return [f"{main} has no room for everything, so the entries it needs least go to topic files.", *warnings]
