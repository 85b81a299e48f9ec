"""The owner's queue: `pending`, `approve` and `reject`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import structs

from autodream.actions.owners_change import OwnersChange, changing
from autodream.edits.batch import Assignment, Batch, Mode
from autodream.edits.edit import Mistake, Refused, bare
from autodream.edits.editor import Editor
from autodream.edits.filing import Filer
from autodream.edits.queueing import PROMISED, names_in, state_of
from autodream.edits.tools.base import Tool
from autodream.edits.tools.remember import Remember
from autodream.edits.upkeep import SetUp
from autodream.engines.toolbox import EDITS
from autodream.errors import BadUsage
from autodream.logs.passage import Passage
from autodream.memory.changes import EntryChange
from autodream.memory.index import Record
from autodream.memory.markers import Mark, marks_in, without_marks
from autodream.memory.merge import merge
from autodream.reports.quoting import waiting_text
from autodream.store.access import look_at
from autodream.store.pending import Waiting
from autodream.store.waiting import visible
from autodream.store.workspace import Workspace
from autodream.text.detection import share_in_common
from autodream.text.lines import fingerprint, map_texts
from autodream.text.phrases import Phrases
from autodream.text.words import terms

_SAME_MATTER = 0.7


class Decided(NamedTuple):
    numbers: list[int]  # of the items that have left the queue
    left: list[dict[str, Any]]  # those that could not be approved, each with the reason
    changes: list[EntryChange]
    message: str


def list_pending(workspace: Workspace) -> tuple[list[dict[str, Any]], Phrases]:
    snapshot = look_at(workspace)
    items = [item.as_json() for item in visible(snapshot, snapshot.draft().index)]
    return list(map_texts(items, snapshot.redactor)), snapshot.words


def reject(workspace: Workspace, which: str) -> Decided:
    with changing(workspace, "reject") as change:
        items, pending = _chosen(change, which), change.snapshot.pending
        numbers = [item.number for item in items]
        told = change.words("queue.rejected", numbers=list(map(str, numbers))) if items else change.words("queue.empty")
        if not (gone := pending.items if _is_all(which) else items):
            return Decided([], [], [], told)
        return Decided(numbers, [], *change.commit([told], pending=pending.dismissing(gone)))


def approve(workspace: Workspace, which: str) -> Decided:
    """What cannot be applied stays in the queue."""
    with changing(workspace, "approve") as change:
        words, chosen = change.words, _chosen(change, which)
        items = [item for item in chosen if item.kind != "question" or not _is_all(which)]
        approval = _Approval(change, items)
        reasons = {}
        for item in items:
            is_unchosen = item.is_rival and _is_all(which)
            if reason := words("queue.by_number") if is_unchosen else approval.attempt(item.number):
                reasons[item.number] = reason
        done = approval.done
        lines = [f"{words('queue.approved', number=str(item.number))} {waiting_text(item, words)}" for item in done]
        lines += [words("forget.purge", id=name) for name in approval.editor.details.get("forgotten", ())]
        lines += [words("queue.left", number=str(number), cause=reason) for number, reason in reasons.items()]
        left = [{"number": number, "reason": change.snapshot.redactor(reason)} for number, reason in reasons.items()]
        if not done:
            return Decided([], left, [], change.snapshot.redactor("\n".join(lines)) or words("queue.no_edits"))
        effects = approval.editor.effects
        claims, touched = [c for e in effects for c in e.claims], {name for e in effects for name in e.touched}
        change.draft = approval.editor.draft
        return Decided(
            [item.number for item in done], left, *change.commit(lines, claims, touched, pending=approval.queue)
        )


class _Approval:
    """Applies items one after another, and keeps those that still wait in step with what they did."""

    def __init__(self, change: OwnersChange, items: Sequence[Waiting]) -> None:
        self.queue, self._words = change.snapshot.pending, change.words
        self.done: list[Waiting] = []  # with the words that they came to
        passages, self._labels = list[Passage](), dict[int, dict[str, str]]()
        for item in items:
            self._labels[item.number] = {f"p{n}": f"p{len(passages) + n}" for n in range(1, len(item.sources) + 1)}
            passages += (
                _as_marked(source.passage) if item.kind == "marked" else source.passage for source in item.sources
            )
        batch = Batch(Mode.FULL, passages)
        self.editor = Editor(
            Assignment(batch, change.operation, change.snapshot.language(), 0, (), None, is_approved=True)
        )
        self.editor.apply(SetUp())

    def attempt(self, number: int) -> str:
        """Apply an item and return nothing, or return why it cannot be applied."""
        item, words = next(item for item in self.queue.items if item.number == number), self._words
        records = self.editor.draft.index.records
        if item.kind == "question":
            return words("queue.is_question", number=str(number))
        if promised := next((name for name in names_in(item.arguments) if name.startswith(PROMISED)), None):
            first = next((other.number for other in self.queue.items if promised in other.makes), None)
            return words("queue.builds_on", number=str(first)) if first else words("queue.baseless")
        for name, seen in item.entries.items():
            if name not in records or state_of(records[name]) != seen:
                return words("queue.overtaken", id=name)
        if rival := self._later_word(item):
            return words("queue.overtaken", id=rival.id)
        try:
            effect = self.editor.apply(self._call(item))
        except Mistake as mistake:
            is_overtaken = isinstance(mistake, Refused) and mistake.violations[0].rule == "grounded"
            return f"{words('queue.outdated')} ({mistake})" if is_overtaken else str(mistake)
        said, redact = effect.assertion, self.editor.draft.redact
        self.done.append(structs.replace(item, text=redact(said.shown), replaces=said.replaced) if said else item)
        made = dict(zip(item.makes, self.editor.applied[-1].made or effect.touched, strict=False))
        self.queue = structs.replace(
            self.queue, items=[self._following(other, item, made) for other in self.queue.without([item]).items]
        )
        return ""

    def _call(self, item: Waiting) -> Tool:
        labels = self._labels[item.number]
        if item.kind == "marked":
            draft, text = self.editor.draft, self.editor.batch.labelled[labels["p1"]].text.strip("| ")
            return Remember(text, Filer(draft, self.editor.catalog).section_for(text), [labels["p1"]], "standing")
        sources = [labels.get(name, name) for name in item.arguments.get("sources", ())]
        related = [name for name in item.arguments.get("related", ()) if self.editor.draft.entry(name)]
        return EDITS[item.tool].from_arguments(item.arguments | {"sources": sources, "related": related})

    def _later_word(self, item: Waiting) -> Record | None:
        """What the owner has said of the same matter since an addition was proposed."""
        own = (r for r in self.editor.draft.index.notes if r.edited and r.edited.date() >= item.day)
        others = (r for r in own if item.tool == "remember" and r.fingerprint != fingerprint(item.text))
        return next((r for r in others if share_in_common(r.summary, item.text) >= _SAME_MATTER), None)

    def _following(self, waiting: Waiting, approved: Waiting, made: dict[str, str]) -> Waiting:
        """A later edit of the same entry was meant to follow this one, so this one does not overtake it."""
        draft, arguments = self.editor.draft, map_texts(waiting.arguments, lambda name: made.get(name, name))
        moved = {*made.values(), *(approved.entries if approved.number < waiting.number else ())}
        entries = list(filter(None, map(draft.entry, moved.intersection(names_in(arguments)))))
        if entries and waiting.replaces and waiting.tool == "revise" and not arguments.get("part"):
            now = bare(entries[0].text)
            if not (text := _rebased(waiting.replaces[0], now, waiting.text)):
                return waiting
            waiting, arguments = structs.replace(waiting, text=text, replaces=[now]), arguments | {"text": text}
        states = {entry.id: state_of(entry.record) for entry in entries}
        return structs.replace(waiting, arguments=arguments, entries=waiting.entries | states)


def _rebased(base: str, now: str, proposed: str) -> str:
    """A revision that was written without knowing of an earlier one, with both changes. Nothing if they clash."""
    replaced = terms(base) - terms(now)
    if replaced and replaced.isdisjoint(terms(proposed)):
        return proposed  # it changes the same words again
    merged, clashes = merge(*("".join(f"{word}\n" for word in text.split()) for text in (base, now, proposed)))
    return "" if clashes else " ".join(merged.split())


def _as_marked(passage: Passage) -> Passage:
    """The owner's mark counts once they approve it. A stranger's words are stored without theirs."""
    if passage.voice.has_authority:
        passage.marks = passage.sure_marks = marks_in(passage.text) - {Mark.IMPORTANT}
    else:
        passage.text = re.sub(r"^[\W_]*(?=\w)|[⚠📌🔥]\ufe0f?", "", without_marks(passage.text))
    return passage


def _is_all(which: str) -> bool:
    return which.strip().lower() == "all"


def _chosen(change: OwnersChange, which: str) -> list[Waiting]:
    items, words = visible(change.snapshot, change.draft.index), change.words
    if _is_all(which):
        return items
    if not re.fullmatch(r"(?:[#\s,.，、]*\d{1,9}(?!\d))+[\s,.]*", which):
        raise BadUsage(words("queue.which"))
    numbers = set(map(int, re.findall(r"\d+", which)))
    if unknown := sorted(numbers - {item.number for item in items}):
        known = [str(item.number) for item in items[:30]]
        rest = words("queue.numbers", numbers=known) if known else words("queue.empty")
        raise BadUsage(f"{words('queue.unknown', numbers=list(map(str, unknown)))} {rest}")
    return [item for item in items if item.number in numbers]
