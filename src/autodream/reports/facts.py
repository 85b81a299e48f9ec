"""What the templates ask of an outcome. Each answer is worked out when asked for, which keeps a quiet night quick."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from autodream.memory.archive import Reason
from autodream.memory.changes import EntryChange
from autodream.memory.conventions import is_cluttered
from autodream.memory.index import Kind, Record
from autodream.memory.memory import Memory
from autodream.memory.scoring import Tier, days_unmentioned, tier
from autodream.reports import highlights, suggestions
from autodream.reports.insights import computed_insights
from autodream.reports.outcome import Outcome, Status
from autodream.reports.overflow import overflow
from autodream.reports.phrases import Phrases, plain
from autodream.reports.suggestions import aged
from autodream.store.history import events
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
    def __init__(self, outcome: Outcome, shows_ids: bool) -> None:
        self._outcome, self._event, self._shows_ids = outcome, outcome.event, shows_ids
        self._memory, self._index, self._today = outcome.memory, outcome.memory.index, outcome.memory.today
        if outcome.status is Status.SKIPPED and not outcome.operation.commits:
            self._index = aged(self._index, outcome.memory.layout.main, self._today)
        self.words = Phrases(load_catalog(outcome.language))
        self.total, self.number = len(self._index.live), outcome.event.dream or 0
        self.overflow = overflow(outcome)
        self.warnings = [warning for warning in outcome.warnings if warning not in outcome.alarms]
        self.failure = outcome.snapshot.redactor(str(outcome.failure)) if outcome.failure else ""

    # Entries

    def label(self, entry_id: str) -> str:
        return f"[{entry_id}] " if self._shows_ids else ""

    def quote(self, record: Record, limit: int = 90) -> str:
        return self.label(record.id) + plain(self._memory.redact.known(record.summary), limit)

    def changed(self, kind: str) -> list[EntryChange]:
        if kind == "condensed":
            return self.condensed
        changes = self.learned if kind in ("added", "revised") else self._event.changes
        return [change for change in changes if change.kind == kind]

    @cached_property
    def learned(self) -> list[EntryChange]:
        news = [c for c in self._event.changes if c.kind in ("added", "revised") and c not in self.condensed]
        ranked = highlights.biggest(news, self._index, self._today)
        known = {change.id for change in ranked}
        return ranked + [change for change in news if change.id not in known]

    @cached_property
    def condensed(self) -> list[EntryChange]:
        summaries = {record.condensed for record in self._index.live}
        return [change for change in self._event.changes if change.kind == "added" and change.id in summaries]

    @property
    def highlights(self) -> list[EntryChange]:
        """Five at most. Neither additions nor corrections crowd out the other."""
        added, revised = self.changed("added"), self.changed("revised")
        revised = revised[: max(2, _HIGHLIGHTS - len(added))]
        return added[: _HIGHLIGHTS - len(revised)] + revised

    def reason(self, change: EntryChange) -> str:
        """The model's own words where it gave some."""
        name, _, given = change.reason.partition(":")
        return plain(given, 60) or str(self.words.catalog["reasons"].get(name, ""))

    @cached_property
    def shelved(self) -> list[EntryChange]:
        """What has gone to topic pages."""
        arrivals = self.changed("moved") + self.changed("added")
        return [change for change in arrivals if self._memory.layout.is_shelf(change.file)]

    @property
    def shelves(self) -> list[tuple[str, str, int]]:
        """The title of each of those pages, its path, and how many entries it took."""
        if not self.shelved:
            return []
        from autodream.edits.contents import records_by_page, title_of

        records, counts = records_by_page(self._memory), Counter(change.file for change in self.shelved)
        return [(self._memory.redact(title_of(self._memory, p, records[p])), p, n) for p, n in counts.most_common()]

    @cached_property
    def hidden(self) -> list[EntryChange]:
        """Rules and vital facts that the agent will not wake up with."""
        changes = (c for c in self._event.changes if c.kind != "archived" and self._memory.layout.is_shelf(c.file))
        return [c for c in changes if tier(self._index.records[c.id], self._today) >= Tier.RULE]

    @cached_property
    def withdrawn(self) -> list[EntryChange]:
        """Rules and vital facts that have left memory, or no longer say what they did."""
        named, records = self._event.details.get("withdrawn", ()), self._index.records
        ended = (c for c in self.changed("archived") if c.reason != Reason.MERGED and c.id in records)
        ids = {*named, *(change.id for change in ended if records[change.id].is_needed)}
        return [
            change for change in self._event.changes if change.id in ids and (change.was or change.kind == "archived")
        ]

    @property
    def needs_attention(self) -> bool:
        """Even where the owner has asked for silence."""
        outcome = self._outcome
        is_told = self.overflow or self.hidden or self.withdrawn or any(item.is_weighty for item in outcome.waiting)
        return bool(outcome.status in (Status.FAILED, Status.PARTIAL) or outcome.alarms or is_told)

    @property
    def returned(self) -> list[EntryChange]:
        return [change for change in self.changed("moved") if change.file == self._memory.layout.main]

    @property
    def is_cluttered(self) -> bool:
        was_tried = self._event.mode == "full" and self._outcome.status is Status.DREAMED
        return not was_tried and is_cluttered(self._memory.text_of(self._memory.layout.main))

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
        crossed = [mark for mark in _ENTRY_MILESTONES if self._event.entries_before < mark <= self.total]
        dreams = [self.words(f"milestones.dream_{self.number}")] if self.number in _DREAM_MILESTONES else []
        return dreams + [self.words("milestones.entries", mark=mark) for mark in crossed[:1]]

    @property
    def streak(self) -> int:
        """With tonight counted: the dream log is worded before the state is saved."""
        state = self._outcome.snapshot.state
        return (state if self._outcome.status is Status.FAILED else state.after_night(self._today)).streak

    @cached_property
    def week(self) -> Week | None:
        """On Sundays, and every seventh dream."""
        if self._today.isoweekday() != 7 and (not self.number or self.number % 7):
            return None
        tonight, dreamed = self._event, self._outcome.status is not Status.SKIPPED
        recent = takewhile(lambda e: (self._today - e.at.date()).days < 7, events(self._outcome.snapshot.workspace))
        others = [e for e in recent if e.action == "dream" and not e.undone and e.number != tonight.number][::-1]
        if not others and (not dreamed or tonight.mode == "first"):
            return None
        changes = [change for event in (*others, tonight) for change in event.changes]
        # With no other dream this week, its biggest memories have just been listed.
        biggest = highlights.biggest(changes, self._index, self._today)[:3] if others else []
        before = (others[0] if others else tonight).entries_before
        return Week(len(others) + dreamed, changes, before, [self._index.records[c.id] for c in biggest])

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
        return suggestions.suggestions(self._index, self._memory.layout, with_relations=self._event.mode == "full")

    @cached_property
    def insights(self) -> list[str]:
        given = [plain(insight, 300) for insight in self._event.insights]
        return list(filter(None, given)) or computed_insights(self._memory, self.words, self.quote, self.number - 1)

    # The first dream

    @property
    def is_fresh(self) -> bool:
        lines = bare_lines(self._outcome.operation.origin.get(self._memory.layout.main, ""))
        is_idle = not self._outcome.backlog.days and not self._event.changes
        return self._event.mode == "first" and is_idle and len(lines) < _FRESH_UNDER_LINES

    @property
    def created(self) -> list[str]:
        layout = self._memory.layout
        ours = (layout.main, layout.procedures, layout.archive, layout.dream_log, layout.index)
        present = {*self._memory.files, *self._memory.pages, layout.dream_log, layout.index}
        return [path for path in ours if path in present and path not in self._outcome.operation.origin]

    @property
    def before_and_after(self) -> list[tuple[str, int, int]]:
        memory, catalog = self._memory, self.words.catalog
        before = census(Memory(self._outcome.operation.origin, memory.layout, self._today, memory.preserve), catalog)
        return [(name, before[name], count) for name, count in census(memory, catalog).items()]

    @property
    def dormant(self) -> int:
        return sum(days_unmentioned(record, self._today) > _DORMANT_AFTER_DAYS for record in self._index.live)

    @property
    def skill_draft(self) -> str:
        path = self._event.details.get("skillDraft", "")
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
