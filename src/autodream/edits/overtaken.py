"""What later evidence has replaced or ended must not come back from an earlier passage, as when logs are read again."""

from collections.abc import Iterator, Sequence
from datetime import date

from autodream.edits.edit import Overruled
from autodream.edits.editor import Editor
from autodream.errors import Violation
from autodream.logs.passage import Passage
from autodream.memory.index import Record
from autodream.text.detection import content_terms
from autodream.text.words import terms


def overtaken(editor: Editor, text: str, passages: Sequence[Passage]) -> list[str]:
    """Refuses a text that plainly restates an old wording. Else says what may bear on it, for the reviewer to judge."""
    said, notes = content_terms(text), []
    for record, is_its_source in _changed_since(editor, passages):
        now = entry.block.masked if (entry := editor.draft.entry(record.id)) else ""
        found = [editor.draft.found[record.id][2]] if record.id in editor.draft.found else []
        for old in dict.fromkeys((*editor.earlier_wordings.get(record.id, ()), *found)):
            if terms(old) == terms(now):
                continue
            if _restates(text, old, now, is_its_source):
                raise Overruled(Violation("grounded", f"later evidence has overtaken that ({record.id}); leave it out"))
            shared = said & content_terms(old)
            if shared and (is_its_source or 2 * len(shared) > len(said)):
                fate = f"replaced with “{now}”" if now else "ended"
                notes.append(f"“{editor.draft.redact(old)}” was later {fate} ({record.evidence_day})")
    return notes[-3:]


def _changed_since(editor: Editor, passages: Sequence[Passage]) -> Iterator[tuple[Record, bool]]:
    """Each with whether one of its earlier wordings rested on these passages."""
    day, keys = max(passage.last_day for passage in passages), {passage.key for passage in passages}
    for record in editor.draft.index.records.values():
        if (record.updated or record.ended) and not record.is_reading and (record.evidence_day or date.min) >= day:
            old, current = ({item.key for item in items} for items in (record.outdated, record.evidence))
            is_later = record.evidence_day != day or keys <= old | current
            if is_later and not keys <= current and not record.forgotten:
                yield record, not keys.isdisjoint(old)


def _restates(text: str, old: str, now: str, is_its_source: bool) -> bool:
    words, gained, lost = terms(text), terms(now) - terms(old), terms(old) - terms(now)
    if gained <= words and (gained or lost.isdisjoint(words)):
        return False  # it has the change
    said, before = content_terms(text), content_terms(old)
    has_old_number = any(map(str.isdecimal, lost & said)) and not any(map(str.isdecimal, gained & said))
    is_all_old = bool(said) and said <= before and (is_its_source or 3 * len(said) >= 2 * len(before))
    return is_all_old or (is_its_source and has_old_number and len(said & before) > 1)
