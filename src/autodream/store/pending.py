"""The owner's queue: what a dream neither stored nor dropped."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, Literal

from msgspec import Struct, structs

from autodream.store.state import Mention, Versioned


class Waiting(Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True):
    number: int = 0  # given when it joins the queue
    day: date
    kind: Literal["edit", "marked"]  # an edit that was rejected, or a marked passage that was not stored
    text: str
    reason: str
    sources: list[Mention]
    replaces: list[str] = []
    entries: list[str] = []  # the ids of those that it would change
    tool: str = ""
    arguments: dict[str, Any] = {}
    is_weighty: bool = False  # a rule, a vital fact or a mark of the owner's: told at every notification level

    @property
    def keys(self) -> set[str]:
        return {source.key for source in self.sources}

    @property
    def is_strangers(self) -> bool:
        return bool(self.sources) and not any(source.voice.has_authority for source in self.sources)

    def concerns(self, entries: Collection[str], passages: Collection[str]) -> bool:
        """By their ids and keys."""
        return any(entry in entries for entry in self.entries) or not self.keys.isdisjoint(passages)

    @property
    def identity(self) -> tuple[str, ...]:
        return self.kind, self.tool, self.text, *sorted(self.keys)


class Pending(Versioned):
    next_number: int = 1
    items: list[Waiting] = []

    def with_items(self, new: Iterable[Waiting]) -> "Pending":
        items, number = {item.identity: item for item in self.items}, self.next_number
        for item in new:
            if item.identity not in items:
                items[item.identity], number = structs.replace(item, number=number), number + 1
        return Pending(next_number=number, items=list(items.values()))

    def without(self, gone: Collection[Waiting]) -> "Pending":
        return structs.replace(self, items=[item for item in self.items if item not in gone])
