"""What a reader needs together, and so moves together: a section, or a draft with its fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from autodream.edits.pieces import Piece, Rank
from autodream.memory.adoption import summary_of
from autodream.memory.blocks import Block
from autodream.memory.conventions import HOSTS_OWN_SECTION
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import STANDING_KINDS
from autodream.memory.scoring import Tier
from autodream.text.lines import shorten
from autodream.verify.change import Budget

_LARGEST_SMALL = 2500  # characters
_FIELDS_OF_A_DRAFT = 3
_TO_STAY_WHOLE, _BELOW_STANDING = 1.0, -0.2


@dataclass(eq=False)
class Parcel:
    """Pieces of one file that move as one."""

    pieces: list[Piece]
    rank: Rank
    title: str  # of the subject, which names its page
    is_whole: bool = False  # else it is one piece that stands alone

    @property
    def blocks(self) -> list[Block]:
        return [block for piece in self.pieces for block in piece.blocks]

    @property
    def entries(self) -> list[Block]:
        return [block for piece in self.pieces for block in piece.entries]


def small_subject(budget: Budget) -> int:
    """The size up to which a subject can come and go without crowding out the rest."""
    return min(_LARGEST_SMALL, budget.chars // 2)


def parent_title(text: str) -> str:
    """A heading that can stand for a bullet."""
    return shorten(re.sub(r"[\W_]+", " ", summary_of(text)), 50)


class Subjects:
    """Those of MEMORY.md as it stands."""

    def __init__(self, draft: Draft, budget: Budget) -> None:
        self._draft, self._page, self._small = draft, draft.main, small_subject(budget)
        self._sizes: Counter[Block] = Counter()
        self._owners: set[Block] = set()  # headings with some text of the owner's under them
        bodies: Counter[Block | None] = Counter()
        for block in self._page.entries:
            bodies[block.heading] += len(block.source)
            self._sizes.update(dict.fromkeys(block.lineage(), len(block.source)))
            self._owners.update(() if block.written_id else block.lineage())
        # A section that is most of the file, and too large to stay, would leave next to nothing behind.
        self._bulk = {heading for heading, size in bodies.items() if bodies.total() - size < budget.chars / 2 < size}
        self._titles = Counter(heading.text.casefold() for heading in self._page.headings)
        away = {(record.home, record.subject) for record in draft.index.live if record.home}
        self._divided = {subject.rpartition(SECTION_SEPARATOR)[0] for _, subject in away}
        self._loose = {home for home, subject in away if not subject}
        self.heading_of, self._is_draft = cache(self._heading_of), cache(self._is_one_matter)

    def parcels(self, pieces: Iterable[Piece]) -> list[Parcel]:
        """What is needed, or stands alone, goes by itself; the rest of each subject goes together."""
        alone, together = [], defaultdict[Block | None, list[Piece]](list)
        cores = {
            self.heading_of(block.heading): Tier.RULE for block in self._page.entries if self._draft.is_fixed(block)
        }
        for piece in pieces:
            first = piece.blocks[0]
            heading = self.heading_of(first.heading)
            if first.written_id and first.parent is first.heading and len(piece.entries) > _FIELDS_OF_A_DRAFT:
                title = SECTION_SEPARATOR.join(filter(None, (self.title_of(heading), parent_title(first.text))))
                alone.append(Parcel([piece], piece.rank, title, is_whole=True))
            elif piece.rank.tier >= Tier.NEAR or not piece.entries or self._stands_alone(piece, heading):
                alone.append(Parcel([piece], piece.rank, self.title_of(heading)))
                if piece.rank.tier >= Tier.NEAR:
                    cores[heading] = min(piece.rank.tier, cores.get(heading, Tier.VITAL))
            else:
                together[heading].append(piece)
        whole = [
            Parcel(rest, rank_together(rest, cores.get(heading), self._small), self.title_of(heading), is_whole=True)
            for heading, rest in together.items()
        ]
        places = {block: place for place, block in enumerate(self._page.blocks)}
        return sorted([*alone, *whole], key=lambda parcel: places[parcel.pieces[0].blocks[0]])

    def title_of(self, heading: Block | None) -> str:
        return HOSTS_OWN_SECTION if heading and heading.is_hosts else self._page.section_of(heading)

    def _heading_of(self, heading: Block | None) -> Block | None:
        """The heading of the subject to which a section belongs."""
        parent = heading.parent if heading else None
        if heading is None or parent is None or parent is self._page.title or heading.is_hosts:
            return heading
        is_large = self._sizes[parent] > self._small or self._page.section_of(parent) in self._divided
        is_by_a_dream = heading not in self._owners and parent.parent is self._page.title
        # A title that recurs, such as "Cause", names a part and no subject.
        names_itself = self._titles[heading.text.casefold()] == 1
        return heading if names_itself and (is_large or is_by_a_dream) else self.heading_of(parent)

    def _stands_alone(self, piece: Piece, heading: Block | None) -> bool:
        """A dream writes each entry to be clear by itself. Only under a heading of their own do they make a subject."""
        if piece.is_owners:
            return piece.blocks[0].heading in self._bulk
        first = piece.entries[0]
        if first.is_done_task or self._draft.layout.is_shelf(self._draft.index.records[first.id].source):
            return True  # nor is a summary part of one
        if heading is None or heading is self._page.title or self._page.section_of(heading) in self._loose:
            return True
        is_subsection = heading.parent is not self._page.title
        is_made_for_it = heading.text in self._draft.index.added_headings and self._is_draft(heading)
        size = self._sizes[heading] / (2 if is_subsection else 1)
        return not (is_subsection or is_made_for_it) or size > self._small

    def _is_one_matter(self, heading: Block) -> bool:
        """A draft is written at once, where a list of facts gathers over time."""
        records = [self._draft.index.records[block.id] for block in self._page.family(heading) if block.is_entry]
        began = min((item.day for record in records for item in record.evidence + record.outdated), default=None)
        at_once = sum(any(item.day == began for item in record.evidence + record.outdated) for record in records)
        return 2 * at_once > len(records) and not any(record.kind in STANDING_KINDS for record in records)


def rank_together(pieces: Sequence[Piece], core: Tier | None, small: int) -> Rank:
    """`core` is the tier of what stays of the subject in any case. If the rest is small, it tries to stay too."""
    size = sum(piece.size for piece in pieces)
    standing = sum(piece.size for piece in pieces if piece.rank.tier >= Tier.STANDING)
    tier = Tier.STANDING if 2 * standing >= size else min(Tier.ORDINARY, max(piece.rank.tier for piece in pieces))
    mean = sum(piece.rank.worth * piece.size for piece in pieces) / size
    # One changed field makes a draft recent, but one good line does not redeem a section.
    worth = round(mean, 6) if all(piece.is_owners for piece in pieces) else max(piece.rank.worth for piece in pieces)
    if core is None or size > small or (tier is Tier.OVER and not pieces[0].is_owners):
        return Rank(tier, worth)
    if core is Tier.NEAR or size <= small / 3:
        return Rank(Tier.STANDING, worth + _TO_STAY_WHOLE)
    return Rank(Tier.STANDING, worth if tier is Tier.STANDING else worth + _BELOW_STANDING)
