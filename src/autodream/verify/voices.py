"""The rules `voice` and `marked`: who may lay down or lift a rule, and that no marked passage goes unanswered."""

from collections.abc import Iterator

from autodream.errors import Violation
from autodream.memory.archive import Reason
from autodream.memory.index import parse_index
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.verify.change import Change, Claim, wordings


def voice(change: Change) -> Iterator[Violation]:
    for claim in change.claims:
        yield from without_authority(claim)
    retired = [item.id for item in change.archived if item.reason.startswith(Reason.RETIRED)]
    records = parse_index(change.before.get(change.layout.index, "")).records if retired else {}
    for entry_id in retired:
        if entry_id in records and records[entry_id].is_needed:
            yield from unfounded_removal(entry_id, change.account.grounds.get(entry_id, Claim("")))
    for entry_id in (item.id for item in change.archived if item.reason == Reason.FORGOTTEN):
        yield from unasked_forgetting(entry_id, change.account.grounds.get(entry_id, Claim("")))


def unasked_forgetting(entry_id: str, grounds: Claim) -> Iterator[Violation]:
    if not any(passage.voice.has_authority for passage in grounds.passages):
        yield Violation("voice", f"only the owner, or a note of their wish, can have {entry_id} forgotten")


def without_authority(claim: Claim) -> Iterator[Violation]:
    if claim.is_binding and claim.passages and not any(passage.voice.has_authority for passage in claim.passages):
        voices = " and ".join(dict.fromkeys(passage.voice for passage in claim.passages))
        yield Violation(
            "voice",
            f"only the owner or a note can make or change a rule, or change a vital fact, and the source is: {voices}",
        )


def unfounded_removal(entry_id: str, grounds: Claim) -> Iterator[Violation]:
    if not grounds.passages and not grounds.sums_up:
        yield Violation("grounded", f"{entry_id} is a rule or a vital fact: it leaves only on sources that end it")
    yield from without_authority(Claim("", grounds.passages, is_binding=True))


def marked(change: Change) -> Iterator[Violation]:
    owed = {passage: text for passage, text in change.account.marked.items() if passage.key not in change.waiting}
    homes = change.changed_with(*MEMORY_ROLES, Role.ARCHIVE) if owed else ()
    written = {line for path in homes for line in wordings(change.after.get(path, ""))}
    for passage, text in owed.items():
        lines = set(wordings(text))
        if not lines or not (lines <= written or lines <= written | change.old_wordings):
            yield Violation("marked", f"{passage.source} is marked, and is neither stored nor put to the owner")
