"""The safety rules, and which of them bind whom. Each parses the files afresh and yields what it finds wrong."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from autodream.errors import Violation
from autodream.memory.archive import (
    Archived,
    Reason,
    added_items,
    markup_in,
    parse_archive,
    without_items,
    without_markup,
)
from autodream.memory.blocks import ID_COMMENT, parse_blocks
from autodream.memory.index import parse_index
from autodream.memory.kept_lines import POINTER_MARK
from autodream.memory.layout import Layout, Role
from autodream.text.lines import host_size, split_lines
from autodream.text.masking import has_secret
from autodream.verify.change import Author, Change, wording, wordings
from autodream.verify.claims import is_unrelated, leaked_secrets
from autodream.verify.keeping import append_only, conserved, exact_inverse, logs_intact, nothing_owed
from autodream.verify.marks import permanent, pinned
from autodream.verify.new_text import grounded
from autodream.verify.voices import marked, voice

Rule = Callable[[Change], Iterable[Violation]]
BACKUP_ABOVE = 0.3
POINTER_ALLOWANCE = 600
LEAST_LOSS_ALLOWANCE = 5


def scope(change: Change) -> Iterator[Violation]:
    for path in change.changed_with(Role.OUTSIDE, Role.OTHER):
        yield Violation("scope", f"{path} is not a memory file")


def backup(change: Change) -> Iterator[Violation]:
    layout = change.layout
    for path, text in backups_due(change.found, change.after, layout, change.spoilt).items():
        if change.after.get(path) != text:
            yield Violation("backup", f"{path} must first hold the version that this change replaces")
    originals = (change.found.get(layout.main), change.found.get(layout.index), change.before.get(layout.index))
    for path in change.changed_with(Role.BACKUP) if change.author is Author.DREAM else ():
        if path not in change.after or change.after[path] not in originals:
            yield Violation("backup", f"{path} may only become a copy of a file as the dream found it")


def secrets(change: Change) -> Iterator[Violation]:
    if any(map(has_secret, change.lines_added(*change.changed_with(Role.REPORT)))):
        yield Violation("secrets", "the dream log would hold a credential")
    if change.author is not Author.DREAM:
        return
    for claim in change.claims:
        yield from leaked_secrets(claim)
    for path in (*change.old_blocks, *change.changed_with(Role.ARCHIVE)):
        if any(map(has_secret, change.lines_added(path))):
            yield Violation("secrets", f"new text in {path} holds a credential")
    for path, blocks in change.old_blocks.items():
        old, new = (Counter(block.source.rstrip() for block in side) for side in (blocks, change.new_blocks[path]))
        before, after = change.before.get(path, ""), change.after.get(path, "")
        changed = old - new
        # Code's own lines hold none, though one that follows a password may be taken for its value.
        owners = (block for block in blocks if block.shape != "meta")
        held = (block.source.rstrip() for block in owners if block.source.rstrip() in changed and block.holds_secret)
        if any(after.count(text) < before.count(text) for text in held):
            yield Violation(
                "secrets", f"an entry in {path} holds a credential, so only its owner may change or move it"
            )


def budget(change: Change) -> Iterator[Violation]:
    main = change.layout.main
    old, new = change.before.get(main, ""), change.after.get(main, "")
    if old == new or change.budget.holds(new):
        return
    if not change.budget.holds(old):
        written = [claim for claim in change.claims_behind(wordings(new)) if claim.replaces]
        corrections = sum(max(0, host_size(claim.text) - host_size(claim.replaces[0])) for claim in written)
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
    if change.layout.archive in change.changed and _losses(change, ()) > LEAST_LOSS_ALLOWANCE:
        records = parse_index(change.found.get(change.layout.index, "")).records.values()
        lost = _losses(change, {record.id for record in records if record.is_copied})
        if lost > (allowed := loss_allowance(change.found, change.layout)):
            yield Violation(
                "loss-cap", f"{lost} entries would go on the model's word, and one dream may drop {allowed}"
            )


_ALWAYS: tuple[Rule, ...] = (scope, logs_intact)
_OWNER: tuple[Rule, ...] = (*_ALWAYS, permanent, pinned, backup, append_only, conserved, secrets, budget)
RULES: dict[Author, tuple[Rule, ...]] = {
    Author.DREAM: (*_OWNER, grounded, voice, marked, loss_cap),
    Author.OWNER: _OWNER,
    Author.DOWNGRADE: _OWNER,
    Author.UNDO: (*_ALWAYS, append_only, secrets, exact_inverse),
    Author.PURGE: (*_ALWAYS, permanent),
    Author.REPAIR: (*_ALWAYS, nothing_owed),
}


def verify(change: Change) -> list[Violation]:
    if change.author is Author.DOWNGRADE:
        stripped = {
            path: ID_COMMENT.sub("", change.before[path]) for path in change.old_blocks if path in change.before
        }
        change = replace(change, before={**change.before, **stripped}, origin=change.found)
    if forgotten := change.appended(change.layout.forgotten):
        # An item may leave the archive for that file, and for no other.
        archive, hidden = change.layout.archive, {item.identity for item in parse_archive(forgotten)}
        kept = without_items(change.before.get(archive, ""), lambda item: item.identity in hidden)
        kept = without_markup(
            kept, (item for item in markup_in(forgotten) if item not in change.after.get(archive, ""))
        )
        change = replace(change, before={**change.before, archive: kept}, origin=change.found)
    return list(dict.fromkeys(violation for rule in RULES[change.author] for violation in rule(change)))


def backups_due(
    found: Mapping[str, str], after: Mapping[str, str], layout: Layout, spoilt: Collection[str] = ()
) -> dict[str, str]:
    """The backups that a change calls for, with what each must hold. A damaged or blank file replaces none."""
    due = {}
    old, new = (Counter(split_lines(side.get(layout.main, ""))) for side in (found, after))
    churn = sum(len(line) * count for line, count in ((old - new) + (new - old)).items())
    if layout.main in found and churn > BACKUP_ABOVE * len(found[layout.main]):
        due[layout.main_backup] = found[layout.main]
    if layout.index in found and found[layout.index] != after.get(layout.index):
        due[layout.index_backup] = found[layout.index]
    for path, copy in ((layout.main, layout.main_backup), (layout.index, layout.index_backup)):
        if copy in due and copy in found and (path in spoilt or not re.search(r"\S", found[path])):
            del due[copy]
    return due


def loss_allowance(found: Mapping[str, str], layout: Layout) -> int:
    blocks = (block for path in (layout.main, layout.procedures) for block in parse_blocks(found.get(path, "")))
    return max(LEAST_LOSS_ALLOWANCE, sum(block.is_entry for block in blocks) // 5)


def _losses(change: Change, copied: Collection[str]) -> int:
    """Entries dropped on the model's word since the dream began, however the archive words their going."""
    archive = change.layout.archive
    earlier = added_items(change.found.get(archive, ""), change.before.get(archive, ""))
    replaced = {line for claim in change.claims for text in claim.replaces for line in wordings(text)}
    unreplaced = [item for item in change.archived if replaced.isdisjoint(wordings(item.original))]
    recorded = {line for item in parse_archive(change.put_away) for line in wordings(item.original)}
    gone = {wording(line) for line in change.lines_gone} - recorded
    leaving = (*earlier, *change.archived)
    return (
        sum(not _is_by_code(item) and item.successor != item.id for item in leaving if item.id not in copied)
        + sum(not _is_by_code(item) and item.successor == item.id for item in unreplaced)
        + sum(len(claim.replaces) == 1 and is_unrelated(claim.text, claim.replaces[0]) for claim in change.claims)
        + (sum(gone.issuperset(wordings(block.raw)) for block in change.old_entries) if gone else 0)
    )


def _is_by_code(item: Archived) -> bool:
    return item.reason in (Reason.FADED, Reason.EXPIRED, Reason.DONE)
