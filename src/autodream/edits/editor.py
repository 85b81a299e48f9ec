"""A private draft, on which edits are applied one after another."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cached_property
from typing import Any

from autodream.edits.batch import Assignment
from autodream.edits.edit import Applied, Edit, Effect, Mistake, Refused, refuse
from autodream.logs.passage import Passage
from autodream.memory.index import Record
from autodream.memory.layout import Role
from autodream.memory.memory import Entry
from autodream.text.languages import load_catalog
from autodream.text.lines import shorten
from autodream.verify.rules import loss_allowance


class Editor:
    """It lives within one call, of an engine or of `apply_proposal`. What leaves it is frozen."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.batch, self.snapshot = assignment, assignment.batch, assignment.operation.snapshot
        self.catalog = load_catalog(assignment.language)
        self.draft = self.snapshot.draft()
        self.staged = deepcopy(self.snapshot.staged) if self.snapshot.workspace.settings.promotion == "gated" else None
        self.applied: list[Applied] = []
        self.refusals: list[Refused] = []
        self.aliases: dict[str, str] = {}  # ids as an engine knew them, and as they are in this draft

    def apply(self, edit: Edit) -> Effect:
        try:
            effect = edit.apply(self)
        except Refused as refusal:
            self.refusals.append(refusal)
            raise
        self.applied.append(Applied(edit, effect))
        return effect

    @property
    def effects(self) -> list[Effect]:
        return [effect for _, effect in self.applied]

    @property
    def details(self) -> dict[str, Any]:
        """The dream record so far."""
        parts = (self.assignment.operation.event.details, *(effect.details for effect in self.effects))
        return {name: value for part in parts for name, value in part.items()}

    @property
    def losses(self) -> int:
        """In the whole dream so far."""
        return self.assignment.losses + sum(effect.losses for effect in self.effects)

    @cached_property
    def losses_allowed(self) -> int:
        return loss_allowance(self.assignment.operation.origin, self.draft.layout)

    def passages(self, labels: Iterable[str]) -> list[Passage]:
        wanted = list(dict.fromkeys(label.strip("[] ").lower() for label in labels))
        unknown = [shorten(label, 20) for label in wanted if label not in self.batch.labelled]
        if unknown or not wanted:
            raise refuse("grounded", f"sources must be labels of tonight's passages, such as p1; got {unknown[:5]}")
        return [self.batch.labelled[label] for label in wanted]

    def record(self, entry_id: str) -> Record:
        """Any entry or episode that the model may know of, archived ones included."""
        wanted = entry_id.strip("[] ")
        if wanted not in self.draft.index.records:  # a search may have found it in the archive
            self.draft.index_archive()
        record = self.draft.index.records.get(self.aliases.get(wanted, wanted))
        if record is None or record.forgotten:
            raise Mistake(f"there is no entry {shorten(entry_id, 20)}")
        if record.successor and record.archived:
            raise Mistake(f"{entry_id} is now part of {record.successor}")
        return record

    def entry(self, entry_id: str) -> Entry:
        record = self.record(entry_id)
        if self.draft.layout.role(record.path) is Role.EPISODE:
            raise refuse("append-only", f"{entry_id} is an episode, which can only be added to")
        entry = self.draft.entry(record.id)
        if entry is None:
            raise Mistake(f"{entry_id} is archived")
        return entry
