"""Adding to a draft the lines that someone wrote into a damaged copy of a page."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby

from autodream.memory.blocks import ID_COMMENT, Block
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.splicing import Homes, splice
from autodream.text.lines import bare_lines, tidy


def unknown_entries(source: Document, known: Counter[str]) -> list[Block]:
    """`known` counts the texts that are accounted for."""
    left = Counter(known)
    new = []
    for block in source.entries:
        left[tidy(block.text)] -= 1
        new += [block] if left[tidy(block.text)] < 0 else []
    return new


def texts_in(page: str) -> Counter[str]:
    return Counter(tidy(block.text) for block in Document(page).entries)


def graft(draft: Draft, path: str, source: Document, new: Collection[Block]) -> None:
    """Each goes under the heading, bullet or table that it has in the source."""
    local = {tidy(block.text): block for block in draft.page(path).entries if block.shape == "bullet"}
    homes: Homes = {
        block: (path, local[tidy(block.text)])
        for block in source.entries
        if block not in new and tidy(block.text) in local
    }
    for block in new:
        block.raw = ID_COMMENT.sub("", block.raw)
    splice(draft, path, source, set(new), homes)
    for block in new if draft.layout.role(path) in ENTRY_ROLES else ():
        draft.register(draft.new_record(path), *homes[block])


def graft_markup(draft: Draft, path: str, source: Document, known: Collection[str]) -> None:
    """The headings and comments of the source that have a line which is not known."""
    page = draft.page(path)
    present = {line.strip() for line in bare_lines(page.render())}.union(known)
    for heading, blocks in _markup(source):
        lines = [line.strip() for block in blocks for line in bare_lines(block.raw) if re.search(r"\w", line)]
        if not present.issuperset(lines):
            home = draft.section(path, source.section_of(heading), exact=True) if heading else None
            if blocks[0].shape == "gap":
                page.append(home, [Block("gap", "".join(block.raw for block in blocks).strip("\r\n") + page.newline)])


def _markup(source: Document) -> Iterator[tuple[Block | None, list[Block]]]:
    heading = None
    for is_gap, run in groupby(source.blocks, lambda block: block.shape == "gap"):
        blocks = list(run)
        if is_gap:
            yield heading, blocks
        for heading in (block for block in blocks if block.shape == "heading"):
            yield heading, [heading]
