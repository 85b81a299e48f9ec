"""One plain status: memory is fine, or this is what to do. Messages, commands and the dashboard all give this one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from autodream.memory.memory import Memory
from autodream.memory.scoring import Tier, belongs_in_main, tier
from autodream.reports.overflow import overflow
from autodream.reports.quoting import plain
from autodream.store.backlog import Backlog
from autodream.store.damage import damage_to_memory, damaged_state, described
from autodream.store.snapshot import Snapshot
from autodream.store.state import PENDING, FailedNight
from autodream.store.waiting import visible
from autodream.text.phrases import Phrases
from autodream.verify.protected import removed_by_others

_OVERDUE_DAYS = 3  # since a log was written, and since the last run
_SECTIONS_NAMED = 8


class Problem(NamedTuple):
    name: str
    text: str  # what is wrong, and what to do

    @property
    def command(self) -> str | None:
        found = re.search(r"`(autodream [^`]+)`", self.text)
        return found[1] if found else None


class Verdict(NamedTuple):
    problems: Sequence[Problem]
    words: Phrases

    @property
    def lines(self) -> list[str]:
        return [f"⚠️ {problem.text}" for problem in self.problems] or [f"✅ {self.words('status.fine')}"]

    def untold(self, warnings: Iterable[str]) -> list[str]:
        return [warning for warning in warnings if all(warning != problem.text for problem in self.problems)]

    def as_json(self) -> dict[str, Any]:
        todo = [{**problem._asdict(), "command": problem.command} for problem in self.problems]
        return {"fine": not self.problems, "todo": todo}


def verdict(snapshot: Snapshot, memory: Memory, backlog: Backlog) -> Verdict:
    """As things stand, the most pressing first. Damage is told alone, since all else may follow from it."""
    words = snapshot.words
    found = [Problem("damage", f"{message}.") for _, message in damage_to_memory(snapshot, memory)] or [
        *(Problem("unloaded", text) for text in loading_trouble(snapshot)),
        *(Problem("damage", described(snapshot.workspace, name)) for name in damaged_state(snapshot)),
        *([Problem("damage", words("damage.index", file=memory.layout.index))] if memory.index.damaged else ()),
        *(Problem("removed", text) for text in removals(snapshot)),
        *_last_night(snapshot, backlog, words),
        *(Problem("skipped", text) for text in (*snapshot.state.set_aside, *backlog.unreadable)),
        *lack_of_room(snapshot, memory, words),
        *_waiting(snapshot, memory, words),
    ]
    return Verdict([problem._replace(text=snapshot.redactor(problem.text)) for problem in found], words)


def loading_trouble(snapshot: Snapshot) -> list[str]:
    host, main = snapshot.workspace.host, snapshot.workspace.layout.main
    trouble = host.loading_trouble(main)
    return [snapshot.words(f"status.{trouble}", host=host.name, file=main)] if trouble else []


def removals(snapshot: Snapshot) -> list[str]:
    """Of protected text, by someone else."""
    found = removed_by_others(snapshot.protected, snapshot.files, snapshot.workspace.layout, snapshot.words)
    return [violation.message for violation in found]


def lack_of_room(snapshot: Snapshot, memory: Memory, words: Phrases, was_tried: bool = False) -> Iterator[Problem]:
    """`was_tried` says that a full dream has just done what it can."""
    layout, budget, host = memory.layout, snapshot.workspace.budget, snapshot.workspace.host.name
    if over := overflow(memory, snapshot.workspace):
        is_too_long = over.chars > budget.chars
        unit, size, limit = ("chars", over.chars, budget.chars) if is_too_long else ("lines", over.lines, budget.lines)
        parts = [words(f"budget.{unit}", file=layout.main, size=size, limit=limit)]
        parts += [words("budget.dropped", host=host, count=over.dropped) if over.dropped else words("budget.loaded")]
        if over.sections:
            named = words.first([plain(title, 40) for title in over.sections], _SECTIONS_NAMED)
            parts += [words("budget.sections", sections=named)]
        remedy = words("budget.mend" if over.is_mendable and not was_tried else "budget.protected")
        yield Problem("budget", " ".join([*parts, remedy]))
    needed = (record for record in memory.index.live if record.is_needed and belongs_in_main(record, layout))
    if hidden := [record.id for record in needed if tier(record, memory.today) >= Tier.RULE]:
        loaded = (record for record in memory.index.live if record.path == layout.main)
        can_give_way = any(tier(r, memory.today) < Tier.NEAR and not r.marks and not r.judged for r in loaded)
        remedy = "" if over else words("budget.mend" if can_give_way and not was_tried else "budget.too_many")
        yield Problem("hidden", f"{words('budget.hidden', file=layout.main, number=len(hidden))} {remedy}".strip())


def cause_of(failure: FailedNight, words: Phrases, host: str) -> str:
    """Details come from many places, and only in English."""
    if words.catalog["language"] == "en" or not failure.cause:
        return failure.detail
    return f"{words(f'causes.{failure.cause}', host=host)} ({failure.detail})"


def _last_night(snapshot: Snapshot, backlog: Backlog, words: Phrases) -> Iterator[Problem]:
    state, recently = snapshot.state, snapshot.workspace.today - timedelta(_OVERDUE_DAYS)
    oldest = min((passage.day for passage in backlog.passages), default=None)
    if state.last_failure:
        day, _, detail = state.last_failure.partition(": ")
        cause = cause_of(state.failures[-1], words, snapshot.workspace.host.name) if state.failures else detail
        yield Problem("failed", words("status.failed", day=day, cause=plain(cause, 600)))
    elif oldest and not state.has_dreamed:
        yield Problem("unread", words("status.never"))
    elif oldest and oldest <= recently and (state.last_night or recently) <= recently:
        yield Problem("unread", words("status.unread", day=str(oldest)))


def _waiting(snapshot: Snapshot, memory: Memory, words: Phrases) -> Iterator[Problem]:
    if PENDING not in snapshot.damaged and (items := visible(snapshot, memory.index)):
        yield Problem("waiting", words("status.waiting", count=len(items)))
