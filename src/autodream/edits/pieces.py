"""The smallest parts of a page that can be read by themselves, and what each is worth."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from autodream.memory.blocks import BULLET, Block
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.memory.layout import linked_pages
from autodream.memory.scoring import Tier, tier, worth
from autodream.text.languages import each
from autodream.verify.change import Budget

_OWNERS_BONUS, _LINK_BONUS = 0.25, 0.75
_BY_SHAPE = 0.2  # until the owner's text is judged: gained under a heading for decisions or lessons, lost by code
_LONGEST_WHOLE = 2000  # characters; a longer list or table is a section in all but name
_BULKY_MARKUP = Budget(200, 5)


class Rank(NamedTuple):
    tier: Tier
    worth: float


@dataclass(eq=False)
class Piece:
    """An entry with its children, a table, a list of steps or code, with the line that introduces it; or markup."""

    blocks: list[Block]
    rank: Rank = Rank(Tier.OVER, 0.0)  # noqa: RUF009

    @property
    def entries(self) -> list[Block]:
        return [block for block in self.blocks if block.is_entry]

    @property
    def size(self) -> int:
        return sum(len(block.source) for block in self.blocks)

    @property
    def is_owners(self) -> bool:
        return any(not block.written_id for block in self.entries)


def size_of(blocks: Sequence[Block]) -> Budget:
    return Budget.of("".join(block.source for block in blocks))


def pieces_of(
    draft: Draft, page: Document, may_go: Callable[[Block], bool], may_split: bool = False
) -> Iterator[Piece]:
    """In the file's order. Unless `may_split`, only a row or child that a dream added leaves its table or list."""
    blocks, start, long_tables = page.blocks, 0, set[Block | None]()
    while start < len(blocks):
        first, end = blocks[start], start + 1
        is_part = first.parent is not None and first.parent.shape != "heading" and first.parent not in long_tables
        if first.shape == "gap":
            end = _past_gaps(blocks, start)
            if _is_bulky_markup(draft, blocks, start, end) and may_go(first):
                yield Piece(blocks[start:end])
        elif first.shape == "heading":
            if is_empty_section(blocks, start) and first is not page.opening and may_go(first):
                yield Piece([first], Rank(Tier.ORDINARY, 0.9))
        elif first.shape != "meta" and (may_split or first.written_id or not is_part):
            for stop in dict.fromkeys((_past_group(blocks, start), _past_family(blocks, start))):
                is_free = all(may_go(block) for block in blocks[start:stop] if block.shape != "gap")
                if is_free and not _holds_off_a_mark(draft, blocks, start, stop):
                    piece = Piece(blocks[start:stop], rank_of(draft, blocks[start:stop]))
                    head = next((block for block in piece.blocks if block.shape == "table-head"), None)
                    if head and piece.rank.tier >= Tier.NEAR and piece.size > _LONGEST_WHOLE:
                        long_tables.add(head)  # one row that is needed does not hold all the others
                        continue
                    end = stop
                    yield piece
                    break
        start = end


def pieces_holding(page: Document, entries: Collection[Block]) -> list[Piece]:
    """These entries in order, with what they introduce or have under them. A table that they fill comes whole."""
    heads = {block.parent for block in page.blocks if block in entries and block.shape == "row" and block.parent}
    tables = (head for head in heads if all(row in entries for row in page.family(head) if row.is_entry))
    chosen = {*entries, *tables}
    for start, block in enumerate(page.blocks):
        if block.shape == "paragraph" and block in entries:
            chosen.update(
                other for other in page.blocks[start : _past_group(page.blocks, start)] if other.shape != "gap"
            )
    roots = [block for block in page.blocks if block in chosen and chosen.isdisjoint(list(block.lineage())[1:])]
    return [Piece(page.family(root)) for root in roots]


def rank_of(draft: Draft, blocks: Sequence[Block]) -> Rank:
    first, records = blocks[0], [draft.index.records[block.id] for block in blocks if block.is_entry]
    is_judged = any(record.kind for record in records)
    value = max((worth(record, draft.today) for record in records), default=0.0)
    if first.is_hosts and not is_judged:
        return Rank(Tier.OVER, value)
    if not first.written_id:
        value += _OWNERS_BONUS + (0 if is_judged else _by_shape(blocks))
    # A link is the only way to all that its page holds.
    is_link = any(map(draft.exists, linked_pages(first.raw, draft.layout)))
    tiers = [tier(record, draft.today) for record in records]
    return Rank(max([Tier.STANDING if is_link else Tier.OVER, *tiers]), value + _LINK_BONUS * is_link)


def _by_shape(blocks: Sequence[Block]) -> float:
    titles = " ".join(blocks[0].headings[-1:]).casefold()
    stems = (stem for kinds in each("messages", "heading_stems").values() for kind in kinds.values() for stem in kind)
    if any(stem in titles for stem in stems):
        return _BY_SHAPE
    return -_BY_SHAPE if any(block.shape == "code" for block in blocks) else 0.0


def is_empty_section(blocks: Sequence[Block], position: int) -> bool:
    end = _past_gaps(blocks, position + 1)
    return end == len(blocks) or blocks[position] not in blocks[end].lineage()


def _holds_off_a_mark(draft: Draft, blocks: Sequence[Block], start: int, stop: int) -> bool:
    """Whether, without these blocks, the indented one after them could slide under a marked bullet."""
    after = _past_gaps(blocks, stop)
    if after == len(blocks) or not blocks[after].raw.startswith(("  ", "\t")):
        return False
    if blocks[after].parent is not blocks[after].heading:
        return False
    section = takewhile(lambda block: block.shape != "heading", reversed(blocks[:start]))
    return any(block.shape == "bullet" and block.raw[0] != " " and draft.is_fixed(block) for block in section)


def _is_bulky_markup(draft: Draft, blocks: Sequence[Block], start: int, end: int) -> bool:
    """A long comment, or a long run of rules or blank lines. Front matter stays."""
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
    is_above_table = (after := _past_gaps(blocks, alone)) < len(blocks) and blocks[after].shape == "table-head"
    introduces = first.shape == "paragraph" and (is_above_table or first.text.endswith((":", "：", "**")))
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
        if sum(len(block.raw) for block in blocks[start:end]) > _LONGEST_WHOLE:
            return alone
    return end


def _is_numbered(block: Block) -> bool:
    found = BULLET.match(block.raw) if block.shape == "bullet" else None
    return bool(found and found["marker"][0].isdigit())
