"""Joining the Markdown of two sides, once it is settled what each entry says and where it stands."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from autodream.exchange.repair.sides import Side, Sides
from autodream.memory.blocks import EPISODE_LINE, Block, shift, write_id
from autodream.memory.document import Document
from autodream.memory.draft import Draft
from autodream.memory.grafting import graft, graft_markup, texts_in, unknown_entries
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.memory import Entry
from autodream.memory.merge import merge
from autodream.memory.splicing import Homes, splice
from autodream.text.lines import bare_lines, split_lines


class JoinedEntry(NamedTuple):
    """A live entry of the joined memory."""

    id: str
    worded: Entry
    placed: Entry
    versions: list[Entry]  # on either side


def joined_pages(sides: Sides, entries: Sequence[JoinedEntry], renumber: Callable[[str], str]) -> dict[str, str]:
    """Each page starts as the side that changed it has it, or ours if both did."""
    base, ours, theirs = sides
    layout = ours.workspace.layout
    draft = Draft({}, layout, ours.workspace.today, ours.memory.preserve)
    roles = (*ENTRY_ROLES, Role.EPISODE, Role.DERIVED)
    starts = {path: _start(sides, path) for side in (ours, theirs) for path in side.memory.paths(*roles)}
    needed = {entry.placed.path for entry in entries}
    for path, side in starts.items():
        text = side.files.get(path)
        if text is None and path in needed:
            text = ours.files.get(path) or theirs.files[path]
        if text is not None:
            draft.pages[path] = Document(
                renumber(text) if side is theirs and layout.role(path) not in ENTRY_ROLES else text
            )
    _arrange(draft, sides, entries)
    for path in [path for path in draft.pages if starts[path] is ours and path in theirs.files]:
        before, other = base.files.get(path, ""), renumber(theirs.files[path])
        if theirs.files[path] in (before, ours.files.get(path)):
            continue
        if layout.role(path) is Role.DERIVED:
            draft.pages[path] = Document(merge(before, ours.files[path], other).text)
            continue
        if layout.role(path) is Role.EPISODE:
            _join_episode(draft, path, before, Document(other))  # of its own, since its blocks are taken
        old_page, their_page = Document(before), Document(other)
        _join_titles(draft, path, old_page.title, their_page.title)
        graft_markup(draft, path, their_page, {line.strip() for line in bare_lines(before)})
        removed_by_them = {h.text for h in old_page.headings} - {h.text for h in their_page.headings}
        draft.page(path).remove_empty_headings(removed_by_them)
    return {path: page.render() for path, page in draft.pages.items()}


def _start(sides: Sides, path: str) -> Side:
    """A page that one side deleted and the other changed is kept."""
    before, ours, theirs = (side.files.get(path) for side in sides)
    return sides.theirs if ours == before or (ours is None and theirs != before) else sides.ours


def _arrange(draft: Draft, sides: Sides, entries: Sequence[JoinedEntry]) -> None:
    """Leave each entry on its page once, in its right words and with its right id."""
    found = _find_standing(draft, sides, entries)
    kept = set(found.values())
    for path in draft.paths(*ENTRY_ROLES):
        page = draft.pages[path]
        for block in (block for block in page.entries if block not in kept):
            page.remove([block])
    homes: Homes = {
        version.block: (entry.placed.path, found[entry.id])
        for entry in entries
        if entry.id in found
        for version in entry.versions
    }
    # Read before any block is moved, which shifts it sideways.
    sources = {entry.id: entry.worded.block.raw for entry in entries}
    for side in (sides.ours, sides.theirs):
        for path in side.memory.paths(*ENTRY_ROLES):
            source = side.memory.page(path)
            on_page = set(source.entries)
            missing = [entry for entry in entries if entry.id not in found and entry.placed.block in on_page]
            splice(draft, path, source, {entry.placed.block for entry in missing}, homes)
            homes |= {version.block: homes[entry.placed.block] for entry in missing for version in entry.versions}
    for entry in entries:
        path, block = homes[entry.placed.block]
        _reword(draft.pages[path], block, sources[entry.id], entry.id)


def _find_standing(draft: Draft, sides: Sides, entries: Sequence[JoinedEntry]) -> dict[str, Block]:
    """The blocks that are already where they belong. A child whose parent is not goes with it."""
    places: dict[tuple[str, str, str], list[Block]] = defaultdict(list)
    for path in draft.paths(*ENTRY_ROLES):
        page = draft.pages[path]
        for block in page.entries:
            places[path, page.section_of(block), block.text].append(block)
    found = {}
    for entry in entries:
        path = entry.placed.path
        side = next(side for side in (sides.ours, sides.theirs) if side.memory.entry(entry.placed.id) is entry.placed)
        section = side.memory.found[entry.placed.id][1]
        candidates = (places[path, section, version.text] for version in (entry.worded, *entry.versions))
        if blocks := next(filter(None, candidates), None):
            found[entry.id] = blocks.pop(0)
    kept = set(found.values())
    return {i: block for i, block in found.items() if all(b in kept for b in block.lineage() if b.is_entry)}


def _reword(page: Document, block: Block, source: str, entry_id: str) -> None:
    if (worded := Block(block.shape, source)).text != block.text:
        shift([worded], block.raw)
        page.rewrite(block, page.newline.join(line.rstrip("\r\n") for line in split_lines(worded.raw)))
    write_id(block, entry_id)


def _join_titles(draft: Draft, path: str, before: Block | None, theirs: Block | None) -> None:
    """A new title of theirs replaces the old one. Beside a new one of ours, it becomes a heading."""
    page, old = draft.page(path), before.text if before else None
    if not theirs or theirs.text == old or any(heading.text == theirs.text for heading in page.headings):
        return
    if page.title and page.title.text == old:
        page.rewrite(page.title, f"# {theirs.text}")
    else:
        draft.section(path, theirs.text, exact=True)


def _join_episode(draft: Draft, path: str, before: str, theirs: Document) -> None:
    page = draft.page(path)
    graft(draft, path, theirs, unknown_entries(theirs, texts_in(page.render()) | texts_in(before)))
    headers = {found["key"]: block.raw for block in theirs.blocks if (found := EPISODE_LINE.match(block.raw))}
    for block in page.blocks:
        if (found := EPISODE_LINE.match(block.raw)) and block.raw in before:
            block.raw = headers.get(found["key"], block.raw)
