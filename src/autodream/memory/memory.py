"""A workspace's memory as entries with ids: the Markdown files and the index, seen together."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from autodream.memory.adoption import Placed, anchor_of, assign_ids, summary_of
from autodream.memory.archive import Archived, Reason
from autodream.memory.blocks import Block
from autodream.memory.document import Document
from autodream.memory.forgotten import all_archived
from autodream.memory.health import Health, measure_health, section_coverage
from autodream.memory.index import ID, VERSION, Index, Kind, Record, format_id, id_number, parse_index, path_in
from autodream.memory.layout import ENTRY_ROLES, Layout, Role
from autodream.memory.markers import Mark
from autodream.memory.redactor import Redactor
from autodream.text.lines import digest, fingerprint, split_lines


@dataclass(frozen=True, eq=False)
class Entry:
    record: Record
    path: str
    block: Block

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def text(self) -> str:
        return self.block.text


class Memory:
    """Files are parsed when first needed; the index speaks for those that have not changed since it was written."""

    def __init__(
        self,
        files: Mapping[str, str],
        layout: Layout,
        today: date,
        preserve: Sequence[str] = (),
        next_id: int = 1,
        redact: Redactor | None = None,
        edit_time: Callable[[str], datetime | None] = lambda path: None,
    ) -> None:
        self.files = dict(files)
        self.layout = layout
        self.today = today
        self.preserve = preserve
        self.redact = redact or Redactor()
        self._edit_time = functools.cache(edit_time)
        self.index = self._open_index()
        # What others have done since the index was written.
        self.adopted: list[Record] = []
        self.edited: list[Record] = []
        self.edited_from: dict[str, str] = {}  # the summary that each of those had
        self.deleted: list[Record] = []
        self.pages: dict[str, Document] = {}
        self.found: dict[str, tuple[str, str, str]] = {}  # each parsed entry's file, section and text, unedited
        self._entries: dict[str, Entry] = {}
        self._by_fingerprint: dict[str, list[Record]] = {}
        for record in self.index.records.values():
            self._by_fingerprint.setdefault(record.fingerprint, []).append(record)
        stale = [path for path in self.paths(*ENTRY_ROLES) if self.index.digests.get(path) != digest(self.files[path])]
        highest = max(self.index.records, key=id_number, default="")
        mentioned = [highest, *(self.files[path] for path in stale)]
        if not self.index.digests:
            mentioned = list(self.files.values())
        self.next_id = max([next_id, *(int(number) + 1 for text in mentioned for number in ID.findall(text))])
        self.planned_ids: list[str] = []  # given out before any new one, the last first
        self._bind(stale, self.index.paths - self.files.keys())
        self._index_episodes()
        if not self.index.digests:
            self.index_archive()
        self.entries_found = len(self.index.live)

    def paths(self, *roles: Role) -> list[str]:
        """MEMORY.md first."""
        known = (path for path in {*self.files, *self.pages} if self.layout.role(path) in roles)
        return sorted(known, key=lambda path: (path != self.layout.main, path))

    def page(self, path: str) -> Document:
        if path not in self.pages:
            if self.layout.role(path) in ENTRY_ROLES:
                self._bind([path], set())
            else:
                self.pages[path] = Document(self.files.get(path, ""))
        return self.pages[path]

    def text_of(self, path: str) -> str:
        """A file as it now stands."""
        return self.pages[path].render() if path in self.pages else self.files.get(path, "")

    @property
    def main(self) -> Document:
        return self.page(self.layout.main)

    def entry(self, entry_id: str) -> Entry | None:
        """A live entry. An episode has a record, but is no entry."""
        record = self.index.records.get(entry_id)
        if record and not record.archived and self.layout.role(record.path) in ENTRY_ROLES:
            self.page(record.path)
        return self._entries.get(entry_id)

    def entries(self, path: str) -> list[Entry]:
        return [self._entries[block.id] for block in self.page(path).entries]

    def worded(self, wanted: str) -> list[Record]:
        """The records, live or not, whose text has this fingerprint."""
        return [record for record in self._by_fingerprint.get(wanted, ()) if record.fingerprint == wanted]

    def children(self, entry: Entry) -> list[Entry]:
        return [self._entries[block.id] for block in self.page(entry.path).family(entry.block)[1:] if block.is_entry]

    def is_fixed(self, block: Block) -> bool:
        """Whether a block must stay in its file."""
        return Mark.PERMANENT in block.marks or block.is_pinned or self.holds_secret(block)

    def holds_secret(self, block: Block) -> bool:
        return block.holds_secret or self.redact.known(block.raw) != block.raw

    def shown(self, block: Block) -> str:
        """A block's words as they may leave the workspace."""
        return self.redact.known(block.masked)

    def archive_item(self, entry_id: str, path: str, block: Block, reason: str, successor: str = "") -> str:
        """A block as the archive keeps it."""
        # Shortened, and as a bullet, it may read differently to the verifier.
        summary = self.redact(f"- {summary_of(self.shown(block))}").removeprefix("- ")
        origin = f"{path}#{self.page(path).section_of(block)}"
        return Archived(entry_id, str(self.today), summary, reason, successor, origin, block.source).render()

    def episode_record(self, path: str) -> Record:
        known = next((record for record in self.index.live if record.path == path), None)
        record = known or self.new_record(source=path)
        if not known:
            title = self.page(path).title
            record.target, record.summary = path, summary_of(title.text if title else path)
        return record

    def health(self) -> Health:
        page = self.main
        title = page.title
        sections: list[tuple[str, list[Record]]] = []
        for block in page.blocks:
            if block.shape == "heading" and block is not title and block.parent is title:
                sections.append((block.text, []))
            elif block.is_entry and sections:
                sections[-1][1].append(self.index.records[block.id])
        sections = sections or [("", [entry.record for entry in self.entries(self.layout.main)])]
        coverage = section_coverage(sections, self.today)
        return measure_health(self.index.notes, coverage, len(split_lines(page.render())), self.today)

    def index_archive(self) -> None:
        """Give a record to each archived entry that lacks one, as after another tool's dream or a lost index."""
        for item in reversed(all_archived(self.files, self.layout)):
            if item.id not in self.index.records and ID.fullmatch(item.id):
                record = self.new_record(self.layout.archive, item.id)
                record.summary, record.fingerprint = summary_of(item.text), fingerprint(item.text)
                record.archived, record.forgotten = True, item.reason == Reason.FORGOTTEN
                record.target, record.successor = item.path, item.successor
                self._by_fingerprint.setdefault(record.fingerprint, []).append(record)
                self.next_id = max(self.next_id, id_number(item.id) + 1)

    def new_record(self, source: str, entry_id: str = "") -> Record:
        if not entry_id and self.planned_ids:
            entry_id = self.planned_ids.pop()
        elif not entry_id:
            entry_id, self.next_id = format_id(self.next_id), self.next_id + 1
        record = Record(entry_id, source=source, created=self.today, last_referenced=self.today)
        self.index.records[entry_id] = record
        return record

    def register(self, record: Record, path: str, block: Block) -> Entry:
        """Make a record describe a block."""
        heading, wording = block.heading, fingerprint(block.text)
        if record.fingerprint != wording or block.secrets:
            record.summary = summary_of(self.shown(block))
        if record.fingerprint != wording:
            record.fingerprint = wording
            self._by_fingerprint.setdefault(record.fingerprint, []).append(record)
        record.target = f"{path}#{anchor_of(self.redact.known(heading.text))}" if heading else path
        record.marks = tuple(sorted(mark.name for mark in block.marks if mark is not Mark.IMPORTANT))
        record.preserved = block.is_preserved(self.preserve)
        record.task = "open" if block.is_open_task else "done" if block.is_done_task else ""
        record.archived, record.forgotten, record.ended, record.successor = False, False, False, ""
        if path == self.layout.main:
            record.home = record.home_parent = record.subject = record.condensed = ""
        block.id = record.id
        self._entries[record.id] = Entry(record, path, block)
        return self._entries[record.id]

    def _open_index(self) -> Index:
        index = parse_index(self.files.get(self.layout.index, ""))
        index.damaged |= not re.search(r"\S", self.files.get(self.layout.index, "absent"))
        if index.damaged and not index.records:
            index.records = parse_index(self.files.get(self.layout.index_backup, "")).records
        unknown = date.min
        for record in index.records.values():
            if record.created == unknown:
                record.created = self.today
            if record.last_referenced == unknown:
                record.last_referenced = self.today
        score = index.stats.get("healthScore")
        if index.version != VERSION and not index.health_history and isinstance(score, int | float) and score:
            # Version 2 kept only the latest score. Today's point is still to come, so this one must be older.
            yesterday = (self.today - timedelta(1)).isoformat()
            index.health_history.append({"date": min((index.last_dream or yesterday)[:10], yesterday), "score": score})
        return index

    def _bind(self, paths: list[str], vanished: set[str]) -> None:
        """Parse files and match their entries to records. What is new is adopted; what is gone was deleted by hand."""
        if not paths and not vanished:
            return
        self.pages |= {path: Document(self.files.get(path, "")) for path in paths}
        placed = [Placed(path, block) for path in paths for block in self.pages[path].entries]
        affected = vanished.union(paths)
        records = self.index.records
        targets = {target for target in {record.target for record in records.values()} if path_in(target) in affected}
        candidates = [record for record in records.values() if record.archived or record.target in targets]
        assign_ids(placed, candidates, records)
        for path, block in placed:
            record = records.get(block.id)
            if record is None:
                is_migrating = self.index.last_dream is None or self.index.version != VERSION
                record = self.new_record("migration" if is_migrating else path, block.id)
                record.edited = None if is_migrating or not self.index.digests.get(path) else self._edit_time(path)
                self.adopted.append(record)
            elif record.fingerprint and record.fingerprint != fingerprint(block.text):
                # The owner's edit is the newest word on this entry.
                record.last_referenced = record.updated = self.today
                record.edited = self._edit_time(path)
                self.edited.append(record)
                self.edited_from[record.id] = record.summary
                record.outdated, record.evidence, record.days = record.outdated + record.evidence, (), ()
                if record.expires or record.kind is Kind.PLAN:  # it may have been put off, so it is judged anew
                    record.expires = record.kind = None
            self.register(record, path, block)
            self.found[record.id] = (path, self.pages[path].section_of(block), block.text)
        for record in candidates:
            if record.archived or record.id in self._entries:
                continue
            record.archived, record.updated = True, self.today
            # A file that is now taken for a log has lost nothing.
            if (record.fingerprint or record.evidence) and self.layout.role(record.path) is not Role.LOG:
                is_page = self.layout.role(record.path) in ENTRY_ROLES
                record.forgotten, record.edited = True, self._edit_time(record.path) if is_page else None
                self.deleted.append(record)
        private = {record.target for record in self.deleted if record.sensitive}
        for record in self.adopted if private else ():
            record.sensitive |= record.target in private  # it may be that entry, in other words

    def _index_episodes(self) -> None:
        episodes = self.paths(Role.EPISODE)
        indexed = self.index.paths if episodes else set()
        for path in episodes:
            if path not in indexed:
                self.episode_record(path)
