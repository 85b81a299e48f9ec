"""Reading the memory folder: which of its files are pages, which are logs, and which are neither."""

import contextlib
import functools
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autodream.errors import Failure
from autodream.memory.layout import ENTRY_ROLES, MEMORY_ROLES, Role, linked_pages, may_hold_logs
from autodream.memory.log_names import TEXT_SUFFIXES, has_unclear_date, log_days
from autodream.memory.unclosed import unclosed
from autodream.store.disk import read_text, stamp_of
from autodream.store.settings import plain
from autodream.store.workspace import Workspace

MEGABYTE = 1_000_000
LARGEST_PAGE = 2 * MEGABYTE
LARGEST_RECORD_FILE = 200 * MEGABYTE  # the archive, the index and the dream logs
_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")
_NO_NOTES = re.compile(r"(?:.*/)?(?:dashboard\.html|export-[^/]*\.json|\D*\.(?:json|sqlite|db)(?:-\w+)?)", re.I)
_EFFECTS = {
    "`<private>`": "is hidden from dreams",
    "code fence": "counts as code",
    "HTML comment": "counts as a comment",
}


@dataclass(frozen=True)
class Listing:
    """The part of a snapshot that others can change while we hold the lock."""

    files: Mapping[str, str]
    times: Mapping[str, float]  # when each page of entries was last changed
    logs: Mapping[str, os.DirEntry[str]]
    off_limits: frozenset[str]  # files that exist and were not read as pages, and so must not be written
    strays: Sequence[str]  # those of them that may hold notes, and are no logs either
    excluded: Sequence[str]  # those of them that the owner's patterns keep from being read
    warnings: Sequence[str]


def read_files(workspace: Workspace) -> Listing:
    layout = workspace.layout
    files = _read_all(workspace, [layout.main, layout.archive, layout.forgotten, layout.dream_log, layout.index])
    named = {
        layout.procedures,
        *map(plain, workspace.settings.memory_files),
        *linked_pages(files.get(layout.main, ""), layout),
        *linked_pages(_contents(workspace), layout),
    }
    main_target = workspace.resolve(layout.main)
    logs, off_limits, strays, warnings = {}, set(), [], [*workspace.warnings, *_misspelled_main(workspace, files)]
    excluded = []
    for path, item in workspace.walk(warnings.append):
        role = layout.role(path)
        if workspace.settings.excludes(path) and not (is_loaded(workspace, path) or path in named):
            excluded.append(path)
            off_limits.add(path)
        elif role is Role.LOG:
            logs[path] = item
        elif path in files:
            continue
        elif workspace.root / path == main_target:
            off_limits.add(path)
        elif is_loaded(workspace, path) or (role is Role.PAGE and path in named):
            try:
                if item.is_symlink():
                    raise Failure(f"{path} is a link.")
                files |= _read_all(workspace, [path])
            except Failure as problem:
                off_limits.add(path)
                warnings.append(f"{problem} It is left alone.")
        else:
            off_limits.add(path)
            if item.is_symlink() and item.is_dir():
                warnings.append(f"{path} is a link to a folder, and is not followed.")
            elif not _may_hold_notes(workspace, path):
                continue
            elif log_days(path) and path.lower().endswith(TEXT_SUFFIXES):
                logs[path] = item
            else:
                strays.append(path)
    warnings += [
        f"{path}, line {line}: this {what} is never closed, so all that follows {_EFFECTS[what]}. Close it."
        for path, text in files.items()
        if layout.role(path) in MEMORY_ROLES
        for line, what in unclosed(text)
    ]
    warnings += _unclear_dates(sorted(filter(has_unclear_date, strays)))
    times = {}
    for path in (path for path in files if layout.role(path) in ENTRY_ROLES):
        with contextlib.suppress(OSError):
            times[path] = (workspace.root / path).stat().st_mtime
    return Listing(files, times, logs, frozenset(off_limits), sorted(strays), sorted(excluded), warnings)


def is_loaded(workspace: Workspace, path: str) -> bool:
    """Whether a snapshot holds this file even if nothing links to it."""
    layout = workspace.layout
    ours = (layout.main, layout.procedures, layout.index, layout.main_backup, layout.index_backup)
    role = layout.role(path)
    return (
        path in ours
        or role in (Role.EPISODE, Role.DERIVED, Role.REPORT, Role.ARCHIVE)
        or (role is Role.PAGE and layout.is_topic(path))
    )


def read_for_model(workspace: Workspace, path: str) -> str:
    """Any Markdown note in scope. Logs are not read this way: they must pass through the parser's filters."""
    if workspace.layout.role(path) not in MEMORY_ROLES or has_unclear_date(path) or workspace.settings.excludes(path):
        raise Failure(f"{path} is not a memory file.")
    return _read_all(workspace, [path]).get(path, "")


def _contents(workspace: Workspace) -> str:
    """The page that takes links for which MEMORY.md has no room. A fault in it is told when it is read as a page."""
    with contextlib.suppress(Failure):
        return "".join(_read_all(workspace, [workspace.layout.contents]).values())
    return ""


def _may_hold_notes(workspace: Workspace, path: str) -> bool:
    inner = path.removeprefix(workspace.layout.at(""))
    is_among_logs = workspace.layout.role(path) in (Role.PAGE, Role.OTHER) and all(
        map(may_hold_logs, inner.split("/")[:-1])
    )
    return is_among_logs and not _NO_NOTES.fullmatch(inner)


def _unclear_dates(paths: list[str]) -> list[str]:
    more = f", like {len(paths) - 1} more," if len(paths) > 1 else ""
    return [
        f"{path}{more} is not read: the date in its name is not clear. Rename it YYYY-MM-DD.md." for path in paths[:1]
    ]


def _misspelled_main(workspace: Workspace, files: Mapping[str, str]) -> Iterator[str]:
    """The host loads only the exact name. A blank file of that name would hide the mistake."""
    main = workspace.root / workspace.layout.main
    others = [path.name for path in main.parent.glob("*") if path.name.lower() == main.name.lower()]
    for name in (name for name in others if name != main.name):
        if workspace.layout.main not in files:
            raise Failure(f"The agent does not load {name}, only {main.name}. Rename it, and run again.")
        if main.name in others:
            yield f"{name} is read by neither the agent nor autodream. Move its notes into {main.name}."


@functools.lru_cache(maxsize=2)
def _read_unless_unchanged(path: Path, stamp: str) -> str | None:
    """For the index and its backup, which every commit looks at again."""
    return read_text(path)


def _read_all(workspace: Workspace, paths: list[str]) -> dict[str, str]:
    files = {}
    for path in paths:
        real, role = workspace.resolve(path), workspace.layout.role(path)
        limit = LARGEST_PAGE if role in MEMORY_ROLES else LARGEST_RECORD_FILE
        try:
            if not real.exists():
                continue
            if not real.is_file():
                raise Failure(f"{path} is not a file.")
            if (status := real.stat()).st_size > limit:
                raise Failure(f"{path} is over the limit of {limit // MEGABYTE} MB; split it.")
            is_large_copy = role in (Role.INDEX, Role.BACKUP) and status.st_size > MEGABYTE
            text = (_read_unless_unchanged(real, stamp_of(status)) if is_large_copy else read_text(real)) or ""
        except OSError as error:
            raise Failure(f"{path} cannot be read: {error.strerror}.") from error
        if role in MEMORY_ROLES | {Role.DERIVED, Role.ARCHIVE} and (bad := _NOT_TEXT.search(text)):
            line = text.count("\n", 0, bad.start()) + 1
            remedy = f"If it is ruined, delete it and run `autodream restore {path}`" if bad[0] == "\x00" else ""
            raise Failure(f"{path} is not UTF-8 text at line {line}; save it as UTF-8. {remedy}".strip())
        files[path] = text
    return files
