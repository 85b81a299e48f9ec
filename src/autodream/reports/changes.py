"""A dream's changes, sorted by what they mean to the owner. Each change is in exactly one group."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from autodream.memory.archive import Reason
from autodream.memory.changes import EntryChange
from autodream.memory.layout import SERIES_FOLDER
from autodream.memory.markers import BOX
from autodream.memory.memory import Memory
from autodream.reports import highlights
from autodream.reports.quoting import as_private, contrast, entry_text, plain, whole
from autodream.store.history import Event
from autodream.text.phrases import Phrases

_COUNTED = ("added", "revised", "done", "readings", "merged", "archived", "forgotten", "moved")
_NEWS_ROOM = 280  # characters
_FIELDS_OF_A_DRAFT = 4


def counts(changes: Iterable[EntryChange], words: Phrases) -> str:
    """An entry that another has taken in is merged, and not also archived."""
    found = Counter(map(counted_as, changes))
    return " · ".join(words(f"counts.{name}", count=found[name]) for name in _COUNTED if found[name])


def counted_as(change: EntryChange) -> str:
    if change.kind == "archived":
        return change.reason if change.reason in (Reason.MERGED, Reason.FORGOTTEN) else "archived"
    if change.kind == "added" and SERIES_FOLDER in change.file:
        return "readings"
    if change.kind == "merged":
        return ""  # the entries that it took in are counted
    return "done" if _is_only_ticked(change) else change.kind


class Changes:
    def __init__(self, event: Event, memory: Memory, words: Phrases, may_say: Callable[[str], bool]) -> None:
        self._may_say = may_say
        self._event, self._memory, self._records, self._words = event, memory, memory.index.records, words

    def of(self, *groups: str) -> list[EntryChange]:
        return [change for group in groups for change, its in self._groups if its == group]

    def lines(self, group: str) -> list[str]:
        """Under the heading for what is done, a task needs no box. Private matters share the last line."""
        told = [change for change in self.of(group) if not self.is_private(change)]
        lines = [self.line(replace(c, text=BOX.sub("", c.text, 1), was="") if group == "done" else c) for c in told]
        private = ", ".join(change.id for change in self.of(group) if self.is_private(change))
        return [*lines, as_private(private, self._words)] if private else lines

    @cached_property
    def _groups(self) -> list[tuple[EntryChange, str]]:
        summaries = {record.condensed for record in self._records.values()} if self._event.changes else set()
        return [
            (c, "condensed" if c.kind == "added" and c.id in summaries else self._group(c)) for c in self._event.changes
        ]

    def _group(self, change: EntryChange) -> str:
        record = self._records.get(change.id)
        if change.reason == Reason.FORGOTTEN:
            return "forgotten"
        if change.kind == "moved":
            return "returned" if change.file == self._memory.layout.main else "moved"
        if self._is_withdrawn(change):
            return "withdrawn"
        if change.kind == "merged" or change.reason == Reason.MERGED:
            return "merged"
        if record and record.sensitive:
            return "private"
        if change.kind == "archived":
            return "removed" if change.reason.startswith(Reason.RETIRED) else "ended"
        if change.kind == "added":
            return "readings" if SERIES_FOLDER in change.file else "added"
        return "done" if _is_only_ticked(change) else "corrected"

    def _is_withdrawn(self, change: EntryChange) -> bool:
        """Whether a rule or a vital fact has left memory, or no longer says what it did."""
        if change.id in self._event.details.get("withdrawn", ()):
            return bool(change.was) or change.kind == "archived"
        is_needed = change.id in self._records and self._records[change.id].is_needed
        return is_needed and change.kind == "archived" and change.reason != Reason.MERGED

    def is_private(self, change: EntryChange) -> bool:
        record = self._records.get(change.id)
        return change.reason == Reason.FORGOTTEN or bool(record and record.sensitive)

    def line(self, change: EntryChange) -> str:
        """With the subject that it is a part of, and any old wording beside the new."""
        if self.is_private(change):
            return as_private(change.id, self._words)
        is_reworded = BOX.sub("", change.was) not in ("", BOX.sub("", change.text)) and not _is_only_ticked(change)
        text = contrast(change.was, change.text) if is_reworded else entry_text(change.text, self._words)
        name, _, given = change.reason.partition(":")
        explanation = whole(given) if given and self._may_say(given) else ""
        reason = explanation or self._words.catalog["reasons"].get(name, "")
        return " — ".join(filter(None, (self._subject(change), text))) + (f" ({reason})" if reason else "")

    def record(self, change: EntryChange, day: str) -> str:
        """A line for the dream log, which stays when the entry changes again. The archive has old wordings."""
        if self.is_private(change):
            key = "reasons.forgotten" if change.reason == Reason.FORGOTTEN else "entry.private"
            return f"[{change.id}] {self._words(key)}"
        key = "entry.gone" if change.kind == "archived" else "entry.then"
        return self._words(key, id=change.id, day=day, text=self.line(replace(change, was="")))

    def news(self, is_whole: bool, most: int, told: Collection[str]) -> tuple[list[str], int]:
        """Lines for the weightiest of what is new, and the number of entries that they leave out. A draft has one."""
        changes = [change for change in self.of("added") if change.id not in told]
        ranked = highlights.biggest(changes, self._memory.index, self._memory.today)
        subjects = {change.id: self._subject(change) for change in ranked}
        sizes = Counter(subjects[change.id] for change in ranked)
        entries: Counter[str] = Counter()
        for change in ranked:
            subject = subjects[change.id]
            is_draft = subject and sizes[subject] >= _FIELDS_OF_A_DRAFT and not is_whole
            entries[f"{subject} ({sizes[subject]})" if is_draft else self.line(change)] += 1
        lines = list(entries)[:20] if is_whole else _fitting(list(entries))[:most]
        return lines, len(changes) - sum(entries[line] for line in lines)

    def _subject(self, change: EntryChange) -> str:
        entry = self._memory.entry(change.id) if change.kind != "archived" else None
        above = entry.block.parent if entry else None
        above = above.heading if above and above.shape == "table-head" else above
        if not entry or not above or (above.shape == "heading" and above.level < 3 and not entry.record.subject):
            return ""
        beside = (block for block in self._memory.page(entry.path).family(above) if block.is_entry)
        is_private = any(self._records[block.id].sensitive for block in beside)
        return "" if is_private else plain(self._memory.shown(above), 60).rstrip(":：")


def _is_only_ticked(change: EntryChange) -> bool:
    """A task that is done, with no amount put in the place of another."""
    if not (change.was.startswith("[ ]") and change.text[:3].lower() == "[x]"):
        return False
    before, after = _amounts(change.was), _amounts(change.text)
    return before <= after or after <= before


def _amounts(text: str) -> set[str]:
    from autodream.text.values.dates import written_dates  # slow to load

    dated = [range(*found.span) for found in written_dates(text)]
    figures = re.finditer(r"(?<![\d:])\d+(?:[.,]\d+)*(?![\d:])", text)
    return {found[0] for found in figures if not any(found.start() in span for span in dated)}


def _fitting(lines: Sequence[str]) -> list[str]:
    chosen: list[str] = []
    for line in lines:
        if not chosen or len("".join([*chosen, line])) <= _NEWS_ROOM:
            chosen.append(line)
    return chosen
