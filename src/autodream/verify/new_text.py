"""The rule `grounded`: whatever a dream wrote, anywhere in a memory file, is accounted for."""

import re
from collections import Counter
from collections.abc import Iterator

from autodream.errors import Violation
from autodream.memory.blocks import Block
from autodream.memory.kept_lines import is_signed
from autodream.memory.layout import Role
from autodream.text.lines import bare_lines
from autodream.text.words import words
from autodream.verify.change import Change, line_counts, quote, wording, wordings
from autodream.verify.claims import unfounded_values, ungrounded

_WRITTEN_BY_CODE = re.compile(r"\d{4}-\d\d-\d\d|mem_\d+")


def grounded(change: Change) -> Iterator[Violation]:
    for check in (_claims, _entries, _frames, _archive):
        yield from check(change)


def _claims(change: Change) -> Iterator[Violation]:
    """A claim may draw on an entry only if it truly takes that entry's place."""
    known = {wording(line) for line in change.old_lines}
    leaving = set(wordings(change.put_away))
    files = {change.layout.procedures, *change.before, *change.after}
    for claim in change.claims:
        own = wording(claim.text)
        for line in (line for text in claim.replaces for line in wordings(text)):
            is_replaced = line in known and (line in leaving or line == own)
            if not is_replaced and line not in change.archived_wordings and not _is_unchanged(change, line, own):
                yield Violation("grounded", f"{quote(claim.text)} does not replace the text that it claims to")
        for line in (line for text in claim.sums_up for line in wordings(text)):
            if line not in known and line not in leaving and line not in change.old_wordings:
                yield Violation("grounded", f"{quote(claim.text)} sums up text that memory does not hold")
        yield from ungrounded(claim, files, change.today)
        known.add(own)


def _is_unchanged(change: Change, line: str, own: str) -> bool:
    """A merge may keep the words of an entry whose file it then leaves as it was."""
    return line == own and line in change.old_wordings


def _entries(change: Change) -> Iterator[Violation]:
    """Each claim answers for one line, and each old line for itself alone."""
    allowed = Counter(wording(claim.text) for claim in change.claims)
    old = line_counts(block.source for block in change.old_entries)
    for path, blocks in change.new_blocks.items():
        for line in (line for block in blocks if block.is_entry for line in bare_lines(block.source)):
            source, key = (old, line.strip()) if old[line.strip()] else (allowed, wording(line))
            if source[key]:
                source[key] -= 1
            else:
                yield Violation("grounded", f"{quote(line)} in {path} cites no passage")


def _frames(change: Change) -> Iterator[Violation]:
    """Headings, table heads, header lines, comments and front matter."""
    claimed = {title for claim in change.claims for title in claim.new_headings}
    for path, blocks in change.new_blocks.items():
        for block in (block for block in blocks if not block.is_entry and change.new_lines(block)):
            if (
                block.shape == "gap"
                and change.layout.role(path) is not Role.DERIVED
                and re.search(r"[\w<>]", block.raw)
            ):
                yield Violation("grounded", f"{quote(block.raw)} in {path} cites no passage")
            elif is_signed(block.raw):
                continue  # derived by code from what stands; no text of a model's can hold a comment
            elif block.text not in claimed and not _is_from_settings_or_name(change, path, block):
                text = block.text if block.shape in ("heading", "table-head") else _WRITTEN_BY_CODE.sub("", block.text)
                yield from unfounded_values([text], lambda: _everything_known(change))


def _is_from_settings_or_name(change: Change, path: str, block: Block) -> bool:
    """The headings of a new MEMORY.md are the owner's choice, and a new page is titled by its name."""
    if block.shape != "heading" or change.before.get(path, "").strip("\ufeff \t\r\n"):
        return False
    name = words(path.rpartition("/")[2].removesuffix(".md"))
    return path == change.layout.main or (block.level == 1 and words(block.text)[-len(name) :] == name)


def _everything_known(change: Change) -> str:
    claimed = (text for claim in change.claims for text in (claim.text, *claim.new_headings))
    folders = {path.rpartition("/")[0] for path in change.after}
    return "\n".join([change.old_text, *claimed, *change.after, *folders])


def _archive(change: Change) -> Iterator[Violation]:
    if change.archived:
        known = {wording(line) for line in change.old_lines} | {wording(claim.text) for claim in change.claims}
        for item in (item for item in change.archived if not known.issuperset(wordings(item.original))):
            yield Violation("grounded", f"the archive would hold {quote(item.original)}, which memory never did")
