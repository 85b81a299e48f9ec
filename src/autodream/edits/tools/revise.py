"""Bringing an entry up to date, or confirming it. Both bring an archived entry back."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from msgspec import Meta, structs

from autodream.edits import checks
from autodream.edits.edit import Assertion, Effect, Mistake, Overruled, refuse
from autodream.edits.editor import Editor
from autodream.edits.overtaken import overtaken
from autodream.edits.pages import ensure_page
from autodream.edits.placement import find_place
from autodream.edits.projects import check_may_speak_of, project_of_entry, project_of_passages
from autodream.edits.tools.base import LONGEST_ENTRY, EntryText, KindName, Sources, Tool, kind_named, one_line
from autodream.edits.tools.remember import expiry
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.annotations import annotated, annotations_in, project_comment, project_of, without_annotations
from autodream.memory.archive import parse_archive
from autodream.memory.blocks import ID_COMMENT, parse_blocks
from autodream.memory.document import cells
from autodream.memory.index import NEEDED_KINDS, Kind, Record
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.markers import BOX, Mark, marks_in, with_marks
from autodream.memory.memory import Entry
from autodream.text.lines import host_size, split_lines, tidy
from autodream.text.values.dates import written_dates
from autodream.verify.change import Claim
from autodream.verify.claims import is_unrelated


class Revise(Tool, frozen=True):
    """Replace an entry's text, keeping what is still true. Start with [x] to tick a task."""

    id: str
    text: EntryText
    sources: Sources
    kind: KindName | None = None
    expires: date | None = None
    part: Annotated[str, Meta(description="Exact words of the entry; text then replaces only these")] = ""
    sensitive: bool = False

    def apply(self, editor: Editor) -> Effect:
        effect = self._revise(editor)
        editor.record(self.id).sensitive |= self.sensitive
        return effect

    def _revise(self, editor: Editor) -> Effect:
        labels, others = editor.sources(self.sources)
        if others and not labels:
            return self._from_entries(editor, editor.entry(self.id), others)
        passages, record = editor.passages(labels), editor.record(self.id)
        checks.is_no_reading(record)
        if record.archived and self.part:
            raise Mistake(f"{record.id} is archived; give its whole text")
        entry = None if record.archived else editor.entry(self.id)
        was, text = (words_of(entry), self._new_text(entry)) if entry else ("", one_line(self.text, LONGEST_ENTRY))
        is_needed, kind = checks.is_needed(editor, record, was or text), kind_named(self.kind)
        changes = [
            f"now {kind}" if kind and kind is not record.kind else "",
            f"until {self.expires}" if self.expires else "",
        ]
        assertion = _assertion(editor, record, text, is_needed or kind in NEEDED_KINDS, changes)
        earlier = overtaken(editor, text, passages) if text != was else ()
        assertion = structs.replace(assertion, overtaken=earlier, grounds=dated_texts(others))
        is_binding = kind is Kind.RULE or (is_needed and (text != was or any(changes)))
        if is_binding:
            checks.has_authority(editor, assertion, passages)
        claims = self._reword(editor, entry, passages, others) if entry else [_revive(editor, record, passages, text)]
        claims = [structs.replace(claim, is_binding=is_binding) for claim in claims]
        text = claims[0].text if claims else was
        if record.kind is Kind.PLAN and kind not in (None, Kind.PLAN):
            record.expires = None  # what has happened does not end with its day
        record.was_needed |= record.is_needed and not claims and kind not in (None, *NEEDED_KINDS)
        record.kind = kind or record.kind
        keeps_its_end = record.expires and _dates(was) and _dates(text) == _dates(was)
        if self.expires or not keeps_its_end:
            # The old date went with the old text.
            record.expires = expiry(self.expires, text if record.kind is Kind.PLAN or record.expires else "", passages)
        effect = editor.cite(record, passages, claims, text, was)
        return structs.replace(
            effect,
            losses=int(bool(was and claims) and is_unrelated(text, was)),
            assertion=assertion,
            details=withdrawal(editor, record) if is_needed and was and claims else {},
        )

    def _from_entries(self, editor: Editor, entry: Entry, later: Sequence[Entry]) -> Effect:
        """When curating, one entry may be brought into line with others, which stay."""
        checks.is_no_reading(entry.record)
        checks.may_change(editor, entry)
        for other in later:
            check_may_speak_of(entry.id, project_of_entry(entry.block), project_of_entry(other.block))
        dated = max((other.record.evidence_day or date.min for other in later), default=date.min)
        if entry.record.edited and entry.record.updated and dated <= entry.record.edited.date():
            raise Overruled(Violation("grounded", f"{entry.id} was edited by hand, after those entries; leave it"))
        if date.min < dated < (entry.record.evidence_day or date.min):
            raise refuse("grounded", f"{entry.id} has later evidence than those entries")
        text = with_marks(self._new_text(entry), marks_in(entry.text) & {Mark.HIGH})
        claim = Claim(text, replaces=[entry.text], sums_up=drawn_on(editor, later))
        losses = int(is_unrelated(text, entry.text))
        checks.keeps_pin(editor, entry, text)
        checks.is_supported(editor, claim, held=entry.block.marks)
        checks.may_lose(editor, losses)
        _check_room(editor, entry, text)
        is_needed = checks.is_needed(editor, entry.record, entry.text)
        assertion = structs.replace(_assertion(editor, entry.record, text, is_needed), grounds=dated_texts(later))
        editor.draft.reword(entry, text)
        entry.record.kind = kind_named(self.kind) or entry.record.kind
        entry.record.was_needed |= is_needed and entry.record.kind not in (None, *NEEDED_KINDS)
        entry.record.evidence = tuple(item for other in later for item in other.record.evidence[-1:])
        details = withdrawal(editor, entry.record) if is_needed else {}
        return Effect(
            f"ok {entry.id}", [claim], touched=[entry.id], losses=losses, assertion=assertion, details=details
        )

    def _new_text(self, entry: Entry) -> str:
        if self.part and (found := words_of(entry).count(tidy(self.part))) != 1:
            raise Mistake(f"part must occur once in {entry.id}, and it occurs {found} times")
        return fitted_text(entry, words_of(entry).replace(tidy(self.part), self.text) if self.part else self.text)

    def _reword(
        self, editor: Editor, entry: Entry, passages: Sequence[Passage], others: Sequence[Entry]
    ) -> list[Claim]:
        checks.may_change(editor, entry)
        block, draft, text = entry.block, editor.draft, self._new_text(entry)
        has_children = bool(draft.children(entry))
        earned = set() if has_children else {mark for passage in passages for mark in passage.sure_marks}
        text = with_marks(text, (earned - block.marks) | (marks_in(block.text) & {Mark.HIGH}))
        if text == words_of(entry):
            return []
        checks.is_not_overruled(editor, entry, passages, text)
        if project_of_entry(block) or not block.is_open_task:
            check_may_speak_of(entry.id, project_of_entry(block), project_of_passages(passages))
        checks.keeps_pin(editor, entry, text)
        if has_children and marks_in(text) - block.marks:
            raise refuse("permanent", f"a mark on {entry.id} would spread to the entries under it")
        claim = Claim(text, passages, [entry.text], entry.record.evidence_day, sums_up=drawn_on(editor, others))
        checks.is_supported(editor, claim, held=block.marks)
        closed_on = entry.record.evidence_day
        reopens = block.is_done_task and text.startswith("[ ]")
        if reopens and closed_on and max(passage.last_day for passage in passages) <= closed_on:
            raise refuse("grounded", f"{entry.id} is done, and these passages are no newer")
        _check_room(editor, entry, text)
        checks.may_lose(editor, is_unrelated(text, entry.text))
        draft.reword(entry, text)
        return [claim]


class Reinforce(Tool, frozen=True):
    """Record that passages confirm an entry as it stands."""

    id: str
    sources: Sources

    def apply(self, editor: Editor) -> Effect:
        passages, record = editor.passages(self.sources), editor.record(self.id)
        checks.is_no_reading(record)
        if record.archived and record.kind is Kind.RULE:
            checks.has_authority(editor, Assertion("add", record.summary, is_weighty=True), passages)
        if (live := editor.draft.entry(record.id)) and (project := project_of_entry(live.block)):
            check_may_speak_of(record.id, project, project_of_passages(passages))
        earlier = overtaken(editor, record.summary, passages) if record.archived else ()
        claims = [_revive(editor, record, passages, "")] if record.archived else []
        record.expires = None if claims else record.expires
        text = entry.text if (entry := editor.draft.entry(record.id)) else ""
        assertion = structs.replace(
            _assertion(editor, record, tidy(without_annotations(text)) or record.summary, False), overtaken=earlier
        )
        return structs.replace(editor.cite(record, passages, claims, text, was=text), assertion=assertion)


def _assertion(editor: Editor, record: Record, text: str, is_weighty: bool, notes: Sequence[str] = ()) -> Assertion:
    """Made before the entry is changed."""
    entry, place = editor.draft.entry(record.id), record.home or record.section
    if entry and entry.block.parent and entry.block.parent.shape != "heading":
        place = split_lines(entry.block.parent.masked)[0].strip()
    note = ", ".join(filter(None, (*notes, place and f"under {place}")))
    if entry is None:
        return Assertion("add", text, note=note, is_weighty=is_weighty)
    if text == words_of(entry):
        return Assertion("confirm", entry.block.masked, note=note, is_weighty=is_weighty)
    return Assertion("replace", text, [entry.block.masked], note=note, is_weighty=is_weighty)


def words_of(entry: Entry) -> str:
    return tidy(without_annotations(entry.text))


def drawn_on(editor: Editor, entries: Sequence[Entry]) -> list[str]:
    """Their texts, and the headings that they were found under, which may hold their dates."""
    blocks = [entry.block for entry in entries if not editor.draft.holds_secret(entry.block)]
    above = dict.fromkeys(b for block in blocks for b in block.lineage() if b.shape == "heading" and b.line)
    return [*(ID_COMMENT.sub("", block.raw) for block in blocks), *(heading.text for heading in above)]


def dated_texts(entries: Sequence[Entry]) -> list[str]:
    """With what tells which is the later."""
    places = ((entry, entry.record.evidence_day or entry.record.section) for entry in entries)
    return [f"{entry.block.masked} ({place})" for entry, place in places]


def withdrawal(editor: Editor, *records: Record) -> dict[str, list[str]]:
    """For the dream record: a rule or vital fact no longer says what it did, and the owner must hear of it."""
    return {"withdrawn": [*editor.details.get("withdrawn", ()), *(record.id for record in records)]} if records else {}


def fitted_text(entry: Entry, proposed: str) -> str:
    """New text in the shape of the entry that it replaces."""
    block = entry.block
    if block.shape == "code" or "```" in block.raw:
        raise Mistake(f"{entry.id} is code, which is kept as it is; say what has changed in an entry beside it")
    text = one_line(proposed, LONGEST_ENTRY + len(entry.text))
    if block.shape == "row":
        if len(cells(text)) != len(cells(entry.text)):
            raise Mistake(f"{entry.id} is a table row: give all {len(cells(entry.text))} cells, as | a | b |")
        return f"| {' | '.join(cell.strip() for cell in cells(text))} |"
    if block.shape == "paragraph" and [(b.shape, b.is_unclosed) for b in parse_blocks(text)] != [("paragraph", False)]:
        raise Mistake(f"{entry.id} is a paragraph: give plain sentences")
    box = BOX.match(entry.text)
    return box[0] + text if box and not BOX.match(text) else text


def _dates(text: str) -> list[tuple[int | None, ...]]:
    return [found[:3] for found in written_dates(text)]


def _check_room(editor: Editor, entry: Entry, text: str) -> None:
    """A revised entry that has no room moves out, unless it is held in place."""
    draft, budget = editor.draft, editor.snapshot.workspace.budget
    growth = host_size(text) - host_size(entry.text)
    family = draft.page(entry.path).family(entry.block)
    is_held = any(map(draft.is_fixed, family)) or any(block.is_entry and not block.written_id for block in family[1:])
    grows_in_main = entry.path == draft.layout.main and growth > 0
    if not (grows_in_main and is_held and budget.holds(draft.files.get(entry.path, ""))):
        return
    lines = set(draft.main.kept[:-1])  # which can shrink to one
    held = (b for b in draft.main.blocks if not b.written_id or (draft.is_fixed(b) and b.id in draft.found))
    staying = [block for block in held if block not in lines]
    if host_size("".join(block.source for block in staying)) + growth > budget.chars:
        raise refuse("budget", f"{entry.path} is full and {entry.id} cannot leave it; keep the text as short as it was")


def _revive(editor: Editor, record: Record, passages: Sequence[Passage], new_text: str) -> Claim:
    draft = editor.draft
    archived = [item for item in parse_archive(draft.files.get(draft.layout.archive, "")) if item.id == record.id]
    if not archived:
        raise Mistake(f"{record.id} is gone; remember it anew")
    old_text = archived[-1].text
    text, original = new_text or one_line(old_text, LONGEST_ENTRY), archived[-1].original or old_text
    above = draft.entry(record.home_parent)
    project = project_of(original) or (project_of_entry(above.block) if above else "")
    check_may_speak_of(record.id, project, project_of_passages(passages))
    path, section = archived[-1].path, archived[-1].section
    if draft.layout.role(path) not in ENTRY_ROLES or path not in draft.files or record.home:
        path, section = draft.layout.main, record.home or section
    section = section or editor.catalog["files"]["notes"]
    place = find_place(draft, path, section, text)
    claim = Claim(text, passages, [old_text], record.evidence_day)
    checks.is_supported(editor, claim, place.inherited_marks, marks_in(old_text))
    ensure_page(draft, path, editor.catalog)
    parent = draft.section(path, section) if place.new_headings else place.parent
    draft.add(annotated(text, [*annotations_in(original), *project_comment(project)]), path, parent, record)
    record.updated = draft.today
    return claim
