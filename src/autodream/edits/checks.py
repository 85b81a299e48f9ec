"""The checks that tools share. Each refuses a bad edit early, with a reason; the verifier has the last word."""

import re
from collections.abc import Iterable, Sequence

from autodream.edits.edit import Assertion, Doubted, Effect, Mistake, Overruled, refuse, refuse_any
from autodream.edits.editor import Editor
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.blocks import Block
from autodream.memory.index import Record
from autodream.memory.layout import MEMORY_ROLES
from autodream.memory.markers import Mark
from autodream.memory.memory import Entry
from autodream.text.detection import content_terms, detect_language
from autodream.text.sentences.classifier import Subject, subject_of
from autodream.text.sentences.sentence import Sentence
from autodream.verify.change import Claim
from autodream.verify.claims import leaked_secrets, unearned_marks, ungrounded
from autodream.verify.voices import without_authority


def is_no_reading(record: Record) -> None:
    if record.is_reading:
        raise Mistake(f"{record.id} belongs to a series: correct it with record or set_goal, or retire it")


def may_change(editor: Editor, entry: Entry) -> None:
    if Mark.PERMANENT in entry.block.marks:
        raise refuse("permanent", f"{entry.id} is PERMANENT; only its owner may change it")
    if editor.draft.holds_secret(entry.block):
        raise refuse("secrets", f"{entry.id} holds a credential; only its owner may change it")


def may_leave(editor: Editor, entry: Entry) -> None:
    may_change(editor, entry)
    if entry.block.is_pinned:
        raise refuse("pinned", f"{entry.id} is pinned, so it stays; it may be revised, or be the first of a merge")


def may_archive(editor: Editor, entry: Entry) -> None:
    may_leave(editor, entry)
    if entry.record.preserved:
        raise refuse("pinned", f"{entry.id} is preserved by its owner; it may be revised, or be the first of a merge")


def keeps_pin(editor: Editor, entry: Entry, text: str) -> None:
    block, preserve = entry.block, editor.draft.preserve
    revised = Block(block.shape, text, block.parent)
    if (block.is_pinned and not revised.is_pinned) or (entry.record.preserved and not revised.is_preserved(preserve)):
        raise refuse("pinned", f"{entry.id} is pinned; keep its pin, or the word that preserves it, in the new text")


def is_supported(editor: Editor, claim: Claim, marks: Iterable[Mark] = (), held: Iterable[Mark] = ()) -> None:
    """`marks` are those that the text would inherit where it goes, and `held` those of what it replaces."""
    refuse_any(leaked_secrets(claim, editor.draft.redact.finds_in))
    refuse_any(unearned_marks(claim, marks, set(held), editor.draft.preserve))
    refuse_any(
        ungrounded(claim, [editor.draft.layout.procedures, *editor.draft.paths(*MEMORY_ROLES)], editor.draft.today)
    )


def is_needed(editor: Editor, record: Record, text: str) -> bool:
    """Whether it is a rule or a vital fact. Where no model has judged it yet, the offline classifier's guess counts."""
    if record.kind:
        return record.is_needed
    sentence = Sentence(re.sub("`[^`]*`", " ", text), detect_language(text) or editor.assignment.language)
    is_cued = not record.task and sentence.has("health", "rule", "habit", "must")
    return is_cued and subject_of(sentence)[0] in (Subject.VITAL, Subject.RULE)


def has_authority(editor: Editor, assertion: Assertion, passages: Sequence[Passage]) -> None:
    found = list(without_authority(Claim(assertion.text, passages, is_binding=True)))
    if found and not editor.assignment.is_approved:
        raise Doubted(*found, effect=Effect(cited=passages, assertion=assertion))


def losses_among(*records: Record) -> int:
    """What the offline engine copied is a model's to replace, and its log still has it."""
    return sum(not record.is_copied for record in records)


def may_lose(editor: Editor, count: int) -> None:
    if count and not editor.assignment.is_approved and editor.losses + count > editor.losses_allowed:
        raise refuse("loss-cap", "this dream has dropped as many entries as it may; leave the rest as they are")


def is_later_by_hand(editor: Editor, record: Record, passages: Sequence[Passage]) -> bool:
    """A change by hand stands against earlier logs, and against its own day's unless they are known to be later."""
    if record.edited is None or not passages:
        return False
    day, moment = max(passage.last_day for passage in passages), record.edited.timestamp()
    if day != record.edited.date():
        return day < record.edited.date()
    since = editor.assignment.unread_since
    # What is still unread after a dream was written after that dream.
    was_seen_by_a_dream = since is not None and since.timestamp() > moment
    return not was_seen_by_a_dream and not any(passage.written > moment for passage in passages)


def is_not_overruled(editor: Editor, entry: Entry, passages: Sequence[Passage], text: str = "") -> None:
    """A line that someone only added may still gain details from an older log, as long as it loses nothing."""
    record = entry.record
    only_gains = record.updated is None and content_terms(entry.text) <= content_terms(text)
    if not only_gains and is_later_by_hand(editor, record, passages):
        assert record.edited
        same_day = [passage.source for passage in passages if text and passage.last_day == record.edited.date()]
        differs = f"differs from {entry.id}, which was edited by hand on the same day. The edit stands"
        message = f"{entry.id} was edited by hand on {record.edited.date()}, after these passages; leave it as it is"
        warning = f"{same_day[-1]} {differs}; change it if the log is right." if same_day else ""
        raise Overruled(Violation("grounded", message), warning=warning)
