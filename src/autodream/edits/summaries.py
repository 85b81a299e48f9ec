"""A line that stands for condensed entries holds only as long as they do."""

from collections import defaultdict
from collections.abc import Iterable

from autodream.memory.annotations import without_annotations
from autodream.memory.archive import Reason
from autodream.memory.draft import Draft
from autodream.memory.index import STANDING_KINDS, Record
from autodream.memory.memory import Entry
from autodream.memory.search import whole_texts
from autodream.text.detection import content_terms
from autodream.text.lines import fingerprint


def end_outdated_summaries(draft: Draft) -> list[str]:
    """Archive those that still say what an original no longer does. Returns warnings."""
    originals, warnings = defaultdict(list), []
    for record in draft.index.records.values():
        if record.condensed:
            originals[record.condensed].append(record)
    for summary_id, records in originals.items():
        changed = {record: old for record in records if (old := _earlier_text(draft, record))}
        summary = draft.entry(summary_id)
        if summary and echoes(draft, summary, changed.values(), [r for r in records if not r.archived]):
            if _is_held(draft, summary):
                warnings.append(f"{summary.id} in {summary.path} sums up an entry that has since changed; check it.")
            else:
                draft.archive(summary, Reason.EXPIRED)
        for record in records:
            if summary is None or summary.record.archived:
                # What made the line worth loading is now only in them.
                kind = summary.record.kind if summary else None
                record.kind, record.condensed = record.kind or (kind if kind in STANDING_KINDS else None), ""
            elif record in changed:
                record.condensed = ""
    return warnings


def end_summaries_of(draft: Draft, page: str) -> None:
    """The page is gone, since its entries are back in MEMORY.md or elsewhere. No link may lead nowhere."""
    for entry in draft.entries(draft.layout.main):
        if entry.record.source == page and f" → {page}" in entry.text and not _is_held(draft, entry):
            draft.archive(entry, Reason.MERGED)


def _is_held(draft: Draft, summary: Entry) -> bool:
    return bool(draft.is_fixed(summary.block) or summary.record.edited or draft.children(summary))


def echoes(draft: Draft, summary: Entry, gone: Iterable[str], standing: list[Record]) -> bool:
    """Whether a summary has a word that only the texts which are gone had."""
    lost = content_terms(" ".join(gone))
    said = content_terms(without_annotations(summary.text).removesuffix(f" → {summary.record.source}"))
    return bool(lost and (lost & said) - content_terms(" ".join(whole_texts(draft, standing))))


def _earlier_text(draft: Draft, record: Record) -> str:
    """Empty unless it has been reworded or archived, by hand or in this change."""
    _, _, found = draft.found.get(record.id, ("", "", ""))
    if record.archived:
        return found or record.summary
    return draft.edited_from.get(record.id) or (found if found and fingerprint(found) != record.fingerprint else "")
