"""One Markdown file, edited by splicing blocks so that every other byte stays as it is."""

import functools
import re
from collections.abc import Collection, Sequence
from datetime import date

from autodream.memory.annotations import project_of
from autodream.memory.blocks import BULLET, Block, date_line, parse_blocks
from autodream.memory.kept_lines import is_kept
from autodream.text.lines import newline_of, split_lines, tidy
from autodream.text.words import words

SECTION_SEPARATOR = " > "
_NOTE = re.compile(r"(?<=.)[(（][^()（）]*[)）]")


@functools.lru_cache(maxsize=4096)
def heading_key(title: str) -> str:
    """A title without what people vary when they name it: emoji, case, punctuation, a note in brackets."""
    return " ".join(words(_NOTE.sub("", title))) or title.strip()


def _is_named(heading: Block, title: str) -> bool:
    """A note in brackets may be left out, but "Server (live)" is not "Server (test)"."""
    if heading_key(heading.text) != heading_key(title):
        return False
    ours, theirs = (words(" ".join(_NOTE.findall(text))) for text in (title, heading.text))
    return not ours or not theirs or ours == theirs


class Document:
    def __init__(self, text: str) -> None:
        self._bom = "\ufeff" if text.startswith("\ufeff") else ""
        self.newline = newline_of(text)
        self.blocks = parse_blocks(text.removeprefix("\ufeff"))
        self.headings = [block for block in self.blocks if block.shape == "heading"]

    def render(self) -> str:
        return self._bom + "".join([block.lead + block.raw for block in self.blocks])

    @property
    def entries(self) -> list[Block]:
        return [block for block in self.blocks if block.is_entry]

    @property
    def title(self) -> Block | None:
        """The heading that names the whole file, unless top-level headings are used as sections."""
        top = [heading for heading in self.headings if heading.level == 1]
        return top[0] if len(top) == 1 and top[0] is self.headings[0] else None

    @property
    def opening(self) -> Block | None:
        """The title, or else a top-level heading with which the file begins. It stays, even with nothing under it."""
        first = next((block for block in self.blocks if block.shape not in ("gap", "meta")), None)
        return self.title or (first if first and first.level == 1 else None)

    def section_of(self, block: Block | None) -> str:
        """The path of headings above a block, as `find_section` takes it."""
        title = self.title
        path = [b.text for b in block.lineage() if b.shape == "heading" and b is not title] if block else []
        return SECTION_SEPARATOR.join(reversed(path))

    def find_section(self, section: str, exact: bool = False) -> tuple[Block | None, list[str]]:
        """The deepest existing heading on a path such as "Clients > Acme", and the titles still missing below it."""
        titles = [tidy(title).lstrip("# ") for title in section.split(SECTION_SEPARATOR)]
        titles = [title for title in titles if title]
        found: Block | None = None
        for depth, title in enumerate(titles):
            others = (heading for heading in self.headings if heading is not found)
            named = [h for h in others if (tidy(h.text) == title if exact else _is_named(h, title))]
            below = [heading for heading in named if found is None or found in heading.lineage()]
            if not below:
                return found, titles[depth:]
            found = min(below, key=lambda heading: (tidy(heading.text) != title, heading.level))
        return found or self.title, []

    def ensure_section(self, section: str, exact: bool = False) -> Block | None:
        heading, missing = self.find_section(section, exact)
        for title in missing:
            heading = self._add_heading(title, heading)
        return heading

    def family(self, block: Block) -> list[Block]:
        """A block with everything that stands under it, and the blank lines between."""
        start = end = self.blocks.index(block)
        for position in range(start + 1, len(self.blocks)):
            other = self.blocks[position]
            if other.shape != "gap":
                if block not in other.lineage():
                    break
                end = position
        return self.blocks[start : end + 1]

    def table_in(self, heading: Block | None, columns: int) -> Block | None:
        heads = (block for block in self.blocks if block.shape == "table-head" and block.heading is heading)
        return next((head for head in heads if len(cells(split_lines(head.raw)[0])) == columns), None)

    def bullet_prefix(self, parent: Block | None) -> str:
        """The indent and marker that a new bullet under this parent takes from its siblings."""
        sibling = self._last_bullet(parent)
        if sibling and (found := BULLET.match(sibling.raw)):
            marker = found["marker"]
            return found["indent"] + (marker if len(marker) == 1 else f"{int(marker[:-1]) + 1}{marker[-1]}") + " "
        if parent and parent.shape == "bullet" and (found := BULLET.match(parent.raw)):
            return found["indent"] + " " * (len(found[0]) - len(found["indent"])) + "- "
        return "- "

    def append(self, parent: Block | None, family: Sequence[Block]) -> None:
        """Put a block and its children last under a heading, bullet or table head."""
        first = family[0]
        first.parent = parent
        joins = self._last_bullet(parent) if first.shape == "bullet" else None
        if joins and project_of(first.raw) and not (parent and parent.shape == "bullet"):
            # The host gives a bullet's project to all that follows it, up to the next bullet.
            rest = self.blocks[self.blocks.index(self.family(joins)[-1]) + 1 : self._end_of_body(parent)]
            joins = None if any(block.is_entry for block in rest) else joins
        if not joins and parent and parent.shape != "heading":
            joins = parent
        if joins:
            self._insert(self.blocks.index(self.family(joins)[-1]) + 1, family)
        else:
            self._insert_apart(self._end_of_body(parent), family)

    def rewrite(self, block: Block, line: str) -> None:
        block.raw = line + (self.newline if block.raw.endswith(("\n", "\r")) else "")

    def remove(self, family: Sequence[Block]) -> None:
        start = self.blocks.index(family[0])
        del self.blocks[start : start + len(family)]
        if family[0].shape == "heading":
            self.headings = [heading for heading in self.headings if heading not in family]
        if self._is_blank(start - 1) and (start == len(self.blocks) or self._is_blank(start)):
            del self.blocks[start - 1]
        elif start == 0 and self._is_blank(0) and family[0].shape == "meta":
            del self.blocks[0]

    def remove_empty_headings(self, titles: Collection[str]) -> None:
        for heading in reversed(list(self.headings)):
            if heading.text in titles and len(self.family(heading)) == 1:
                self.remove([heading])

    def set_date(self, today: date) -> None:
        for block in self.blocks:
            if block.shape == "meta" and (found := date_line(block.raw)):
                block.raw = f"{block.raw[: found.start('day')]}{today}{block.raw[found.end('day') :]}"
                return

    @property
    def kept(self) -> list[Block]:
        """The lines that code writes, the date aside."""
        return [block for block in self.blocks if block.shape == "meta" and is_kept(block.raw)]

    def set_kept(self, groups: Sequence[Sequence[str]]) -> None:
        """Write those lines anew, in paragraphs. They go on top: the host cuts a long file's middle."""
        if [block.raw.strip() for block in self.kept] == [line for group in groups for line in group]:
            return
        for block in self.kept:
            self.remove([block])
        title = self.opening
        for group in filter(None, groups):
            body = (i for i, b in enumerate(self.blocks) if b.shape not in ("gap", "meta") and b is not title)
            lines = [Block("meta", line + self.newline, title) for line in group]
            self._insert_apart(next(body, len(self.blocks)), lines)

    def _add_heading(self, title: str, parent: Block | None) -> Block | None:
        """The new heading, or the parent if there is no place for one."""
        if parent is None:
            top = self.title
            sections = [heading.level for heading in self.headings if heading is not top]
            # Under a marked title, a new section would take on the mark.
            level = 1 if top and top.marks else min(sections, default=2)
            position = self._end_of_text()
        else:
            level = min(parent.level + 1, 6)
            position = min(self.blocks.index(self.family(parent)[-1]) + 1, self._end_of_text())
        if position == self._end_of_text() < len(self.blocks):
            # An unclosed block must stay under its own headings, so the new one goes before them.
            own = [block for block in self.blocks[position].lineage() if block.level >= level]
            if not own:
                return parent or self.title
            position = self.blocks.index(own[-1])
        above = next((block.heading for block in reversed(self.blocks[:position]) if block.heading), None)
        parent = next((block for block in above.lineage() if block.level < level), None) if above else None
        heading = Block("heading", f"{'#' * level} {title}{self.newline}", parent, level)
        self._insert_apart(position, [heading])
        self.headings = [block for block in self.blocks if block.shape == "heading"]
        return heading

    def _last_bullet(self, parent: Block | None) -> Block | None:
        end = self._end_of_text()
        return next((b for b in reversed(self.blocks[:end]) if b.parent is parent and b.shape == "bullet"), None)

    def _end_of_body(self, heading: Block | None) -> int:
        """Just past a section's own text: before its subsections, and any rule that closes it."""
        end = start = self.blocks.index(heading) + 1 if heading else 0
        limit = self._end_of_text()
        for position in range(start, limit):
            block = self.blocks[position]
            if block.shape == "heading":
                break
            if block.shape != "gap" or heading is None or "-->" in block.raw:
                end = position + 1
        return min(end, limit)

    def _end_of_text(self) -> int:
        """The end of the file, or the start of an unclosed block."""
        last = next((at for at in reversed(range(len(self.blocks))) if self.blocks[at].shape != "gap"), None)
        return last if last is not None and self.blocks[last].is_unclosed else len(self.blocks)

    def _insert_apart(self, position: int, blocks: Sequence[Block]) -> None:
        before = [] if position == 0 or self._is_blank(position - 1) else [Block("gap", self.newline)]
        after = [] if position == len(self.blocks) or self._is_blank(position) else [Block("gap", self.newline)]
        self._insert(position, [*before, *blocks, *after])

    def _insert(self, position: int, blocks: Sequence[Block]) -> None:
        for block in (*self.blocks[max(0, position - 1) : position], blocks[-1]):
            if not block.raw.endswith(("\n", "\r")):
                block.raw += self.newline
        self.blocks[position:position] = blocks

    def _is_blank(self, position: int) -> bool:
        return 0 <= position < len(self.blocks) and not self.blocks[position].raw.strip()


def cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))
