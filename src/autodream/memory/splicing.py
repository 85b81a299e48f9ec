"""Copying a bundle's blocks into a local file, each under the heading, bullet or table that it had there."""

import re
from collections.abc import Collection, Iterator

from autodream.memory.blocks import BULLET, Block, shift
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.text.lines import indent_of, split_lines

Homes = dict[Block, tuple[str, Block]]  # an incoming block's local file and counterpart


def splice(draft: Draft, path: str, source: Document, new: Collection[Block], homes: Homes) -> None:
    """The blocks themselves move, and are noted in `homes`."""
    for run in list(_runs(source, new)):
        first = run[0]
        roots = [block for block in run if block.parent is first.parent and block.is_entry]
        target, parent = _place(draft, path, source, first, homes)
        page = draft.page(target)
        shift(run, _indent_under(page, parent, first))
        for block in run:
            block.line = 0
            block.lead, block.raw = (_with_newline(text, page.newline) for text in (block.lead, block.raw))
            homes[block] = target, block
        # Straight below a bullet, a paragraph would become part of it.
        is_loose = parent is not None and parent.shape == "bullet" and first.shape != "bullet"
        page.append(parent, [Block("gap", page.newline), *run] if is_loose else run)
        for root in roots:
            root.parent = parent


def _runs(source: Document, new: Collection[Block]) -> Iterator[list[Block]]:
    """Neighbouring new blocks of one shape and parent, with their new children and the blank lines between."""
    run: list[Block] = []
    inside: set[Block | None] = set()
    gaps: list[Block] = []
    for block in source.blocks:
        if block.shape == "gap" and not block.raw.strip():
            gaps.append(block)
            continue
        is_sibling = bool(run) and block.parent is run[0].parent and block.shape == run[0].shape
        if block in new and (is_sibling or block.parent in inside):
            run += [*gaps, block]
            inside.add(block)
        else:
            if run:
                yield run
            run, inside = ([block], {block}) if block in new else ([], set())
        gaps = []
    if run:
        yield run


def _place(draft: Draft, path: str, source: Document, block: Block, homes: Homes) -> tuple[str, Block | None]:
    parent = block.parent
    if parent in homes and parent is not None:
        return homes[parent]
    heading = _section(draft, path, source.section_of(block), block.heading)
    if parent is None or parent.shape != "table-head":
        return path, heading
    page = draft.page(path)
    heads = (head for head in page.blocks if head.shape == "table-head" and head.heading is heading)
    table = next((head for head in heads if _columns(head) == _columns(parent)), None)
    if table is None:
        table = Block("table-head", _with_newline(parent.raw, page.newline))
        shift([table], "")
        page.append(heading, [table])
    return path, table


def _section(draft: Draft, path: str, section: str, theirs: Block | None) -> Block | None:
    """A heading that is like theirs will do, unless filing under it would give or take away a mark."""

    def protection(heading: Block | None) -> set[object]:
        return {*heading.marks, heading.is_preserved(draft.preserve)} - {False} if heading else set()

    found, missing = draft.page(path).find_section(section)
    ours, wanted = protection(found), protection(theirs)
    return draft.section(path, section, exact=not (ours <= wanted if missing else ours == wanted))


def _columns(head: Block) -> str:
    return "".join(split_lines(head.raw)[0].casefold().split())


def _indent_under(page: Document, parent: Block | None, block: Block) -> str:
    if block.shape == "bullet":
        return indent_of(page.bullet_prefix(parent))
    marker = BULLET.match(parent.raw) if parent and parent.shape == "bullet" else None
    if marker:
        return marker["indent"] + " " * (len(marker[0]) - len(marker["indent"]))
    return indent_of(parent.raw) if parent and parent.shape == "table-head" else ""


def _with_newline(text: str, newline: str) -> str:
    return re.sub(r"\r\n|\r|\n", newline, text)
