"""Whether a dream is due: enough hours, and enough that is new."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import Struct

from autodream.memory.index import Index
from autodream.store.backlog import Backlog
from autodream.store.snapshot import Snapshot
from autodream.store.state import State
from autodream.store.workspace import Workspace

_CONVERSATION_GAP = timedelta(minutes=30)


class Dueness(Struct, frozen=True):
    last_run: datetime | None
    earliest: datetime | None  # when enough hours will have passed
    unit: str  # logs or conversations
    count: int
    needed: int
    is_due: bool


def dueness(snapshot: Snapshot, index: Index, backlog: Backlog) -> Dueness:
    workspace, last = snapshot.workspace, _last_run(snapshot.state, index)
    threshold, now = workspace.settings.trigger_threshold, workspace.now()
    if threshold.min_sessions is None:
        unit, needed = "logs", threshold.min_new_files
        count = sum(bool(log.waiting) for log in backlog.logs.values())
    else:
        unit, needed, count = "conversations", threshold.min_sessions, conversations_since(workspace, last)
    earliest = last + timedelta(hours=threshold.min_hours_since_last_run) if last else None
    # A last run that lies ahead means that the clock was wrong, and must not hold dreams back until then.
    has_waited = last is None or earliest is None or now >= earliest or last > now + timedelta(hours=1)
    return Dueness(last, earliest, unit, count, needed, has_waited and count >= needed)


def _last_run(state: State, index: Index) -> datetime | None:
    """Ours, or that of the tool that kept this workspace before."""
    if ours := [time for time in (state.last_dream, state.last_idle_run) if time]:
        return max(time.astimezone() for time in ours)
    try:
        return datetime.fromisoformat(index.last_dream or "").astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def conversations_since(workspace: Workspace, last: datetime | None) -> int:
    return count_conversations(workspace.host.conversation_times(last))


def count_conversations(times: Iterable[datetime]) -> int:
    ordered = sorted(times)
    return bool(ordered) + sum(later - earlier >= _CONVERSATION_GAP for earlier, later in pairwise(ordered))
