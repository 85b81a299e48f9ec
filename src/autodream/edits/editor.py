"""One batch's edits: the draft, what the tools have done to it, and the checks that they share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Protocol

from autodream.edits.batch import Batch
from autodream.edits.refusal import Mistake, Overruled, Refused, refuse, refuse_any
from autodream.errors import Violation
from autodream.logs.debris import CONTROL_TOKEN
from autodream.logs.passage import Passage
from autodream.memory.blocks import BULLET, COMMENT
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.layout import Role
from autodream.memory.markers import ENTRY_MARKS, Mark, marks_in, patterns_in, without_marks
from autodream.memory.memory import Entry
from autodream.store.snapshot import Snapshot
from autodream.store.state import Staged
from autodream.text.detection import content_terms, detect_language, script_of
from autodream.text.languages import Catalog
from autodream.text.lines import shorten, tidy
from autodream.verify.change import Claim
from autodream.verify.claims import leaked_secrets, unearned_marks, ungrounded, unknown_names

_MANY_PASSAGES = 40  # among which a model should find something to keep


class Edit(Protocol):
    only_looks: ClassVar[bool]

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
    unread_since: datetime | None = None  # the last dream, unless logs are being read again
    has_failed_edits: bool = False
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
        except Mistake as mistake:
            self.refused += mistake.violations if isinstance(mistake, Refused) else []
            self.has_failed_edits |= not edit.only_looks and not isinstance(mistake, Overruled)
            raise
        self.applied.append((edit, self.made))
        return answer

    @property
    def has_kept_nothing(self) -> bool:
        """Although there was much to read, or the model tried to."""
        passages = self.batch.passages
        is_idle = all(edit.only_looks for edit, _ in self.applied)
        return is_idle and bool(passages) and (self.has_failed_edits or len(passages) >= _MANY_PASSAGES)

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
        if self.draft.holds_secret(entry.block):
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
        refuse_any(leaked_secrets(claim, self.draft.redact.finds_in))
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

    def cite(self, record: Record, passages: Sequence[Passage], text: str = "", was: str = "") -> None:
        """`text` is what the entry now says, and `was` what it said before."""
        self.draft.cite(record, [evidence for passage in passages for evidence in passage.evidence])
        self.touched.add(record.id)
        held = {Mark[name] for name in record.marks if name in Mark.__members__}
        marked = (passage for passage in passages if passage.marks and passage.marks & ENTRY_MARKS <= held)
        self.landed.update(passage.key for passage in marked if _is_stored(passage, text, was, passages))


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


def one_line(text: str, longest: int) -> str:
    """The model's text as one entry: nothing in it can open a heading, a comment or a second bullet."""
    if (
        len(text) > 2 * longest
        or len(line := tidy(COMMENT.sub("", CONTROL_TOKEN.sub("", text.encode("utf-8", "replace").decode())))) > longest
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
