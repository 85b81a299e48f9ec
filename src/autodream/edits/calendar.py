"""The passing of time, by code alone: which days an entry names, and what is over."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from autodream.memory.archive import Reason
from autodream.memory.blocks import Block
from autodream.memory.draft import Draft
from autodream.memory.index import Kind, Record
from autodream.memory.memory import Entry
from autodream.memory.scoring import Tier, has_expired, reason_to_archive, tier
from autodream.text.lines import digest
from autodream.text.values.dates import WrittenDate, possible_dates

_MOST_DAYS = 8
# How far ahead a day without its year may lie: in a plan; in the owner's record of the past; and in anything else.
_HORIZON_OF_PLANS, _HORIZON_OF_RECORDS, _HORIZON = 330, 45, 183


def note_days(draft: Draft, path: str) -> None:
    """Keep in the index the coming days that each entry, or its heading, names."""
    _note_days_of(draft.entries(path))


def note_new_days(draft: Draft, path: str) -> None:
    """On a page that only dreams have changed, the entries that they left alone have their days already."""
    is_noted = draft.index.has_days and draft.index.digests.get(path) == digest(draft.files.get(path, ""))

    def is_left_alone(entry: Entry) -> bool:
        origin, _, _ = draft.found.get(entry.id, ("", "", ""))
        return origin == path and draft.today not in (entry.record.updated, entry.record.judged)

    _note_days_of(entry for entry in draft.entries(path) if not (is_noted and is_left_alone(entry)))


def _note_days_of(entries: Iterable[Entry]) -> None:
    for entry in entries:
        if not entry.record.condensed:
            entry.record.days = days_of(entry)


def days_of(entry: Entry) -> tuple[date, ...]:
    if entry.block.is_hosts or entry.block.shape == "code":
        return ()
    heading = entry.block.heading
    text = f"{entry.block.masked}\n{heading.masked if heading and heading.level > 1 else ''}"
    return tuple(sorted(set(_coming_days(text, entry.record)))[:_MOST_DAYS])


def _coming_days(text: str, record: Record) -> Iterator[date]:
    written = min((item.day for item in record.evidence), default=(record.updated or record.created) - timedelta(1))
    horizon = _HORIZON_OF_RECORDS if record.kind and not record.evidence else _HORIZON
    horizon = _HORIZON_OF_PLANS if record.task or record.kind in (Kind.PLAN, Kind.STANDING) else horizon
    for found in _dates_in(text):
        for year in [found.year] if found.year else (written.year, written.year + 1):
            with contextlib.suppress(ValueError):
                day = date(year, found.month, found.day or 0)
                if day > written and (found.year or (day - written).days <= horizon):
                    yield day


def _dates_in(text: str) -> Iterator[WrittenDate]:
    """With full stops the day comes first, and a last one shows that "09.12." is a date."""
    for readings in possible_dates(text):
        start, end = readings[0].span
        if re.fullmatch(r"\d\d?\.\d\d\.(?:\d{4}\D?)?|\d\d?\.\d\.\d{4}\D?", text[start : end + 1]):
            yield readings[0]
        else:
            yield from (found for found in readings if found.is_sure)


def ending(draft: Draft, by_age: bool) -> Iterator[tuple[str, Reason]]:
    """The entries whose time is up, each asked for once the last has gone. Without `by_age`, only by `expires`."""
    # Children first, so that a finished task can follow its finished steps.
    for record in reversed(draft.index.live):
        reason = reason_to_archive(record, draft.today)
        is_expired = has_expired(record, draft.today)
        entry = draft.entry(record.id) if reason and (is_expired or by_age) else None
        may_go = _may_end if is_expired or record.task else _may_fade
        if reason and entry and may_go(draft, entry):
            yield record.id, reason


def _may_end(draft: Draft, entry: Entry) -> bool:
    """A plan takes its details with it, unless one of them has a claim of its own."""
    family = [entry, *draft.children(entry)]
    has_claim = (
        child.record.expires not in (None, entry.record.expires) or tier(child.record, draft.today) >= Tier.STANDING
        for child in family[1:]
    )
    is_held = any(draft.is_fixed(member.block) or member.record.preserved for member in family)
    return not is_held and not any(has_claim) and (len(family) == 1 or entry.record.task != "done")


def _may_fade(draft: Draft, entry: Entry) -> bool:
    """What is read together fades together."""
    page, block = draft.page(entry.path), entry.block
    root = [above for above in block.lineage() if above.shape != "heading"][-1]
    section = [other for other in page.entries if other.heading is block.heading]
    is_list = root.written_id or all(other.shape == "bullet" for other in section)
    is_subsection = block.heading is not None and block.heading.parent not in (None, page.title)
    is_loose = entry.record.home and not entry.record.subject
    together: list[Block] = page.family(root) if is_loose or (is_list and not is_subsection) else section
    records = [draft.index.records[other.id] for other in together if other.is_entry]
    is_due = all(reason_to_archive(record, draft.today) for record in records)
    return is_due and not draft.children(entry) and not draft.is_fixed(block)
