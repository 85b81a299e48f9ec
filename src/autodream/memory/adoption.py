"""Matching the entries in the Markdown to their records, through edits, moves and other tools' ids."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from autodream.memory.blocks import COMMENT, Block
from autodream.memory.index import Record
from autodream.text.lines import fingerprint, shorten
from autodream.text.masking import mask
from autodream.text.words import slug

SUMMARY_LENGTH = 160
_HEADING_ID = re.compile(r"[(（\[](mem_\d{3,9})[)）\]]")
_LIGHT_EDIT = 75  # similarity, out of 100
_MOST_COMPARISONS = 4_000_000


class Placed(NamedTuple):
    path: str
    block: Block


def summary_of(text: str) -> str:
    return shorten(mask(COMMENT.sub("", text)), SUMMARY_LENGTH)


@functools.lru_cache(maxsize=1024)
def anchor_of(title: str) -> str:
    """A heading as a record's target names it."""
    return slug(mask(title))


def assign_ids(entries: Sequence[Placed], records: Sequence[Record], taken: Collection[str]) -> None:
    """Give each entry the id of the record it continues, or the id written on it if that is not taken."""
    free = {record.id: record for record in records}
    used: set[str] = set()

    def give(block: Block, entry_id: str) -> None:
        block.id = entry_id
        used.add(entry_id)
        free.pop(entry_id, None)

    def is_available(entry_id: str) -> bool:
        return bool(entry_id) and entry_id not in used and (entry_id in free or entry_id not in taken)

    written = {block: block.written_id for _, block in entries}
    uses = Counter(written.values())
    for block, entry_id in written.items():
        if uses[entry_id] == 1 and is_available(entry_id):
            give(block, entry_id)
    if all(block.id for block in written):
        return

    same_text: dict[str, list[Record]] = defaultdict(list)
    for record in sorted(free.values(), key=lambda record: record.archived):
        same_text[record.fingerprint].append(record)
    for least in (2, 1, 0):
        for path, block in entries:
            twins = () if block.id else same_text.get(fingerprint(block.text), ())
            fitting = (r for r in twins if r.id in free and _closeness(r, path, block) >= least)
            if twin := next(fitting, None):
                give(block, twin.id)

    headings = {block.heading for _, block in entries if block.heading}
    on_headings = Counter(found for heading in headings for found in _HEADING_ID.findall(heading.raw))
    for _, block in entries:
        titled = _HEADING_ID.findall(block.heading.raw) if block.heading and not block.id else []
        claimed = block.written_id or next((found for found in titled if on_headings[found] == 1), "")
        if not block.id and is_available(claimed):
            give(block, claimed)

    unmatched = [block for _, block in entries if not block.id]
    for block, record in _lightly_edited(unmatched, [record for record in free.values() if not record.archived]):
        if not block.id and record.id in free:
            give(block, record.id)


def _closeness(record: Record, path: str, block: Block) -> int:
    """2 for a live record of the same section, 1 for one of the same file."""
    if record.archived or record.path != path:
        return 0
    return 2 if record.section == (anchor_of(block.heading.text) if block.heading else "") else 1


def _lightly_edited(blocks: list[Block], records: list[Record]) -> list[tuple[Block, Record]]:
    """Likely pairs, the likeliest first."""
    if not 0 < len(blocks) * len(records) <= _MOST_COMPARISONS:
        return []
    from rapidfuzz import fuzz, process

    summaries = [record.summary for record in records]
    pairs = []
    for block in blocks:
        wanted = summary_of(block.masked)
        for _, score, position in process.extract(wanted, summaries, scorer=fuzz.ratio, score_cutoff=_LIGHT_EDIT):
            pairs.append((score, block, records[position]))
    return [(block, record) for _, block, record in sorted(pairs, key=lambda pair: -pair[0])]
