"""Adding an entry."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, structs

from autodream.edits import checks
from autodream.edits.edit import Assertion, Effect, Mistake, Overruled, refuse
from autodream.edits.editor import Editor
from autodream.edits.overtaken import overtaken
from autodream.edits.pages import append_to_episode, ensure_page, episode_line, refresh_header
from autodream.edits.placement import Position, find_place, join_subject, subject_away, writable_path
from autodream.edits.projects import check_one_project, project_of_entry, project_of_passages
from autodream.edits.staging import add_mentions, find_candidate, new_candidate, passages_of
from autodream.edits.subjects import small_subject
from autodream.edits.tools.base import (
    LONGEST_ENTRY,
    EntryText,
    KindName,
    Sensitive,
    Sources,
    Tool,
    kind_named,
    one_line,
)
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.annotations import annotated, project_comment
from autodream.memory.document import SECTION_SEPARATOR, heading_key
from autodream.memory.draft import Draft
from autodream.memory.index import NEEDED_KINDS, Kind, Record
from autodream.memory.layout import Role
from autodream.memory.markers import with_marks
from autodream.store.state import Staged, StagedFact
from autodream.text.lines import fingerprint, shorten
from autodream.text.values.dates import written_dates
from autodream.verify.change import Claim

_MOST_TAGS = 5
_DISTINCTIVE_BYTES = 25  # a shorter text, such as "port 5432", means something else in another place


class Remember(Tool, frozen=True):
    """Add one entry. A text that starts with | is a row for that section's table."""

    text: EntryText
    section: Annotated[str, Meta(description="A heading, or Heading > Subheading. Made if missing")]
    sources: Sources
    kind: KindName | None = None
    file: Annotated[str, Meta(description="MEMORY.md (default), procedures, episodes/NAME or topics/NAME")] = ""
    under: Annotated[str, Meta(description="Id of a bullet to nest this under")] = ""
    expires: Annotated[date, Meta(description="Last day on which it holds")] | None = None
    related: Annotated[list[str], Meta(description="Ids")] = []
    tags: Annotated[list[str], Meta(extra_json_schema={"maxItems": _MOST_TAGS})] = []
    status: Annotated[Literal["active", "completed", "paused"], Meta(description="Of an episode")] | None = None
    sensitive: Sensitive = False

    def apply(self, editor: Editor) -> Effect:
        passages = editor.passages(self.sources)
        text, kind = one_line(self.text, LONGEST_ENTRY), kind_named(self.kind)
        above = editor.entry(self.under).block.masked if self.under else self.section
        note = ", ".join(filter(None, (kind, f"until {self.expires}" if self.expires else "", f"under {above}")))
        assertion = Assertion("add", text, note=note, is_weighty=kind in NEEDED_KINDS)
        if kind is Kind.RULE:
            checks.has_authority(editor, assertion, passages)
        assertion = structs.replace(assertion, overtaken=overtaken(editor, text, passages))
        is_known = any(not record.archived for record in editor.draft.worded(fingerprint(self.text)))
        skips_gate = editor.assignment.is_approved or is_known or any(passage.marks for passage in passages)
        if editor.staged is None or skips_gate:
            return structs.replace(self.add(editor, passages), assertion=assertion)
        candidate = self.stage(editor, editor.staged, passages)
        return Effect(f"staged as {candidate.id}", cited=passages, assertion=assertion)

    def stage(
        self, editor: Editor, staged: Staged, passages: Sequence[Passage], named: str = "", topics: Sequence[str] = ()
    ) -> StagedFact:
        text = one_line(self.text, LONGEST_ENTRY)
        path = writable_path(editor.draft, self.file, editor.snapshot.off_limits)
        place = find_place(editor.draft, path, self.section, text)
        candidate = find_candidate(staged, editor.aliases.get(named, named), text)
        earlier = passages_of(candidate) if candidate else []
        checks.is_supported(
            editor, Claim(text, [*earlier, *passages], new_headings=place.new_headings), place.inherited_marks
        )
        candidate = candidate or new_candidate(staged)
        candidate.text, candidate.section, candidate.file = text, self.section, self.file
        candidate.kind, candidate.expires = kind_named(self.kind), self.expires
        candidate.sensitive |= self.sensitive
        add_mentions(candidate, passages, list(map(editor.draft.redact, topics)))
        return candidate

    def add(self, editor: Editor, passages: Sequence[Passage]) -> Effect:
        draft = editor.draft
        text, kind = one_line(self.text, LONGEST_ENTRY), kind_named(self.kind)
        path = writable_path(draft, self.file, editor.snapshot.off_limits)
        related = [editor.record(other) for other in self.related]
        if draft.layout.role(path) is Role.EPISODE:
            record, claims = self._add_to_episode(editor, path, text, passages)
            record.expires = expiry(self.expires, "", passages) or record.expires
        else:
            if kind is Kind.TASK and not text.startswith(("[ ]", "[x]", "[X]", "|")):
                text = f"[ ] {text}"
            marks = {mark for passage in passages for mark in passage.sure_marks}
            text = with_marks(text, marks)
            adding = self
            if path == draft.layout.main and not marks and kind not in (Kind.VITAL, Kind.RULE) and not self.under:
                away = subject_away(draft, self.section, small_subject(editor.snapshot.workspace.budget))
                page = away.path if away else editor.linked_pages.home(self.section, text)
                path = writable_path(draft, page or path, editor.snapshot.off_limits)
                adding = structs.replace(self, section=away.section) if away else self
            record, claims = adding._add_entry(editor, path, text, passages)
            record.kind = record.kind or kind
            if claims or not record.is_needed:  # else `revise` gives it an end, on the right word
                record.expires = expiry(self.expires, text if kind is Kind.PLAN else "", passages) or record.expires
        held = claims[0].text if claims else entry.text if (entry := draft.entry(record.id)) else text
        effect = editor.cite(record, passages, claims, held)
        record.sensitive |= self.sensitive
        tags = {shorten(tag, 30).lower() for tag in self.tags[:_MOST_TAGS] if not draft.redact.finds_in(tag)}
        record.tags = tuple(sorted(tags.union(record.tags)))
        for other in related:
            draft.link([record, other])
        if draft.layout.role(path) is Role.EPISODE:
            refresh_header(draft, path, self.status)
        return effect

    def _add_entry(
        self, editor: Editor, path: str, text: str, passages: Sequence[Passage]
    ) -> tuple[Record, list[Claim]]:
        draft = editor.draft
        place = self._place(editor, path, text)
        claim = Claim(text, passages, new_headings=place.new_headings, is_binding=kind_named(self.kind) is Kind.RULE)
        checks.is_supported(editor, claim, place.inherited_marks)
        _check_not_reopened(editor, text, passages)
        _check_not_forgotten(editor, text, passages)
        project = project_of_passages(passages)
        if project and place.parent and place.parent.shape == "bullet":  # the host would give it to the parent too
            check_one_project((project, project_of_entry(place.parent)), "do not nest it")
        if project and text.startswith("|"):  # and to the whole table
            raise Mistake(f"this holds only for {project}; give it as a bullet, not as a row")
        text = annotated(text, project_comment(project))
        # Under a subheading or a bullet, the same words may be a field of another subject.
        is_part = bool(self.under) or SECTION_SEPARATOR in self.section or _is_subsection(draft, place)
        for twin in filter(None, (draft.entry(record.id) for record in draft.worded(fingerprint(text)))):
            is_there = twin.block.parent is place.parent and not place.new_headings
            is_distinctive = len(text.encode()) >= _DISTINCTIVE_BYTES and not is_part and not twin.record.subject
            is_read_again = any(item.key == passage.key for item in twin.record.evidence for passage in passages)
            if is_there or is_distinctive or (is_read_again and twin.id in draft.found):
                return twin.record, []
        parent = place.parent
        if place.new_headings or parent is None:
            ensure_page(draft, place.path, editor.catalog)
            parent = draft.section(place.path, self.section)
        entry = draft.add(text, place.path, parent, draft.new_record(source=""))
        join_subject(draft, entry)
        return entry.record, [claim]

    def _place(self, editor: Editor, path: str, text: str) -> Position:
        if not self.under:
            return find_place(editor.draft, path, self.section, text)
        parent = editor.entry(self.under)
        checks.is_no_reading(parent.record)
        if parent.block.shape != "bullet" or text.startswith("|"):
            raise Mistake(
                f"only a bullet can be nested, and only under a bullet; {self.under} is a {parent.block.shape}"
            )
        return Position(parent.path, parent.block, [])

    def _add_to_episode(
        self, editor: Editor, path: str, text: str, passages: Sequence[Passage]
    ) -> tuple[Record, list[Claim]]:
        standard = dict(
            zip(("timeline", "key decisions", "lessons"), editor.catalog["files"]["episode_sections"], strict=True)
        )
        has_own = self.section and not editor.draft.page(path).find_section(self.section)[1]
        meant = (title for name, title in standard.items() if heading_key(self.section) in name)
        section = self.section if has_own else next(meant, self.section)
        is_lesson = heading_key(section) in ("lessons", heading_key(standard["lessons"]))
        line = episode_line(text.strip("| "), passages[0].day, is_lesson)
        place = find_place(editor.draft, path, section, line)
        claim = Claim(line, passages, new_headings=place.new_headings)
        checks.is_supported(editor, claim, place.inherited_marks)
        ensure_page(editor.draft, path, editor.catalog)
        return append_to_episode(editor.draft, path, section, line), [claim]


class GatedRemember(Remember, frozen=True):
    """Stage one fact, or count new mentions of a staged one. Code promotes it once it has recurred."""

    candidate: Annotated[str, Meta(description="Id of the staged candidate that this mentions again")] = ""
    topics: Annotated[list[str], Meta(description="For each source, what was being worked on or discussed")] = []
    relevance: Annotated[
        float, Meta(ge=0, le=1, description="1 changes future conduct; 0.5 useful if the subject returns; else 0")
    ] = 1
    richness: Annotated[float, Meta(ge=0, le=1, description="1 has a reason and a use; 0.5 a reason; else 0")] = 0.5

    @classmethod
    def tool_name(cls) -> str:
        return Remember.tool_name()

    def stage(
        self, editor: Editor, staged: Staged, passages: Sequence[Passage], named: str = "", topics: Sequence[str] = ()
    ) -> StagedFact:
        fact = super().stage(editor, staged, passages, self.candidate, self.topics)
        fact.relevance, fact.richness = round(self.relevance * 2) / 2, round(self.richness * 2) / 2
        return fact


def expiry(given: date | None, plan: str, passages: Sequence[Passage]) -> date | None:
    """The model's date, else the latest whole one in the plan. A date already past when the plan was made is none."""
    made = min(passage.day for passage in passages)
    if given:
        return given if given >= made else None
    return last_day_of(plan, made)


def last_day_of(plan: str, made: date) -> date | None:
    days = []
    for found in written_dates(plan) if plan else ():
        try:
            days.append(date(found.year or 0, found.month, found.day or 0))
        except ValueError:
            return None
    return max(days) if days and max(days) > made else None


def _is_subsection(draft: Draft, place: Position) -> bool:
    return SECTION_SEPARATOR in draft.page(place.path).section_of(place.parent)


def _check_not_reopened(editor: Editor, text: str, passages: Sequence[Passage]) -> None:
    if text.startswith("[ ]"):
        for done in editor.draft.worded(fingerprint("[x]" + text[3:])):
            if max(passage.last_day for passage in passages) <= (done.evidence_day or done.last_referenced):
                raise refuse("grounded", f"that task is done ({done.id}), and these passages are no newer")


def _check_not_forgotten(editor: Editor, text: str, passages: Sequence[Passage]) -> None:
    for gone in editor.draft.worded(fingerprint(text)):
        is_older = max(passage.last_day for passage in passages) < (gone.updated or date.min)
        if gone.forgotten and (checks.is_later_by_hand(editor, gone, passages) if gone.edited else is_older):
            raise Overruled(Violation("grounded", "the owner has deleted that, and these passages are older"))
