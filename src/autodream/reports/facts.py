"""What the templates ask of a story. Each answer is worked out only when asked for, which keeps a quiet night quick."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from autodream.memory.changes import EntryChange
from autodream.memory.index import Kind, Record
from autodream.memory.memory import Memory
from autodream.memory.scoring import days_unmentioned
from autodream.reports import highlights, suggestions
from autodream.reports.insights import computed_insights
from autodream.reports.overflow import overflow
from autodream.reports.phrases import Phrases, plain
from autodream.reports.story import Story, is_week_due
from autodream.reports.suggestions import aged
from autodream.text.languages import Catalog, load_catalog
from autodream.text.lines import bare_lines

_KINDS = ("added", "revised", "merged", "archived", "moved")
_HIGHLIGHTS = 5
_DREAM_MILESTONES = (1, 7, 30)
_ENTRY_MILESTONES = (500, 200, 100)
_FRESH_UNDER_LINES = 10
_DORMANT_AFTER_DAYS = 30


class Week(NamedTuple):
    dreams: int
    changes: list[EntryChange]
    entries_before: int
    biggest: list[Record]


class Facts:
    def __init__(self, story: Story, shows_ids: bool) -> None:
        self._story, self._shows_ids = story, shows_ids
        self._memory, self._index, self._today = story.memory, story.memory.index, story.memory.today
        if story.status == "skipped":
            self._index = aged(self._index, story.memory.layout.main, self._today)
        self.words = Phrases(story.catalog)
        self.total = len(self._index.live)
        self.overflow = overflow(story)

    # Entries

    def label(self, entry_id: str) -> str:
        return f"[{entry_id}] " if self._shows_ids else ""

    def quote(self, record: Record, limit: int = 90) -> str:
        return self.label(record.id) + plain(self._memory.redact.known(record.summary), limit)

    def changed(self, kind: str) -> list[EntryChange]:
        changes = self.learned if kind in ("added", "revised") else self._story.changes
        return [change for change in changes if change.kind == kind]

    @cached_property
    def learned(self) -> list[EntryChange]:
        ranked = highlights.biggest(self._story.changes, self._index, self._today)
        known = {change.id for change in ranked}
        return ranked + [c for c in self._story.changes if c.kind in ("added", "revised") and c.id not in known]

    @property
    def highlights(self) -> list[EntryChange]:
        """Five at most. Neither additions nor corrections crowd out the other."""
        added, revised = self.changed("added"), self.changed("revised")
        revised = revised[: max(2, _HIGHLIGHTS - len(added))]
        return added[: _HIGHLIGHTS - len(revised)] + revised

    def reason(self, change: EntryChange) -> str:
        """The model's own words where it gave some."""
        name, _, given = change.reason.partition(":")
        return plain(given, 60) or str(self._story.catalog["reasons"].get(name, ""))

    @property
    def sent_to_topics(self) -> int:
        arrivals = self.changed("moved") + self.changed("added")
        return sum(self._memory.layout.is_topic(change.file) for change in arrivals)

    @property
    def recollection(self) -> Record | None:
        return highlights.recollection(self._index, self._today)

    def age(self, record: Record) -> str:
        since = record.last_referenced if record.task else highlights.known_since(record)
        return self.words.age((self._today - since).days)

    # Tasks

    @cached_property
    def stale(self) -> list[Record]:
        return suggestions.stale_tasks(self._index, self._today)

    @property
    def undecided(self) -> list[Record]:
        return highlights.undecided(self._index)

    def context(self, record: Record) -> list[str]:
        """What a task stands under, and when it was last mentioned."""
        entry = self._memory.entry(record.id)
        parent = entry.block.parent if entry else None
        return [plain(parent.masked, 30), self.age(record)] if parent else [self.age(record)]

    # Counts

    def counts(self, changes: Sequence[EntryChange]) -> str:
        counts: Counter[str] = Counter(change.kind for change in changes)
        return " · ".join(self.words(f"counts.{kind}", count=counts[kind]) for kind in _KINDS if counts[kind])

    def growth(self, before: int) -> str:
        if before == self.total:
            return self.words("totals.entries", total=self.total)
        line = self.words("totals.growth", before=before, after=self.total)
        percent = round(100 * (self.total - before) / before, 1) if before else 0
        return f"{line} ({self.words.number(percent, '+,g')}%)" if percent else line

    @property
    def milestones(self) -> list[str]:
        story = self._story
        crossed = [mark for mark in _ENTRY_MILESTONES if story.entries_before < mark <= self.total]
        dreams = [self.words(f"milestones.dream_{story.number}")] if story.number in _DREAM_MILESTONES else []
        return dreams + [self.words("milestones.entries", mark=mark) for mark in crossed[:1]]

    @cached_property
    def week(self) -> Week | None:
        story, dreamed = self._story, self._story.status != "skipped"
        if not is_week_due(self._today, story.number) or not (story.week or (dreamed and story.mode != "first")):
            return None
        changes = [change for past in reversed(story.week) for change in past.changes] + list(story.changes)
        # With no other dream this week, its biggest memories have just been listed.
        biggest = highlights.biggest(changes, self._index, self._today)[:3] if story.week else []
        before = story.week[-1].entries_before if story.week else story.entries_before
        return Week(len(story.week) + dreamed, changes, before, [self._index.records[c.id] for c in biggest])

    # Health

    @property
    def health(self) -> str:
        score = self._index.stats.get("healthScore")
        if not isinstance(score, int | float) or not self.total:
            return ""
        return self.words("totals.health", score=score, rating=self.words(f"ratings.{suggestions.rating(score)}"))

    @property
    def metrics(self) -> dict[str, float]:
        return suggestions.health_metrics(self._index)

    @property
    def suggestions(self) -> list[str]:
        return suggestions.suggestions(self._index, self._memory.layout, with_relations=self._story.mode == "full")

    @cached_property
    def insights(self) -> list[str]:
        given = [plain(insight, 300) for insight in self._story.insights]
        return list(filter(None, given)) or computed_insights(
            self._memory, self.words, self.quote, self._story.number - 1
        )

    # The first dream

    @property
    def is_fresh(self) -> bool:
        story = self._story
        lines = bare_lines(story.files_before.get(self._memory.layout.main, ""))
        return story.mode == "first" and not story.logs.days and not story.changes and len(lines) < _FRESH_UNDER_LINES

    @property
    def created(self) -> list[str]:
        layout = self._memory.layout
        ours = (layout.main, layout.procedures, layout.archive, layout.dream_log, layout.index)
        present = {*self._memory.files, *self._memory.pages, layout.dream_log, layout.index}
        return [path for path in ours if path in present and path not in self._story.files_before]

    @property
    def before_and_after(self) -> list[tuple[str, int, int]]:
        memory, catalog = self._memory, self._story.catalog
        before = census(Memory(self._story.files_before, memory.layout, self._today, memory.preserve), catalog)
        return [(name, before[name], count) for name, count in census(memory, catalog).items()]

    @property
    def dormant(self) -> int:
        return sum(days_unmentioned(record, self._today) > _DORMANT_AFTER_DAYS for record in self._index.live)

    @property
    def skill_draft(self) -> str:
        path = self._story.details.get("skillDraft", "")
        return path if path in self._memory.files or path in self._memory.pages else ""


def census(memory: Memory, catalog: Catalog) -> dict[str, int]:
    live = memory.index.live

    def is_of(record: Record, kind: Kind) -> bool:
        """The owner's own entries have no kind yet, so their heading speaks for them."""
        stems = catalog["heading_stems"][kind] + load_catalog("en")["heading_stems"][kind]
        return record.kind is kind or any(stem in record.section for stem in stems)

    return {
        "entries": len(live),
        "decisions": sum(is_of(record, Kind.DECISION) for record in live),
        "lessons": sum(is_of(record, Kind.LESSON) for record in live),
        "procedures": sum(record.path == memory.layout.procedures for record in live),
        "tasks": sum(record.task == "open" for record in live),
    }
