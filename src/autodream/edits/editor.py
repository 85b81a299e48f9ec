"""A private draft, on which edits are applied one after another."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import islice
from typing import Any

from autodream.edits.batch import Assignment
from autodream.edits.edit import Applied, Edit, Effect, Mistake, Refused, refuse
from autodream.edits.placement import LinkedPages
from autodream.errors import Violation
from autodream.logs.debris import CONTROL_TOKEN
from autodream.logs.passage import Passage
from autodream.memory.archive import Reason, parse_archive
from autodream.memory.index import COPIED, ID, Record
from autodream.memory.layout import Role
from autodream.memory.markers import ENTRY_MARKS, Mark, without_marks
from autodream.memory.memory import Entry
from autodream.models.protocol import OFFLINE
from autodream.store.snapshot import Snapshot
from autodream.store.state import Staged
from autodream.text.detection import content_terms, detect_language, script_of
from autodream.text.languages import load_catalog
from autodream.text.lines import shorten
from autodream.verify.change import Claim
from autodream.verify.rules import loss_allowance

_LABEL = re.compile(r"\[?(?<![\w/.-])(p\d+)(?![\w/-])\]?", re.ASCII)
_RANGE_SIGN = re.compile(r"\s*(?:\.{2,3}|[…–-])\s*(?=mem_)")


class Editor:
    """It lives within one call, of an engine or of `apply_proposal`."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.batch, self.snapshot = assignment, assignment.batch, assignment.operation.snapshot
        self.catalog = load_catalog(assignment.language)
        self.draft = self.snapshot.draft()
        self.staged = _staged(self.snapshot) if self.snapshot.workspace.settings.promotion == "gated" else None
        self.applied: list[Applied] = []
        self.refusals: list[Refused] = []
        self.aliases: dict[str, str] = {}  # ids as an engine knew them, and as they are in this draft

    def apply(self, edit: Edit) -> Effect:
        known = len(records := self.draft.index.records)
        first_candidate = self.staged.next_number if self.staged else 0
        try:
            effect = edit.apply(self)
        except Refused as refusal:
            self.refusals.append(refusal)
            raise
        candidates = (f"c{number}" for number in range(first_candidate, self.staged.next_number if self.staged else 0))
        made = (*islice(reversed(records), len(records) - known), *candidates)
        self.applied.append(Applied(edit, effect, made))
        for record in (records[entry_id] for entry_id in effect.touched if effect.assertion):
            if self.is_offline and record.id in made:
                record.weight = COPIED
            elif not self.is_offline and record.is_copied:
                record.weight = None
        return effect

    @property
    def is_offline(self) -> bool:
        return self.assignment.operation.event.model == OFFLINE

    @property
    def effects(self) -> list[Effect]:
        return [applied.effect for applied in self.applied]

    @property
    def warnings(self) -> list[str]:
        return [warning for effect in self.effects for warning in effect.warnings]

    @property
    def violations(self) -> list[Violation]:
        """Of the edits that were refused."""
        return [violation for refusal in self.refusals for violation in refusal.violations]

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

    @cached_property
    def linked_pages(self) -> LinkedPages:
        return LinkedPages(self.draft)

    def passages(self, labels: Iterable[str]) -> list[Passage]:
        wanted = list(dict.fromkeys(label.strip("[] ").lower() for label in labels))
        unknown = [shorten(label, 20) for label in wanted if label not in self.batch.labelled]
        if unknown or not wanted:
            raise refuse("grounded", f"sources must be labels of tonight's passages, such as p1; got {unknown[:5]}")
        return [passage for label in wanted for passage in self.batch.cited_by(label)]

    def for_owner(self, text: str, longest: int) -> str:
        """A model's own words, masked, and with the log's name where they have a passage's label."""
        labelled = self.batch.labelled
        text = _LABEL.sub(lambda found: labelled[found[1]].source if found[1] in labelled else found[0], text)
        return shorten(self.draft.redact(CONTROL_TOKEN.sub("", text)), longest)

    def sources(self, named: Sequence[str]) -> tuple[list[str], list[Entry]]:
        """The labels of passages among them; and the entries, which may be cited when curating."""
        ids = [name for name in named if self.batch.curates and ID.fullmatch(name)]
        return [name for name in named if name not in ids], self.entries(ids)

    @cached_property
    def earlier_wordings(self) -> dict[str, list[str]]:
        """Those in the archive before this batch, by id."""
        found: dict[str, list[str]] = {}
        for item in parse_archive(self.snapshot.files.get(self.draft.layout.archive, "")):
            if item.reason.startswith((Reason.SUPERSEDED, Reason.RETIRED)):
                found.setdefault(item.id, []).append(item.text)
        return found

    @property
    def unanswered_marks(self) -> dict[str, Passage]:
        """By their labels, the passages with a mark of any sort that are neither stored nor skipped."""
        marked = {label: p for label, p in self.batch.labelled.items() if p.marks or p.has_void_mark}
        effects = self.effects if marked else ()
        answered = {key for e in effects for key in (*e.stored, *(key for item in e.waiting for key in item.keys))}
        return {label: passage for label, passage in marked.items() if passage.key not in answered}

    def record(self, entry_id: str) -> Record:
        """Any entry or episode that the model may know of, archived ones included."""
        wanted = entry_id.strip("[] ")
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

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        """Each once. `mem_010..mem_042` stands for those two and all between them in their file."""
        found: list[Entry] = []
        for named in ids:
            ends = [self.entry(end) for end in _RANGE_SIGN.split(named, maxsplit=1)]
            first, last = ends[0], ends[-1]
            if first.path != last.path:
                raise Mistake(f"{shorten(named, 40)} runs over two files")
            if len(ends) == 1:
                found.append(first)
            else:
                on_page = self.draft.entries(first.path)
                places = [place for place, entry in enumerate(on_page) if entry.id in (first.id, last.id)]
                found += on_page[places[0] : places[-1] + 1]
        return list({entry.id: entry for entry in found}.values())

    def cite(
        self, record: Record, passages: Sequence[Passage], claims: Sequence[Claim] = (), text: str = "", was: str = ""
    ) -> Effect:
        """Rest an entry on passages. `text` is what it now says, and `was` what it said before."""
        self.draft.cite(record, [evidence for passage in passages for evidence in passage.evidence])
        held = {Mark[name] for name in record.marks if name in Mark.__members__}
        marked = (p for p in passages if (p.marks or p.has_void_mark) and p.sure_marks & ENTRY_MARKS <= held)
        stored = {passage.key: text for passage in marked if _is_stored(passage, text, was, passages)}
        return Effect(f"ok {record.id}", claims, passages, stored, touched=[record.id])


def _is_stored(passage: Passage, text: str, was: str, cited: Sequence[Passage]) -> bool:
    """Citing is not storing: the entry must hold what this passage adds to its old text and its other sources."""
    said, held = content_terms(without_marks(passage.text)), content_terms(text)
    if text == was:
        return said <= held
    languages = {detect_language(passage.text), detect_language(text)}
    if script_of(passage.text) != script_of(text) or (len(languages) == 2 and None not in languages):
        return True  # a translation cannot be compared
    own = said - content_terms(" ".join([was, *(other.text for other in cited if other.key != passage.key)]))
    return 3 * len(said & held) >= len(said) and (not own or not own.isdisjoint(held))


def _staged(snapshot: Snapshot) -> Staged:
    """A copy, without what rests on a source that has since been excluded."""
    staged, excludes = deepcopy(snapshot.staged), snapshot.workspace.excludes
    staged.candidates = [c for c in staged.candidates if not any(excludes(each.file) for each in c.mentions)]
    return staged
