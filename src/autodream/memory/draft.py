"""Memory being edited. Each operation leaves a home for what it removes; none judges whether it is wise."""

import re
from collections.abc import Sequence

from autodream.memory.adoption import summary_of
from autodream.memory.archive import Archived, Reason
from autodream.memory.blocks import BULLET, Block
from autodream.memory.document import Document, cells
from autodream.memory.health import update_stats
from autodream.memory.index import Evidence, Record, render_index
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.memory import Entry, Memory
from autodream.memory.text import append_to, digest, split_lines

_EVIDENCE_KEPT = 40


class Draft(Memory):
    def create(self, path: str, text: str) -> None:
        """Start a file that does not exist, from a template without entries."""
        self.pages[path] = Document(text)

    def exists(self, path: str) -> bool:
        return bool(self.files.get(path, "").strip("\ufeff \t\r\n")) or bool(
            path in self.pages and self.pages[path].blocks
        )

    def section(self, path: str, section: str, exact: bool = False) -> Block | None:
        """The heading for a section, made if need be."""
        page = self.page(path)
        known = set(page.headings)
        heading = page.ensure_section(section, exact)
        if path == self.layout.main:
            self.index.added_headings += [made.text for made in page.headings if made not in known]
        return heading

    def add(self, text: str, path: str, parent: Block | None, record: Record) -> Entry:
        """Add one line under a heading, bullet or table head."""
        page = self.page(path)
        if parent and parent.shape == "table-head":
            block = Block("row", _with_id(text, record.id, is_row=True) + page.newline)
        else:
            block = Block("bullet", page.bullet_prefix(parent) + _with_id(text, record.id, is_row=False) + page.newline)
        page.append(parent, [block])
        return self.register(record, path, block)

    def reword(self, entry: Entry, text: str, reason: Reason = Reason.SUPERSEDED) -> None:
        """Replace an entry's text where it stands, and archive the old wording."""
        block, record = entry.block, entry.record
        self._write_to_archive(entry, reason, entry.id)
        prefix = BULLET.match(block.raw) if block.shape == "bullet" else re.match(r"[ \t]*", block.raw)
        line = _with_id(text, entry.id, block.shape == "row") if block.written_id else text
        self.page(entry.path).rewrite(block, (prefix[0] if prefix else "") + line)
        record.updated = self.today
        if reason is Reason.SUPERSEDED:
            record.outdated, record.evidence = (record.outdated + record.evidence)[-_EVIDENCE_KEPT:], []
        self.register(record, entry.path, block)

    def archive(self, entry: Entry, reason: str, successor: str = "") -> None:
        """Move an entry, and any nested under it, to the archive."""
        page = self.page(entry.path)
        for leaving in [entry, *self.children(entry)]:
            self._write_to_archive(leaving, reason, successor)
            leaving.record.archived, leaving.record.successor = True, successor
            del self._entries[leaving.id]
        family = page.family(entry.block)
        page.remove(family)
        self._keep_loose_lines(entry, [block for block in family if not block.is_entry and block.raw.strip()])
        self.index.stats["lastPruned"] = self.today.isoformat()

    def move(self, first: Block, origin: str, path: str, parent: Block | None) -> None:
        """Refile a block verbatim, with what stands under it. A row takes a copy of its table's head."""
        page = self.page(path)
        family = self.page(origin).family(first)
        if first.shape == "row" and first.parent:
            parent = self._table_like(first.parent, page, parent)
        self.page(origin).remove(family)
        _reindent(family, page.bullet_prefix(parent) if first.shape == "bullet" else "")
        page.append(parent, family)
        for block in family:
            if not block.is_entry:
                continue
            record = self.index.records[block.id]
            self.register(record, path, block)
            if self.layout.role(path) is Role.EPISODE:
                record.archived, record.successor = True, self.episode_record(path).id
                del self._entries[record.id]

    def cite(self, record: Record, evidence: Sequence[Evidence]) -> None:
        """Count references: one for each day on which the logs mention the entry."""
        evidence = [Evidence(item.key, item.source, min(item.day, self.today)) for item in evidence]
        known = {item.day for item in record.evidence + record.outdated}
        is_first = not known and record.id not in self.found and not record.source
        days = {item.day for item in evidence} - known
        latest = max(item.day for item in evidence)
        record.reference_count += len(days) - (1 if is_first else 0)
        record.last_referenced = latest if is_first else max(record.last_referenced, latest)
        record.source = record.source or evidence[0].source.rpartition(":")[0]
        cited = list(dict.fromkeys([*record.evidence, *evidence]))
        record.evidence = cited if len(cited) <= _EVIDENCE_KEPT else cited[:5] + cited[5 - _EVIDENCE_KEPT :]

    def link(self, records: Sequence[Record]) -> None:
        for record in records:
            record.related = sorted({*record.related, *(other.id for other in records)} - {record.id})

    def render(self) -> dict[str, str]:
        """Every file as it now stands, with date lines, statistics and the index brought up to date."""
        update_stats(self.index, self.health(), self.today)
        files = dict(self.files)
        for path, page in self.pages.items():
            if page.render() != files.get(path, ""):
                page.set_date(self.today)
                files[path] = page.render()
        self.index.digests = {path: digest(files[path]) for path in self.paths(*ENTRY_ROLES) if path in files}
        present = {heading.text for heading in self.main.headings}
        self.index.added_headings = sorted(present.intersection(self.index.added_headings))
        return files | {self.layout.index: render_index(self.index)}

    def _write_to_archive(self, entry: Entry, reason: str, successor: str, original: str = "") -> None:
        origin = f"{entry.path}#{self.page(entry.path).section_of(entry.block)}"
        day = self.today.isoformat()
        archived = Archived(
            entry.id, day, summary_of(entry.text), reason, successor, origin, original or entry.block.source
        )
        self.files[self.layout.archive] = append_to(
            self.files.get(self.layout.archive, "# Archive\n\n"), archived.render()
        )

    def _keep_loose_lines(self, entry: Entry, loose: list[Block]) -> None:
        if loose:
            self._write_to_archive(entry, "nested markup", "", "".join(block.raw for block in loose))

    @staticmethod
    def _table_like(head: Block, page: Document, parent: Block | None) -> Block:
        table = page.table_in(parent.heading if parent else None, len(cells(split_lines(head.raw)[0])))
        if table is None or table.raw.split() != head.raw.split():
            table = Block("table-head", head.raw)
            page.append(parent, [table])
        return table


def _with_id(text: str, entry_id: str, is_row: bool) -> str:
    comment = f"<!-- {entry_id} -->"
    return f"{text.removesuffix('|').rstrip()} {comment} |" if is_row else f"{text} {comment}"


def _reindent(family: Sequence[Block], prefix: str) -> None:
    """Shift a family sideways to the depth of its new place."""
    old = family[0].raw[: len(family[0].raw) - len(family[0].raw.lstrip(" \t"))]
    new = prefix[: len(prefix) - len(prefix.lstrip())]
    if old != new:
        for block in family:
            lines = split_lines(block.raw)
            block.raw = "".join(new + line.removeprefix(old) if line.strip() else line for line in lines)
