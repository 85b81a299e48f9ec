"""The rules by which nothing is lost."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from autodream.errors import Violation
from autodream.memory.blocks import EPISODE_LINE, Block, date_line
from autodream.memory.index import without_ids
from autodream.memory.kept_lines import is_kept
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.markers import CONSOLIDATED
from autodream.text.lines import bare_lines
from autodream.verify.change import Author, Change, line_counts, quote, wording

_HEADINGS_ABOVE_REPORTS = 5


def append_only(change: Change) -> Iterator[Violation]:
    reports = change.changed_with(Role.REPORT)
    for path in reports:
        old, new = change.before.get(path, ""), change.after.get(path, "")
        elsewhere = [change.appended(other) for other in reports if other != path]
        if not _extends(old, new) and not _is_rotated(old, new, elsewhere):
            yield Violation("append-only", "past reports in the dream log must stay as they are")
    if change.author is Author.UNDO:
        return
    for path in change.changed_with(Role.ARCHIVE):
        if path not in change.after or not _extends(change.before.get(path, ""), change.after[path]):
            yield Violation("append-only", f"{path} may only be added to")
    for path in change.changed_with(Role.EPISODE):
        later = iter(bare_lines(change.after.get(path, "")))
        past = (line for line in bare_lines(change.before.get(path, "")) if not _is_kept_current(line, Role.EPISODE))
        if not all(line in later for line in past):
            yield Violation("append-only", f"{path} may only be added to")


def logs_intact(change: Change) -> Iterator[Violation]:
    for path in change.changed_with(Role.LOG):
        old, new = change.before.get(path), change.after.get(path)
        if old is None or new is None or not new.startswith(old) or new[len(old) :].strip() != CONSOLIDATED:
            yield Violation("logs-intact", f"{path} is a daily log, and is never changed")


def conserved(change: Change) -> Iterator[Violation]:
    """The user model and skill drafts are no part of memory, and so no home for its lines."""
    archived = line_counts([change.put_away])
    for roles in (MEMORY_ROLES, {Role.DERIVED}):
        paths = change.changed_with(*roles)
        homes = line_counts(change.after.get(path, "") for path in paths) + archived
        # A heading is no note: one copy is enough, at any level.
        titles = {line.lstrip("# ") for line in homes if line.startswith("#")}
        old = Counter(
            line.strip()
            for path in paths
            for block in change.old_blocks[path]
            for line in bare_lines(block.source)
            if not _is_kept_current(line, change.layout.role(path))
            and not (block.shape == "heading" and line.strip().lstrip("# ") in titles)
        )
        for line in old - homes:
            yield Violation("conserved", f"{quote(line)} would leave memory without a place in the archive")
    if change.author is Author.DREAM:
        yield from _broken_entries(change)


def exact_inverse(change: Change) -> Iterator[Violation]:
    """An undo takes out only what the dream put in, and puts back only what it took out."""
    for path in change.changed_with(*MEMORY_ROLES, Role.DERIVED, Role.ARCHIVE):
        steps = [(line_counts([old or ""]), line_counts([new or ""])) for old, new in change.undoes.get(path, ())]
        added = sum((new - old for old, new in steps), Counter[str]())
        removed = sum((old - new for old, new in steps), Counter[str]())
        old, new = line_counts([change.before.get(path, "")]), line_counts([change.after.get(path, "")])
        for line in (old - new - added) + (new - old - removed):
            yield Violation("conserved", f"undo would touch {quote(line)} in {path}, which that change did not")


def nothing_owed(change: Change) -> Iterator[Violation]:
    """After a repair every line of the good versions stands in memory or the archive, whatever its id or depth."""
    homes = (text for path, text in change.after.items() if change.layout.role(path) in {*MEMORY_ROLES, Role.ARCHIVE})
    standing = {_gist(line) for text in homes for line in bare_lines(text)}
    for line in change.owed:
        if _gist(line) not in standing and not _is_kept_current(line, Role.EPISODE):
            yield Violation("conserved", f"the repair would lose {quote(line)}")


def _gist(line: str) -> str:
    return without_ids(wording(line.strip().lstrip("#")))


def _broken_entries(change: Change) -> Iterator[Violation]:
    """Every line may still be there, yet shuffled within its entry or hidden in a comment."""
    old, new = (
        [block for blocks in side.values() for block in blocks] for side in (change.old_blocks, change.new_blocks)
    )
    hidden = _gap_lines(new) - _gap_lines(old)
    whole = {_flat([block.raw]) for block in new}
    everywhere = _flat([*(change.after.get(path, "") for path in change.new_blocks), change.put_away])
    for block in change.old_entries:
        flat = _flat([block.raw])
        is_shuffled = flat.count("\n") > 2 and flat not in whole and flat not in everywhere
        if is_shuffled or any(line.strip() in hidden for line in bare_lines(block.source)):
            yield Violation("conserved", f"{quote(block.text)} would no longer stand whole")


def _gap_lines(blocks: list[Block]) -> Counter[str]:
    return line_counts(block.raw for block in blocks if block.shape == "gap" and re.search(r"\w", block.raw))


def _flat(texts: Iterable[str]) -> str:
    return "\n" + "".join(f"{line.strip()}\n" for text in texts for line in bare_lines(text))


def _extends(old: str, new: str) -> bool:
    """Whether whole lines were added at the end, and nothing else."""
    is_closed = not old.removeprefix("\ufeff") or old.endswith(("\r", "\n"))
    return new.startswith(old) and (is_closed or new[len(old) : len(old) + 1] in ("", "\r", "\n"))


def _is_rotated(old: str, new: str, elsewhere: list[str]) -> bool:
    """Whether the first reports left in one piece, to stand word for word in another file."""
    heads = [match.start() for match in re.finditer(r"(?:(?<![^\r\n])|(?<=^\ufeff))## ", old)]
    return any(
        _extends(old[:first] + old[start:], new) and any(old[first:start] in text for text in elsewhere)
        for first in heads[:_HEADINGS_ABOVE_REPORTS]
        for start in heads
        if start > first and new.startswith(old[start : start + 200], first)
    )


def _is_kept_current(line: str, role: Role) -> bool:
    is_header = role is Role.EPISODE and EPISODE_LINE.match(line)
    return bool(is_header or date_line(line)) or is_kept(line)
