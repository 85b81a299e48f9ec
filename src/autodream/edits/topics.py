"""Topic files, where entries wait when MEMORY.md has no room, and the line in MEMORY.md that points to them."""

import itertools
import re
from collections.abc import Callable, Sequence

from autodream.edits.pieces import Piece, is_empty_section
from autodream.memory.adoption import summary_of
from autodream.memory.blocks import POINTER_MARK, Block
from autodream.memory.document import SECTION_SEPARATOR, heading_key
from autodream.memory.draft import Draft
from autodream.memory.layout import Role
from autodream.memory.markers import marks_in
from autodream.memory.memory import Entry
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.text.lines import shorten, tidy
from autodream.text.words import slug

_FULL_TOPIC = 30_000  # characters; the next file is then begun, so that each stays quick to read
_MOST_TOPICS = 100  # past this many files, further subjects share one
_LONGEST_POINTER = 380


class Topics:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog | None = None) -> None:
        self._draft, self._words = draft, (catalog or snapshot.catalog)["files"]
        self._off_limits = {path.casefold() for path in snapshot.off_limits}
        self._pointer_room = min(_LONGEST_POINTER, snapshot.workspace.budget.chars // 20)
        # A long dream makes room several times, so a file's size includes what has been moved there tonight.
        self._sizes = {
            path: len(draft.pages[path].render() if path in draft.pages else draft.files[path])
            for path in {*draft.files, *draft.pages}
            if draft.layout.is_topic(path)
        }
        self._open: dict[str, str] = {}

    def move_out(self, pieces: Sequence[Piece]) -> None:
        """Move pieces of MEMORY.md under the same headings in topic files. Mere markup goes to the archive."""
        draft, main = self._draft, self._draft.layout.main
        joins_list = True
        for piece in pieces:
            first = piece.blocks[0]
            if piece.is_markup:
                if first.shape != "heading":
                    draft.archive_markup(main, [piece.blocks[:-1] if _ends_blank(piece.blocks) else piece.blocks])
                continue
            home = draft.main.section_of(first)
            parent = next((block for block in list(first.lineage())[1:] if block.shape == "bullet"), None)
            titles = [draft.redact(title) for title in home.split(SECTION_SEPARATOR) if title] or [self._words["notes"]]
            if parent:
                titles.append(parent_title(parent.text))
            if not any(block.line for block in piece.blocks):  # tonight's text has no right to a marked heading
                titles = [title for title in titles if not marks_in(title)] or [self._words["notes"]]
            is_alone = not any(block.parent is first.parent for block in piece.blocks[1:] if block.shape != "gap")
            path = self._open_topic(titles[0], sum(len(block.source) for block in piece.blocks))
            heading = draft.section(path, SECTION_SEPARATOR.join(titles), exact=True)
            draft.move_blocks(piece.blocks, main, path, heading, apart=not (joins_list and is_alone))
            joins_list = is_alone and first.shape == "bullet"
            if is_alone and first.is_entry and draft.redact(home) == home:
                record = draft.index.records[first.id]
                record.home, record.home_parent = home or "#", parent.id if parent else ""

    def bring_back(self, entry: Entry) -> None:
        """Move an entry from its topic file to where it stood, or else under the headings that it has there."""
        draft, main = self._draft, self._draft.layout.main
        parent = draft.entry(entry.record.home_parent)
        home = entry.record.home or SECTION_SEPARATOR.join(entry.block.headings)
        above = parent.block if parent and parent.path == main else draft.section(main, home, exact=True)
        draft.move(entry.block, entry.path, main, above)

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

    def refresh_pointer(self, may_grow: bool = True) -> None:
        """The host loads only MEMORY.md, so it must say where the rest is."""
        draft, layout = self._draft, self._draft.layout
        in_use = draft.index.paths
        text = "".join(block.raw for block in draft.main.entries)
        topics = sorted(path for path in in_use if layout.is_topic(path) and path not in text)
        places = [layout.procedures] if layout.procedures in in_use and layout.procedures not in text else []
        if any(layout.role(path) is Role.EPISODE for path in in_use):
            places.append(layout.at("episodes/"))
        # Once short, it stays so: else an entry's return could lengthen the pointer, and push that entry out again.
        is_short = len(topics) > 1 and draft.main.pointer and layout.at("topics/ (") in draft.main.pointer.raw
        if is_short or len(", ".join(topics)) > self._pointer_room:
            names = dict.fromkeys(re.sub(r"(-\d+)?\.md$", "", path.rpartition("/")[2]) for path in topics)
            topics = [f"{layout.at('topics/')} ({shorten(', '.join(names), self._pointer_room)})"]
        listed = ", ".join([*topics, *places])
        line = f"_{self._words['pointer'].format(places=draft.redact(listed))}_" if listed else ""
        if may_grow or (draft.main.pointer and len(f"{line} {POINTER_MARK}") < len(draft.main.pointer.raw.strip())):
            draft.main.set_pointer(line)

    def _open_topic(self, title: str, needed: int) -> str:
        """A file for this subject with room for `needed` more characters."""
        draft, sizes, name = self._draft, self._sizes, slug(heading_key(title)) or "notes"
        if len(sizes) >= _MOST_TOPICS and draft.layout.at(f"topics/{name}.md") not in sizes:
            name, title = slug(self._words["notes"]), self._words["notes"]
        names = (f"{name}-{number}" if number > 1 else name for number in itertools.count(1))
        paths = (draft.layout.at(f"topics/{numbered}.md") for numbered in names)
        path = self._open.get(name, "")
        if not path or sizes[path] + needed > _FULL_TOPIC:
            path = self._open[name] = next(path for path in paths if self._takes(path, needed))
        if not draft.exists(path):
            draft.create(path, f"# {tidy(title)}{draft.main.newline}")
        sizes[path] = sizes.get(path, 0) + needed
        return path

    def _takes(self, path: str, needed: int) -> bool:
        draft = self._draft
        if path.casefold() in self._off_limits or (path in self._sizes and self._sizes[path] + needed > _FULL_TOPIC):
            return False
        # What is filed under a heading that the owner has marked would take on the mark.
        return not draft.exists(path) or not any(map(draft.is_fixed, draft.page(path).headings))


def parent_title(text: str) -> str:
    """The heading that stands in for a bullet whose child has left without it."""
    return shorten(re.sub(r"[\W_]+", " ", summary_of(text)), 50)


def _ends_blank(blocks: Sequence[Block]) -> bool:
    return len(blocks) > 1 and not blocks[-1].raw.strip()
