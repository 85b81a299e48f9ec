"""Putting edits in the owner's queue, in a form that can be applied on another day with no request."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import structs

from autodream.edits.batch import Deferred
from autodream.edits.edit import Effect, Mistake
from autodream.edits.editor import Editor
from autodream.edits.tools.base import Tool
from autodream.memory.index import ID, Index, Record
from autodream.memory.markers import without_marks
from autodream.store.pending import Pending, Waiting
from autodream.store.state import Mention
from autodream.store.waiting import without_forgotten
from autodream.text.detection import content_terms, share_in_common
from autodream.text.lines import digest, map_texts

NAMING_ENTRIES = ("id", "ids", "under", "corrects", "sources")  # the arguments that can name an entry
PROMISED = "new:"  # opens the name of an entry that a waiting edit would add
_SAME_MATTER = 0.7


def needs_approval(approval: str, effect: Effect) -> bool:
    if effect.is_removal:
        return approval in ("removals", "always")
    return approval == "always" and effect.assertion is not None and effect.assertion.action != "confirm"


class Queuer:
    """Lives beside one editor, whose aliases turn an engine's ids into the real ones."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._promised: dict[str, str] = {}  # by the engine's ids
        self.items: list[Waiting] = []

    def builds_on_waiting(self, tool: Tool) -> bool:
        return any(name in self._promised for name in names_in(msgspec.to_builtins(tool)))

    def add(self, deferred: Deferred) -> None:
        editor, (tool, effect, made), redact = self._editor, deferred.applied, self._editor.draft.redact
        assertion = effect.assertion
        assert isinstance(tool, Tool)
        arguments = self._with_real_names(msgspec.to_builtins(tool), effect)
        records = [
            editor.draft.index.records[name]
            for name in names_in(arguments)
            if ID.fullmatch(name) and name in editor.draft.index.records
        ]
        text = redact(assertion.shown if assertion else "; ".join(record.summary for record in records))
        mark = digest(" ".join([text, *(passage.saying for passage in effect.cited)]))
        makes = {name: f"{PROMISED}{mark}:{place}" for place, name in enumerate(made)}
        self._promised |= makes
        self.items.append(
            Waiting(
                day=editor.draft.today,
                kind="edit" if deferred.reason else "held",
                text=text,
                reason=deferred.reason,
                sources=list(map(Mention.of, effect.cited)),
                replaces=[redact(text) for text in assertion.replaced] if assertion else [],
                entries={record.id: state_of(record) for record in records},
                tool=tool.tool_name(),
                arguments=map_texts(arguments, redact),
                makes=list(makes.values()),
                is_weighty=bool(assertion and assertion.is_weighty) or any(passage.marks for passage in effect.cited),
                is_sensitive=tool.is_sensitive or any(record.sensitive for record in records),
            )
        )

    def _with_real_names(self, arguments: dict[str, Any], effect: Effect) -> dict[str, Any]:
        editor = self._editor

        def real(name: str) -> str:
            name = name.strip("[] ")
            return self._promised.get(name) or editor.aliases.get(name) or name

        named = {key: map_texts(arguments[key], real) for key in (*NAMING_ENTRIES, "related") if key in arguments}
        if "ids" in named:
            with contextlib.suppress(Mistake):  # a range must not take in what joins it later
                named["ids"] = [entry.id for entry in editor.entries(arguments["ids"])]
        if "sources" in named:
            entries = [name for name in named["sources"] if name.startswith(("mem_", PROMISED))]
            named["sources"] = [*(f"p{number}" for number in range(1, len(effect.cited) + 1)), *entries]
        if "reason" in arguments:
            named["reason"] = editor.for_owner(arguments["reason"], len(arguments["reason"]) + 100)
        return arguments | named


def names_in(arguments: dict[str, Any]) -> Iterator[str]:
    for value in (arguments.get(key, ()) for key in NAMING_ENTRIES):
        yield from (name.strip("[] ") for name in ([value] if isinstance(value, str) else value))


def state_of(record: Record) -> str:
    """Changes whenever the entry does."""
    return "" if record.archived else record.fingerprint


def queue_after(editor: Editor, deferred: Sequence[Waiting]) -> Pending:
    """With tonight's items, and without those that tonight's edits have settled or had forgotten."""
    effects, pending = editor.effects, editor.snapshot.pending
    new = [*deferred, *(item for effect in effects for item in effect.waiting)]
    new = [structs.replace(item, is_offlines=editor.is_offline) for item in new]
    again = {item.identity for item in new}
    judged = set() if editor.is_offline else {passage.key for passage in editor.batch.passages}
    settled = [
        item
        for item in pending.items
        if item.identity not in again
        and ((item.is_offlines and item.keys & judged) or _is_settled(item, effects, editor.draft.index))
    ]
    return without_forgotten(pending.without(settled).with_items(new), editor.draft.index)


def _is_settled(item: Waiting, effects: Sequence[Effect], index: Index) -> bool:
    """A question by its answer; a removal by the entry's end; and the rest by an edit that says the same."""
    if item.kind == "question":
        return any(item.number in effect.answered for effect in effects)
    if item.tool == "retire":
        return all(name in index.records and index.records[name].archived for name in item.entries)
    own = content_terms(without_marks(item.text))
    for effect in effects if item.tool in ("", "remember", "revise", "record", "set_goal") else ():
        is_stated = effect.assertion and effect.assertion.action in ("add", "replace", "record")
        text = without_marks(effect.assertion.text) if effect.assertion and is_stated else ""
        is_reread = not item.keys.isdisjoint(passage.key for passage in effect.cited)
        says_the_same = bool(own) and own <= content_terms(text) and len(content_terms(text) - own) <= 1
        is_restated = says_the_same and any(passage.voice.has_authority for passage in effect.cited)
        is_stored = item.kind == "marked" and not item.keys.isdisjoint(effect.stored)
        if is_stored or is_restated or (is_reread and share_in_common(text, item.text) >= _SAME_MATTER):
            return True
    return False
