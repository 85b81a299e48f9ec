"""Keeping MEMORY.md within what the host loads, by moving its least needed entries to topic files and back."""

from collections.abc import Callable, Collection
from functools import cache

from autodream.edits.pages import refresh_header
from autodream.edits.pieces import Piece, Rank, Room, pieces_of, rank_of, size_of
from autodream.edits.topics import Topics
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.markers import Mark
from autodream.memory.memory import Entry
from autodream.memory.scoring import STANDING_TIER, tier
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.verify.change import Budget

_HEADROOM = 0.9


class Budgeter:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog, is_full: bool) -> None:
        self._draft, self._budget, self._is_full = draft, snapshot.workspace.budget, is_full
        self._topics = Topics(draft, snapshot, catalog)
        self._began_within = self._budget.holds(draft.files.get(draft.layout.main, ""))
        self._is_free = cache(lambda block: not draft.is_fixed(block))

    def settle(self, touched: Collection[str]) -> list[str]:
        """Bring back what matters again, then make room. Returns what the owner must be told."""
        self._topics.drop_empty_sections(self._is_our_heading)
        self._topics.refresh_pointer()
        # Making room can leave space to spare, as when the pointer gets shorter, so standing facts get a second turn.
        for wanted in (touched, ()):
            if self._began_within or self._fits():
                self._recall(wanted)
                self._topics.refresh_pointer()
            if self._fits():
                break
            self.make_room()
        return [] if self._fits() else self._force_room()

    def make_room(self) -> None:
        """Down to nine tenths of the budget, though a standing fact leaves only if it truly does not fit."""
        if not self._fits():
            roomy = Budget(int(self._budget.chars * _HEADROOM), int(self._budget.lines * _HEADROOM))
            # A table or list is split only if protected text in it would otherwise keep the file over budget.
            may_split = self._is_full and not self._room(self._is_movable, False)[1].is_within(self._budget)
            self._evict(self._is_movable, may_split, roomy)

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
            if not self._fits():
                draft.main.set_pointer("")
                draft.close_gaps(main)
                remedy = "shorten it or raise its budget" if self._is_full else "`autodream run --mode full` makes room"
                warnings.append(f"{main} is too full for a pointer to the other files; {remedy}.")
            self._evict(self._is_free, may_split=True)
        return warnings

    def _fits(self) -> bool:
        return self._budget.holds(self._draft.main.render())

    def _is_movable(self, block: Block) -> bool:
        return (self._is_full or bool(block.written_id)) and self._is_free(block)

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

    def _room(self, may_go: Callable[[Block], bool], may_split: bool) -> tuple[list[Piece], Room]:
        pieces = list(pieces_of(self._draft, may_go, may_split))
        return pieces, Room(self._draft.main.blocks, pieces, lambda heading: self._may_drop(heading, may_go))

    def _evict(self, may_go: Callable[[Block], bool], may_split: bool, roomy: Budget | None = None) -> None:
        """Keep the most valuable pieces that fit. The pointer may then grow, so go round again."""
        while not (roomy or self._budget).holds(self._draft.main.render()):
            pieces, room = self._room(may_go, may_split)
            kept = {
                piece
                for piece in sorted(pieces, key=lambda piece: piece.rank, reverse=True)
                if room.keep(piece, roomy if roomy and piece.rank.tier < STANDING_TIER else self._budget)
            }
            leaving = [piece for piece in pieces if piece not in kept]
            size = len(self._draft.main.blocks)
            emptied = {block for piece in leaving for block in piece.blocks[0].lineage()}
            self._topics.move_out(leaving)
            self._topics.drop_empty_sections(lambda h: h in emptied and self._may_drop(h, may_go))  # noqa: B023
            if len(self._draft.main.blocks) == size:
                return
            self._topics.refresh_pointer()

    def _recall(self, touched: Collection[str]) -> None:
        """What tonight's logs bore on may push out lesser entries; a standing fact, those of a lower tier."""
        draft = self._draft
        wanted: dict[Entry, Rank] = {}
        spare = cache(self._spare_chars)
        for record in draft.index.live:
            is_wanted = record.id in touched or (tier(record) >= STANDING_TIER and self._may_fit(record, spare))
            if is_wanted and draft.layout.is_topic(record.path) and (entry := draft.entry(record.id)):
                root = draft.entry([block for block in entry.block.lineage() if block.is_entry][-1].id)
                if root and root.record.home:
                    rank = rank_of(draft, draft.page(root.path).family(root.block))
                    wanted[root] = max(
                        wanted.get(root, Rank(0, -2)), rank if record.id in touched else Rank(rank.tier, -2)
                    )
        if not wanted:
            return
        pieces, room = self._room(self._is_movable, may_split=False)
        used = size_of(draft.main.blocks)
        rivals = sorted(pieces, key=lambda piece: piece.rank)
        for entry in sorted(wanted, key=lambda entry: (wanted[entry], rank_of(draft, [entry.block])), reverse=True):
            while rivals and rivals[-1].rank >= wanted[entry]:
                room.keep(rivals.pop(), self._budget)
            family = draft.page(entry.path).family(entry.block)
            missing = draft.main.find_section(entry.record.home, exact=True)[1]
            size = size_of([*family, *(Block("heading", f"\r\n### {title}\r\n\r\n") for title in missing)])
            # The owner's text could not leave again tonight, so it needs room that is free.
            may_push = all(self._is_movable(block) for block in family if block.is_entry)
            taken = room.used if may_push else used
            fits = taken.chars + size.chars < self._budget.chars and taken.lines + size.lines < self._budget.lines
            if fits and all(map(self._is_free, family)) and self._bring_back(entry):
                room.used = Budget(room.used.chars + size.chars, room.used.lines + size.lines)
                used = size_of(draft.main.blocks)

    def _spare_chars(self, least_tier: int) -> int:
        """The room in MEMORY.md if every entry of a lower tier were to leave."""
        pieces, room = self._room(self._is_movable, may_split=False)
        for piece in sorted(pieces, key=lambda piece: piece.rank, reverse=True):
            if piece.rank.tier >= least_tier:
                room.keep(piece, self._budget)
        return self._budget.chars - room.used.chars if room.used.lines + 1 < self._budget.lines else 0

    def _may_fit(self, record: Record, spare: Callable[[int], int]) -> bool:
        """Judged from the index, so that years of topic files are not parsed every night."""
        if not self._draft.layout.is_topic(record.path) or (left := spare(tier(record)) - len(record.summary)) <= 0:
            return False
        comment = f" <!-- {record.id} -->"
        return left > len(comment) + 1 or comment not in self._draft.files.get(record.path, "")

    def _bring_back(self, entry: Entry) -> bool:
        draft, record = self._draft, entry.record
        parent = draft.entry(record.home_parent)
        above = parent.block if parent else draft.main.find_section(record.home, exact=True)[0]
        if (parent and parent.path != draft.layout.main) or (above and above.marks & {Mark.PERMANENT, Mark.PIN}):
            return False
        self._topics.bring_back(entry)
        return True


def settle_budget(snapshot: Snapshot, draft: Draft, episodes: list[str]) -> list[str]:
    """After entries from elsewhere have joined a draft, and these episodes have grown. Returns warnings."""

    for path in episodes:
        refresh_header(draft, path)
    budget, main = snapshot.workspace.budget, draft.layout.main
    before, after = snapshot.files.get(main, ""), draft.main.render()
    if after == before or budget.holds(after):
        return []
    # Where all of MEMORY.md is the bundle's, any of it may move.
    warnings = Budgeter(draft, snapshot, snapshot.catalog, is_full=not before.strip()).settle(())
    return [f"{main} has no room for everything, so the entries it needs least go to topic files.", *warnings]
