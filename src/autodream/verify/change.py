"""What the verifier is given: files before and after, and the citations."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from functools import cached_property

from msgspec import Struct

from autodream.logs.passage import Passage
from autodream.memory.annotations import without_annotations
from autodream.memory.archive import Archived, parse_archive
from autodream.memory.blocks import BULLET, ID_COMMENT, Block, parse_blocks
from autodream.memory.layout import MEMORY_ROLES, Layout, Role
from autodream.text.lines import bare_lines, host_size, shorten, split_lines
from autodream.text.masking import mask

_IDLE_SPACE = re.compile(r"(?<!\w) | (?!\w)")


class Author(Enum):
    DREAM = auto()
    OWNER = auto()  # import, restore, forget, migrate
    DOWNGRADE = auto()  # may also strip id comments
    UNDO = auto()
    PURGE = auto()
    REPAIR = auto()  # starts from damaged files, so it answers to the good versions


class Budget(Struct, frozen=True):
    chars: int
    lines: int

    @classmethod
    def of(cls, text: str) -> "Budget":
        return cls(host_size(text), len(split_lines(text)))

    def holds(self, text: str) -> bool:
        return self.covers(Budget.of(text))

    def covers(self, size: "Budget") -> bool:
        return size.chars <= self.chars and size.lines <= self.lines

    def share(self, part: float) -> "Budget":
        return Budget(int(self.chars * part), int(self.lines * part))

    def capped(self, other: "Budget") -> "Budget":
        return Budget(min(self.chars, other.chars), min(self.lines, other.lines))

    def __add__(self, other: "Budget") -> "Budget":
        return Budget(self.chars + other.chars, self.lines + other.lines)

    def __sub__(self, other: "Budget") -> "Budget":
        return Budget(self.chars - other.chars, self.lines - other.lines)


class Claim(Struct, frozen=True):
    """New text, with what it rests on."""

    text: str
    passages: Sequence[Passage] = ()
    replaces: Sequence[str] = ()  # the texts of the entries that it takes the place of
    replaced_evidence_day: date | None = None
    new_headings: Sequence[str] = ()
    sums_up: Sequence[str] = ()  # the texts of entries and headings that it draws on, and that stay in memory
    page: str = ""  # where those are, which the text may say
    is_reading: bool = False
    is_binding: bool = False  # it makes or changes a rule, or changes a vital fact


class Account(Struct, frozen=True):
    """What a commit answers for besides its new text."""

    marked: Mapping[Passage, str] = {}  # each marked passage that was read, and the text that holds it, if any does
    grounds: Mapping[str, Claim] = {}  # on which each entry was retired, by its id
    released: Collection[str] = ()  # ids of marked entries that a dream added, and that the owner takes out
    unpinned: Collection[str] = ()  # the texts of those whose pin the owner takes off


@dataclass(frozen=True)
class Change:
    layout: Layout
    before: Mapping[str, str]
    after: Mapping[str, str]
    budget: Budget
    preserve: Sequence[str] = ()
    claims: Sequence[Claim] = ()
    author: Author = Author.DREAM
    origin: Mapping[str, str] | None = None  # the files before the first commit of the same dream
    undoes: Mapping[str, Sequence[tuple[str | None, str | None]]] = field(default_factory=dict)
    spoilt: Collection[str] = ()  # files that were found damaged
    owed: Collection[str] = ()  # in a repair: the lines of the good versions, each of which must have a home
    account: Account = field(default_factory=Account)
    waiting: Collection[str] = ()  # keys of the passages in the owner's queue
    today: date | None = None

    @property
    def found(self) -> Mapping[str, str]:
        return self.before if self.origin is None else self.origin

    @cached_property
    def changed(self) -> list[str]:
        return sorted(path for path in {*self.before, *self.after} if self.before.get(path) != self.after.get(path))

    def changed_with(self, *roles: Role) -> list[str]:
        return [path for path in self.changed if self.layout.role(path) in roles]

    @cached_property
    def old_blocks(self) -> dict[str, list[Block]]:
        return self._parse(self.before)

    @cached_property
    def new_blocks(self) -> dict[str, list[Block]]:
        return self._parse(self.after)

    @cached_property
    def old_entries(self) -> list[Block]:
        return [block for blocks in self.old_blocks.values() for block in blocks if block.is_entry]

    @cached_property
    def old_lines(self) -> set[str]:
        """Every line that the changed files held. These may stand anywhere afterwards without a citation."""
        paths = self.changed_with(*MEMORY_ROLES, Role.DERIVED)
        return {
            line.strip() for path in paths for line in split_lines(self.before.get(path, "").removeprefix("\ufeff"))
        }

    @cached_property
    def old_text(self) -> str:
        """All of memory, changed or not."""
        return "\n".join(text for path, text in self.before.items() if self.layout.role(path) in MEMORY_ROLES)

    @cached_property
    def old_wordings(self) -> set[str]:
        """Of every line in memory, a heading without its signs."""
        lines = bare_lines(self.old_text)
        return {wording(text) for line in lines for text in (line, Block("heading", line).text)}

    @cached_property
    def lines_gone(self) -> Counter[str]:
        old, new = (line_counts(side.get(path, "") for path in self.old_blocks) for side in (self.before, self.after))
        return old - new

    @cached_property
    def archived(self) -> list[Archived]:
        """What this change adds to the archive."""
        return parse_archive(self.appended(self.layout.archive))

    @cached_property
    def put_away(self) -> str:
        """The text that it adds to the archive, and to what is forgotten."""
        return self.appended(self.layout.archive) + self.appended(self.layout.forgotten)

    @cached_property
    def archived_wordings(self) -> set[str]:
        """What the archive held before, and may give back."""
        items = parse_archive(self.before.get(self.layout.archive, ""))
        return {line for item in items for line in wordings(item.original or item.summary)}

    def appended(self, path: str) -> str:
        return self.after.get(path, "")[len(self.before.get(path, "")) :]

    def lines_added(self, *paths: str) -> Counter[str]:
        old, new = (line_counts(side.get(path, "") for path in paths) for side in (self.before, self.after))
        return new - old

    def new_lines(self, block: Block) -> list[str]:
        return [line for line in bare_lines(block.source) if line.strip() not in self.old_lines]

    def claims_behind(self, written: Iterable[str]) -> list[Claim]:
        """The claims with one of these wordings, and those that they replaced in turn."""
        wanted, found = set(written), []
        for claim in reversed(self.claims):
            if wording(claim.text) in wanted:
                found.append(claim)
                wanted.update(line for text in claim.replaces for line in wordings(text))
        return found

    def _parse(self, files: Mapping[str, str]) -> dict[str, list[Block]]:
        paths = self.changed_with(*MEMORY_ROLES, Role.DERIVED)
        return {path: parse_blocks(files.get(path, "").removeprefix("\ufeff")) for path in paths}


def wording(line: str) -> str:
    """A line without its list marker, id, annotations and idle spaces: what a claim and its line share."""
    marker = BULLET.match(line := without_annotations(line))
    return _IDLE_SPACE.sub("", " ".join(ID_COMMENT.sub("", line[marker.end() if marker else 0 :]).split()))


def wordings(text: str) -> list[str]:
    return list(filter(None, map(wording, bare_lines(text))))


def line_counts(texts: Iterable[str]) -> Counter[str]:
    return Counter(line.strip() for text in texts for line in bare_lines(text))


def quote(text: str) -> str:
    return f"“{shorten(mask(text), 70)}”"
