"""Keeping MEMORY.md within what the host loads. What has no room waits on pages."""

from collections.abc import Collection
from datetime import timedelta

from autodream.edits.calendar import note_days
from autodream.edits.contents import Contents
from autodream.edits.pages import refresh_header
from autodream.edits.pieces import size_of
from autodream.edits.returning import recall, regroup
from autodream.edits.space import POINTER, MayGo, Space
from autodream.edits.subjects import Parcel
from autodream.edits.summaries import end_outdated_summaries
from autodream.edits.topics import Topics
from autodream.edits.totals import Totals
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.layout import SERIES_FOLDER
from autodream.memory.scoring import Tier, has_expired
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.text.values.dates import written_dates
from autodream.verify.change import Budget

_HEADROOM = 0.9
_FRESH_PROMOTION_DAYS = 30
_NO_ROOM = Budget(0, 0)


class Budgeter:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog, is_full: bool) -> None:
        self._draft, self._budget = draft, snapshot.workspace.budget
        self._space, self._topics = Space(draft, self._budget, is_full), Topics(draft, snapshot, catalog)
        self._contents, self._totals = Contents(draft, snapshot, catalog), Totals(draft, snapshot, catalog)
        note_days(draft, draft.layout.main)

    def settle(self, touched: Collection[str]) -> list[str]:
        """Send off what is over, bring back what matters again, and make room. Returns what the owner must be told."""
        space = self._space
        self._totals.write_pages()
        if space.is_full:
            touched = {*touched, *regroup(self._draft, self._topics)}
        self._send_off_what_is_over()
        self._topics.drop_empty_sections(space.is_our_heading)
        self._write_lines()
        # Making room can leave space to spare, so there is a second turn.
        for _ in range(2):
            if space.began_within or space.fits():
                if recall(space, self._topics, touched):
                    self._write_lines()
                touched = ()
            if space.fits():
                break
            self.make_room()
        warnings = [] if space.fits() else self._force_room()
        self._topics.drop_empty_pages(self._draft.layout.is_topic)
        return [*warnings, *self._totals.uncounted]

    def refresh(self) -> None:
        """Bring code's own lines up to date, in the room that they have or that is free. Nothing moves."""
        draft, main = self._draft, self._draft.main
        before, now = Budget.of(draft.files.get(draft.layout.main, "")), Budget.of(main.render())
        room = (self._budget if self._space.began_within else before) - now + size_of(main.kept)
        self._totals.write_pages()
        self._topics.drop_empty_pages(lambda path: SERIES_FOLDER in path)
        # Text that has just come in may not crowd out the pointer.
        self._set_lines(room, needs_pointer=bool(main.kept) and not before.covers(now))

    def make_room(self) -> None:
        """Down to nine tenths of the budget, though a standing fact leaves only if it truly does not fit."""
        space = self._space
        if not space.fits():
            # A table or list is split only if protected text in it would otherwise keep the file over budget.
            may_split = space.is_full and not self._budget.covers(space.emptied()[1].used)
            self._evict(space.is_movable, may_split, self._budget.share(_HEADROOM))

    def _force_room(self) -> list[str]:
        """All that may leave has left. Each further step is worse than the last, and better than a stuck dream."""
        draft, main, space = self._draft, self._draft.layout.main, self._space
        newcomers = [block for block in draft.main.entries if self._is_new(block) and not space.is_free(block)]
        self._evict(self._is_new, may_split=True)
        warnings = [
            f"{main} has no room for {block.id}, so it is in {path} although it is marked."
            for block in newcomers
            if (path := draft.index.records[block.id].path) != main
        ]
        if space.began_within:
            self._evict(lambda block: self._is_reworded(block) and space.is_free(block), may_split=True)
            if not space.fits() and draft.main.kept:
                remedy = "shorten it or raise its budget" if space.is_full else "`autodream run --mode full` makes room"
                warnings.append(f"{main} is too full for a pointer to the other files; {remedy}.")
                self._set_lines(_NO_ROOM, needs_pointer=False)
            self._evict(space.is_free, may_split=True)
        if not space.fits():
            self._set_lines(_NO_ROOM, needs_pointer=not space.began_within)
        return warnings

    def _is_new(self, block: Block) -> bool:
        if not block.is_entry:
            return block.shape == "table-head" and not block.line
        return self._draft.found.get(block.id, ("",))[0] != self._draft.layout.main

    def _is_reworded(self, block: Block) -> bool:
        return block.is_entry and self._draft.found.get(block.id, ("", "", ""))[2] != block.text

    def _write_lines(self) -> None:
        self._set_lines(self._space.left_after(Tier.NEAR, dict.fromkeys(Tier, self._budget)))

    def _set_lines(self, room: Budget, needs_pointer: bool = True) -> None:
        main = self._draft.main
        totals = self._totals.briefing(room - POINTER)
        left = room - Budget.of(main.newline.join([*totals, "", ""])) if totals else room
        main.set_kept([totals, *self._contents.write(left, needs_pointer)])
        self._draft.close_gaps(self._draft.layout.main)

    def _evict(self, may_go: MayGo, may_split: bool, roomy: Budget | None = None) -> None:
        """Keep the most valuable parcels that fit. The lines for those that leave take room, so go round again."""
        while not (roomy or self._budget).holds(before := self._draft.main.render()):
            (parcels, room), limits = self._space.emptied(may_go, may_split), self._space.limits(roomy)
            self._send_off([parcel for parcel in parcels if not room.keep(parcel, limits[parcel.rank.tier])], may_go)
            if self._draft.main.render() == before:
                return
            self._write_lines()

    def _send_off(self, parcels: list[Parcel], may_go: MayGo) -> None:
        places = {block: place for place, block in enumerate(self._draft.main.blocks)}
        emptied = {block for parcel in parcels for piece in parcel.pieces for block in piece.blocks[0].lineage()}
        self._topics.move_out(sorted(parcels, key=lambda parcel: places[parcel.pieces[0].blocks[0]]))
        self._topics.drop_empty_sections(lambda heading: heading in emptied and self._space.may_drop(heading, may_go))

    def _send_off_what_is_over(self) -> None:
        if any(map(self._is_over, self._draft.main.entries)):
            parcels = (parcel for parcel in self._space.parcels(self._is_over) if parcel.entries)
            idle = [parcel for parcel in parcels if all(piece.rank.tier < Tier.STANDING for piece in parcel.pieces)]
            self._send_off(idle, self._is_over)

    def _is_over(self, block: Block) -> bool:
        """It has expired and may not be archived; or, in a full dream, it is an old promotion of the host's."""
        today = self._draft.today
        if self._space.is_full and block.is_hosts:
            recent = [today - timedelta(age) for age in range(_FRESH_PROMOTION_DAYS)]
            is_over = not any(found.fits(day) for found in written_dates(" ".join(block.headings)) for day in recent)
        else:
            is_over = block.is_entry and has_expired(self._draft.index.records[block.id], today)
        return is_over and self._space.is_free(block)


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
