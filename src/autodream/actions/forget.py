"""`forget`: taking an entry out on the owner's word, so that no dream brings it back."""

from collections.abc import Callable, Iterable, Sequence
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
from autodream.edits.subjects import parent_title
from autodream.edits.summaries import echoes
from autodream.errors import Failure, Unsafe, Violation
from autodream.logs.passage import Passage
from autodream.memory.adoption import summary_of
from autodream.memory.archive import Reason, with_items, without_items
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.lookup import Wording, pick, wordings
from autodream.memory.markers import Mark, marks_in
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
            raise Failure("Nothing was changed, because the entry was edited meanwhile. Run the command again.")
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

    @classmethod
    def of(cls, snapshot: Snapshot, what: str) -> "Forgetting":
        draft = intact_draft(snapshot)
        known = list(wordings(draft))
        chosen = pick(known, what)
        if chosen.record.forgotten:
            raise Failure(f"{chosen.record.id} is already forgotten. `--purge` also erases its text.")
        nested = [] if chosen.state == "earlier wording" else _family(draft, chosen, may_erase=False)[1:]
        return cls(snapshot, draft, known, chosen, nested)

    @property
    def question(self) -> str:
        """Empty if nothing goes but what was named, and that has no mark."""
        lines = [wording.line for wording in self.known if wording.is_live and wording.record in self.nested]
        more = ["and what is nested under it or sums it up:", *lines] if lines else []
        is_marked = self.chosen.is_live and _marked_by_dreams(self.draft, [self.chosen.record])
        opening = "This is marked to be kept, and would be forgotten:" if is_marked else "This would forget:"
        return "\n".join([opening, self.chosen.line, *more]) if more or is_marked else ""

    def carry_out(self) -> Done:
        snapshot, draft, chosen = self.snapshot, self.draft, self.chosen
        entry_id, text = chosen.record.id, shorten(chosen.masked, 200)
        account = Account(released=_marked_by_dreams(draft, [chosen.record, *self.nested]))
        if chosen.state == "earlier wording":
            _keep_away(snapshot, draft, [_split_off(snapshot, draft, chosen)], [chosen.text])
            present = shorten(next(w.masked for w in self.known if w.record is chosen.record), 200)
            told = f"Forgot an earlier wording of {entry_id}: {text}\nThe entry itself stays: {present}"
        else:
            records = [chosen.record, *self.nested]
            for entry in filter(None, (draft.entry(record.id) for record in records)):
                draft.archive(entry, Reason.FORGOTTEN)
            _keep_away(snapshot, draft, records, [w.text for w in self.known if w.record in records])
            refresh_lines(snapshot, draft)
            nested = f", with the {len(self.nested)} nested under it or summing it up" if self.nested else ""
            told = (
                f"Forgot {entry_id}{nested}: {text}\n"
                f"It stays in {draft.layout.archive}; `autodream restore {entry_id}` brings it back."
            )
        changeset = Changeset.of(Operation.begin(snapshot, "forget", Author.OWNER), draft)
        return Done(commit(changeset, account=account).event.changes, told)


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
        chosen = next((w for w in known if w.state == "staged" and w.record.id == what), None) or pick(known, what)
        if chosen.state == "earlier wording" and not chosen.record.forgotten:
            same = (w for w in known if w.record is chosen.record and w.item and w.text == chosen.text)
            return cls(snapshot, draft, [wording for wording in same if wording.state == chosen.state], is_wording=True)
        records = _family(draft, chosen, may_erase=True)
        for twin in known:
            is_same = is_distinctive(chosen.text) and spaced(twin.text) == spaced(chosen.text)
            if is_same and twin.state != "earlier wording" and twin.record not in records:
                records += _family(draft, twin, may_erase=True)
        for record in records:  # the list grows as it is walked
            records += [
                other
                for other in draft.index.records.values()
                if (other.archived and other.successor == record.id) or other.home_parent == record.id
                if other not in records
            ]
        return cls(snapshot, draft, [wording for wording in known if wording.record in records])

    @property
    def question(self) -> str:
        return "\n".join(
            ["This erases for good, and no earlier change can then be undone:", *(w.line for w in self.doomed)]
        )

    def carry_out(self) -> Purged:
        snapshot, draft = self.snapshot, self.draft
        records = list(dict.fromkeys(wording.record for wording in self.doomed))
        account = Account(released=_marked_by_dreams(draft, records))
        if self.is_wording:
            records = [_split_off(snapshot, draft, self.doomed[0])]
        for wording in self.doomed:
            if wording.state == "undone":
                wording.record.outdated += evidence_for_undone(snapshot, wording)
            elif wording.state == "staged":  # its tombstone needs an entry's id
                wording.record.id = draft.new_record(source="").id
        ids = {record.id for record in records}
        texts = [*(wording.text for wording in self.doomed), *earlier_texts(snapshot, records)]
        texts += [parent_title(w.text) for w in self.doomed if any(r.home_parent == w.record.id for r in records)]
        passages = _keep_away(snapshot, draft, records, texts)
        sections = [w.item.origin.partition("#")[2] for w in self.doomed if w.item] + [r.home for r in records]
        titles = {title for section in sections for title in section.split(SECTION_SEPARATOR)}
        topics = (draft.page(r.path) for r in records if draft.layout.is_topic(r.path) and r.path in draft.files)
        titles.update(page.title.text for page in topics if page.title)
        for entry in filter(None, map(draft.entry, [record.id for record in records])):
            titles.update(entry.block.headings)
            draft.archive(entry, Reason.FORGOTTEN)
        titles = headings_made_for(snapshot, draft, titles - {""}, ids)
        _drop_headings(draft, titles)
        refresh_lines(snapshot, draft)
        # What those steps added to the archive is dropped with the rest.
        items = {wording.item.lines for wording in self.doomed if wording.item}
        archive = without_items(
            snapshot.files.get(draft.layout.archive, ""), lambda item: item.id in ids or item.lines in items
        )
        draft.files[draft.layout.archive] = with_items(archive, "")
        for record in records:
            draft.index.records[record.id] = _tombstone(record)
        remarks = list(remarks_on(snapshot, draft, ids, [*texts, *titles]))
        return erase_everywhere(snapshot, draft, ids, texts, remarks, passages, titles, account)


def _split_off(snapshot: Snapshot, draft: Draft, wording: Wording) -> Record:
    """A record for an earlier wording alone, with the passages that say what only that wording said."""
    entry = wording.record
    echo, traces = Echo(wording.text, content_terms(entry.summary)), Traces([wording.text])
    files = sorted({item.file for item in entry.outdated}.intersection(snapshot.logs))
    keys = {p.key for p in passages_in(snapshot, files) if echo.is_in(p.text, 1) or traces.found_in(p.text)}
    keys -= {item.key for item in entry.evidence}
    record = draft.new_record(entry.source)
    record.summary, record.fingerprint = summary_of(wording.masked), fingerprint(wording.text)
    record.target, record.successor = entry.target, entry.id
    record.outdated = [item for item in entry.outdated if item.key in keys]
    entry.outdated = [item for item in entry.outdated if item.key not in keys]
    return record


def _family(draft: Draft, chosen: Wording, may_erase: bool) -> list[Record]:
    """The records that go, once it is clear that they may."""
    if chosen.state == "episode":
        raise Failure(f"{chosen.record.id} is an episode. Delete its lines, or {chosen.file}, by hand: they stay gone.")
    entry = draft.entry(chosen.record.id)
    family = [entry, *draft.children(entry)] if entry else []
    released = _marked_by_dreams(draft, [member.record for member in family])
    for member in family:
        by_hand = f"Take its mark off in {member.path}, or delete it there"
        if Mark.PERMANENT in member.block.marks and member.id not in released:
            raise Unsafe([Violation("permanent", f"{member.id} is PERMANENT, so no command removes it. {by_hand}")])
        if not may_erase and (member.block.is_pinned or member.record.preserved) and member.id not in released:
            raise Unsafe([Violation("pinned", f"{member.id} is pinned, so it is never archived. {by_hand}")])
        if not may_erase and draft.holds_secret(member.block):
            raise Unsafe(
                [Violation("secrets", f"{member.id} holds a credential, which the archive would keep. Add --purge")]
            )
    records = [member.record for member in family] or [chosen.record]
    return records + _summaries_of(draft, records, [member.text for member in family] or [chosen.text])


def _marked_by_dreams(draft: Draft, records: Sequence[Record]) -> set[str]:
    """The ids of those that a dream added with a mark of their own, and that nobody has edited since."""
    entries = filter(None, (draft.entry(record.id) for record in records if record.evidence and not record.edited))
    held = {Mark.PERMANENT, Mark.PIN}
    return {
        e.id
        for e in entries
        if e.block.written_id and e.block.marks & held and e.block.marks & held <= marks_in(e.text)
    }


def _summaries_of(draft: Draft, records: Sequence[Record], texts: Sequence[str]) -> list[Record]:
    """The lines that stand for these entries, and would go on saying what they said."""
    found = []
    for summary in filter(None, map(draft.entry, dict.fromkeys(record.condensed for record in records))):
        others = [r for r in draft.index.live if r.condensed == summary.id and r not in records]
        if echoes(draft, summary, texts, others) and not draft.is_fixed(summary.block):
            found += [member.record for member in (summary, *draft.children(summary))]
    return found


def _keep_away(snapshot: Snapshot, draft: Draft, records: Sequence[Record], texts: Iterable[str]) -> list[Passage]:
    """Mark records forgotten, with every passage that they cite or that says the same. Returns those passages."""
    traces, cited = Traces(texts), {item.key for record in records for item in record.evidence + record.outdated}
    successor = draft.index.records.get(records[0].successor)
    spared = {item.key for item in successor.evidence} if successor and successor not in records else set()
    saying = (p for p in passages_in(snapshot, sorted(snapshot.logs)) if p.key in cited or traces.found_in(p.text))
    passages = [passage for passage in saying if passage.key not in spared]
    records[0].outdated += {p.key: p.evidence[0] for p in passages if p.key not in cited}.values()
    for record in records:
        record.archived, record.forgotten, record.updated = True, True, draft.today
        record.edited = snapshot.workspace.now() if record.successor else None  # an old value may hold again one day
    return passages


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
