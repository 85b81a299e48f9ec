"""Opening a workspace, to look or to write. There is one writer at a time, whose lock the system drops if it dies."""

import contextlib
from collections.abc import Iterator

from autodream.errors import Busy
from autodream.store.disk import replace_file
from autodream.store.journal import is_unfinished, recover
from autodream.store.log_files import learn_from_past_logs
from autodream.store.snapshot import Snapshot, quick_snapshot
from autodream.store.state import PROGRESS, words_for
from autodream.store.workspace import Workspace

_IGNORED_BY_GIT = b"lock\ncache.json\nprogress.json\njournal.*\nexchanges/\ndamaged/\n"
_PATIENCE = 0.3  # seconds; enough to outlast a `status` that is only looking


def take_snapshot(workspace: Workspace) -> Snapshot:
    snapshot = quick_snapshot(workspace)
    learn_from_past_logs(snapshot)
    return snapshot


def look_at(workspace: Workspace) -> Snapshot:
    settle(workspace)
    return take_snapshot(workspace)


@contextlib.contextmanager
def held(workspace: Workspace, dry_run: bool = False) -> Iterator[Snapshot]:
    """A snapshot to commit on. A dry run takes no lock."""
    with contextlib.nullcontext() if dry_run else locked(workspace):
        yield take_snapshot(workspace)


@contextlib.contextmanager
def locked(workspace: Workspace, patience: float = _PATIENCE) -> Iterator[None]:
    """Hold the lock, with any interrupted commit finished or discarded first."""
    from filelock import FileLock, Timeout

    path = workspace.resolve(workspace.state_path("lock"))
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=patience)
    except Timeout as error:
        raise Busy(words_for(workspace)("refusals.busy")) from error
    try:
        if not (ignore := path.with_name(".gitignore")).exists():
            replace_file(ignore, _IGNORED_BY_GIT, mode=None)
        recover(workspace)
        yield
    finally:
        lock.release()


def settle(workspace: Workspace) -> bool:
    """For commands that only read: recover from a crash if need be. False if a run is at work."""
    if not workspace.resolve(workspace.state_path(PROGRESS)).exists() and not is_unfinished(workspace):
        return True
    try:
        with locked(workspace, patience=0):
            workspace.resolve(workspace.state_path(PROGRESS)).unlink(missing_ok=True)
    except Busy:
        return False
    return True
