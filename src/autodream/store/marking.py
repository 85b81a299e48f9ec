"""Bookkeeping for fully read logs: the marker at their end, and the cache that spares opening them again."""

import contextlib
import os
import stat
from collections.abc import Collection, Iterable

from autodream.errors import Failure
from autodream.memory.layout import Role, log_day
from autodream.memory.markers import CONSOLIDATED
from autodream.memory.text import append_to
from autodream.store.backlog import Backlog, OpenLog, stamp_of
from autodream.store.disk import append_bytes, encode, read_text
from autodream.store.history import Marker
from autodream.store.ledger import Cache, Ledger, ledger_digest
from autodream.store.state import CACHE, save
from autodream.store.workspace import Workspace


def plan_markers(workspace: Workspace, logs: Iterable[OpenLog]) -> list[Marker]:
    markers = []
    for log in logs:
        with contextlib.suppress(OSError):
            if _wants_marker(workspace, log) and _is_past(workspace, log):
                path = workspace.root / log.file
                status = path.lstat()
                if stamp_of(status) == log.stamp and status.st_mode & stat.S_IWUSR:
                    text = read_text(path) or ""
                    markers.append(Marker(log.file, status.st_size, append_to(text, CONSOLIDATED + "\n")[len(text) :]))
    return markers


def close_logs(
    workspace: Workspace, backlog: Backlog, read: Collection[str], ledger: Ledger, markers: Iterable[Marker]
) -> None:
    """Runs after the commit. The ledger is the record, so a failure here costs only opening a log again."""
    finished = backlog.finished(read)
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
        save(
            workspace,
            CACHE,
            Cache(ledger=ledger_digest(ledger), stamps=dict(sorted((backlog.stamps | stamps).items()))),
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
        and not log.is_marked
        and not workspace.host.tracks(log.file)
    )


def _is_past(workspace: Workspace, log: OpenLog) -> bool:
    return (log_day(log.file) or workspace.today) < workspace.today
