"""The memory files and our state, as they were at one moment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from autodream.errors import Failure
from autodream.memory.draft import Draft
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.links import linked_pages
from autodream.store.disk import read_text
from autodream.store.ledger import Ledger
from autodream.store.settings import plain
from autodream.store.state import LEDGER, STATE, STOCK, State, load
from autodream.store.workspace import Workspace
from autodream.verify.stock import Stock

MEGABYTE = 1_000_000
LARGEST_PAGE = 2 * MEGABYTE
LARGEST_RECORD_FILE = 200 * MEGABYTE  # the archive, the index and the dream logs
_NOT_TEXT = re.compile("[\x00\udc80-\udcff]")


@dataclass(frozen=True)
class Snapshot:
    workspace: Workspace
    files: Mapping[str, str]
    state: State
    ledger: Ledger
    stock: Stock
    logs: Mapping[str, os.DirEntry[str]]
    off_limits: frozenset[str]  # files that exist and were not read, and so must not be written
    warnings: tuple[str, ...]

    def draft(self) -> Draft:
        workspace = self.workspace
        return Draft(
            self.files, workspace.layout, workspace.today, workspace.settings.preserve_patterns, self.state.next_id
        )


class Listing(NamedTuple):
    """The part of a snapshot that others can change while we hold the lock."""

    files: Mapping[str, str]
    logs: Mapping[str, os.DirEntry[str]]
    off_limits: frozenset[str]
    warnings: list[str]


def take_snapshot(workspace: Workspace) -> Snapshot:
    files, logs, off_limits, warnings = read_files(workspace)
    state, ledger, stock = load(workspace, STATE, State), load(workspace, LEDGER, Ledger), load(workspace, STOCK, Stock)
    return Snapshot(
        workspace,
        files,
        state or State(),
        ledger or Ledger(),
        stock or Stock(),
        logs,
        off_limits,
        (*workspace.warnings, *warnings),
    )


def read_files(workspace: Workspace) -> Listing:
    layout = workspace.layout
    files = _read_all(workspace, [layout.main, layout.archive, layout.dream_log, layout.index])
    named = {
        layout.procedures,
        *map(plain, workspace.settings.memory_files),
        *linked_pages(files.get(layout.main, ""), layout),
    }
    main_target = workspace.resolve(layout.main)
    logs, off_limits, warnings = {}, set(), []
    for path, item in workspace.walk():
        role = layout.role(path)
        is_wanted = role in (Role.EPISODE, Role.DERIVED, Role.REPORT) or path in (
            layout.main_backup,
            layout.index_backup,
        )
        if role is Role.LOG:
            logs[path] = item
        elif path in files:
            continue
        elif (
            is_wanted or (role is Role.PAGE and (path in named or layout.is_topic(path)))
        ) and workspace.root / path != main_target:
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
    return Listing(files, logs, frozenset(off_limits), warnings)


def read_for_model(workspace: Workspace, path: str) -> str:
    """Any Markdown note in scope. Logs are not read this way: they must pass through the parser's filters."""
    if workspace.layout.role(path) not in MEMORY_ROLES:
        raise Failure(f"{path} is not a memory file.")
    return _read_all(workspace, [path]).get(path, "")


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
            if real.stat().st_size > limit:
                raise Failure(f"{path} is over the limit of {limit // MEGABYTE} MB; split it.")
            text = read_text(real) or ""
        except OSError as error:
            raise Failure(f"{path} cannot be read: {error.strerror}.") from error
        if role in MEMORY_ROLES | {Role.DERIVED, Role.ARCHIVE} and (bad := _NOT_TEXT.search(text)):
            line = text.count("\n", 0, bad.start()) + 1
            raise Failure(f"{path} is not UTF-8 text at line {line}; save it as UTF-8.")
        files[path] = text
    return files
