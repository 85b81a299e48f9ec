"""The eleven safety rules. Each parses the files afresh and yields what it finds wrong."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from autodream.errors import Violation
from autodream.memory.archive import Archived, Reason, parse_archive
from autodream.memory.blocks import DATE_LINE, EPISODE_LINE, ID_COMMENT, POINTER_MARK, Block, parse_blocks
from autodream.memory.layout import MEMORY_ROLES, Layout, Role
from autodream.memory.markers import CONSOLIDATED, Mark, marks_in
from autodream.memory.masking import has_secret, mask
from autodream.memory.text import bare_lines, host_size, shorten, split_lines
from autodream.verify.change import Author, Change, lines_of, wording
from autodream.verify.claims import is_unrelated, leaked_secrets, unearned_marks, ungrounded

Rule = Callable[[Change], Iterable[Violation]]
BACKUP_ABOVE = 0.3
POINTER_ALLOWANCE = 600
LEAST_LOSS_ALLOWANCE = 5


def scope(change: Change) -> Iterator[Violation]:
    for path in change.changed_with(Role.OUTSIDE, Role.OTHER):
        yield Violation("scope", f"{path} is not a memory file")


def permanent(change: Change) -> Iterator[Violation]:
    for path, old in change.old_blocks.items():
        for line in _marked_lines(old, Mark.PERMANENT) - _marked_lines(change.new_blocks[path], Mark.PERMANENT):
            yield Violation("permanent", f"{_quote(line)} is PERMANENT and must stay in {path} as it is")
    if change.author is Author.DREAM:
        yield from _granted_marks(change)


def pinned(change: Change) -> Iterator[Violation]:
    for path, old in change.old_blocks.items():
        still_pinned = [
            block for block in change.new_blocks[path] if block.is_entry and block.is_pinned(change.preserve)
        ]
        kept = {wording(line) for block in still_pinned for line in lines_of(block)}
        for claim in reversed(change.claims):
            if wording(claim.text) in kept:
                kept.update(wording(line) for text in claim.replaces for line in text.split("\n"))
        for block in old:
            if (
                block.is_entry
                and block.is_pinned(change.preserve)
                and not kept.issuperset(map(wording, bare_lines(block.raw)))
            ):
                yield Violation("pinned", f"{_quote(block.text)} is pinned and must stay in {path}, with its pin")


def backup(change: Change) -> Iterator[Violation]:
    for path, text in backups_due(change.found, change.after, change.layout).items():
        if change.after.get(path) != text:
            yield Violation("backup", f"{path} must first hold the version that this change replaces")


def append_only(change: Change) -> Iterator[Violation]:
    reports = sorted(change.changed_with(Role.REPORT), key=lambda path: path == change.layout.dream_log)
    old, new = (
        Counter(line for path in reports for line in bare_lines(side.get(path, "")))
        for side in (change.before, change.after)
    )
    in_order = all(_is_in_order(change.before.get(path, ""), change.after.get(path, "")) for path in reports)
    if old - new or not in_order:
        yield Violation("append-only", "past reports in the dream log must stay as they are")
    if change.author is Author.UNDO:
        return
    for path in change.changed_with(Role.ARCHIVE):
        if not change.after.get(path, "").startswith(change.before.get(path, "")) or path not in change.after:
            yield Violation("append-only", f"{path} may only be added to")
    for path in change.changed_with(Role.EPISODE):
        later = iter(bare_lines(change.after.get(path, "")))
        if not all(line in later for line in bare_lines(change.before.get(path, "")) if not _is_kept_current(line)):
            yield Violation("append-only", f"{path} may only be added to")


def logs_intact(change: Change) -> Iterator[Violation]:
    for path in change.changed_with(Role.LOG):
        old, new = change.before.get(path), change.after.get(path)
        if old is None or new is None or not new.startswith(old) or new[len(old) :].strip() != CONSOLIDATED:
            yield Violation("logs-intact", f"{path} is a daily log, and is never changed")


def conserved(change: Change) -> Iterator[Violation]:
    paths = change.changed_with(*MEMORY_ROLES, Role.DERIVED)
    old, new = (_line_counts(side.get(path, "") for path in paths) for side in (change.before, change.after))
    archive = change.layout.archive
    homes = new + _line_counts([change.after.get(archive, "")[len(change.before.get(archive, "")) :]])
    # A heading is no note: one copy is enough, at any level.
    titles = {line.lstrip("# ") for line in homes if line.startswith("#")}
    headings = {
        block.raw.strip() for blocks in change.old_blocks.values() for block in blocks if block.shape == "heading"
    }
    for line in old - homes:
        if not _is_kept_current(line) and not (line in headings and line.lstrip("# ") in titles):
            yield Violation("conserved", f"{_quote(line)} would leave memory without a place in the archive")


def grounded(change: Change) -> Iterator[Violation]:
    known = {wording(line) for line in change.old_lines}
    for claim in change.claims:
        unknown = {wording(line) for text in claim.replaces for line in text.split("\n")} - known
        if any(line not in change.archived_wording for line in unknown):
            yield Violation("grounded", f"{_quote(claim.text)} claims to replace text that memory does not hold")
        yield from ungrounded(claim)
        known.add(wording(claim.text))
    for path, blocks in change.new_blocks.items():
        for line in (line for block in blocks if block.is_entry for line in change.new_lines(block)):
            if wording(line) not in change.claims_by_wording:
                yield Violation("grounded", f"{_quote(line)} in {path} cites no passage")


def secrets(change: Change) -> Iterator[Violation]:
    reports = change.changed_with(Role.REPORT)
    old_reports = {line for path in reports for line in bare_lines(change.before.get(path, ""))}
    if any(
        has_secret(line)
        for path in reports
        for line in bare_lines(change.after.get(path, ""))
        if line not in old_reports
    ):
        yield Violation("secrets", "the dream log would hold a credential")
    if change.author is not Author.DREAM:
        return
    for claim in change.claims:
        yield from leaked_secrets(claim)
    for path in change.old_blocks:
        old, new = (Counter(bare_lines(side.get(path, ""))) for side in (change.before, change.after))
        if any(map(has_secret, new - old)):
            yield Violation("secrets", f"new text in {path} holds a credential")
        if any(
            has_secret(block.source)
            for block in change.old_blocks[path]
            if any(new[x] < old[x] for x in lines_of(block))
        ):
            yield Violation(
                "secrets", f"an entry in {path} holds a credential, so only its owner may change or move it"
            )


def budget(change: Change) -> Iterator[Violation]:
    main = change.layout.main
    old, new = change.before.get(main, ""), change.after.get(main, "")
    if old == new or change.budget.holds(new):
        return
    if not change.budget.holds(old):
        corrections = sum(max(0, host_size(c.text) - host_size(c.replaces[0])) for c in change.claims if c.replaces)
        pointer = min(POINTER_ALLOWANCE, sum(host_size(line) + 6 for line in split_lines(new) if POINTER_MARK in line))
        if (
            host_size(new) <= host_size(old) + corrections + pointer
            and len(split_lines(new)) <= len(split_lines(old)) + 3
        ):
            return
    yield Violation(
        "budget",
        f"{main} would have {host_size(new):,} characters in {len(split_lines(new)):,} lines, over its budget of "
        f"{change.budget.chars:,} in {change.budget.lines:,}; `autodream run --mode full` makes room",
    )


def loss_cap(change: Change) -> Iterator[Violation]:
    if change.layout.archive in change.changed:
        lost = losses(change.found, change.after, change.layout)
        lost += sum(len(claim.replaces) == 1 and is_unrelated(claim.text, claim.replaces[0]) for claim in change.claims)
        if lost > LEAST_LOSS_ALLOWANCE and lost > (allowed := loss_allowance(change.found, change.layout)):
            yield Violation(
                "loss-cap", f"{lost} entries would go on the model's word, and one dream may drop {allowed}"
            )


def exact_inverse(change: Change) -> Iterator[Violation]:
    """An undo takes out only what the dream put in, and puts back only what it took out."""
    for path in change.changed_with(*MEMORY_ROLES, Role.DERIVED, Role.ARCHIVE):
        steps = [(_line_counts([old or ""]), _line_counts([new or ""])) for old, new in change.undoes.get(path, ())]
        added = sum((new - old for old, new in steps), Counter[str]())
        removed = sum((old - new for old, new in steps), Counter[str]())
        old, new = _line_counts([change.before.get(path, "")]), _line_counts([change.after.get(path, "")])
        for line in (old - new - added) + (new - old - removed):
            yield Violation("conserved", f"undo would touch {_quote(line)} in {path}, which that change did not")


_ALWAYS: tuple[Rule, ...] = (scope, logs_intact)
_OWNER: tuple[Rule, ...] = (*_ALWAYS, permanent, pinned, backup, append_only, conserved, secrets, budget)
RULES: dict[Author, tuple[Rule, ...]] = {
    Author.DREAM: (*_OWNER, grounded, loss_cap),
    Author.OWNER: _OWNER,
    Author.DOWNGRADE: _OWNER,
    Author.UNDO: (*_ALWAYS, append_only, secrets, exact_inverse),
    Author.PURGE: (*_ALWAYS, permanent),
}


def verify(change: Change) -> list[Violation]:
    if change.author is Author.DOWNGRADE:
        stripped = {
            path: ID_COMMENT.sub("", change.before[path]) for path in change.old_blocks if path in change.before
        }
        change = replace(change, before={**change.before, **stripped}, origin=change.found)
    return list(dict.fromkeys(violation for rule in RULES[change.author] for violation in rule(change)))


def backups_due(found: Mapping[str, str], after: Mapping[str, str], layout: Layout) -> dict[str, str]:
    """The backups that a change calls for, with what each must hold."""
    due = {}
    old, new = (Counter(split_lines(side.get(layout.main, ""))) for side in (found, after))
    churn = sum(len(line) * count for line, count in ((old - new) + (new - old)).items())
    if layout.main in found and churn > BACKUP_ABOVE * len(found[layout.main]):
        due[layout.main_backup] = found[layout.main]
    if layout.index in found and found[layout.index] != after.get(layout.index):
        due[layout.index_backup] = found[layout.index]
    return due


def loss_allowance(found: Mapping[str, str], layout: Layout) -> int:
    blocks = (block for path in (layout.main, layout.procedures) for block in parse_blocks(found.get(path, "")))
    return max(LEAST_LOSS_ALLOWANCE, sum(block.is_entry for block in blocks) // 5)


def losses(found: Mapping[str, str], after: Mapping[str, str], layout: Layout) -> int:
    """Entries archived on the model's word since the dream began."""
    archived = parse_archive(after.get(layout.archive, "")[len(found.get(layout.archive, "")) :])
    return sum(map(_is_loss, archived))


def _is_loss(item: Archived) -> bool:
    by_code = item.reason in (Reason.FADED, Reason.EXPIRED, Reason.DONE)
    return not by_code and item.successor != item.id


def _granted_marks(change: Change) -> Iterator[Violation]:
    held: dict[str, frozenset[Mark]] = {}
    for block in (block for blocks in change.old_blocks.values() for block in blocks if block.is_entry and block.marks):
        held |= {wording(line): block.marks | held.get(wording(line), frozenset()) for line in lines_of(block)}
    for claim in change.claims:
        replaced = {mark for text in claim.replaces for mark in held.get(wording(text.partition("\n")[0]), ())}
        replaced = replaced.union(*map(marks_in, claim.replaces))
        yield from unearned_marks(claim, (), replaced, change.preserve)
        earned = replaced.union(*(passage.marks for passage in claim.passages))
        held[wording(claim.text)] = held.get(wording(claim.text), frozenset()) | earned
    for block in (block for blocks in change.new_blocks.values() for block in blocks if block.is_entry):
        marks = block.marks & {Mark.PERMANENT, Mark.PIN} | marks_in(block.text) & {Mark.HIGH}
        if marks and marks - held.get(wording(lines_of(block)[-1]), frozenset()):
            yield Violation("permanent", f"{_quote(block.text)} would gain a mark that only the owner can grant")


def _marked_lines(blocks: list[Block], mark: Mark) -> Counter[str]:
    return Counter(
        line
        for block in blocks
        if block.shape not in ("gap", "meta") and mark in block.marks
        for line in lines_of(block)
    )


def _is_in_order(old: str, new: str) -> bool:
    """Whether a report file still starts with its old text, less whole reports at the front that were rotated out."""
    if new.startswith(old):
        return True
    heads = [match.start() for match in re.finditer(r"(?<![^\r\n])## ", old)]
    return any(new.startswith(old[:first] + old[start:]) for first in heads[:5] for start in heads if start > first)


def _is_kept_current(line: str) -> bool:
    return bool(DATE_LINE.match(line) or EPISODE_LINE.match(line)) or line.endswith(POINTER_MARK)


def _line_counts(texts: Iterable[str]) -> Counter[str]:
    return Counter(line.strip() for text in texts for line in bare_lines(text))


def _quote(text: str) -> str:
    return f"“{shorten(mask(text), 70)}”"
