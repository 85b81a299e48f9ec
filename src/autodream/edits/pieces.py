"""The pieces in which text leaves MEMORY.md, and the choice of those that must."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from autodream.memory.blocks import BULLET, Block
from autodream.memory.draft import Draft
from autodream.memory.layout import linked_pages
from autodream.memory.scoring import STANDING_TIER, tier, worth
from autodream.text.lines import host_size, split_lines
from autodream.verify.change import Budget

_OWNERS_BONUS = 0.25
_HOST_PROMOTION_PENALTY = 0.6
_LONGEST_WHOLE_LIST = 2000  # characters; a longer list is a section in all but name
_BULKY_MARKUP = Budget(200, 5)


class Rank(NamedTuple):
    tier: int
    worth: float


@dataclass(eq=False)
class Piece:
    """An entry with its children, a table, a list of steps or code, with the line that introduces it; or markup."""

    blocks: list[Block]
    rank: Rank

    @property
    def is_markup(self) -> bool:
        return not any(block.is_entry for block in self.blocks)


def size_of(blocks: Sequence[Block]) -> Budget:
    text = "".join(block.source for block in blocks)
    return Budget(host_size(text), len(split_lines(text)))


def pieces_of(draft: Draft, may_go: Callable[[Block], bool], may_split: bool = False) -> Iterator[Piece]:
    """In the file's order. Unless `may_split`, only a row or child that a dream added leaves its table or list."""
    blocks, start = draft.main.blocks, 0
    while start < len(blocks):
        first, end = blocks[start], start + 1
        is_part = first.parent is not None and first.parent.shape != "heading"
        if first.shape == "gap":
            end = _past_gaps(blocks, start)
            if _is_bulky_markup(draft, start, end) and may_go(first):
                yield Piece(blocks[start:end], Rank(0, 0.0))
        elif first.shape == "heading":
            if first is not draft.main.title and is_empty_section(blocks, start) and may_go(first):
                yield Piece([first], Rank(1, 0.9))
        elif first.shape != "meta" and (may_split or first.written_id or not is_part):
            for stop in dict.fromkeys((_past_group(blocks, start), _past_family(blocks, start))):
                is_free = all(may_go(block) for block in blocks[start:stop] if block.shape != "gap")
                if is_free and not _holds_off_a_mark(draft, start, stop):
                    end = stop
                    yield Piece(blocks[start:end], rank_of(draft, blocks[start:end]))
                    break
        start = end


def _holds_off_a_mark(draft: Draft, start: int, stop: int) -> bool:
    """Whether, without these blocks, the indented one after them could slide under a marked bullet."""
    blocks = draft.main.blocks
    after = _past_gaps(blocks, stop)
    if after == len(blocks) or not blocks[after].raw.startswith(("  ", "\t")):
        return False
    if blocks[after].parent is not blocks[after].heading:
        return False
    section = takewhile(lambda block: block.shape != "heading", reversed(blocks[:start]))
    return any(block.shape == "bullet" and block.raw[0] != " " and draft.is_fixed(block) for block in section)


def rank_of(draft: Draft, blocks: Sequence[Block]) -> Rank:
    first, records = blocks[0], [draft.index.records[block.id] for block in blocks if block.is_entry]
    value = max((worth(record, draft.today) for record in records), default=0.0)
    value += -_HOST_PROMOTION_PENALTY if first.lead else 0 if first.written_id else _OWNERS_BONUS
    # A link to one of the owner's pages is the only way to all that the page holds.
    is_link = not first.lead and any(path in draft.files for path in linked_pages(first.raw, draft.layout))
    return Rank(max([STANDING_TIER if is_link else 0, *map(tier, records)]), value)


def is_empty_section(blocks: Sequence[Block], position: int) -> bool:
    end = _past_gaps(blocks, position + 1)
    return end == len(blocks) or blocks[position] not in blocks[end].lineage()


class Room:
    """What a file would hold with all its pieces gone, as they are put back one by one."""

    def __init__(self, blocks: Sequence[Block], pieces: Sequence[Piece], may_drop: Callable[[Block], bool]) -> None:
        piece_of = {block: piece for piece in pieces for block in piece.blocks}
        self._blocks: dict[Piece | Block, list[Block]] = {}
        for block in blocks:
            # A blank line or a rule goes with what it follows.
            if block.shape != "gap" or block in piece_of or not self._blocks:
                holder = self._blocks.setdefault(piece_of.get(block, block), [])
            holder.append(block)
        self.used = Budget(0, 0)
        for key in list(self._blocks):
            if isinstance(key, Block) and not (key.shape == "heading" and may_drop(key)):
                self._put_back(list(key.lineage()))

    def is_within(self, limit: Budget) -> bool:
        return self.used.chars <= limit.chars and self.used.lines <= limit.lines

    def keep(self, piece: Piece, limit: Budget) -> bool:
        """Put a piece back, with the headings that it needs, if there is room."""
        return self._put_back([piece, *piece.blocks[0].lineage()], limit)

    def _put_back(self, keys: Sequence[Piece | Block], limit: Budget | None = None) -> bool:
        size = size_of([block for key in keys for block in self._blocks.get(key, ())])
        used = Budget(self.used.chars + size.chars, self.used.lines + size.lines)
        if limit and (used.chars > limit.chars or used.lines > limit.lines):
            return False
        self.used = used
        for key in keys:
            self._blocks.pop(key, None)
        return True


def _is_bulky_markup(draft: Draft, start: int, end: int) -> bool:
    """A long comment, or a long run of rules or blank lines. Front matter stays."""
    blocks = draft.main.blocks
    text = "".join(block.raw for block in blocks[start:end])
    is_held = draft.is_fixed(blocks[start - 1]) if start else text.startswith("---")
    return (
        not _BULKY_MARKUP.holds(text)
        and not is_held
        and not draft.redact.finds_in(text)
        and not any(b.secrets for b in blocks[start:end])
    )


def _past_gaps(blocks: Sequence[Block], position: int) -> int:
    while position < len(blocks) and blocks[position].shape == "gap":
        position += 1
    return position


def _past_family(blocks: Sequence[Block], start: int) -> int:
    end = start + 1
    while (member := _past_gaps(blocks, end)) < len(blocks) and blocks[start] in blocks[member].lineage():
        end = member + 1
    return end


def _past_group(blocks: Sequence[Block], start: int) -> int:
    """The end of the owner's numbered steps, or of what a line introduces."""
    first, alone = blocks[start], _past_family(blocks, start)
    introduces = first.shape == "paragraph" and first.text.endswith((":", "：", "**"))
    if first.written_id or not (introduces or _is_numbered(first)):
        return alone
    end = alone
    while (position := _past_gaps(blocks, end)) < len(blocks) and blocks[position].parent is first.parent:
        following = blocks[position]
        if introduces and end == alone and following.shape in ("code", "table-head"):
            return _past_family(blocks, position)
        if following.shape != "bullet" or following.written_id or not (introduces or _is_numbered(following)):
            break
        end = _past_family(blocks, position)
        if sum(len(block.raw) for block in blocks[start:end]) > _LONGEST_WHOLE_LIST:
            return alone
    return end


def _is_numbered(block: Block) -> bool:
    found = BULLET.match(block.raw) if block.shape == "bullet" else None
    return bool(found and found["marker"][0].isdigit())
