"""Looking for what is missing: log text that no model has seen or will see, and memory that is no longer whole."""

import contextlib
from collections.abc import Iterator

from autodream.errors import Unsafe, Violation
from autodream.logs.passage import Omitted, Why
from autodream.memory.redactor import MASK
from autodream.reports.verdict import Problem, Verdict, verdict
from autodream.store.access import look_at, take_snapshot
from autodream.store.backlog import Backlog, OpenLog, read_backlog
from autodream.store.damage import RULE, damage_to_memory, damaged_state, described
from autodream.store.disk import read_text
from autodream.store.log_files import LARGEST_LOG
from autodream.store.salvage import last_protected
from autodream.store.snapshot import Snapshot
from autodream.store.state import words_for
from autodream.store.workspace import Workspace
from autodream.text.lines import shorten, split_lines
from autodream.verify.protected import removed_by_others

_PREVIEW = 100


def omissions(workspace: Workspace) -> list[Omitted]:
    """In the order of files and lines, and redacted."""
    snapshot = take_snapshot(workspace)
    backlog = read_backlog(snapshot, snapshot.draft().index, opens_all=True)
    files = dict.fromkeys(snapshot.strays, Why.NO_LOG) | dict.fromkeys(snapshot.excluded, Why.EXCLUDED) | backlog.unread
    found = [_whole_file(snapshot, file, why) for file, why in files.items() if file not in backlog.logs]
    found += [item for log in backlog.logs.values() for item in _within(log, backlog)]
    return sorted(item._replace(preview=shorten(snapshot.redactor(item.preview), _PREVIEW)) for item in found)


def _within(log: OpenLog, backlog: Backlog) -> Iterator[Omitted]:
    parsed, read = log.parsed, backlog.ledger.read_in(log.file) | log.settled
    yield from parsed.omitted
    yield from (Omitted(log.file, line, Why.UNREADABLE, 0, "", line) for line in parsed.undecodable)
    shown_frames: set[int] = set()
    for passage in parsed.passages:
        if why := read.get(passage.saying, backlog.unread.get(log.file) or backlog.unseen.get(passage)):
            yield Omitted.of(passage, why)
        else:
            shown_frames.update(passage.frames)
            if MASK in passage.text:
                yield Omitted.of(passage, Why.CREDENTIAL)
    for frame in parsed.frames:
        if frame.line not in shown_frames:
            yield frame
        elif MASK in frame.preview:
            yield frame._replace(why=Why.CREDENTIAL)


def _whole_file(snapshot: Snapshot, file: str, why: Why) -> Omitted:
    size = lines = 0
    with contextlib.suppress(OSError):
        path = snapshot.workspace.root / file
        size = path.lstat().st_size
        if why is not Why.EXCLUDED and size <= LARGEST_LOG and path.is_file() and not path.is_symlink():
            lines = len(split_lines(read_text(path) or ""))
    return Omitted(file, 1, why, size, "", max(1, lines))


def check(workspace: Workspace) -> tuple[list[Violation], list[str], Verdict]:
    """For `verify`: the faults, warnings, and what to do."""
    try:
        snapshot = look_at(workspace)
        draft, layout, words = snapshot.draft(), workspace.layout, snapshot.words
        damaged = [described(workspace, name) for name in damaged_state(snapshot, whole_history=True)]
        damaged += [words("damage.index", file=layout.index)] if draft.index.damaged else []
        removed = removed_by_others(last_protected(snapshot), snapshot.files, layout, words)
        # Damage to memory is told alone: what else is missing follows from it.
        found = damage_to_memory(snapshot, draft) or [*(Violation(RULE, message) for message in damaged), *removed]
        told = verdict(snapshot, draft, read_backlog(snapshot, draft.index))
    except Unsafe as unsafe:
        problems = [Problem(rule, message) for rule, message in unsafe.violations]
        return unsafe.violations, [], Verdict(problems, words_for(workspace))
    warnings = list(snapshot.warnings)
    if not workspace.budget.holds(snapshot.files.get(layout.main, "")):
        warnings += [problem.text for problem in told.problems if problem.name == "budget"]
    violations = [Violation(rule, snapshot.redactor(message)) for rule, message in found]
    known = {problem.text.rstrip(".") for problem in told.problems}
    deeper = [Problem("damage", message) for _, message in violations if message.rstrip(".") not in known]
    return violations, warnings, told._replace(problems=[*deeper, *told.problems])
