"""Bookkeeping for fully read logs: the marker at their end, and the cache that spares opening them again."""

import contextlib
import os
import stat
from collections.abc import Collection, Iterable
from dataclasses import replace

from autodream.errors import Failure
from autodream.logs.passage import Passage
from autodream.memory.layout import Role
from autodream.memory.log_names import log_day
from autodream.memory.markers import CONSOLIDATED
from autodream.package import __version__
from autodream.store.backlog import Backlog, OpenLog
from autodream.store.disk import append_bytes, encode, read_text, stamp_of
from autodream.store.history import Marker
from autodream.store.ledger import Cache, Ledger, ledger_digest
from autodream.store.snapshot import SEARCHED_ROLES, Snapshot
from autodream.store.state import CACHE, LAST_GOOD, LEDGER, STATE, save
from autodream.store.workspace import Workspace
from autodream.text.lines import append_to, digest

_MOST_LOGS_WITH_CREDENTIALS = 100  # each is opened again for every dream


def plan_markers(workspace: Workspace, logs: Iterable[OpenLog], ledger: Ledger) -> list[Marker]:
    """A log that waits for a model gets none, since a marker outlives the ledger and other tools obey it."""
    markers = []
    for log in (log for log in logs if log.file not in ledger.skimmed):
        with contextlib.suppress(OSError):
            if _wants_marker(workspace, log) and _is_past(workspace, log):
                path = workspace.root / log.file
                status = path.lstat()
                if stamp_of(status) == log.stamp and status.st_mode & stat.S_IWUSR:
                    text = read_text(path) or ""
                    markers.append(Marker(log.file, status.st_size, append_to(text, CONSOLIDATED + "\n")[len(text) :]))
    return markers


def record_quiet_night(snapshot: Snapshot, backlog: Backlog, is_whole: bool) -> None:
    """Nothing needs judging, so memory is not touched. Logs that held only noise count as read."""
    workspace, state = snapshot.workspace, snapshot.state.after_night(snapshot.workspace.today)
    ledger = backlog.ledger_after(())
    if ledger != snapshot.ledger:
        save(workspace, LEDGER, ledger)
    if workspace.settings.trigger_threshold.min_sessions is not None:
        state.last_idle_run = workspace.now()
    state.named_strays = list(snapshot.strays)
    save(workspace, STATE, state)
    if is_whole:
        save(workspace, LAST_GOOD, encode(snapshot.files.get(workspace.layout.main, "")))
    close_logs(replace(snapshot, ledger=ledger), backlog, (), plan_markers(workspace, backlog.finished(()), ledger))


def close_logs(snapshot: Snapshot, backlog: Backlog, read: Collection[Passage], markers: Iterable[Marker]) -> None:
    """Runs after the commit. The ledger is the record, so a failure here costs only opening a log again."""
    workspace, finished = snapshot.workspace, backlog.finished(read)
    # Today's log must be opened again tomorrow, to get its marker.
    stamps = {
        log.file: log.stamp
        for log in finished
        if log.stamp and (_is_past(workspace, log) or not _wants_marker(workspace, log))
    }
    for marker in markers:
        path = workspace.root / marker.file
        with contextlib.suppress(OSError):
            if stamp_of(path.stat()) == stamps.get(marker.file):
                append_bytes(path, encode(marker.text))
                status = path.stat()
                if status.st_size == marker.offset + len(marker.text):
                    stamps[marker.file] = stamp_of(status)
    with contextlib.suppress(OSError):
        save(workspace, CACHE, _cache(snapshot, backlog.stamps | stamps))


def _cache(snapshot: Snapshot, stamps: dict[str, str]) -> Cache:
    role, sources = snapshot.workspace.layout.role, snapshot.redactor.sources
    logs = sources.union(snapshot.cache.logs_with_credentials).intersection(snapshot.logs)
    clean = (path for path in sorted(snapshot.files) if role(path) in SEARCHED_ROLES and path not in sources)
    return Cache(
        release=__version__,
        ledger=ledger_digest(snapshot.ledger),
        stamps=dict(sorted(stamps.items())),
        logs_with_credentials=sorted(logs, key=lambda file: (log_day(file), file))[-_MOST_LOGS_WITH_CREDENTIALS:],
        clean_pages={path: digest(snapshot.files[path]) for path in clean},
    )


def remove_markers(workspace: Workspace, markers: Iterable[Marker]) -> None:
    """Take off markers of ours that are still the last thing in their logs."""
    for marker in markers:
        with contextlib.suppress(OSError, Failure):
            path = workspace.resolve(marker.file)
            is_marker = marker.text.strip() == CONSOLIDATED and log_day(marker.file)
            if (
                is_marker
                and not workspace.host.tracks(marker.file)
                and path.read_bytes()[marker.offset :] == encode(marker.text)
            ):
                os.truncate(path, marker.offset)


def _wants_marker(workspace: Workspace, log: OpenLog) -> bool:
    return (
        workspace.settings.mark_logs
        and workspace.layout.role(log.file) is Role.LOG
        and log.file.lower().endswith(".md")
        and not log.parsed.ends_with_marker
        and not workspace.host.tracks(log.file)
    )


def _is_past(workspace: Workspace, log: OpenLog) -> bool:
    return (log_day(log.file) or workspace.today) < workspace.today
