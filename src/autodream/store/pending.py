"""The owner's queue: what a dream neither stored nor dropped, and what it wants to know."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, Literal

from msgspec import Struct, structs

from autodream.store.state import Mention, Versioned

# An edit that was rejected, or is held for approval; a marked passage that was not stored; a question.
Sort = Literal["edit", "held", "marked", "question"]
FULL_AT = 200  # held edits, after which no further logs are read
MOST_HELD, MOST_DOUBTED, MOST_QUESTIONS = 500, 100, 10


class Waiting(Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True):
    number: int = 0  # given when it joins the queue
    day: date
    kind: Sort
    text: str
    reason: str = ""
    sources: list[Mention] = []
    replaces: list[str] = []
    entries: dict[str, str] = {}  # the state of each that it would change or draw on, by id
    tool: str = ""
    arguments: dict[str, Any] = {}  # in which p1 is the first of its sources
    makes: list[str] = []  # the names by which other items know the entries that it would add
    is_weighty: bool = False  # a rule, a vital fact or a mark of the owner's: told at every notification level
    is_sensitive: bool = False
    is_offlines: bool = False  # a doubt of the offline engine's, which ends when a model reads its passages

    @property
    def keys(self) -> set[str]:
        return {source.key for source in self.sources}

    @property
    def is_strangers(self) -> bool:
        return bool(self.sources) and not any(source.voice.has_authority for source in self.sources)

    @property
    def is_rival(self) -> bool:
        """An addition that the offline engine left to the owner because another may say otherwise."""
        return self.is_offlines and self.kind == "edit" and self.tool == "remember"

    def as_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "day": str(self.day),
            "kind": self.kind,
            "tool": self.tool or None,
            "text": self.text,
            "replaces": self.replaces,
            "reason": self.reason,
            "sensitive": self.is_sensitive,
            "sources": [
                {"source": passage.source, "day": str(passage.day), "voice": passage.said_by, "text": passage.text}
                for passage in (mention.passage for mention in self.sources)
            ],
        }

    def concerns(self, entries: Collection[str], passages: Collection[str]) -> bool:
        """By their ids and keys."""
        return any(entry in entries for entry in self.entries) or not self.keys.isdisjoint(passages)

    @property
    def identity(self) -> tuple[str, ...]:
        return (
            self.kind,
            self.tool,
            self.text,
            *sorted(each.saying or each.key for each in self.sources),
            *sorted(self.entries),
        )


class Pending(Versioned):
    next_number: int = 1
    items: list[Waiting] = []
    dismissed: list[str] = []  # the latest questions that the owner has put aside, which are not to come back

    @property
    def questions(self) -> list[Waiting]:
        return self.of_kind("question")

    @property
    def overflow(self) -> list[Waiting]:
        """The rejected edits and marked passages for which there is no room: the oldest, and the weighty last."""
        doubted = sorted(self.of_kind("edit", "marked"), key=lambda item: item.is_weighty)
        return doubted[: max(0, len(doubted) - MOST_DOUBTED)]

    def of_kind(self, *kinds: Sort) -> list[Waiting]:
        return [item for item in self.items if item.kind in kinds]

    def with_items(self, new: Iterable[Waiting]) -> "Pending":
        items, number = {item.identity: item for item in self.items}, self.next_number
        for item in new:
            if item.identity not in items:
                items[item.identity], number = structs.replace(item, number=number), number + 1
        return structs.replace(self, next_number=number, items=list(items.values()))

    def without(self, gone: Iterable[Waiting]) -> "Pending":
        numbers = {item.number for item in gone}
        return structs.replace(self, items=[item for item in self.items if item.number not in numbers])

    def dismissing(self, gone: Collection[Waiting]) -> "Pending":
        questions = [item.text for item in gone if item.kind == "question"]
        return structs.replace(self.without(gone), dismissed=[*self.dismissed, *questions][-MOST_QUESTIONS:])
