"""Writing several files as one step.

Every new file is first staged beside its target, so a full disk or a denied write stops the commit before it begins.
Renaming the journal into place is the point of no return: from then on, whoever holds the lock finishes the job.
A staged file that still exists has not been applied.
"""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from autodream.errors import Failure
from autodream.memory.layout import Role
from autodream.memory.merge import merge
from autodream.store.disk import PRIVATE, append_bytes, encode, read_text, sync_folder, write_durably
from autodream.store.state import FORMAT_VERSION, check_version
from autodream.store.workspace import Workspace
from autodream.text.lines import append_to, bare_lines

_PREPARED, _COMMITTED = "journal.prepared", "journal.json"
_ATTEMPTS = 20


class Write(Struct, frozen=True):
    path: str
    data: bytes | None  # None deletes
    is_private: bool = False
    base: str | None = None  # for Markdown that others edit too: the text that `data` was made from


class _Step(msgspec.Struct):
    path: str
    deletes: bool
    base: str | None
    text: str | None


def write_all(workspace: Workspace, writes: Sequence[Write]) -> None:
    prepared, committed = _journals(workspace)
    steps = [
        _Step(
            w.path,
            w.data is None,
            w.base,
            None if w.base is None or w.data is None else w.data.decode("utf-8", "surrogateescape"),
        )
        for w in writes
    ]
    targets = [workspace.resolve(write.path) for write in writes]
    main = workspace.resolve(workspace.layout.main)
    try:
        prepared.parent.mkdir(parents=True, exist_ok=True)
        write_durably(
            prepared, json.dumps({"version": FORMAT_VERSION, "steps": msgspec.to_builtins(steps)}).encode(), PRIVATE
        )
        for write, target in zip(writes, targets, strict=True):
            if write.data is not None:
                target.parent.mkdir(parents=True, exist_ok=True)
                mode = PRIVATE if write.is_private else None
                write_durably(_beside(target, "new"), write.data, mode, like=target if target.exists() else main)
        for folder in {target.parent for target in targets}:
            sync_folder(folder)
        prepared.replace(committed)
    except OSError as error:
        with contextlib.suppress(OSError):
            recover(workspace)
        raise Failure(f"Nothing was changed, because a write failed: {error}") from error
    sync_folder(committed.parent)
    _finish(workspace, steps)


def is_unfinished(workspace: Workspace) -> bool:
    return any(path.exists() for path in _journals(workspace))


def recover(workspace: Workspace) -> bool:
    """Finish or discard a commit that was cut short. True if one was finished. The caller holds the lock."""
    prepared, committed = _journals(workspace)
    if prepared.exists():
        for step in _read_steps(workspace, prepared) or ():
            _beside(workspace.resolve(step.path), "new").unlink(missing_ok=True)
        prepared.unlink()
    if not committed.exists():
        return False
    steps = _read_steps(workspace, committed)
    if steps is None:
        raise Failure(
            f"{committed} is damaged, so an interrupted change cannot be finished. Check MEMORY.md, then delete it."
        )
    _finish(workspace, steps)
    for leftover in committed.parent.glob("journal.*"):  # of a write through the host
        leftover.unlink()
    return True


def _finish(workspace: Workspace, steps: Sequence[_Step]) -> None:
    targets = [workspace.resolve(step.path) for step in steps]
    try:
        seen = [_apply(workspace, step, target) for step, target in zip(steps, targets, strict=True)]
        for folder in {target.parent for target in targets}:
            sync_folder(folder)
        for target, text in zip(targets, seen, strict=True):
            if text is not None:
                _rescue_late_lines(target, text)
        _journals(workspace)[1].unlink()
    except (OSError, Failure) as error:
        raise Failure(f"A change is half written: {error}. Nothing is lost; the next command finishes it.") from error


def _apply(workspace: Workspace, step: _Step, target: Path) -> str | None:
    """Put one file in place. Returns the text that it replaced, if others may have been writing to that."""
    staged = _beside(target, "new")
    if step.deletes:
        if step.base is None or read_text(target) == step.base:
            target.unlink(missing_ok=True)
        return None
    if not staged.exists():
        return step.base
    if step.base is None or step.text is None:
        staged.replace(target)
        return None
    old = _beside(target, "old")
    for _ in range(_ATTEMPTS):
        current = read_text(target)
        text = merge(step.base, step.text, step.base if current is None else current).text
        if text == current or workspace.host.write(step.path, current or "", text):
            old.unlink(missing_ok=True)
            staged.unlink()
            return None
        if read_text(staged) != text:
            write_durably(staged, encode(text), like=target)
        # A second name for the file being replaced shows what is written to it at the last instant.
        old.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            os.link(target, old)
        latest = read_text(target)
        if latest == current or (old.exists() and (latest or "").startswith(current or "")):
            break
    staged.replace(target)
    return current or ""


def _rescue_late_lines(target: Path, seen: str) -> None:
    old = _beside(target, "old")
    late = read_text(old)
    if late is not None and late != seen:
        text = read_text(target) or ""
        known = {*bare_lines(seen), *bare_lines(text)}
        if lines := "".join(f"{line}\n" for line in bare_lines(late) if line not in known):
            append_bytes(target, encode(append_to(text, lines)[len(text) :]))
    old.unlink(missing_ok=True)


def _read_steps(workspace: Workspace, journal: Path) -> list[_Step] | None:
    try:
        content = json.loads(journal.read_bytes())
        check_version(journal.name, content["version"])
        steps = msgspec.convert(content["steps"], list[_Step])
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return None if any(workspace.layout.role(step.path) in (Role.LOG, Role.OUTSIDE) for step in steps) else steps


def _journals(workspace: Workspace) -> tuple[Path, Path]:
    return workspace.resolve(workspace.state_path(_PREPARED)), workspace.resolve(workspace.state_path(_COMMITTED))


def _beside(target: Path, suffix: str) -> Path:
    return target.with_name(f".{target.name}.autodream-{suffix}")
