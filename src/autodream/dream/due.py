"""Whether a dream is due: enough hours, and enough that is new."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from autodream.dream.run import Run

_CONVERSATION_GAP = timedelta(minutes=30)


@dataclass(frozen=True)
class Dueness:
    last_run: datetime | None
    earliest: datetime | None  # when enough hours will have passed
    unit: str  # logs or conversations
    count: int
    needed: int
    is_due: bool


def dueness(run: Run) -> Dueness:
    workspace, last = run.workspace, last_run(run)
    threshold, now = workspace.settings.trigger_threshold, workspace.now()
    if threshold.min_sessions is None:
        unit, needed = "logs", threshold.min_new_files
        count = sum(bool(log.waiting) for log in run.backlog.logs.values())
    else:
        unit, needed, count = "conversations", threshold.min_sessions, conversations_since(run)
    earliest = last + timedelta(hours=threshold.min_hours_since_last_run) if last else None
    # A last run that lies ahead means that the clock was wrong, and must not hold dreams back until then.
    has_waited = last is None or earliest is None or now >= earliest or last > now + timedelta(hours=1)
    return Dueness(last, earliest, unit, count, needed, has_waited and count >= needed)


def last_run(run: Run) -> datetime | None:
    """Ours, or that of the tool that kept this workspace before."""
    state = run.snapshot.state
    if ours := [time for time in (state.last_dream, state.last_idle_run) if time]:
        return max(time.astimezone() for time in ours)
    try:
        return datetime.fromisoformat(run.draft.index.last_dream or "").astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def conversations_since(run: Run) -> int:
    return count_conversations(run.workspace.conversation_times(last_run(run)))


def count_conversations(times: Iterable[datetime]) -> int:
    ordered = sorted(times)
    return bool(ordered) + sum(later - earlier >= _CONVERSATION_GAP for earlier, later in pairwise(ordered))
