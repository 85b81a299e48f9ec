"""Folding a bundle into a draft of the local memory."""

from typing import Literal

from msgspec import Struct, structs

from autodream.exchange.bundle import printable
from autodream.exchange.matching import ORIGIN, Incoming, Matcher
from autodream.exchange.numbering import Numbering, joined_archives, shared_ids
from autodream.memory.archive import parse_archive
from autodream.memory.blocks import Block, write_id
from autodream.memory.draft import Draft
from autodream.memory.index import ID, Record, without_ids
from autodream.memory.layout import ENTRY_ROLES, MEMORY_ROLES
from autodream.memory.markers import Mark
from autodream.memory.memory import Entry
from autodream.memory.splicing import Homes, splice
from autodream.text.lines import tidy
from autodream.verify.change import Claim


class Conflict(Struct):
    id: str
    local: str
    bundle: str
    winner: Literal["local", "bundle"]
    reason: str


class BundleMerge:
    def __init__(self, draft: Draft, incoming: Incoming) -> None:
        self._draft, self._incoming = draft, incoming
        self._matcher = Matcher(draft, incoming)
        self._numbering = Numbering(draft, incoming.memory.next_id)
        self._homes: Homes = {}
        self._new: dict[Block, Record] = {}
        self.conflicts: list[Conflict] = []
        self.claims: list[Claim] = []
        self.whole: dict[str, str] = {}  # files that were missing here, as they came
        self.renumbered: dict[str, str] = {}
        self.warnings: list[str] = []

    def run(self) -> None:
        pairs = self._matcher.pair_up()
        self._number(pairs)
        for entry in self._incoming.entries:
            record = pairs.get(entry.id)
            if record is None or self._comes_back(entry, record):
                self._new[entry.block] = self._record_of_newcomer(entry)
            elif twin := self._draft.entry(record.id):
                self._reconcile(entry, twin)
        for path in self._incoming.memory.paths(*MEMORY_ROLES):
            self._merge_page(path)
        for record in self._incoming.archived:
            if self._numbering.ids[record.id] not in self._draft.index.records:
                copy = self._copy(record)
                if copy.id != record.id:
                    copy.extra = {**copy.extra, ORIGIN: record.id}
                self._draft.index.records[copy.id] = copy

    def archive(self, local: str) -> str:
        return joined_archives(local, self._incoming.archive, self._numbering)

    def _number(self, pairs: dict[str, Record]) -> None:
        draft, incoming, assign = self._draft, self._incoming, self._numbering.assign
        for entry in incoming.entries:
            given = assign(entry.id, pairs[entry.id].id if entry.id in pairs else "")
            if entry.id not in pairs and given != entry.id and (entry.id in incoming.indexed or entry.block.written_id):
                self.renumbered[entry.id] = given
        for path, record in incoming.episodes.items():
            assign(record.id, draft.episode_record(path).id if path in draft.files else "")
        shared = shared_ids(draft.files.get(draft.layout.archive, ""), incoming.archive)
        for record in incoming.archived:
            twins = (
                twin.id for twin in self._matcher.namesakes(record.id) if twin.summary == draft.redact(record.summary)
            )
            assign(record.id, next(twins, shared.get(record.id, "")))
        for item in parse_archive(incoming.archive):
            if ID.fullmatch(item.id):
                assign(item.id, shared.get(item.id, ""))

    def _comes_back(self, entry: Entry, record: Record) -> bool:
        """What has only gone missing here does. What was archived is a conflict; what was forgotten stays so."""
        if not record.archived or record.id not in self._matcher.in_archive:
            return record.archived and not record.successor
        reason = "forgotten here" if record.forgotten else self._why_older(entry, record)
        self._note(entry, record, f"(archived) {record.summary}", reason)
        return not reason

    def _reconcile(self, entry: Entry, twin: Entry) -> None:
        record, text = twin.record, self._numbering.rewrite(entry.text)
        self._homes[entry.block] = twin.path, twin.block
        if tidy(twin.text) not in (tidy(text), tidy(entry.text)) and not self._matcher.is_copy(entry, record):
            reason = self._why_protected(entry, twin) or self._why_older(entry, record)
            self._note(entry, record, twin.block.masked, reason)
            if not reason:
                self.claims += [Claim(line, replaces=[twin.text]) for line in text.split("\n")]
                self._draft.reword(twin, text.replace("\n", self._draft.page(twin.path).newline))
                record.evidence = entry.record.evidence
        self._absorb(record, entry.record)

    def _why_protected(self, entry: Entry, twin: Entry) -> str:
        if Mark.PERMANENT in twin.block.marks:
            return "PERMANENT here"
        reworded = Block(twin.block.shape, entry.block.raw, twin.block.parent)
        loses_pattern = twin.record.preserved and not reworded.is_preserved(self._draft.preserve)
        if loses_pattern or (twin.block.is_pinned and not reworded.is_pinned):
            return "pinned here"
        if entry.block.is_unclosed:
            return "the bundle's text has an unclosed fence or comment"
        return "holds a credential here" if self._draft.holds_secret(twin.block) else ""

    def _why_older(self, entry: Entry, record: Record) -> str:
        is_later = entry.id in self._incoming.indexed and entry.record.last_referenced > record.last_referenced
        return "" if is_later else "not referenced later in the bundle"

    def _note(self, entry: Entry, record: Record, local: str, reason: str) -> None:
        redact = self._draft.redact
        texts = record.id, printable(redact(local)), printable(redact(entry.block.masked))
        self.conflicts.append(
            Conflict(*texts, "local", reason) if reason else Conflict(*texts, "bundle", "referenced later")
        )

    def _merge_page(self, path: str) -> None:
        draft, source = self._draft, self._incoming.memory.page(path)
        is_episode = draft.layout.role(path) not in ENTRY_ROLES
        for block in source.blocks:
            block.raw = self._numbering.rewrite(block.raw)
            if block in self._new:  # a line that was copied by hand carries its original's id
                write_id(block, self._new[block].id)
        new = self._lacking_in_episode(path) if is_episode else {b for b in source.entries if b in self._new}
        if not draft.exists(path) and len(new) == len(source.entries):
            draft.pages[path], self.whole[path] = source, source.render()
            self._homes |= {block: (path, block) for block in new}
            if path == draft.layout.main:
                draft.index.added_headings = self._incoming.memory.index.added_headings
        elif new:
            if unclosed := {block for block in new if block.is_unclosed}:
                self.warnings.append(f"The end of the bundle's {path} is left out: a fence or comment is not closed.")
            new -= unclosed
            if not draft.exists(path):
                draft.create(path, f"# {source.title.text}\n" if source.title else "")
            splice(draft, path, source, new, self._homes)
        for block in source.entries:
            if block in new and not is_episode:
                record = draft.index.records[self._new[block].id] = self._new[block]
                draft.register(record, *self._homes[block])

    def _lacking_in_episode(self, path: str) -> set[Block]:
        draft, theirs = self._draft, self._incoming.episodes[path]
        record = draft.index.records.setdefault(self._numbering.ids[theirs.id], self._copy(theirs))
        self._absorb(record, theirs)
        known = {without_ids(block.text): block for block in draft.page(path).entries}
        lacking = set()
        for block in self._incoming.memory.page(path).entries:
            if twin := known.get(without_ids(block.text)):
                self._homes[block] = path, twin
            else:
                block.id = record.id
                lacking.add(block)
        return lacking

    def _record_of_newcomer(self, entry: Entry) -> Record:
        record = self._copy(entry.record)
        record.fingerprint = ""  # so that its summary is taken from the text
        # Wherever it lands and whatever id it gets, the next import must know it again.
        record.extra = {**record.extra, ORIGIN: self._matcher.origin_of(entry)}
        return record

    def _copy(self, record: Record) -> Record:
        """An incoming record, with local ids and with no value out of its range."""
        ids, today, is_indexed = self._numbering.ids, self._draft.today, record.id in self._incoming.indexed
        return structs.replace(
            record,
            id=ids[record.id],
            summary=self._draft.redact(record.summary),
            created=min(record.created, today) if is_indexed else today,
            last_referenced=min(record.last_referenced, today) if is_indexed else today,
            reference_count=min(max(record.reference_count, 0), 1_000_000),
            related=tuple(sorted({ids[other] for other in record.related if other in ids} - {ids[record.id]})),
            successor=ids.get(record.successor, ""),
            home_parent=ids.get(record.home_parent, ""),
            condensed=ids.get(record.condensed, ""),
            extra={key: value for key, value in record.extra.items() if key != ORIGIN},
        )

    def _absorb(self, record: Record, incoming: Record) -> None:
        """Both sides may have counted the same references, so counts are not added."""
        if incoming.id in self._incoming.indexed:
            theirs = self._copy(incoming)
            record.last_referenced = max(record.last_referenced, theirs.last_referenced)
            record.reference_count = max(record.reference_count, theirs.reference_count)
            record.related = tuple(dict.fromkeys(record.related + theirs.related))
            record.tags = tuple(dict.fromkeys(record.tags + theirs.tags))
            record.kind = record.kind or theirs.kind
            record.sensitive |= theirs.sensitive
