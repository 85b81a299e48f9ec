"""What a full dream can do for existing entries without a model."""

from collections import defaultdict
from collections.abc import Iterator

from autodream.dream.offline.classifier import keep_odds, subject_chances
from autodream.dream.offline.kinds import kind_of
from autodream.dream.offline.known import Known
from autodream.dream.tools.base import Tool
from autodream.dream.tools.tidy_up import Classify, Link, Merge
from autodream.memory.draft import Draft
from autodream.memory.index import STANDING_KINDS
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Entry
from autodream.memory.text import tidy


def merges(draft: Draft) -> Iterator[Tool]:
    """Identical bullets under one heading or parent. The same words elsewhere may be about something else."""
    for path in draft.paths(*ENTRY_ROLES):
        twins: dict[tuple[int, str], list[Entry]] = defaultdict(list)
        for entry in draft.entries(path):
            if entry.block.shape == "bullet" and not draft.is_fixed(entry.block):
                twins[id(entry.block.parent), tidy(entry.text)].append(entry)
        for (_, text), entries in twins.items():
            if len(entries) > 1 and not any(map(draft.children, entries)):
                yield Merge([entry.id for entry in entries], text)


def judgements(draft: Draft) -> Iterator[Tool]:
    """Kinds that protect an entry, never those that would let it fade, and links between entries on one subject."""
    known = Known(draft)
    for entry_id, wording in known.wordings.items():
        record = draft.index.records[entry_id]
        if record.kind is None and not record.task:
            kind = kind_of(wording, subject_chances(wording), keep_odds(wording))
            if kind and kind in STANDING_KINDS:
                yield Classify([entry_id], kind)
        related = [entry.id for entry, other in known.like(wording) if len(other.terms & wording.terms) >= 2]
        for other_id in related:
            if other_id != entry_id and other_id not in record.related:
                yield Link([entry_id, other_id])
