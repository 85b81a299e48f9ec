"""`remember`, `correct`, `done`, `pin` and `unpin`: the owner's own word, which needs no source and no model."""

import re
from collections.abc import Callable
from datetime import date

from autodream.actions.finding import live_entry, on_the_same_matter
from autodream.actions.fragments import is_fragment, with_value
from autodream.actions.owners_change import OwnersChange, changing
from autodream.edits.filing import Filer
from autodream.edits.pieces import pieces_holding
from autodream.edits.placement import find_place
from autodream.edits.tools.base import LONGEST_ENTRY, one_line
from autodream.edits.tools.remember import last_day_of
from autodream.edits.tools.revise import fitted_text, words_of
from autodream.edits.topics import Topics
from autodream.errors import BadUsage, Unsafe, Violation
from autodream.memory.annotations import annotated, annotations_in
from autodream.memory.blocks import BULLET
from autodream.memory.index import ESSENTIAL, Kind
from autodream.memory.markers import BOX, Mark, marks_in, with_marks, without_pin
from autodream.memory.memory import Entry
from autodream.memory.redactor import MASK
from autodream.memory.series import Reading
from autodream.reports.quoting import contrast, whole
from autodream.store.commit import Done
from autodream.store.workspace import Workspace
from autodream.text.lines import fingerprint
from autodream.text.values.dates import named_months, written_dates
from autodream.text.values.days import only_day_ahead
from autodream.verify.change import Account, Claim


def remember(
    workspace: Workspace, text: str, section: str, kind: Kind | None, expires: date | None, sensitive: bool
) -> Done:
    with changing(workspace, "remember") as change:
        draft, words, main = change.draft, change.words, workspace.layout.main
        text = annotated(_as_entry(change, text).strip("| "), annotations_in(text))
        text = f"[ ] {text}" if kind is Kind.TASK and not BOX.match(text) else text
        _check_no_credential(change, f"{section}: {text}" if section else text)
        if expires and expires < draft.today:
            raise BadUsage(words("amend.past", day=str(expires)))
        twins = filter(None, (draft.entry(record.id) for record in draft.worded(fingerprint(text))))
        heading, missing = draft.main.find_section(section)
        if twin := next((t for t in twins if not section or (t.block.heading is heading and not missing)), None):
            known, told = twin.record, words("amend.known", id=twin.id)
            known.kind, known.expires = kind or known.kind, expires or known.expires
            known.sensitive |= sensitive
            return change.commit([told], touched=[twin.id]) if kind or expires or sensitive else Done([], told)
        similar = on_the_same_matter(draft, text)
        section = section or Filer(draft, words.catalog).section_for(text)
        if find_place(draft, main, section, text).inherited_marks - marks_in(text):
            raise BadUsage(words("amend.marked_section", section=section))
        record = draft.add(text, main, draft.section(main, section), draft.new_record(main), is_step=False).record
        record.kind = kind or (Kind.TASK if record.task else None)
        record.expires = expires or last_day_of(text if kind is Kind.PLAN else "", draft.today)
        record.weight, record.sensitive, record.edited = ESSENTIAL, sensitive, workspace.now()
        lines = [words("amend.remembered", id=record.id, section=section) + ("" if sensitive else f": {whole(text)}")]
        lines += [words("amend.similar"), *similar] if similar else []
        return change.commit(lines, touched=[record.id])


def correct(workspace: Workspace, what: str, text: str) -> Done:
    with changing(workspace, "correct") as change:
        entry, words = _changeable(change, live_entry(change.draft, what, change.words)), change.words
        record, was = entry.record, words_of(entry)
        annotations, text = annotations_in(text), _as_entry(change, text)
        if is_fragment(text, was) and not (text := with_value(was, text, what)):
            raise BadUsage(words("amend.fragment", id=entry.id, text=whole(was)))
        text = with_marks(fitted_text(entry, text), marks_in(was) & {Mark.PIN, Mark.HIGH})
        _check_no_credential(change, text)
        if record.is_reading and not Reading.parse(text):
            raise BadUsage(words("amend.reading", text=was))
        if text == was and set(annotations) <= set(annotations_in(entry.text)):
            return Done([], words("amend.known", id=entry.id))
        claim = Claim(text, replaces=[entry.text])
        change.draft.reword(entry, annotated(text, annotations))
        if _days_in(text) != _days_in(was):
            # A last day that was read from the old words is read from the new. Any other may no longer hold.
            was_read = record.expires and record.expires == last_day_of(was, date.min)
            record.expires = last_day_of(text if was_read else "", change.draft.today)
        record.edited, record.last_referenced = workspace.now(), change.draft.today
        lines = [words("amend.corrected", id=entry.id) + ("" if record.sensitive else f": {contrast(was, text)}")]
        similar = on_the_same_matter(change.draft, was, besides=entry.id)
        lines += [words("amend.similar"), *similar] if similar else []
        return change.commit(lines, [claim], [entry.id])


def tick(workspace: Workspace, what: str) -> Done:
    with changing(workspace, "done") as change:
        entry = live_entry(change.draft, what, change.words, lambda record: record.task == "open")
        if entry.record.task == "done":
            return Done([], change.words("amend.done_already", id=entry.id))
        if not entry.record.task:
            raise BadUsage(change.words("amend.no_task", id=entry.id, text=whole(entry.block.masked)))
        claim = _rewrite(change, _changeable(change, entry), lambda text: text.replace("[ ]", "[x]", 1))
        return change.commit([_told(change, "amend.done", entry)], [claim])


def pin(workspace: Workspace, what: str) -> Done:
    with changing(workspace, "pin") as change:
        draft, entry = change.draft, live_entry(change.draft, what, change.words, lambda r: "PIN" not in r.marks)
        if entry.block.marks & {Mark.PIN, Mark.PERMANENT}:
            return Done([], change.words("amend.pinned_already", id=entry.id))
        if entry.block.shape == "code" or entry.record.is_reading or entry.block.is_hosts:
            raise BadUsage(change.words("amend.no_pin", id=entry.id))
        told = _told(change, "amend.pinned", _changeable(change, entry))
        if draft.layout.is_shelf(entry.path):
            topics = Topics(draft, change.snapshot)
            topics.bring_back(pieces_holding(draft.page(entry.path), {entry.block}), entry.path)
            topics.drop_empty_pages(draft.layout.is_shelf)
            entry = draft.entry(entry.id) or entry
        claim = _rewrite(change, entry, lambda text: with_marks(text, [Mark.PIN]))
        return change.commit([told], [claim], [entry.id], must_stay=entry)


def unpin(workspace: Workspace, what: str) -> Done:
    with changing(workspace, "unpin") as change:
        entry = live_entry(change.draft, what, change.words, lambda record: "PIN" in record.marks)
        if not _changeable(change, entry).block.is_pinned:
            return Done([], change.words("amend.not_pinned", id=entry.id))
        if entry.block.parent and entry.block.parent.is_pinned:
            above = whole(entry.block.parent.masked)
            raise Unsafe([Violation("pinned", change.words("amend.pinned_above", id=entry.id, text=above))])
        account = Account(unpinned={member.text for member in (entry, *change.draft.children(entry))})
        claim = _rewrite(change, entry, without_pin)
        return change.commit([_told(change, "amend.unpinned", entry)], [claim], account=account)


def _as_entry(change: OwnersChange, given: str) -> str:
    """With today's date beside a "tomorrow", which would mean another day each time that it is read."""
    if len(given) > LONGEST_ENTRY or not re.search(r"[^\W_]", given):
        raise BadUsage(change.words("amend.length", limit=LONGEST_ENTRY))
    text = one_line(re.sub(r"^\s*(\d+\.) +", r"\1", given), LONGEST_ENTRY)  # an ordinal, not a list's number
    is_relative = not text.startswith("|") and only_day_ahead(text, change.draft.today)
    return change.words("amend.said_on", text=text, day=str(change.draft.today)) if is_relative else text


def _days_in(text: str) -> list[object]:
    return [*(found[:3] for found in written_dates(text)), *(month for month, _ in named_months(text))]


def _check_no_credential(change: OwnersChange, text: str) -> None:
    if MASK in text or change.draft.redact.finds_in(text):
        raise Unsafe([Violation("secrets", change.words("refusals.credential"))])


def _changeable(change: OwnersChange, entry: Entry) -> Entry:
    if Mark.PERMANENT in entry.block.marks:
        raise Unsafe([Violation("permanent", change.words("refusals.permanent", id=entry.id, file=entry.path))])
    if change.draft.holds_secret(entry.block):
        raise Unsafe([Violation("secrets", change.words("refusals.holds_credential", id=entry.id, file=entry.path))])
    return entry


def _rewrite(change: OwnersChange, entry: Entry, edit: Callable[[str], str]) -> Claim:
    """Change only a box or a mark, so that the entry keeps its lines and its sources."""
    raw, was, record = entry.block.raw, entry.text, entry.record
    start = marker.end() if (marker := BULLET.match(raw)) else len(raw) - len(raw.lstrip())
    evidence, outdated = record.evidence, record.outdated
    change.draft.revert(entry, raw[:start] + edit(raw[start:]))
    record.evidence, record.outdated, record.edited = evidence, outdated, change.snapshot.workspace.now()
    record.last_referenced = change.draft.today
    for child in change.draft.children(entry):
        change.draft.register(child.record, child.path, child.block)
    _check_no_credential(change, entry.text)
    return Claim(entry.text.partition("\n")[0], replaces=[was])


def _told(change: OwnersChange, key: str, entry: Entry) -> str:
    text = "" if entry.record.sensitive else f": {whole(BOX.sub('', entry.block.masked, count=1))}"
    return change.words(key, id=entry.id) + text
