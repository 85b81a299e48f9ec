"""What in MEMORY.md may move tonight, and how much room each rank then has."""

from collections.abc import Callable, Sequence
from functools import cache

from autodream.edits.pieces import Rank, pieces_of, size_of
from autodream.edits.subjects import Parcel, Subjects
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.scoring import Tier
from autodream.verify.change import Budget

POINTER = Budget(170, 2)  # the least that must be said of the pages
MayGo = Callable[[Block], bool]


class Room:
    """What a file would hold with all its parcels gone, as they are put back one by one."""

    def __init__(self, blocks: Sequence[Block], parcels: Sequence[Parcel], may_drop: Callable[[Block], bool]) -> None:
        parcel_of = {block: parcel for parcel in parcels for block in parcel.blocks}
        self._blocks: dict[Parcel | Block, list[Block]] = {}
        for block in blocks:
            # A blank line or a rule goes with what it follows.
            if block.shape != "gap" or block in parcel_of or not self._blocks:
                holder = self._blocks.setdefault(parcel_of.get(block, block), [])
            holder.append(block)
        self.used = Budget(0, 0)
        for key in list(self._blocks):
            if isinstance(key, Block) and not (key.shape == "heading" and may_drop(key)):
                self._put_back(list(key.lineage()))

    def keep(self, parcel: Parcel, limit: Budget) -> bool:
        """Put a parcel back, with the headings that it needs, if there is room."""
        above = (block for piece in parcel.pieces for block in piece.blocks[0].lineage())
        return self._put_back([parcel, *dict.fromkeys(above)], limit)

    def _put_back(self, keys: Sequence[Parcel | Block], limit: Budget | None = None) -> bool:
        used = self.used + size_of([block for key in keys for block in self._blocks.get(key, ())])
        if limit and not limit.covers(used):
            return False
        self.used = used
        for key in keys:
            self._blocks.pop(key, None)
        return True


class Space:
    def __init__(self, draft: Draft, budget: Budget, is_full: bool) -> None:
        """Unless `is_full`, the owner's text moves only where a full dream has judged it, and as a last resort."""
        self.draft, self.budget, self.is_full = draft, budget, is_full
        self.began_within = budget.holds(draft.files.get(draft.layout.main, ""))
        self.is_free = cache(lambda block: not draft.is_fixed(block))
        judged = (block for block in draft.main.entries if draft.index.records[block.id].judged)
        self._judged = set(map(self._top_section, judged)) if self.began_within else set()

    def fits(self) -> bool:
        return self.budget.holds(self.draft.main.render())

    def is_movable(self, block: Block) -> bool:
        is_judged = block.shape != "gap" and bool(self._judged) and self._top_section(block) in self._judged
        return (self.is_full or bool(block.written_id) or is_judged) and self.is_free(block)

    def is_our_heading(self, heading: Block) -> bool:
        return heading.text in self.draft.index.added_headings and (not heading.line or self.is_free(heading))

    def may_drop(self, heading: Block, may_go: MayGo) -> bool:
        return heading is not self.draft.main.opening and (self.is_our_heading(heading) or may_go(heading))

    def parcels(self, may_go: MayGo, may_split: bool = False) -> list[Parcel]:
        """The most needed first."""
        draft = self.draft
        parcels = Subjects(draft, self.budget).parcels(pieces_of(draft, draft.main, may_go, may_split))
        for parcel in () if self.is_full else parcels:
            if not parcel.entries or any(piece.is_owners for piece in parcel.pieces):
                parcel.rank = max(parcel.rank, Rank(Tier.OWNERS, parcel.rank.tier + parcel.rank.worth / 10))
        return sorted(parcels, key=lambda parcel: parcel.rank, reverse=True)

    def emptied(self, may_go: MayGo | None = None, may_split: bool = False) -> tuple[list[Parcel], Room]:
        """The parcels, and the file without them or code's own lines."""
        may_leave, kept = may_go or self.is_movable, set(self.draft.main.kept)
        parcels = self.parcels(may_leave, may_split)
        blocks = [block for block in self.draft.main.blocks if block not in kept]
        return parcels, Room(blocks, parcels, lambda heading: self.may_drop(heading, may_leave))

    def limits(self, roomy: Budget | None = None) -> dict[Tier, Budget]:
        """What each tier and those above it may fill. Code's own lines yield to what is needed, all but a pointer."""
        lines = size_of(self.draft.main.kept)
        whole = {tier: roomy if roomy and tier < Tier.STANDING else self.budget for tier in Tier}
        return {tier: whole[tier] - (lines.capped(POINTER) if tier >= Tier.NEAR else lines) for tier in Tier}

    def left_after(self, least: Tier, limits: dict[Tier, Budget]) -> Budget:
        """The room that there would be if everything of a lower tier were to leave."""
        parcels, room = self.emptied()
        for parcel in parcels:
            if parcel.rank.tier >= least:
                room.keep(parcel, limits[parcel.rank.tier])
        return limits[least] - room.used

    def _top_section(self, block: Block) -> Block | None:
        title = self.draft.main.title
        return next((b for b in reversed(list(block.lineage())) if b.shape == "heading" and b is not title), None)
