"""Memory being edited. Each operation leaves a home for what it removes; none judges whether it is wise."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from autodream.memory.annotations import annotated, annotations_in, project_of
from autodream.memory.archive import Archived, Reason, render_markup, with_items
from autodream.memory.blocks import BULLET, Block, parse_blocks, shift
from autodream.memory.document import Document, cells
from autodream.memory.forgotten import hide
from autodream.memory.health import update_stats
from autodream.memory.index import Evidence, Record, render_index
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.memory import Entry, Memory
from autodream.text.lines import bare_lines, digest, split_lines

_EVIDENCE_KEPT = 40
_MOST_RELATED = 50


class Draft(Memory):
    def create(self, path: str, text: str) -> None:
        """Start a file that does not exist, from a template without entries."""
        self.pages[path] = Document(text)

    def exists(self, path: str) -> bool:
        return bool(self.files.get(path, "").strip("\ufeff \t\r\n")) or bool(
            path in self.pages and self.pages[path].blocks
        )

    def discard(self, path: str) -> None:
        """Delete a page that has no entries left."""
        self.pages.pop(path, None)
        self.files.pop(path, None)

    def section(self, path: str, section: str, exact: bool = False) -> Block | None:
        """The heading for a section, made if need be."""
        page = self.page(path)
        known = set(page.headings)
        heading = page.ensure_section(section, exact)
        if path == self.layout.main:
            self.index.added_headings += [made.text for made in page.headings if made not in known]
        return heading

    def add(self, text: str, path: str, parent: Block | None, record: Record, is_step: bool = True) -> Entry:
        """Add one line under a heading, bullet or table head. Unless `is_step`, it joins no numbered list."""
        page = self.page(path)
        if parent and parent.shape == "table-head":
            block = Block("row", _with_id(text, record.id, is_row=True) + page.newline)
            page.append(parent, [block])
            return self.register(record, path, block)
        prefix = page.bullet_prefix(parent)
        is_apart = not is_step and prefix.strip()[0].isdigit()
        # The host starts an entry only at "- ", and would give the project to the whole of another list.
        is_apart |= bool(project_of(text)) and prefix != "- " and not (parent and parent.shape == "bullet")
        block = Block("bullet", ("- " if is_apart else prefix) + _with_id(text, record.id, is_row=False) + page.newline)
        block.parent = parent
        page.append(parent, [Block("gap", ""), block] if is_apart else [block])
        return self.register(record, path, block)

    def reword(self, entry: Entry, text: str, reason: Reason = Reason.SUPERSEDED) -> None:
        """Replace an entry's text where it stands, keeping the host's comments, and archive the old wording."""
        block, record = entry.block, entry.record
        kept = (each for each in annotations_in(block.raw) if not (project_of(text) and project_of(each)))
        text = annotated(text, kept)
        self.add_to_archive(self.archive_item(entry.id, entry.path, block, reason, entry.id))
        prefix = BULLET.match(block.raw) if block.shape == "bullet" else re.match(r"[ \t]*", block.raw)
        line = _with_id(text, entry.id, block.shape == "row") if block.written_id else text
        self.page(entry.path).rewrite(block, (prefix[0] if prefix else "") + line)
        record.updated, record.edited = self.today, None
        if reason is Reason.SUPERSEDED:
            record.outdated, record.evidence = (record.outdated + record.evidence)[-_EVIDENCE_KEPT:], ()
        self.register(record, entry.path, block)

    def put_back(self, source: str, path: str, parent: Block | None, record: Record) -> Entry:
        """Add a block that once stood in memory, as it was. A row needs its table's head as the parent."""
        page = self.page(path)
        blocks = _parse_for(page, source)
        shift(blocks, page.bullet_prefix(parent) if blocks[0].shape == "bullet" else "")
        entry = next((block for block in blocks if block.is_entry), blocks[0])
        if parent and parent.shape == "table-head":
            entry.shape = "row"
        page.append(parent, blocks)
        return self.register(record, path, entry)

    def revert(self, entry: Entry, source: str) -> None:
        """Give an entry an earlier wording again, with all its lines, and archive the present one."""
        page = self.page(entry.path)
        earlier = _parse_for(page, source)
        shift(earlier, entry.block.raw)
        self.reword(entry, "")
        page.rewrite(entry.block, "".join(block.raw for block in earlier).rstrip("\r\n"))
        self.register(entry.record, entry.path, entry.block)

    def archive(self, entry: Entry, reason: str, successor: str = "") -> None:
        """Move an entry, and any nested under it, to the archive."""
        page = self.page(entry.path)
        for leaving in [entry, *self.children(entry)]:
            self.add_to_archive(self.archive_item(leaving.id, leaving.path, leaving.block, reason, successor))
            leaving.record.archived, leaving.record.successor = True, successor
            leaving.record.ended = reason.partition(":")[0] in (Reason.RETIRED, Reason.DONE, Reason.EXPIRED)
            if leaving.block.parent and leaving.block.parent.shape == "bullet":
                leaving.record.home_parent = leaving.block.parent.id
            del self._entries[leaving.id]
        family = page.family(entry.block)
        page.remove(family)
        self._keep_markup(entry.path, [block for block in family if not block.is_entry])
        self.index.stats["lastPruned"] = self.today.isoformat()

    @contextlib.contextmanager
    def forgetting(self, is_forgotten: Callable[[Archived], bool]) -> Iterator[None]:
        """What is archived within it goes to the file of the forgotten, as do these items of the archive."""
        path = self.layout.archive
        before = self.files[path] = with_items(self.files.get(path, ""), "")
        yield
        fresh, self.files[path] = self.files[path][len(before) :], before
        self.hide(is_forgotten, fresh)

    def hide(self, is_forgotten: Callable[[Archived], bool], fresh: str = "") -> None:
        self.files |= hide(self.files, self.layout, self.today.isoformat(), is_forgotten, fresh)

    def archive_markup(self, path: str, runs: Sequence[Sequence[Block]]) -> None:
        """Remove runs of headings, rules and comments. Those that were on disk are kept in the archive."""
        for run in runs:
            self.page(path).remove(run)
        self._keep_markup(path, [block for run in runs for block in run if block.line])

    def close_gaps(self, path: str) -> None:
        """Take out the spacing that was added around text which has left again."""
        page, found = self.page(path), self.files.get(path, "")
        kept: list[Block] = []
        added: list[Block] = []
        for block in page.blocks:
            if block.shape == "gap" and not block.line:
                added.append(block)
                continue
            next_line = kept[-1].line + len(split_lines(kept[-1].raw)) if kept else 1
            were_neighbours = block.line == next_line + len(split_lines(block.lead)) and (not kept or kept[-1].line)
            kept += [block] if were_neighbours else [*added, block]
            added = []
        page.blocks[:] = kept
        if kept and found.endswith(last := kept[-1].raw.rstrip("\r\n")) and last:
            kept[-1].raw = last

    def move(self, first: Block, origin: str, path: str, parent: Block | None) -> None:
        """Refile a block verbatim, with what stands under it. A row takes a copy of its table's head."""
        self.move_blocks(self.page(origin).family(first), origin, path, parent)

    def move_blocks(
        self, blocks: Sequence[Block], origin: str, path: str, parent: Block | None, apart: bool = False
    ) -> None:
        """Refile neighbouring families as one. With `apart`, they go last and join no list that is there."""
        page, first = self.page(path), blocks[0]
        if first.shape == "row" and first.parent:
            parent, apart = self._table_like(first.parent, page, parent), False
        self.page(origin).remove(blocks)
        shift(blocks, page.bullet_prefix(parent) if first.shape == "bullet" else "")
        for root in [block for block in blocks if block.parent is first.parent and block.shape != "gap"]:
            root.parent = parent
        page.append(parent, [Block("gap", ""), *blocks] if apart else blocks)
        for block in blocks:
            block.line = 0
            if not block.is_entry:
                continue
            record = self.index.records[block.id]
            self.register(record, path, block)
            if self.layout.role(path) is Role.EPISODE:
                record.archived, record.successor = True, self.episode_record(path).id
                del self._entries[record.id]

    def cite(self, record: Record, evidence: Sequence[Evidence]) -> None:
        """Count references: one for each day on which the logs mention the entry."""
        evidence = [structs.replace(item, day=min(item.day, self.today)) for item in evidence]
        known = {item.day for item in record.evidence + record.outdated}
        is_new_episode = record.source == record.path and record.path not in self.files
        is_first = not known and record.id not in self.found and (not record.source or is_new_episode)
        days = {item.day for item in evidence} - known
        if len(record.evidence) >= _EVIDENCE_KEPT:  # some earlier days were counted and are no longer listed
            days = {day for day in days if day > max(known)}
        latest = max(item.day for item in evidence)
        record.reference_count += len(days) - (1 if is_first else 0)
        record.last_referenced = latest if is_first else max(record.last_referenced, latest)
        record.source = record.source or evidence[0].file
        cited = tuple({(item.key, item.source, item.day): item for item in (*record.evidence, *evidence)}.values())
        record.evidence = cited if len(cited) <= _EVIDENCE_KEPT else cited[:5] + cited[5 - _EVIDENCE_KEPT :]

    def link(self, records: Sequence[Record]) -> None:
        """A relation is undirected, so an entry that already has very many need not list another."""
        for record in (record for record in records if len(record.related) < _MOST_RELATED):
            record.related = tuple(sorted({*record.related, *(other.id for other in records)} - {record.id}))

    def finish(self) -> dict[str, str]:
        """Bring date lines, statistics and the index up to date, and give every file."""
        update_stats(self.index, self.health(), self.today)
        self._redact_index()
        files = dict(self.files)
        for path, page in self.pages.items():
            if page.render() != files.get(path, ""):
                page.set_date(self.today)
                files[path] = page.render()
        self.index.digests = {path: digest(files[path]) for path in self.paths(*ENTRY_ROLES) if path in files}
        present = {heading.text for heading in self.main.headings}
        self.index.added_headings = sorted(present.intersection(self.index.added_headings))
        return files | {self.layout.index: render_index(self.index)}

    def _redact_index(self) -> None:
        """A value may have become known as a credential after it was summarised."""
        summaries = "\n".join([record.summary for record in self.index.records.values()]) if self.redact.sources else ""
        if self.redact.known(summaries) != summaries:
            for record in self.index.records.values():
                record.summary = self.redact.known(record.summary)

    def _keep_markup(self, path: str, blocks: Sequence[Block]) -> None:
        if text := "".join(f"{line}\n" for block in blocks for line in bare_lines(block.raw)):
            self.add_to_archive(render_markup(self.today.isoformat(), path, text))

    def add_to_archive(self, item: str) -> None:
        self.files[self.layout.archive] = with_items(self.files.get(self.layout.archive, ""), item)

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


def _parse_for(page: Document, source: str) -> list[Block]:
    blocks = parse_blocks("".join(line.rstrip("\r\n") + page.newline for line in split_lines(source)))
    for block in blocks:
        block.line = 0
    return blocks
