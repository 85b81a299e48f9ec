"""Tools with which a full dream decides what MEMORY.md holds. None of them loses a word."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Annotated

from msgspec import Meta

from autodream.edits import checks
from autodream.edits.calendar import note_days
from autodream.edits.contents import shared_titles
from autodream.edits.edit import Assertion, Effect, Mistake, refuse, refuse_any
from autodream.edits.editor import Editor
from autodream.edits.pages import ensure_page, refresh_header
from autodream.edits.pieces import Piece, pieces_holding
from autodream.edits.placement import find_place, writable_path
from autodream.edits.projects import check_one_project, project_of_entry
from autodream.edits.subjects import Parcel
from autodream.edits.tools.base import LONGEST_ENTRY, Ids, KindName, Tool, at_most, kind_named, one_line, weightiest
from autodream.edits.tools.revise import drawn_on
from autodream.edits.topics import Topics, section_in_main, transfer
from autodream.memory.annotations import annotated, annotations_in, project_comment, project_of
from autodream.memory.blocks import Block
from autodream.memory.conventions import HOSTS_OWN_SECTION
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import ESSENTIAL, NEEDED_KINDS, STANDING_KINDS, Kind, Record, Voice
from autodream.memory.layout import Role
from autodream.memory.markers import Mark, marks_in, with_marks
from autodream.memory.memory import Entry
from autodream.text.detection import content_terms
from autodream.text.values.dates import WrittenDate, named_months, possible_dates
from autodream.verify.change import Claim
from autodream.verify.claims import leaked_secrets, unearned_marks, unfounded_values

Essential = Annotated[bool, Meta(description="Among the last to leave, after what is vital, a rule or near")]
_LASTING_KINDS = {*STANDING_KINDS, Kind.DECISION, Kind.LESSON}
_AFTERMATH_DAYS = 31  # for which something may hold after the last day that it names


class Classify(Tool, frozen=True):
    """Set the kind of entries, and perhaps the day after which they no longer hold."""

    ids: Ids
    kind: KindName
    expires: date | None = None
    essential: Essential = False
    sensitive: bool = False

    def apply(self, editor: Editor) -> Effect:
        kind, entries, today = kind_named(self.kind), _notes(editor, self.ids), editor.draft.today
        if kind is None:
            raise Mistake(f"kind is one of {', '.join(Kind)}")
        if self.expires:
            _check_named(self.expires, entries, today)
        for record in (entry.record for entry in entries if entry.record.kind is not kind):
            _check_may_become(record, kind)
        for record in (entry.record for entry in entries):
            if record.kind is not kind:
                # Its clock starts anew, or classifying would be a way around the cap on losses.
                record.was_needed = record.is_needed and kind not in NEEDED_KINDS
                record.kind, record.judged = kind, today
            record.expires = self.expires or record.expires
            record.weight = ESSENTIAL if self.essential else record.weight
            record.sensitive |= self.sensitive
        return Effect(sets_an_end=bool(self.expires))


class Move(Tool, frozen=True):
    """Refile entries word for word, in their own order, with what they introduce or have under them."""

    ids: Ids
    file: str
    section: str

    def apply(self, editor: Editor) -> Effect:
        draft, named = editor.draft, _notes(editor, self.ids)
        path = writable_path(draft, self.file, editor.snapshot.off_limits)
        place = find_place(draft, path, self.section, "")
        by_file = _pieces_by_file(editor, named)
        for origin, piece in ((origin, piece) for origin, pieces in by_file.items() for piece in pieces):
            # A pin of its own goes with an entry, which may then change places within its file.
            stays_pinned = path == origin and Mark.PIN in marks_in(piece.entries[0].text)
            for block in piece.entries:
                (checks.may_change if stays_pinned else checks.may_leave)(editor, _entry_of(editor, block))
            if (project := project_of_entry(root := piece.entries[0])) != project_of(root.raw):
                raise Mistake(f"{root.id} holds only for {project}, by the entry above it; move that one")
        if place.inherited_marks:
            raise refuse("permanent", "that section is marked, and only the owner puts entries under a mark")
        headings = Claim("", new_headings=place.new_headings)
        known = [draft.main.render(), *(entry.text for entry in named)]
        refuse_any(unfounded_values(place.new_headings, lambda: "\n".join(known)))
        refuse_any([*leaked_secrets(headings), *unearned_marks(headings, (), (), draft.preserve)])
        ensure_page(draft, path, editor.catalog)
        emptied = {above for entry in named for above in entry.block.lineage()}
        for origin, pieces in by_file.items():
            transfer(draft, pieces, origin, path, lambda run: draft.section(path, self.section))
            for record in (draft.index.records[block.id] for piece in pieces for block in piece.entries):
                record.home = record.home_parent = ""
                record.subject = (self.section or path) if draft.layout.is_shelf(path) else ""
        _drop_emptied(editor, emptied)
        if draft.layout.role(path) is Role.EPISODE:
            refresh_header(draft, path)
        return Effect(touched=[entry.id for entry in named])


class Condense(Tool, frozen=True):
    """Put one short entry in the place of these, which move word for word to a page. Code adds its path."""

    ids: Ids
    text: Annotated[str, at_most(description="What it is and how it stands, with values only as the entries have them")]
    kind: KindName | None = None
    expires: date | None = None
    essential: Essential = False
    section: Annotated[str, Meta(description="For the new entry, if not where they stood")] = ""

    def apply(self, editor: Editor) -> Effect:
        draft, main = editor.draft, editor.draft.layout.main
        by_file = _pieces_by_file(editor, _notes(editor, self.ids))
        originals = [_entry_of(editor, b) for pieces in by_file.values() for piece in pieces for b in piece.entries]
        for entry in originals:
            checks.may_leave(editor, entry)
            if entry.path != main and not draft.layout.is_shelf(entry.path):
                raise Mistake(f"{entry.id} is in {entry.path}, which takes no room in {main}")
        check_one_project((project_of_entry(entry.block) for entry in originals), "condense each by itself")
        if self.expires:
            _check_named(self.expires, originals, draft.today)
        topics, home = Topics(draft, editor.snapshot, editor.catalog), _shared_section(editor, originals)
        is_hosts = all(entry.block.is_hosts for entry in originals)
        title = HOSTS_OWN_SECTION if is_hosts else home or _shared_section(editor, originals[:1])
        page = topics.page_for(title, sum(len(entry.block.source) for entry in originals))
        page = page if main in by_file else originals[0].path
        section = self.section or ("" if HOSTS_OWN_SECTION in title else title) or editor.catalog["files"]["notes"]
        claim = self._claim(editor, originals, section, "" if is_hosts else page)

        _check_nothing_needed_is_hidden(claim.text, originals)

        project = project_comment(project_of_entry(originals[0].block))
        emptied = {above for entry in originals for above in entry.block.lineage()}
        for path in by_file:
            note_days(draft, path)
        heading = draft.section(main, section)
        if pieces := by_file.get(main):
            topics.shelve(Parcel(pieces, pieces[0].rank, title, is_whole=True), main, page)
        # The host's own scraps have so many triggers that these would outweigh the line.
        steering = project if is_hosts else [*annotations_in(*(entry.text for entry in originals)), *project]
        summary = draft.add(
            annotated(claim.text, steering), main, heading, draft.new_record(source=page), is_step=False
        ).record
        kinds = {entry.record.kind for entry in originals if entry.record.kind in NEEDED_KINDS}
        summary.kind = weightiest(*kinds, kind_named(self.kind))
        # Its end may not take with it a rule or vital fact that has none.
        is_lasting = any(entry.record.kind in kinds and not entry.record.expires for entry in originals)
        summary.expires = None if is_lasting else self.expires
        summary.weight = ESSENTIAL if self.essential else None
        summary.sensitive = any(entry.record.sensitive for entry in originals)
        note_days(draft, main)
        for record in (entry.record for entry in originals):
            record.condensed, record.judged = summary.id, draft.today
            record.days = tuple(day for day in record.days if day not in summary.days)
        _drop_emptied(editor, emptied)
        said = claim.text.removesuffix(f" → {page}")
        assertion = Assertion("condense", said, grounds=claim.sums_up, is_weighty=bool(kinds))
        return Effect(f"ok {summary.id}", [claim], touched=[summary.id], assertion=assertion)

    def _claim(self, editor: Editor, originals: Sequence[Entry], section: str, page: str) -> Claim:
        held = {mark for entry in originals for mark in marks_in(entry.text)}
        text = with_marks(one_line(self.text, LONGEST_ENTRY).strip("| "), held & {Mark.HIGH})
        place = find_place(editor.draft, editor.draft.layout.main, section, text)
        texts = drawn_on(editor, originals)
        claim = Claim(f"{text} → {page}" if page else text, new_headings=place.new_headings, sums_up=texts, page=page)
        checks.is_supported(editor, claim, place.inherited_marks, held)
        return claim


def _check_may_become(record: Record, kind: Kind) -> None:
    voices = [item.voice or Voice.NOTE for item in record.evidence]
    if kind is Kind.RULE and voices and not any(voice.has_authority for voice in voices):
        raise refuse("voice", f"{record.id} rests on neither the owner's words nor a note, so it is no rule")
    if record.is_needed and kind not in _LASTING_KINDS:
        raise refuse("grounded", f"{record.id} is a {record.kind} entry, and would fade as {kind}; give it standing")


def _notes(editor: Editor, ids: Sequence[str]) -> list[Entry]:
    entries = editor.entries(ids)
    for entry in entries:
        checks.is_no_reading(entry.record)
    return entries


def _entry_of(editor: Editor, block: Block) -> Entry:
    entry = editor.draft.entry(block.id)
    assert entry
    return entry


def _pieces_by_file(editor: Editor, entries: Sequence[Entry]) -> dict[str, list[Piece]]:
    blocks = {entry.block for entry in entries}
    return {path: pieces_holding(editor.draft.page(path), blocks) for path in dict.fromkeys(e.path for e in entries)}


def _shared_section(editor: Editor, entries: Sequence[Entry]) -> str:
    return SECTION_SEPARATOR.join(shared_titles(section_in_main(editor.draft, e.block, e.path) for e in entries))


def _drop_emptied(editor: Editor, headings: set[Block]) -> None:
    draft = editor.draft
    Topics(draft, editor.snapshot, editor.catalog).drop_empty_sections(
        lambda heading: heading in headings and heading is not draft.main.opening and not draft.is_fixed(heading)
    )


def _check_nothing_needed_is_hidden(text: str, originals: Sequence[Entry]) -> None:
    said = content_terms(text)
    for entry in (entry for entry in originals if entry.record.kind in NEEDED_KINDS):
        own = content_terms(entry.block.masked)
        if 2 * len(own & said) < len(own):
            advice = "keep most of its own words in the text, or leave it out, or move it first"
            raise refuse("conserved", f"{entry.id} is a {entry.record.kind} entry, which must stay loaded: {advice}")


def _check_named(last_day: date, entries: Sequence[Entry], today: date) -> None:
    """An end is a way into the archive, so it needs a date in the text; if it is past, in each section's."""
    groups: dict[Block | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.block.heading if last_day < today else None].append(entry)
    # From the day after, since "before June" ends on the last of May.
    after = min(last_day, date.max - timedelta(1)) + timedelta(1)
    days = [after - timedelta(back) for back in range(min(_AFTERMATH_DAYS + 1, after.toordinal()))]
    for group in groups.values():
        text = "\n".join(part for entry in group for part in (*entry.block.headings, entry.text))
        dates = [found for readings in possible_dates(text) for found in readings]
        months = (WrittenDate(None, month, None, match.span()) for month, match in named_months(text))
        dates += [bare for bare in months if not any(found.month == bare.month for found in dates)]
        if not any(found.fits(day) for found in dates for day in days):
            raise refuse(
                "grounded", f"{group[0].id} names no day on or shortly before {last_day}, so it cannot end then"
            )
