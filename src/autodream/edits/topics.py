"""Topic pages, where a subject waits when MEMORY.md has no room for it, and the moves there and back."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from autodream.edits.contents import TOP_OF_MAIN, records_by_page, title_of
from autodream.edits.pieces import Piece, is_empty_section
from autodream.edits.subjects import Parcel, parent_title
from autodream.edits.summaries import end_summaries_of
from autodream.memory.archive import Reason
from autodream.memory.blocks import Block
from autodream.memory.document import SECTION_SEPARATOR, Document, heading_key
from autodream.memory.draft import Draft
from autodream.memory.markers import marks_in
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.text.lines import tidy
from autodream.text.words import slug

_FULL_SUBJECT, _FULL_LIST = 30_000, 10_000  # characters; the next page is then begun, so that each is quick to read
_MOST_TOPICS = 2000  # past this many files, further subjects share one
_LONGEST_NAME = 32


class Topics:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog | None = None) -> None:
        self._draft, self._notes = draft, (catalog or snapshot.catalog)["files"]["notes"]
        self._off_limits = {path.casefold() for path in (*snapshot.off_limits, draft.layout.contents)}

    def page_for(self, title: str, needed: int, but: str = "", is_whole: bool = True) -> str:
        """The subject's own page, if that has room for `needed` more characters, or else a new one named for it."""
        title, fullest = self._draft.redact(title) or self._notes, (_FULL_SUBJECT if is_whole else _FULL_LIST) - needed
        if len(self._titles) >= _MOST_TOPICS and title.casefold() not in self._titles.values():
            title = self._notes
        own = (path for path, held in self._titles.items() if held == title.casefold() and path != but)
        return next(path for path in itertools.chain(own, self._new_paths(title)) if self._takes(path, fullest))

    @staticmethod
    def is_named_for(path: str, title: str) -> bool:
        return _name(title.rpartition(SECTION_SEPARATOR)[2]) in path.rpartition("/")[2]

    def move_out(self, parcels: Iterable[Parcel]) -> None:
        """Move parcels of MEMORY.md to their pages. Markup, and a dream's ticked task, go to the archive."""
        draft = self._draft
        for parcel in parcels:
            first = draft.entry(parcel.entries[0].id) if len(parcel.blocks) == len(parcel.entries) == 1 else None
            if first and first.block.is_done_task and first.block.written_id and not draft.is_fixed(first.block):
                draft.archive(first, Reason.DONE)
            elif parcel.entries:
                page = self.page_for(parcel.title, sum(piece.size for piece in parcel.pieces), is_whole=parcel.is_whole)
                self.shelve(parcel, draft.layout.main, page)
            elif (blocks := parcel.blocks)[0].shape != "heading":
                ends_blank = len(blocks) > 1 and not blocks[-1].raw.strip()
                draft.archive_markup(draft.layout.main, [blocks[:-1] if ends_blank else blocks])

    def shelve(self, parcel: Parcel, origin: str, path: str) -> None:
        """Put a parcel on a page, under the headings that it had, and note where it stood."""
        draft, title = self._draft, self._draft.redact(parcel.title) or self._notes
        self._titles.setdefault(path, title.casefold())
        self._sizes[path] = self._sizes.get(path, 0) + sum(piece.size for piece in parcel.pieces)
        places = {block: self._place_of(block, origin) for block in parcel.entries}

        def heading_for(run: Sequence[Block]) -> Block | None:
            home, parent = places[next(block for block in run if block.is_entry)]
            titles = [draft.redact(part) for part in home.split(SECTION_SEPARATOR) if part]
            titles += [parent_title(parent.text)] if parent else []
            if not any(block.line for block in run):  # tonight's text has no right to a marked heading
                titles = [part for part in titles if not marks_in(part)]
            if not draft.exists(path):
                name = title if run[0].is_hosts or not titles else titles[0]
                draft.create(path, f"# {tidy(name)}{draft.main.newline}")
            return draft.section(path, SECTION_SEPARATOR.join(titles), exact=True)

        transfer(draft, parcel.pieces, origin, path, heading_for)
        for block, (home, parent) in places.items():
            record = draft.index.records[block.id]
            record.subject = title if parcel.is_whole else ""
            if draft.redact(home) == home:
                record.home = home or TOP_OF_MAIN
                record.home_parent = parent.id if parent and parent not in places else ""

    def bring_back(self, pieces: Sequence[Piece], origin: str) -> None:
        """Move pieces from a page to where they stood, or else under the headings that they have there."""
        draft, main = self._draft, self._draft.layout.main

        def place_for(run: Sequence[Block]) -> Block | None:
            first = next(block for block in run if block.is_entry)
            parent = draft.entry(draft.index.records[first.id].home_parent)
            if parent and parent.path == main:
                return parent.block
            return draft.section(main, home_of(draft, first), exact=True)

        transfer(draft, pieces, origin, main, place_for)

    def drop_empty_sections(self, may_drop: Callable[[Block], bool]) -> None:
        """Take headings with nothing under them out of MEMORY.md, each with the rules that close it."""
        draft, blocks = self._draft, list(self._draft.main.blocks)
        sections = []
        for start in reversed(range(len(blocks))):
            if blocks[start].shape == "heading" and is_empty_section(blocks, start) and may_drop(blocks[start]):
                end = start + 1
                for position in range(start + 1, len(blocks)):
                    if blocks[position].shape != "gap" or re.search(r"[^\s*_-]", blocks[position].raw):
                        break
                    end = position + 1 if blocks[position].raw.strip() else end
                sections.append(blocks[start:end])
                del blocks[start:end]
        draft.archive_markup(draft.layout.main, sections[::-1])
        draft.close_gaps(draft.layout.main)

    def drop_empty_pages(self, is_ours: Callable[[str], bool]) -> None:
        """Those that have lost their last entry in this change."""
        draft, had = self._draft, {path for path, _, _ in self._draft.found.values()}
        for path, page in list(draft.pages.items()):
            is_bare = all(block.shape == "heading" or not block.raw.strip() for block in page.blocks)
            is_emptied = is_bare and (path in had or path not in draft.files) and is_ours(path)
            if is_emptied and not any(map(draft.is_fixed, page.headings)):
                draft.archive_markup(path, [[heading] for heading in page.headings if path in draft.files])
                draft.discard(path)
                self._titles.pop(path, None)
                end_summaries_of(draft, path)

    def _place_of(self, block: Block, origin: str) -> tuple[str, Block | None]:
        """Its section of MEMORY.md, and the bullet that it stands under."""
        parent = next((above for above in list(block.lineage())[1:] if above.shape == "bullet"), None)
        return section_in_main(self._draft, block, origin), parent

    @cached_property
    def _titles(self) -> dict[str, str]:
        draft, records = self._draft, records_by_page(self._draft)
        paths = filter(draft.layout.is_shelf, sorted({*draft.files, *draft.pages}))
        return {path: title_of(draft, path, records.get(path, [])).casefold() for path in paths}

    @cached_property
    def _sizes(self) -> dict[str, int]:
        """A long dream makes room several times, so a file's size includes what has been moved there tonight."""
        return {path: len(self._draft.text_of(path)) for path in self._titles}

    def _new_paths(self, title: str) -> Iterator[str]:
        *above, last = title.split(SECTION_SEPARATOR)
        own = _name(last)
        names = [own, slug(last) or own, *(f"{_name(outer)}-{own}" for outer in above[-1:])]
        taken = {path.casefold() for path in self._titles}
        for name in itertools.chain(names, (f"{own}-{number}" for number in itertools.count(2))):
            if (path := self._draft.layout.at(f"topics/{name}.md")).casefold() not in taken:
                yield path

    def _takes(self, path: str, fullest: int) -> bool:
        draft = self._draft
        if path.casefold() in self._off_limits or (path in self._sizes and self._sizes[path] > fullest):
            return False
        # What is filed under a heading that the owner has marked would take on the mark.
        return not draft.exists(path) or not any(map(draft.is_fixed, draft.page(path).headings))


def home_of(draft: Draft, block: Block) -> str:
    """The section of MEMORY.md to which an entry on a page belongs."""
    home = draft.index.records[block.id].home
    return "" if home == TOP_OF_MAIN else home or SECTION_SEPARATOR.join(block.headings)


def section_in_main(draft: Draft, block: Block, path: str) -> str:
    """The section in which an entry stands or, if `path` is a page, to which it belongs."""
    return draft.main.section_of(block) if path == draft.layout.main else home_of(draft, block)


def transfer(
    draft: Draft, pieces: Sequence[Piece], origin: str, path: str, above: Callable[[Sequence[Block]], Block | None]
) -> None:
    """Refile pieces word for word and in order. `above` gives the heading or bullet for a run of them."""
    for run in _runs(draft.page(origin), pieces):
        roots = [block for block in run if block.parent is run[0].parent and block.shape != "gap"]
        parent, is_list = above(run), all(block.shape == "bullet" for block in roots)
        is_nested = parent is not None and parent.shape == "bullet"
        joins = is_list and (is_nested or _ends_in_a_list(draft.page(path), parent))
        draft.move_blocks(run, origin, path, parent, apart=not joins)


def _runs(page: Document, pieces: Sequence[Piece]) -> list[list[Block]]:
    """Neighbours under one parent stay as they are, with whatever stands between them."""
    runs: list[list[Block]] = []
    end = 0
    for piece in pieces:
        start = page.blocks.index(piece.blocks[0])
        between, first = page.blocks[end:start], piece.blocks[0]
        if runs and start >= end and first.parent is runs[-1][0].parent and all(b.shape == "gap" for b in between):
            runs[-1] += [*between, *piece.blocks]
        else:
            runs.append(list(piece.blocks))
        end = start + len(piece.blocks)
    return runs


def _ends_in_a_list(page: Document, heading: Block | None) -> bool:
    body = (block for block in reversed(page.blocks) if block.parent is heading)
    last = next((block for block in body if block.shape not in ("gap", "heading", "meta")), None)
    return last is not None and last.shape == "bullet"


def _name(title: str) -> str:
    """Cut between words, since the name is loaded with every conversation."""
    name = slug(heading_key(title))
    if len(name) > _LONGEST_NAME:
        return name[: _LONGEST_NAME + 1].rpartition("-")[0] or name[:_LONGEST_NAME]
    return name or "notes"
