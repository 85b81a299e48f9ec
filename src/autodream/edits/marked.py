"""Marked passages. Each ends up in memory or in the owner's queue."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated

from msgspec import Struct

from autodream.edits.edit import Effect, Mistake
from autodream.edits.editor import Editor
from autodream.edits.filing import Filer
from autodream.edits.tools.base import Sources, Tool, at_most
from autodream.edits.tools.remember import Remember
from autodream.logs.passage import Passage
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import Voice
from autodream.memory.markers import BOX, PROTECTING_MARKS, Mark, is_only_marks, marks_in, without_marks
from autodream.memory.redactor import MASK
from autodream.store.pending import Waiting
from autodream.store.state import Mention
from autodream.text.detection import content_terms
from autodream.text.lines import fingerprint

_FEWEST_TERMS = 2  # for what is left beside a private span to say anything
_COMPARED = 60  # characters, since a passage has only the start of its parent
_LONGEST_REASON = 200


class Skip(Tool, frozen=True):
    """Pass over marked passages that should not be stored. The owner is told."""

    sources: Sources
    reason: Annotated[str, at_most(_LONGEST_REASON)]

    def apply(self, editor: Editor) -> Effect:
        passages, reason = editor.passages(self.sources), editor.for_owner(self.reason, _LONGEST_REASON)
        open_marks = set(editor.unanswered_marks.values())
        return Effect(cited=passages, waiting=[_waiting(editor, p, reason) for p in passages if p in open_marks])


class PutToOwner(Struct, frozen=True):
    passage: Passage
    reason: str

    def apply(self, editor: Editor) -> Effect:
        return Effect(waiting=[_waiting(editor, self.passage, self.reason)])


def _waiting(editor: Editor, passage: Passage, reason: str) -> Waiting:
    day, text, is_weighty = editor.draft.today, _with_its_lead_in(passage), passage.voice.has_authority
    sources = [Mention.of(replace(passage, text=text))]
    return Waiting(day=day, kind="marked", text=text, reason=reason, sources=sources, is_weighty=is_weighty)


def settle_marks(editor: Editor, left: Collection[str]) -> Iterator[str]:
    """For those neither stored nor skipped, nor `left` to the next dream or the owner. Yields warnings."""
    filer = cache(lambda: Filer(editor.draft, editor.catalog))
    approval = editor.snapshot.workspace.settings.approval
    for label, passage in editor.unanswered_marks.items():
        is_echo = passage.has_void_mark and any(
            not r.archived for r in editor.draft.worded(fingerprint(passage.text.lstrip("> ")))
        )
        if passage.key in left or is_echo:
            continue
        is_copied = passage.voice is Voice.NOTE and passage.is_listed and approval != "always"
        if passage.has_void_mark:
            editor.apply(PutToOwner(passage, "a mark counts only in a note, or at the start of your own message"))
        elif not is_copied or passage.marks != passage.sure_marks:
            editor.apply(PutToOwner(passage, "it is marked, but the dream did not keep it"))
        else:
            try:
                copy_marked(editor, filer(), label, passage)
            except Mistake as mistake:
                editor.apply(PutToOwner(passage, f"it is marked, but {mistake}"))
                yield f"{passage.source} is marked to be kept, but {mistake}."


def copy_marked(editor: Editor, filer: Filer, label: str, passage: Passage) -> None:
    """Word for word. Raises Mistake."""
    if MASK in passage.text:
        raise Mistake("holds a credential and was left out")
    if is_only_marks(passage.text):
        raise Mistake("says nothing besides")
    if passage.lost_private_text and len(content_terms(without_marks(passage.text))) < _FEWEST_TERMS:
        raise Mistake("is mostly private and was left out")
    kind = "standing" if passage.marks - {Mark.HIGH, Mark.IMPORTANT} else None
    under = _parent_entry(editor, passage)
    text = passage.text.strip("| ") if under else _with_its_lead_in(passage)
    try:
        effect = editor.apply(Remember(text, filer.section_for(text), [label], kind, under=under))
    except Mistake as mistake:
        raise Mistake(f"could not be: {mistake}") from mistake
    if passage.key not in effect.stored:
        raise Mistake("memory has those words already, without the mark")


def _with_its_lead_in(passage: Passage) -> str:
    """An item of "Never do these:" means the opposite without it. A heading counts if the mark is its own."""
    marked = [title for title in passage.heading.split(SECTION_SEPARATOR) if marks_in(f"# {title}")]
    parent = [passage.parent] if passage.parent.rstrip("* ").endswith((":", "：")) else []
    above = (without_marks(f"# {title}") for title in (*marked, passage.lead, *parent))
    titles = (re.sub(r"^[\W_]+|\(\W*\)|\[\W*\]|[^\w)\]`\"”]+$", "", title.replace("**", "")).strip() for title in above)
    box = BOX.match(text := passage.text.strip("| "))
    start = box.end() if box else 0
    return text[:start] + ": ".join([*filter(None, titles), text[start:]])


def _parent_entry(editor: Editor, child: Passage) -> str:
    """The id of the bullet in MEMORY.md that the passage's parent became, if the passage may stand under it."""
    if not child.parent:
        return ""
    start, draft = child.parent[:_COMPARED], editor.draft
    above = [p for p in editor.batch.passages if p.text.startswith(start) and p.file == child.file]
    parent = max((p for p in above if p.line < child.line), key=lambda p: p.line, default=None)
    if parent is None:
        return ""
    for entry in draft.entries(draft.layout.main):
        if any(item.key == parent.key for item in entry.record.evidence):
            is_earned = entry.block.marks & PROTECTING_MARKS <= child.marks
            return entry.id if is_earned and entry.block.shape == "bullet" else ""
    return ""
