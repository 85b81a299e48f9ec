"""What the templates ask of an outcome. Each answer is worked out when asked for, which keeps a quiet night quick."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from autodream.memory.changes import EntryChange
from autodream.memory.conventions import is_cluttered
from autodream.memory.index import Index, Kind, Record
from autodream.memory.layout import Role
from autodream.memory.memory import Memory
from autodream.memory.scoring import Tier, days_unmentioned, tier
from autodream.reports import highlights, suggestions
from autodream.reports.agenda import Due, agenda
from autodream.reports.changes import Changes, counts
from autodream.reports.insights import computed_insights
from autodream.reports.outcome import Outcome, Status
from autodream.reports.quoting import as_private, entry_text, plain, waiting_text, whole
from autodream.reports.verdict import cause_of, lack_of_room
from autodream.store.history import events
from autodream.store.pending import Waiting
from autodream.store.waiting import visible
from autodream.text.languages import Catalog, load_catalog
from autodream.text.lines import bare_lines
from autodream.text.phrases import Phrases

if TYPE_CHECKING:
    from autodream.memory.discretion import Discretion

_DREAM_MILESTONES = (1, 7, 30)
_ENTRY_MILESTONES = (500, 200, 100)
_FRESH_UNDER_LINES = 10
_DORMANT_AFTER_DAYS = 30
_WAITING_SHOWN = 3


class Week(NamedTuple):
    dreams: int
    changes: list[EntryChange]
    entries_before: int
    biggest: list[Record]


class Facts:
    def __init__(self, outcome: Outcome) -> None:
        self._outcome, self._event = outcome, outcome.event
        self._memory, self._index, self._today = outcome.memory, outcome.memory.index, outcome.memory.today
        self.words = Phrases(load_catalog(outcome.language))
        self.changes = Changes(outcome.event, outcome.memory, self.words, lambda text: bool(self.discreet([text])))
        self.total, self.number = len(self._index.live), outcome.event.dream or 0
        self._was_full = outcome.event.mode == "full" and outcome.status is Status.DREAMED
        self.problems = list(lack_of_room(outcome.snapshot, outcome.memory, self.words, self._was_full))
        self.failure = (
            cause_of(outcome.failed_night, self.words, outcome.snapshot.workspace.host.name) if outcome.failure else ""
        )

    # What needs the owner

    @property
    def needs_attention(self) -> bool:
        """Even where the owner has asked for silence."""
        outcome, forgotten = self._outcome, (self._index.records[change.id] for change in self.changes.of("forgotten"))
        has_lost = self.hidden or self.changes.of("withdrawn") or any(record.is_needed for record in forgotten)
        is_told = any(item.is_weighty for item in outcome.waiting) or any(p.name == "budget" for p in self.problems)
        return bool(outcome.status in (Status.FAILED, Status.PARTIAL) or outcome.alarms or has_lost or is_told)

    @property
    def is_fine(self) -> bool:
        outcome = self._outcome
        is_amiss = outcome.failure or outcome.alarms or outcome.backlog.unreadable or self.problems
        return not (is_amiss or self.queue or outcome.operation.dry_run)

    @cached_property
    def hidden(self) -> list[EntryChange]:
        """Rules and vital facts that the agent will from now on wake up without."""
        changes = (c for c in self._event.changes if c.kind != "archived" and self._memory.layout.is_shelf(c.file))
        return [c for c in changes if tier(self._index.records[c.id], self._today) >= Tier.RULE]

    @cached_property
    def due(self) -> list[Due]:
        return agenda(self._memory, self.words, self._outcome.previous_night)

    @cached_property
    def queue(self) -> list[Waiting]:
        snapshot = self._outcome.snapshot
        return visible(snapshot, self._index) if snapshot.pending.items else []

    @property
    def newly_waiting(self) -> list[str]:
        """Questions and the weighty first. Older items are only counted, so that they do not nag."""
        numbers = {item.number for item in self._outcome.waiting}
        new = [item for item in self.queue if item.number in numbers]
        shown = sorted(new, key=lambda item: (item.kind != "question", not item.is_weighty))[:_WAITING_SHOWN]
        return [self._waiting(item) for item in sorted(shown, key=lambda item: item.number)]

    def _waiting(self, item: Waiting) -> str:
        if item.kind == "question" and not self._discretion.allows(item.text):
            return f"{item.number}. {self.words('proposals.question')}: {self.words('entry.private')}"
        reason = f" ({whole(item.reason, 140)})" if item.reason and not item.is_sensitive else ""
        return f"{item.number}. {waiting_text(item, self.words)}{reason}"

    @property
    def is_cluttered(self) -> bool:
        """With the host's scraps, and no full dream has lately left them there as fresh."""
        is_judged = any(r.judged and (self._today - r.judged).days <= _DORMANT_AFTER_DAYS for r in self._index.live)
        return not (self._was_full or is_judged) and is_cluttered(self._memory.text_of(self._memory.layout.main))

    @cached_property
    def warnings(self) -> list[str]:
        ordinary = (warning for warning in self._outcome.warnings if warning not in self._outcome.alarms)
        return [warning for warning in ordinary if "“" not in warning or not self._discretion.is_quoted_in(warning)]

    # Entries

    def discreet(self, remarks: Iterable[str]) -> list[str]:
        return [remark for remark in remarks if remark and self._discretion.allows(remark)]

    @cached_property
    def _discretion(self) -> "Discretion":
        from autodream.memory.discretion import Discretion  # it reads every language's file

        return Discretion(self._index, self._today, (item.text for item in self._outcome.waiting if item.is_sensitive))

    def quote(self, record: Record) -> str:
        """The index holds only the start of a long entry."""
        if record.sensitive:
            return as_private(record.id, self.words)
        entry = self._memory.entry(record.id) if record.summary.endswith("…") else None
        text = self._memory.shown(entry.block) if entry else self._memory.redact.known(record.summary)
        return whole(text, 160) if record.task == "open" else entry_text(text, self.words, 160)

    @property
    def shelves(self) -> list[tuple[str, str, int]]:
        """The title of each page to which entries have gone from MEMORY.md, its path, and their number."""
        moved = [change for change in self.changes.of("moved") if self._memory.layout.is_shelf(change.file)]
        return self._pages_of(moved)

    @property
    def new_on_shelves(self) -> list[tuple[str, str, int]]:
        added = (change for change in self._event.changes if change.kind == "added")
        return self._pages_of([change for change in added if self._memory.layout.is_shelf(change.file)])

    def _pages_of(self, changes: Sequence[EntryChange]) -> list[tuple[str, str, int]]:
        if not changes:
            return []
        from autodream.edits.contents import records_by_page, title_of

        records, pages = records_by_page(self._memory), []
        for path, count in Counter(change.file for change in changes).most_common():
            title = self._memory.redact(title_of(self._memory, path, records[path])).split(" > ")
            if 2 * sum(record.sensitive for record in records[path]) >= len(records[path]):
                pages.append((self.words("entry.private"), self._memory.layout.at("topics/"), count))
            else:
                pages.append((plain(title[-1], 70), path, count))
        return pages

    @property
    def episode_lines(self) -> int:
        """They have no ids, and so are not among the changes."""
        origin, memory = self._outcome.operation.origin, self._memory
        grown = (path for path in memory.paths(Role.EPISODE) if memory.text_of(path) != origin.get(path))
        old = {line for path in memory.paths(Role.EPISODE) for line in bare_lines(origin.get(path, ""))}
        return sum(
            line.startswith("- ") and line not in old for path in grown for line in bare_lines(memory.text_of(path))
        )

    @property
    def recollection(self) -> Record | None:
        return highlights.recollection(self._index, self._today)

    def age(self, record: Record) -> str:
        since = record.last_referenced if record.task else record.evidence_day or record.created
        return self.words.age((self._today - since).days)

    @cached_property
    def stale(self) -> list[Record]:
        return [record for record in suggestions.stale_tasks(self._index, self._today) if not record.sensitive]

    # Counts

    def counts(self, changes: Sequence[EntryChange]) -> str:
        return counts(changes, self.words)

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
        """In the first message on or after each Sunday."""
        sunday, previous = self._today - timedelta(self._today.isoweekday() % 7), self._outcome.previous_night
        if previous is None or previous >= sunday:
            return None
        tonight, dreamed = self._event, self._outcome.status is not Status.SKIPPED
        recent = takewhile(lambda e: (self._today - e.at.date()).days < 7, events(self._outcome.snapshot.workspace))
        others = [e for e in recent if e.action == "dream" and not e.undone and e.number != tonight.number][::-1]
        if not others:
            return None
        changes = [change for event in (*others, tonight) for change in event.changes]
        earlier = (c for event in others for c in event.changes if not self.changes.is_private(c))
        biggest = [self._index.records[c.id] for c in highlights.biggest(earlier, self._index, self._today)[:3]]
        return Week(len(others) + dreamed, changes, others[0].entries_before, biggest)

    # Health

    @cached_property
    def _scored(self) -> Index:
        is_untouched = self._outcome.status is Status.SKIPPED and not self._outcome.operation.commits
        return suggestions.aged(self._index, self._memory.layout.main, self._today) if is_untouched else self._index

    @property
    def health(self) -> str:
        score = self._scored.stats.get("healthScore")
        return self.words("totals.health", score=score) if isinstance(score, int | float) and self.total else ""

    @property
    def metrics(self) -> dict[str, float]:
        return suggestions.health_metrics(self._scored)

    @property
    def suggestions(self) -> list[str]:
        return suggestions.suggestions(self._scored, self._was_full)

    @cached_property
    def insights(self) -> list[str]:
        return self.discreet(plain(insight, 300) for insight in self._event.insights)

    @property
    def counted_insights(self) -> list[str]:
        return self.discreet(computed_insights(self._memory, self.words, self.quote))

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
        before = _census(Memory(self._outcome.operation.origin, memory.layout, self._today, memory.preserve), catalog)
        return [(name, before[name], count) for name, count in _census(memory, catalog).items()]

    @property
    def dormant(self) -> int:
        return sum(days_unmentioned(record, self._today) > _DORMANT_AFTER_DAYS for record in self._index.live)

    @property
    def skill_draft(self) -> str:
        path = self._event.details.get("skillDraft", "")
        return path if path in self._memory.files or path in self._memory.pages else ""


def _census(memory: Memory, catalog: Catalog) -> dict[str, int]:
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
