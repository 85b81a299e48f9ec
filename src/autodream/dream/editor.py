"""One batch's edits: the draft, what the tools have done to it, and the checks that they share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from autodream.dream.batch import Batch
from autodream.dream.refusal import Mistake, Refused, refuse, refuse_any
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.blocks import BULLET, COMMENT
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.layout import Role
from autodream.memory.markers import ENTRY_MARKS, Mark, marks_in, patterns_in
from autodream.memory.memory import Entry
from autodream.memory.text import shorten, tidy
from autodream.reports.catalog import Catalog
from autodream.store.snapshot import Snapshot
from autodream.store.staged import Staged
from autodream.verify.change import Claim
from autodream.verify.claims import leaked_secrets, unearned_marks, ungrounded, unknown_names


class Edit(Protocol):
    def apply(self, editor: "Editor") -> str:
        """What to tell the model. Raises Mistake, and then has changed nothing."""


@dataclass
class Editor:
    snapshot: Snapshot
    draft: Draft
    batch: Batch
    catalog: Catalog
    losses_left: int
    staged: Staged | None = None  # under gated promotion
    details: dict[str, Any] = field(default_factory=dict)  # for the dream record
    applied: list[tuple[Edit, list[str]]] = field(default_factory=list)  # each with the ids that it made
    claims: list[Claim] = field(default_factory=list)
    refused: list[Violation] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    touched: set[str] = field(default_factory=set)  # entries that tonight's logs bore on
    landed: set[str] = field(default_factory=set)  # keys of passages that memory now holds, marks and all
    unread: set[str] = field(default_factory=set)  # keys of passages that must be read again
    insights: list[str] = field(default_factory=list)
    reflection: str = ""
    aliases: dict[str, str] = field(
        default_factory=dict
    )  # in a replay: ids as the model knew them, and as they are now
    made: list[str] = field(default_factory=list)

    def apply(self, edit: Edit) -> str:
        self.made = []
        try:
            answer = edit.apply(self)
        except Refused as refusal:
            self.refused += refusal.violations
            raise
        self.applied.append((edit, self.made))
        return answer

    def passages(self, labels: Iterable[str]) -> list[Passage]:
        wanted = list(dict.fromkeys(label.strip("[] ").lower() for label in labels))
        unknown = [shorten(label, 20) for label in wanted if label not in self.batch.labelled]
        if unknown or not wanted:
            raise refuse("grounded", f"sources must be labels of tonight's passages, such as p1; got {unknown[:5]}")
        return [self.batch.labelled[label] for label in wanted]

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

    def check_may_change(self, entry: Entry) -> None:
        if Mark.PERMANENT in entry.block.marks:
            raise refuse("permanent", f"{entry.id} is PERMANENT; only its owner may change it")
        if entry.block.holds_secret:
            raise refuse("secrets", f"{entry.id} holds a credential; only its owner may change it")

    def check_may_leave(self, entry: Entry) -> None:
        self.check_may_change(entry)
        if entry.block.is_pinned(self.draft.preserve):
            raise refuse("pinned", f"{entry.id} is pinned, so it stays; it may be revised, or be the first of a merge")

    def check_keeps_pin(self, entry: Entry, text: str) -> None:
        block, preserve = entry.block, self.draft.preserve
        if (
            block.is_pinned(preserve)
            and not self.pins(text)
            and not (block.parent and block.parent.is_pinned(preserve))
        ):
            raise refuse("pinned", f"{entry.id} is pinned; keep its pin, or the word that pins it, in the new text")

    def pins(self, text: str) -> bool:
        return Mark.PIN in marks_in(text) or bool(patterns_in(text, self.draft.preserve))

    def check_claim(self, claim: Claim, marks: Iterable[Mark] = (), held: Iterable[Mark] = ()) -> None:
        """`marks` are those that the text would inherit where it goes, and `held` those of what it replaces."""
        refuse_any(leaked_secrets(claim))
        refuse_any(unearned_marks(claim, marks, set(held), self.draft.preserve))
        refuse_any(ungrounded(claim))

    def spend_losses(self, count: int) -> None:
        if count > self.losses_left:
            raise refuse("loss-cap", "this dream has dropped as many entries as it may; leave the rest as they are")
        self.losses_left -= count

    def accept(self, claim: Claim) -> None:
        self.claims.append(claim)
        if names := unknown_names(claim, self.snapshot.files.values()):
            self.warnings.append(f"“{shorten(claim.text, 60)}” names {', '.join(names)}, which its sources do not.")

    def cite(self, record: Record, passages: Sequence[Passage]) -> None:
        self.draft.cite(record, [evidence for passage in passages for evidence in passage.evidence])
        self.touched.add(record.id)
        held = {Mark[name] for name in record.marks if name in Mark.__members__}
        self.landed.update(passage.key for passage in passages if passage.marks & ENTRY_MARKS <= held)


def one_line(text: str, longest: int) -> str:
    """The model's text as one entry: nothing in it can open a heading, a comment or a second bullet."""
    if (
        len(text) > 2 * longest
        or len(line := tidy(COMMENT.sub("", text.encode("utf-8", "replace").decode()))) > longest
    ):
        raise Mistake(f"an entry holds at most {longest} characters; split it into one fact each")
    line = re.sub(r"[\x00-\x1f\ufeff]", "", line)
    if "<!--" in line or any("<!--" in span for span in text.split("`")[1::2]):
        raise Mistake("an entry cannot hold the sign that opens an HTML comment; say it in words")
    while opening := BULLET.match(line) or re.match(r"(?:#+ |>|`{3,}|~{3,}|\[(?:mem_|p)\d+\]) ?", line):
        line = line[opening.end() :]
    if not any(character.isalnum() for character in line):
        raise Mistake("text is empty")
    return line
