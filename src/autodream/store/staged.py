"""Candidates that wait for gated promotion, with the passages that mention them."""

from datetime import date

from msgspec import Struct

from autodream.store.state import Versioned

STAGED = "staged.json"


class Mention(Struct, frozen=True):
    key: str
    file: str
    line: int
    day: date
    text: str
    context: str  # the heading and parent that it stood under
    topic: str


class Candidate(Struct, kw_only=True):
    id: str
    text: str = ""
    section: str = ""
    file: str = ""
    kind: str | None = None
    expires: date | None = None
    relevance: float = 1.0
    richness: float = 0.5
    mentions: list[Mention] = []

    @property
    def last_day(self) -> date:
        return max((mention.day for mention in self.mentions), default=date.min)


class Staged(Versioned):
    next_number: int = 1
    candidates: list[Candidate] = []

    @property
    def keys(self) -> set[str]:
        return {mention.key for candidate in self.candidates for mention in candidate.mentions}
