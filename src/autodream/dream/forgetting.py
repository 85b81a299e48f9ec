"""`forget`: taking an entry out on the owner's word, so that no dream brings it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from autodream.dream.echoes import earlier_texts, remarks_on
from autodream.dream.leftovers import evidence_for_undone, leftovers
from autodream.dream.topics import parent_title, topics_of
from autodream.errors import Failure, Unsafe, Violation
from autodream.logs.passage import Passage
from autodream.memory.archive import Reason, without_items
from autodream.memory.draft import Draft
from autodream.memory.index import Record
from autodream.memory.lookup import Wording, pick, wordings
from autodream.memory.markers import Mark
from autodream.memory.memory import Entry
from autodream.memory.text import shorten
from autodream.memory.traces import Traces, is_distinctive, spaced
from autodream.store.commit import Operation
from autodream.store.purge import Purged, erase_everywhere
from autodream.store.recollect import passages_in
from autodream.store.snapshot import Snapshot
from autodream.verify.change import Author


def forget(snapshot: Snapshot, what: str) -> tuple[Operation, str]:
    """Returns the finished operation and what to say of it. The caller holds the lock."""
    operation, draft = Operation(snapshot, "forget", Author.OWNER), snapshot.draft()
    known = list(wordings(draft))
    chosen = pick(known, what)
    if chosen.record.forgotten:
        raise Failure(f"{chosen.record.id} is already forgotten. `--purge` also erases its text.")
    records = _family(draft, chosen, may_erase=False)
    if entry := draft.entry(chosen.record.id):
        draft.archive(entry, Reason.FORGOTTEN)
    _keep_away(snapshot, draft, records, [w.text for w in known if w.record in records])
    topics_of(snapshot, draft).refresh_pointer(may_grow=False)
    operation.commit(draft)
    nested = f", with the {len(records) - 1} nested under it" if len(records) > 1 else ""
    text = shorten(next(w.masked for w in known if w.record is chosen.record), 200)
    return operation, (
        f"Forgot {chosen.record.id}{nested}: {text}\n"
        f"It stays in {draft.layout.archive}; `autodream restore {chosen.record.id}` brings it back."
    )


@dataclass
class Purge:
    """What a purge would erase. Making one changes nothing."""

    snapshot: Snapshot
    draft: Draft
    doomed: list[Wording]

    @classmethod
    def of(cls, snapshot: Snapshot, what: str) -> "Purge":
        """The entry, its children, the entries merged into it, and others with the very same words."""
        draft = snapshot.draft()
        known = list(wordings(draft))
        known += list(leftovers(snapshot, draft, known))
        chosen = next((w for w in known if w.state == "staged" and w.record.id == what), None) or pick(known, what)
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
    def listing(self) -> str:
        return "\n".join(wording.line for wording in self.doomed)

    def carry_out(self) -> Purged:
        """The caller holds the lock."""
        snapshot, draft = self.snapshot, self.draft
        records = list(dict.fromkeys(wording.record for wording in self.doomed))
        for wording in self.doomed:
            if wording.state == "undone":
                wording.record.outdated += evidence_for_undone(snapshot, wording)
            elif wording.state == "staged":  # its tombstone needs an entry's id
                wording.record.id = draft.new_record(source="").id
        ids = {record.id for record in records}
        texts = [*(wording.text for wording in self.doomed), *earlier_texts(snapshot, records)]
        texts += [parent_title(w.text) for w in self.doomed if any(r.home_parent == w.record.id for r in records)]
        passages = _keep_away(snapshot, draft, records, texts)
        emptied = set()
        for entry in filter(None, map(draft.entry, [record.id for record in records])):
            emptied |= set(entry.block.lineage())
            draft.archive(entry, Reason.FORGOTTEN)
            _drop_empty_headings(draft, entry)
        topics = topics_of(snapshot, draft)
        topics.drop_empty_sections(lambda h: h in emptied and h.text in draft.index.added_headings)
        topics.refresh_pointer(may_grow=False)
        # What those steps added to the archive is dropped with the rest.
        archive = without_items(snapshot.files.get(draft.layout.archive, ""), lambda item: item.id in ids)
        draft.files[draft.layout.archive] = archive or "# Archive\n\n"
        for record in records:
            draft.index.records[record.id] = _tombstone(record)
        return erase_everywhere(snapshot, draft, ids, texts, list(remarks_on(snapshot, draft, ids, texts)), passages)


def _family(draft: Draft, chosen: Wording, may_erase: bool) -> list[Record]:
    """The records that go, once it is clear that they may."""
    if chosen.state == "episode":
        raise Failure(f"{chosen.record.id} is an episode. Delete its lines, or {chosen.file}, by hand: they stay gone.")
    entry = draft.entry(chosen.record.id)
    family = [entry, *draft.children(entry)] if entry else []
    for member in family:
        by_hand = f"Take its mark off in {member.path}, or delete it there"
        if Mark.PERMANENT in member.block.marks:
            raise Unsafe([Violation("permanent", f"{member.id} is PERMANENT, so no command removes it. {by_hand}")])
        if not may_erase and member.block.is_pinned(draft.preserve):
            raise Unsafe([Violation("pinned", f"{member.id} is pinned, so it is never archived. {by_hand}")])
        if not may_erase and member.block.holds_secret:
            raise Unsafe(
                [Violation("secrets", f"{member.id} holds a credential, which the archive would keep. Add --purge")]
            )
    return [member.record for member in family] or [chosen.record]


def _keep_away(snapshot: Snapshot, draft: Draft, records: Sequence[Record], texts: Iterable[str]) -> list[Passage]:
    """Mark records forgotten, with every passage that they cite or that says the same. Returns those passages."""
    traces, cited = Traces(texts), {item.key for record in records for item in record.evidence + record.outdated}
    passages = [p for p in passages_in(snapshot, sorted(snapshot.logs)) if p.key in cited or traces.found_in(p.text)]
    records[0].outdated += {p.key: p.evidence[0] for p in passages if p.key not in cited}.values()
    for record in records:
        record.archived, record.forgotten, record.updated = True, True, draft.today
    return passages


def _drop_empty_headings(draft: Draft, entry: Entry) -> None:
    """In a topic file a heading may repeat the entry's words."""
    page = draft.page(entry.path)
    for heading in entry.block.lineage() if draft.layout.is_topic(entry.path) else ():
        if heading in page.headings and heading is not page.title and len(page.family(heading)) == 1:
            page.remove([heading])


def _tombstone(record: Record) -> Record:
    """No words, only the hashes by which the entry and its passages are known if they turn up again."""
    return Record(
        record.id,
        created=record.created,
        last_referenced=record.last_referenced,
        archived=True,
        fingerprint=record.fingerprint,
        updated=record.updated,
        outdated=record.outdated + record.evidence,
        forgotten=True,
    )
