"""Each entry as the page lists it: its words, standing, source lines and history."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from autodream.memory.archive import Archived
from autodream.memory.blocks import Block, parse_blocks
from autodream.memory.document import Document
from autodream.memory.index import Record
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.scoring import importance, reason_to_archive
from autodream.reports.dashboard.load import top_section
from autodream.reports.dashboard.material import Forgotten, Json, Material, readable, shown, without_blanks

_TEXT_CHARS = 4000
_QUOTE_CHARS = 280
_SOURCES = 3
_STEPS = 6
_ARCHIVED = 1000
_FORESIGHT_DAYS = 180


class EntryList:
    def __init__(self, material: Material, archive: Sequence[Archived], forgotten: Forgotten) -> None:
        self._material, self._memory, self._forgotten = material, material.memory, forgotten
        self._archive: dict[str, list[Archived]] = defaultdict(list)
        for item in archive:
            self._archive[item.id].append(item)
        self._steps: dict[str, list[Json]] = defaultdict(list)
        for event in reversed(material.past):
            for change in () if event.undone else event.changes:
                step = {"day": event.at.date().isoformat(), "kind": change.kind, "dream": event.dream}
                self._steps[change.id].append(step)

    def live(self, dropped_ids: set[str]) -> Iterator[Json]:
        memory = self._memory
        for path in memory.paths(*ENTRY_ROLES):
            page = memory.page(path)
            parents = {block.parent for block in page.blocks}
            for entry in memory.entries(path):
                fades = self._fading_day(entry.record)
                is_spared = fades and (entry.block in parents or memory.is_fixed(entry.block))
                yield self._describe(
                    entry.record,
                    memory.shown(entry.block),
                    trail=_trail(page, entry.block, is_main=path == memory.layout.main),
                    section=shown(top_section(page, entry.block), 80),
                    dropped=entry.id in dropped_ids,
                    fades=None if is_spared else fades,
                )
        for path in memory.paths(Role.EPISODE):
            record = memory.episode_record(path)
            story = "\n".join([record.summary, *(block.masked for block in memory.page(path).entries)])
            yield self._describe(record, story, kind="episode")

    def archived(self) -> Iterator[Json]:
        """The latest to have left memory."""
        records = self._memory.index.records
        left = [items[-1] for items in self._archive.values() if items[-1].id not in self._forgotten.ids]
        left = [item for item in left if item.id not in records or records[item.id].archived]
        for item in sorted(left, key=lambda item: item.day, reverse=True)[:_ARCHIVED]:
            place = {"file": self._memory.layout.archive, "archived": item.day}
            if record := records.get(item.id):
                yield self._describe(record, _wording(item), importance=None, task="", **place)
            else:
                yield {"id": item.id, "text": shown(_wording(item), _TEXT_CHARS), **place}

    def _describe(self, record: Record, text: str, **more: object) -> Json:
        related = [other for other in (*record.related, record.successor) if other not in self._forgotten.ids]
        # The day on which a line was first found in memory says nothing of when it came up.
        is_mentioned = record.evidence or record.outdated or record.last_referenced != record.created
        fields = {
            "file": shown(record.path),
            "kind": record.kind,
            "marks": record.marks,
            "task": record.task,
            "tags": [shown(tag, 60) for tag in record.tags],
            "importance": round(importance(record, self._memory.today), 3),
            "created": record.created,
            "seen": record.last_referenced if is_mentioned else None,
            "mentions": record.reference_count if is_mentioned else None,
            "sensitive": record.sensitive,
            "related": [other for other in related if other in self._memory.index.records],
            "sources": self._sources(record),
            "history": self._history(record),
        }
        wording = shown(readable(self._memory.redact.known(text)), _TEXT_CHARS)  # blank for an empty row of a table
        return {"id": record.id, "text": wording, **without_blanks(fields | more)}

    def _sources(self, record: Record) -> list[tuple[str, str]]:
        """The first passage behind the present wording, and the latest ones."""
        evidence = record.evidence
        if not evidence:
            is_from_a_log = self._memory.layout.role(record.source) is Role.LOG
            return [(shown(record.source), "")] if is_from_a_log else []
        sources = []
        for item in evidence[:1] + evidence[1:][1 - _SOURCES :]:
            quote = None if item.key in self._forgotten.passages else self._material.passage(item)
            source, text = (quote.source, quote.text) if quote else (item.source, "")
            sources.append((shown(source), "" if self._forgotten.shows_in(text) else shown(text, _QUOTE_CHARS)))
        return sources

    def _history(self, record: Record) -> list[Json]:
        """The archive outlives the history of dreams, so either may know of a step alone."""
        steps = [dict(step) for step in self._steps.get(record.id, ())]
        for item in self._archive.get(record.id, ()):
            is_reworded = item.successor == item.id
            kinds = ("revised", "merged") if is_reworded else ("archived",)
            step = next((s for s in steps if s["day"] == item.day and s["kind"] in kinds and "was" not in s), None)
            if step is None:
                steps.append(step := {"day": item.day, "kind": kinds[0]})
            step["was"] = (
                shown(readable(_wording(item))) if is_reworded and not self._forgotten.shows_in(item.text) else ""
            )
            step["reason"] = "" if is_reworded else shown(item.reason)
        return [without_blanks(step) for step in sorted(steps, key=lambda step: step["day"])[-_STEPS:]]

    def _fading_day(self, record: Record) -> date | None:
        """When a dream would archive it, if nothing mentions it again."""
        today = self._memory.today

        def is_due(days: int) -> bool:
            return reason_to_archive(record, today + timedelta(days)) is not None

        if not is_due(_FORESIGHT_DAYS):
            return None
        return today + timedelta(bisect_left(range(_FORESIGHT_DAYS), True, key=is_due))


def _trail(page: Document, block: Block, is_main: bool) -> list[str]:
    """The headings and bullets that it stands under, but for its section. A page's title says what it is about."""
    above = [b for b in block.lineage() if b.shape in ("heading", "bullet") and b not in (block, page.title)][::-1]
    inner = above[1:] if above and above[0].shape == "heading" else above
    titles = [] if is_main or not page.title or above[:1] != inner[:1] else [page.title]
    return [shown(readable(other.masked), 120) for other in (*titles, *inner)]


def _wording(item: Archived) -> str:
    return next((block.masked for block in parse_blocks(item.original) if block.is_entry), item.summary)
