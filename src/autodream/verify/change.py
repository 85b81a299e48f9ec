"""What the verifier is given: files before and after, and the citations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from functools import cached_property

from autodream.logs.passage import Passage
from autodream.memory.blocks import BULLET, ID_COMMENT, Block, parse_blocks
from autodream.memory.layout import MEMORY_ROLES, Layout, Role
from autodream.memory.text import host_size, split_lines


class Author(Enum):
    DREAM = auto()
    OWNER = auto()  # import, restore, forget, migrate
    DOWNGRADE = auto()  # may also strip id comments
    UNDO = auto()
    PURGE = auto()


@dataclass(frozen=True)
class Budget:
    chars: int
    lines: int

    def holds(self, text: str) -> bool:
        return host_size(text) <= self.chars and len(split_lines(text)) <= self.lines


@dataclass(frozen=True)
class Claim:
    """New text, with what it rests on."""

    text: str
    passages: Sequence[Passage] = ()
    replaces: Sequence[str] = ()  # the texts of the entries that it takes the place of
    replaced_evidence_day: date | None = None
    new_headings: Sequence[str] = ()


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
    def old_lines(self) -> set[str]:
        """Every line that the changed files held. These may stand anywhere afterwards without a citation."""
        paths = self.changed_with(*MEMORY_ROLES, Role.DERIVED)
        return {
            line.strip() for path in paths for line in split_lines(self.before.get(path, "").removeprefix("\ufeff"))
        }

    @cached_property
    def archived_wording(self) -> str:
        return "".join(ID_COMMENT.sub("", self.before.get(self.layout.archive, "")).split())

    @cached_property
    def claims_by_wording(self) -> dict[str, Claim]:
        return {wording(claim.text): claim for claim in self.claims}

    def new_lines(self, block: Block) -> list[str]:
        return [line for line in lines_of(block) if line.strip() not in self.old_lines]

    def _parse(self, files: Mapping[str, str]) -> dict[str, list[Block]]:
        paths = self.changed_with(*MEMORY_ROLES, Role.DERIVED)
        return {path: parse_blocks(files.get(path, "").removeprefix("\ufeff")) for path in paths}


def lines_of(block: Block) -> list[str]:
    return [line.rstrip("\r\n") for line in split_lines(block.source) if line.strip()]


def wording(line: str) -> str:
    """A line without its list marker, id and spacing: what a claim and the line written for it share."""
    marker = BULLET.match(line)
    return "".join(ID_COMMENT.sub("", line[marker.end() if marker else 0 :]).split())
