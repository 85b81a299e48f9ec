"""`forget`: taking an entry out on the owner's word, so that no dream brings it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from autodream.actions.copies import (
    earlier_texts,
    evidence_for_undone,
    headings_made_for,
    remarks_on,
    undone_and_staged,
)
from autodream.actions.erasing import Purged, erase_everywhere
from autodream.edits.budget import refresh_lines
from autodream.edits.forgetting import (
    cites_any,
    keep_away,
    originals_of,
    predictions_from,
    put_out_of_mind,
    summaries_of,
)
from autodream.edits.subjects import parent_title
from autodream.errors import Failure, Unsafe, Violation
from autodream.memory.adoption import summary_of
from autodream.memory.archive import Reason, titles_from, with_items, without_items
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.lookup import Wording, id_in, pick, wordings
from autodream.memory.markers import PROTECTING_MARKS, Mark, marks_in
from autodream.memory.memory import Entry
from autodream.memory.traces import Echo, Traces, is_distinctive, spaced
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.store.access import held, look_at
from autodream.store.commit import Changeset, Done, Operation, commit
from autodream.store.damage import intact_draft
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.store.workspace import Workspace
from autodream.text.detection import content_terms
from autodream.text.lines import fingerprint, shorten
from autodream.verify.change import Account, Author


def forget(workspace: Workspace, what: str, purges: bool, confirm: Callable[[str], None] | None) -> Done | Purged:
    """`confirm` is asked if more goes than was named, and raises to decline. No dream waits for the answer."""
    plan = Purge.of if purges else Forgetting.of
    asked = plan(look_at(workspace), what).question if confirm else None
    if confirm and asked:
        confirm(asked)
    with held(workspace) as snapshot:
        planned = plan(snapshot, what)
        if asked not in (None, planned.question):
            raise Failure(snapshot.words("forget.meanwhile"))
        done = planned.carry_out()
        refresh_dashboard(workspace)
    return done


@dataclass
class Forgetting:
    """What `forget` would take. Making one changes nothing."""

    snapshot: Snapshot
    draft: Draft
    known: list[Wording]
    chosen: Wording
    nested: list[Record]
    is_named_by_id: bool

    @classmethod
    def of(cls, snapshot: Snapshot, what: str) -> "Forgetting":
        draft = intact_draft(snapshot)
        known = list(wordings(draft))
        chosen = pick(known, what, snapshot.words)
        if chosen.record.forgotten and (not chosen.item or chosen.item.is_hidden):
            raise Failure(snapshot.words("forget.already", id=chosen.record.id))
        nested = [] if chosen.state == "earlier wording" else _family(snapshot, draft, chosen, may_erase=False)[1:]
        return cls(snapshot, draft, known, chosen, nested, bool(id_in(what)))

    @property
    def question(self) -> str:
        """Empty if nothing goes but what was named, and that has no mark."""
        words = self.snapshot.words
        lines = [wording.line for wording in self.known if wording.is_live and wording.record in self.nested]
        more = [words("forget.and_nested"), *lines] if lines else []
        is_marked = self.chosen.is_live and _marked_by_dreams(self.draft, [self.chosen.record])
        opening = words("forget.marked" if is_marked else "forget.would")
        return "\n".join([opening, self.chosen.line, *more]) if more or is_marked else ""

    def carry_out(self) -> Done:
        """Only words that picked an entry are answered with its text, so that a wrong pick is seen."""
        snapshot, draft, chosen, words = self.snapshot, self.draft, self.chosen, self.snapshot.words
        entry_id = chosen.record.id
        text = "" if self.is_named_by_id or chosen.record.sensitive else f": {shorten(chosen.masked, 200)}"
        account = Account(released=_marked_by_dreams(draft, [chosen.record, *self.nested]))
        if chosen.item and (chosen.state == "earlier wording" or chosen.item.id != entry_id):
            if not chosen.record.forgotten:
                keep_away(snapshot, draft, [_split_off(snapshot, draft, chosen)], [chosen.text])
            owner = chosen.item.id
            draft.hide(lambda item: item.id == owner and item.text == chosen.text)
            lines = [words("forget.wording", id=owner) + text]
            if entry := draft.entry(owner):
                lines.append(words("forget.stays", text=shorten(entry.block.masked, 200)))
        else:
            places = put_out_of_mind(snapshot, draft, [chosen.record, *self.nested])
            told = words("forget.with_nested" if self.nested else "forget.done", id=entry_id, number=len(self.nested))
            lines = [told + text, words("forget.restore", id=entry_id)]
            if places:
                lines += [words("forget.still_held", places=places[:5]), words("forget.purge", id=entry_id)]
        changeset = Changeset.of(Operation.begin(snapshot, "forget", Author.OWNER), draft)
        return Done(commit(changeset, account=account).event.changes, "\n".join(lines))


@dataclass
class Purge:
    """What a purge would erase. Making one changes nothing."""

    snapshot: Snapshot
    draft: Draft
    doomed: list[Wording]
    is_wording: bool = False  # only an earlier wording goes, and its entry stays

    @classmethod
    def of(cls, snapshot: Snapshot, what: str) -> "Purge":
        """The entry, its children, the entries merged into it, and others with the very same words."""
        draft = intact_draft(snapshot)
        known = list(wordings(draft))
        known += list(undone_and_staged(snapshot, draft, known))
        staged = next((w for w in known if w.state == "staged" and w.record.id == what), None)
        chosen = staged or pick(known, what, snapshot.words)
        if chosen.state == "earlier wording" and not chosen.record.forgotten:
            same = (w for w in known if w.record is chosen.record and w.item and w.text == chosen.text)
            return cls(snapshot, draft, [wording for wording in same if wording.state == chosen.state], is_wording=True)
        records = _family(snapshot, draft, chosen, may_erase=True)
        for twin in known:
            is_same = is_distinctive(chosen.text) and spaced(twin.text) == spaced(chosen.text)
            if is_same and twin.state != "earlier wording" and twin.record not in records:
                records += _family(snapshot, draft, twin, may_erase=True)
        for record in records:  # the list grows as it is walked
            records += [
                other
                for other in draft.index.records.values()
                if (other.archived and other.successor == record.id) or other.home_parent == record.id
                if other not in records
            ]
        ids = {record.id for record in records}
        records += (wording.record for wording in known if cites_any(wording.text, ids))
        return cls(snapshot, draft, [wording for wording in known if wording.record in records])

    @property
    def question(self) -> str:
        return "\n".join([self.snapshot.words("forget.erases"), *(w.line for w in self.doomed)])

    def carry_out(self) -> Purged:
        snapshot, draft = self.snapshot, self.draft
        records = list(dict.fromkeys(wording.record for wording in self.doomed))
        account = Account(released=_marked_by_dreams(draft, records))
        if self.is_wording:
            records = [_split_off(snapshot, draft, self.doomed[0])]
        for wording in self.doomed:
            if wording.state == "undone":
                wording.record.outdated += tuple(evidence_for_undone(snapshot, wording))
            elif wording.state == "staged":  # its tombstone needs an entry's id
                wording.record.id = draft.new_record(source="").id
        ids = {record.id for record in records}
        texts = [*(wording.text for wording in self.doomed), *earlier_texts(snapshot, records)]
        texts += [parent_title(w.text) for w in self.doomed if any(r.home_parent == w.record.id for r in records)]
        texts += [block.text for block in predictions_from(draft, ids)]
        passages = keep_away(snapshot, draft, records, texts)
        sections = [w.item.section for w in self.doomed if w.item] + [r.home for r in records]
        titles = {title for section in sections for title in section.split(SECTION_SEPARATOR)}
        topics = (draft.page(r.path) for r in records if draft.layout.is_topic(r.path) and r.path in draft.files)
        titles.update(page.title.text for page in topics if page.title)
        dropped = {r.path for r in records if draft.layout.is_topic(r.path) and r.path not in draft.files}
        put_away = "".join(draft.files.get(path, "") for path in (draft.layout.archive, draft.layout.forgotten))
        titles.update(title for path in dropped for title in titles_from(put_away, path))
        for entry in filter(None, map(draft.entry, [record.id for record in records])):
            titles.update(entry.block.headings)
            draft.archive(entry, Reason.FORGOTTEN)
        titles = headings_made_for(snapshot, draft, titles - {""}, ids)
        _drop_headings(draft, titles)
        refresh_lines(snapshot, draft)
        # What those steps added to the archive is dropped with the rest.
        items = {wording.item.identity for wording in self.doomed if wording.item}
        for path in (snapshot.files.keys() & {draft.layout.forgotten}) | {draft.layout.archive}:
            kept = without_items(snapshot.files.get(path, ""), lambda item: item.id in ids or item.identity in items)
            draft.files[path] = with_items(kept, "")
        for record in records:
            draft.index.records[record.id] = _tombstone(record)
        remarks = list(remarks_on(snapshot, draft, ids, [*texts, *titles]))
        return erase_everywhere(snapshot, draft, ids, texts, remarks, passages, titles, dropped, account)


def _split_off(snapshot: Snapshot, draft: Draft, wording: Wording) -> Record:
    """A record for an earlier wording alone, with the passages that say what only that wording said."""
    entry = wording.record
    echo, traces = Echo(wording.text, content_terms(entry.summary)), Traces([wording.text])
    files = sorted({item.file for item in entry.outdated}.intersection(snapshot.logs))
    passages = passages_in(snapshot, files, with_excluded=True)
    keys = {p.key for p in passages if echo.is_in(p.text, 1) or traces.found_in(p.text)}
    keys -= {item.key for item in entry.evidence}
    record = draft.new_record(entry.source)
    record.summary, record.fingerprint = summary_of(wording.masked), fingerprint(wording.text)
    record.target, record.successor = entry.target, entry.id
    record.outdated = tuple(item for item in entry.outdated if item.key in keys)
    entry.outdated = tuple(item for item in entry.outdated if item.key not in keys)
    return record


def _family(snapshot: Snapshot, draft: Draft, chosen: Wording, may_erase: bool) -> list[Record]:
    """The records that go, once it is clear that they may."""
    if chosen.state == "episode":
        raise Failure(snapshot.words("forget.episode", id=chosen.record.id, file=chosen.file))
    entry = draft.entry(chosen.record.id)
    family = [entry, *draft.children(entry)] if entry else []
    family += filter(None, (draft.entry(record.id) for record in originals_of(draft, [m.record for m in family])))
    released = _marked_by_dreams(draft, [member.record for member in family])
    for member in family:
        is_held, named = member.id not in released, {"id": member.id, "file": member.path}
        if Mark.PERMANENT in member.block.marks and is_held:
            raise Unsafe([Violation("permanent", snapshot.words("refusals.permanent", **named))])
        if not may_erase and (member.block.is_pinned or member.record.preserved) and is_held:
            raise Unsafe([Violation("pinned", snapshot.words("forget.pinned", **named))])
        if not may_erase and draft.holds_secret(member.block):
            raise Unsafe([Violation("secrets", snapshot.words("forget.credential", **named))])
    records = [member.record for member in family] or [chosen.record]
    summaries = summaries_of(draft, records, [member.text for member in family] or [chosen.text])
    return list(dict.fromkeys(records + summaries))


def _marked_by_dreams(draft: Draft, records: Sequence[Record]) -> set[str]:
    """The ids of those that a dream added with a mark of their own, and that nobody has edited since."""
    entries = filter(None, (draft.entry(record.id) for record in records if record.evidence and not record.edited))

    def has_own_mark(entry: Entry) -> bool:
        protecting = entry.block.marks & PROTECTING_MARKS
        return bool(protecting) and protecting <= marks_in(entry.text)

    return {entry.id for entry in entries if entry.block.written_id and has_own_mark(entry)}


def _drop_headings(draft: Draft, titles: set[str]) -> None:
    """A topic file that is left with nothing but such a title is named for it, and goes too."""
    for path in draft.paths(*ENTRY_ROLES):
        if not any(title in draft.files.get(path, "") for title in titles):
            continue
        page = draft.page(path)
        page.remove_empty_headings(titles)
        if draft.layout.is_topic(path) and not page.render().strip():
            draft.discard(path)


def _tombstone(record: Record) -> Record:
    """No words, only the hashes by which the entry and its passages are known if they turn up again."""
    return Record(
        record.id,
        created=record.created,
        last_referenced=record.last_referenced,
        archived=True,
        fingerprint=record.fingerprint,
        updated=record.updated,
        edited=record.edited,
        outdated=record.outdated + record.evidence,
        forgotten=True,
    )
