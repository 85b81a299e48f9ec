"""Keeping MEMORY.md within what the host loads, by moving its least needed entries to topic files and back."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from autodream.dream.topics import Topics
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.markers import Mark
from autodream.memory.scoring import tier, worth
from autodream.memory.text import host_size, split_lines
from autodream.verify.change import Budget

_HEADROOM = 0.9
_STANDING_TIER = 2
_OWNERS_BONUS = 0.25
_HOST_PROMOTION_PENALTY = 0.6


@dataclass
class _Unit:
    """What leaves together: an entry with its children, a whole table, or code with the line that introduces it."""

    roots: list[Block]
    chars: int
    lines: int
    tier: int
    worth: float
    position: int


class Budgeter:
    def __init__(self, draft: Draft, budget: Budget, topics: Topics, is_full: bool) -> None:
        self._draft, self._budget, self._topics, self._is_full = draft, budget, topics, is_full
        self._began_within = budget.holds(draft.files.get(draft.layout.main, ""))

    def settle(self, touched: Collection[str]) -> None:
        """Bring back what matters again, then make room."""
        if self._began_within:
            self._recall(touched)
        self._topics.refresh_pointer()
        self.make_room()
        if self._fits(self._budget):
            return
        # Nothing else can go, so tonight's own text must, marked or not.
        self._evict(self._budget, self._is_new)
        if self._began_within:
            self._evict(self._budget, lambda block: self._is_reworded(block) and not self._draft.is_fixed(block))
            if not self._fits(self._budget):
                self._draft.main.set_pointer("")

    def make_room(self) -> None:
        if not self._fits(self._budget):
            roomy = Budget(int(self._budget.chars * _HEADROOM), int(self._budget.lines * _HEADROOM))
            self._evict(roomy, self._is_movable, below_tier=_STANDING_TIER)
            # A standing fact leaves only if it truly does not fit.
            self._evict(self._budget, self._is_movable)

    def _fits(self, budget: Budget) -> bool:
        return budget.holds(self._draft.main.render())

    def _is_movable(self, block: Block) -> bool:
        return (self._is_full or bool(block.written_id)) and not self._draft.is_fixed(block)

    def _is_new(self, block: Block) -> bool:
        return self._draft.found.get(block.id, ("",))[0] != self._draft.layout.main

    def _evict(self, target: Budget, may_go: Callable[[Block], bool], below_tier: int = 99) -> None:
        units = [unit for unit in self._units(may_go) if unit.tier < below_tier] if not self._fits(target) else []
        units.sort(key=lambda unit: (unit.tier, unit.worth, -unit.position), reverse=True)
        while units and not self._fits(target):
            text = self._draft.main.render()
            chars, lines = host_size(text) - target.chars, len(split_lines(text)) - target.lines
            leaving = []
            while units and (chars > 0 or lines > 0):
                leaving.append(units.pop())
                chars, lines = chars - leaving[-1].chars, lines - leaving[-1].lines
            for unit in sorted(leaving, key=lambda unit: unit.position):
                self._topics.move_out(unit.roots, may_drop_headings=self._is_full)
            self._topics.refresh_pointer()

    def _units(self, may_go: Callable[[Block], bool]) -> Iterator[_Unit]:
        blocks = [block for block in self._draft.main.blocks if block.shape != "gap"]
        start = 0
        while start < len(blocks):
            first = blocks[start]
            roots, end = [first], start + 1
            following = blocks[end] if end < len(blocks) else None
            introduces = first.shape == "paragraph" and first.text.endswith((":", "：", ":**"))
            if (
                introduces
                and following
                and following.shape in ("code", "table-head")
                and following.parent is first.parent
            ):
                roots, end = [first, following], end + 1
            while first.shape != "heading" and end < len(blocks) and roots[-1] in blocks[end].lineage():
                end += 1
            entries = [block for block in blocks[start:end] if block.is_entry]
            if entries and all(map(may_go, entries)) and self._may_start_unit(first):
                yield self._unit(roots, blocks[start:end], start)
                start = end
            else:
                start += 1

    def _may_start_unit(self, block: Block) -> bool:
        """The owner's tables and nested lists stay whole. A row or child that a dream added may leave alone."""
        is_part = block.parent is not None and block.parent.shape != "heading"
        if block.shape == "table-head":
            return self._is_full and not is_part
        return not is_part or bool(block.written_id) or (block.shape == "bullet" and self._is_reworded(block))

    def _is_reworded(self, block: Block) -> bool:
        return self._draft.found.get(block.id, ("", "", ""))[2] != block.text

    def _unit(self, roots: list[Block], blocks: list[Block], position: int) -> _Unit:
        draft = self._draft
        records = [draft.index.records[block.id] for block in blocks if block.is_entry]
        value = max(worth(record, draft.today) for record in records)
        value += -_HOST_PROMOTION_PENALTY if roots[0].lead else 0 if roots[0].written_id else _OWNERS_BONUS
        text = "".join(block.source for block in blocks)
        return _Unit(roots, host_size(text), len(split_lines(text)), max(map(tier, records)), value, position)

    def _recall(self, touched: Collection[str]) -> None:
        draft = self._draft
        away = [r for r in draft.index.live if r.home and (r.id in touched or tier(r) >= _STANDING_TIER)]
        if not away:
            return
        text, units = draft.main.render(), list(self._units(self._is_movable))
        for record in sorted(away, key=lambda record: (tier(record), worth(record, draft.today)), reverse=True):
            # An entry of ours may push out lesser ones. The owner's could not leave again, so it needs free room.
            rank = (tier(record), worth(record, draft.today) if record.id in touched else -1.0)
            lesser = [unit for unit in units if (unit.tier, unit.worth) < rank]
            chars = self._budget.chars - host_size(text) + sum(unit.chars for unit in lesser)
            lines = self._budget.lines - len(split_lines(text)) + sum(unit.lines for unit in lesser)
            if len(record.summary) < chars and lines > 0 and self._bring_back(record, chars, text):
                text = draft.main.render()

    def _bring_back(self, record: Record, room: int, text: str) -> bool:
        draft = self._draft
        entry = draft.entry(record.id)
        if entry is None or not draft.layout.is_topic(entry.path):
            return False
        family = draft.page(entry.path).family(entry.block)
        heading, missing = draft.main.find_section(record.home, exact=True)
        returning = "".join([*(block.source for block in family), *(f"\n### {title}\n\n" for title in missing)])
        is_ours = all(block.written_id for block in family if block.is_entry)
        has_room = host_size(returning) <= room if is_ours else self._budget.holds(text + returning + "\n" * 3)
        old_parent = draft.entry(record.home_parent)
        parent = old_parent.block if old_parent and old_parent.path == draft.layout.main else None
        above = parent or heading
        if not has_room or any(map(draft.is_fixed, family)) or (above and above.marks & {Mark.PERMANENT, Mark.PIN}):
            return False
        draft.move(
            entry.block,
            entry.path,
            draft.layout.main,
            parent or draft.section(draft.layout.main, record.home, exact=True),
        )
        return True
