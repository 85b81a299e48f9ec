"""The rules for the owner's marks: what has one keeps it, and nothing gains one on a model's word."""

from collections import Counter
from collections.abc import Iterator

from autodream.errors import Violation
from autodream.memory.blocks import Block
from autodream.memory.markers import ENTRY_MARKS, PROTECTING_MARKS, Mark, marks_in
from autodream.text.lines import bare_lines, newline_of, split_lines
from autodream.verify.change import Author, Change, quote, wording, wordings
from autodream.verify.claims import unearned_marks


def permanent(change: Change) -> Iterator[Violation]:
    for path, old in change.old_blocks.items():
        old = _still_held(change, old)
        new, newline = change.new_blocks[path], newline_of(change.after.get(path, ""))
        # A parent may be reworded. One that still stands keeps its children: they speak of it.
        parents = _texts(old) & _texts(new) if change.author is Author.DREAM else set()
        for _, line in _permanent_lines(old, parents, newline) - _permanent_lines(new, parents, newline):
            yield Violation("permanent", f"{quote(line)} is PERMANENT and must stay in {path} as it is")
    if change.author is Author.DREAM:
        yield from _granted_marks(change)


def pinned(change: Change) -> Iterator[Violation]:
    """A pinned entry stays in its file, and a preserved one in memory. Either may be revised."""
    for path, blocks in change.old_blocks.items():
        old, new = ([b for b in side if b.is_entry and b.is_pinned] for side in (blocks, change.new_blocks[path]))
        unpinned = () if change.author is Author.DREAM else change.account.unpinned
        old = [block for block in _still_held(change, old) if block.text not in unpinned]
        lost = _lost(change, old, new)
        for block in lost:
            yield Violation("pinned", f"{quote(block.text)} is pinned and must stay in {path}, with its pin")
        if not lost and len(new) < len(old):
            yield Violation("pinned", f"{path} would have fewer pinned entries than before")
    preserved = [block for block in change.old_entries if block.is_preserved(change.preserve)]
    entries = [block for blocks in change.new_blocks.values() for block in blocks if block.is_entry]
    for block in _lost(change, preserved, entries):
        yield Violation("pinned", f"{quote(block.text)} matches preservePatterns, and is never archived")


def _still_held(change: Change, blocks: list[Block]) -> list[Block]:
    released = () if change.author is Author.DREAM else change.account.released
    return [block for block in blocks if block.written_id not in released]


def _lost(change: Change, old: list[Block], new: list[Block]) -> list[Block]:
    kept = {line for block in new for line in wordings(block.source)} if old else set()
    kept |= {line for claim in change.claims_behind(kept) for text in claim.replaces for line in wordings(text)}
    return [block for block in old if not kept.issuperset(wordings(block.raw))]


def _granted_marks(change: Change) -> Iterator[Violation]:
    held: dict[str, frozenset[Mark]] = {}
    for block in (block for block in change.old_entries if block.marks):
        held |= {wording(line): block.marks | held.get(wording(line), frozenset()) for line in bare_lines(block.source)}
    titles = {title for claim in change.claims for title in claim.new_headings}
    for claim in change.claims:
        replaced = {mark for text in claim.replaces for mark in held.get(wording(text.partition("\n")[0]), ())}
        replaced.update(*map(marks_in, (*claim.replaces, *claim.sums_up)))
        replaced.discard(Mark.PERMANENT)  # such an entry is never replaced
        yield from unearned_marks(claim, (), replaced, change.preserve)
        earned = replaced.union(*(passage.marks for passage in claim.passages if passage.voice.has_authority))
        held[wording(claim.text)] = held.get(wording(claim.text), frozenset()) | earned
    titles |= {block.text for blocks in change.old_blocks.values() for block in blocks if block.shape == "heading"}
    for block in (block for blocks in change.new_blocks.values() for block in blocks):
        if block.is_entry:
            marks = (block.marks & PROTECTING_MARKS) | (marks_in(block.text) & {Mark.HIGH})
            is_granted = bool(marks and marks - held.get(wording(bare_lines(block.source)[-1]), frozenset()))
        else:
            is_new = bool(change.new_lines(block)) and block.text not in titles
            is_granted = is_new and not ENTRY_MARKS.isdisjoint(marks_in(block.raw))
        if is_granted:
            yield Violation("permanent", f"{quote(block.text)} would gain a mark that only the owner can grant")


def _texts(blocks: list[Block]) -> set[str]:
    return {block.text for block in blocks if block.shape in ("heading", "bullet")}


def _permanent_lines(blocks: list[Block], parents: set[str], newline: str) -> Counter[tuple[str, str]]:
    """Each with its line end, and with what it stands under if that is one of `parents`."""
    return Counter(
        (
            block.parent.text if block.parent and block.parent.text in parents else "",
            line if line.endswith(("\r", "\n")) else line + newline,
        )
        for block in blocks
        if block.shape not in ("gap", "meta") and Mark.PERMANENT in block.marks
        for line in split_lines(block.source)
        if line.strip()
    )
