"""`restore`: putting back, on the owner's word, what a dream or someone else took away."""

from collections.abc import Sequence

from autodream.edits.budget import refresh_lines
from autodream.edits.pieces import pieces_holding
from autodream.edits.tools.series import series_page
from autodream.edits.topics import Topics
from autodream.errors import Failure, Unsafe, Violation
from autodream.memory.blocks import ID_COMMENT, Block
from autodream.memory.document import cells
from autodream.memory.draft import Draft
from autodream.memory.dream_log import append_report
from autodream.memory.forgotten import all_archived
from autodream.memory.index import ESSENTIAL, Record
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.lookup import Wording, id_in, pick, wordings
from autodream.memory.memory import Entry
from autodream.memory.series import Reading
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.store.access import held
from autodream.store.commit import Changeset, Done, Operation, commit
from autodream.store.damage import intact_draft
from autodream.store.recovery import page_named, restore_page
from autodream.store.snapshot import Snapshot
from autodream.store.state import PROTECTED, dump
from autodream.store.workspace import Workspace
from autodream.text.lines import bare_lines, fingerprint, host_size, shorten, split_lines
from autodream.text.phrases import Phrases
from autodream.text.words import slug
from autodream.verify.change import Author, Claim
from autodream.verify.protected import DREAM_LOG, ProtectedText, restorable


def restore(workspace: Workspace, what: str) -> Done:
    with held(workspace) as snapshot:
        page = page_named(snapshot, what)
        done = restore_page(snapshot, page) if page else _restore_entry(snapshot, what)
        refresh_dashboard(workspace)
    return done


def _restore_entry(snapshot: Snapshot, what: str) -> Done:
    operation, draft = Operation.begin(snapshot, "restore", Author.OWNER), intact_draft(snapshot)
    # After an undo, what was restored must be missing again, not unknown.
    operation = operation.undone_by(state_files={PROTECTED: dump(snapshot.protected).decode()})
    removed = restorable(snapshot.protected, snapshot.files, draft.layout)
    if what.strip().removesuffix(".md").removeprefix(draft.layout.at("")) == DREAM_LOG:
        reports = [kept for kept in removed if kept.id == DREAM_LOG]
        if not reports:
            raise Failure(snapshot.words("restore.no_report", file=draft.layout.dream_log))
        operation = commit(Changeset.of(operation, draft, _with_reports(draft, reports)))
        return Done(operation.event.changes, snapshot.words("restore.report_back", file=draft.layout.dream_log))
    known, lost = list(wordings(draft)), {kept.id: kept for kept in removed}
    entry_id = id_in(what) or ""
    if entry_id not in lost:
        chosen = pick(known, what, snapshot.words, lambda wording: _is_away(draft, wording))
        entry_id = chosen.record.id
        if entry_id not in lost:
            entry, claims = _put_back(draft, Topics(draft, snapshot), chosen, known, snapshot.words)
            return _keep(operation, draft, [entry], claims)
    return _keep(operation, draft, [_put_back_protected(draft, lost[entry_id])], [])


def restore_wordings(snapshot: Snapshot, draft: Draft, chosen: Sequence[Wording], known: Sequence[Wording]) -> Done:
    topics = Topics(draft, snapshot)
    restored = [_put_back(draft, topics, wording, known, snapshot.words) for wording in chosen]
    entries, claims = [entry for entry, _ in restored], [claim for _, claims in restored for claim in claims]
    return _keep(Operation.begin(snapshot, "restore", Author.OWNER), draft, entries, claims)


def _keep(operation: Operation, draft: Draft, entries: Sequence[Entry], claims: Sequence[Claim]) -> Done:
    """The owner wants them: they get their full time again, and are among the last to leave for lack of room."""
    snapshot = operation.snapshot
    for record in (entry.record for entry in entries):
        record.updated, record.expires, record.weight = draft.today, None, ESSENTIAL
        record.edited = snapshot.workspace.now()
    refresh_lines(snapshot, draft)
    _check_room(snapshot, draft, entries[0])
    lines = (
        snapshot.words("amend.restored", id=entry.id, file=entry.path)
        + ("" if entry.record.sensitive else f": {shorten(draft.shown(entry.block), 200)}")
        for entry in entries
    )
    return Done(commit(Changeset.of(operation, draft), claims).event.changes, "\n".join(lines))


def _is_away(draft: Draft, wording: Wording) -> bool:
    return not wording.is_live or draft.layout.is_shelf(wording.file)


def _put_back(
    draft: Draft, topics: Topics, chosen: Wording, known: Sequence[Wording], words: Phrases
) -> tuple[Entry, list[Claim]]:
    record = chosen.record
    if chosen.item and chosen.item.id != record.id and (revised := draft.entry(chosen.item.id)):
        # An earlier wording that was forgotten by itself belongs to its entry again.
        revised.record.outdated += draft.index.records.pop(record.id).outdated
        chosen = chosen._replace(record=revised.record)
        record, known = revised.record, [chosen]
    entry = draft.entry(record.id)
    if entry is None:
        return _revive(draft, chosen, known, words), []
    if chosen.is_live and draft.layout.is_shelf(entry.path):
        # It comes with the subject that it left with, unless a summary stands for that.
        blocks = {entry.block}
        if record.subject and not record.condensed:
            on_page = draft.entries(entry.path)
            blocks.update(e.block for e in on_page if e.record.subject == record.subject and not e.record.condensed)
        topics.bring_back(pieces_holding(draft.page(entry.path), blocks), entry.path)
        topics.drop_empty_pages(draft.layout.is_shelf)
        return draft.entry(record.id) or entry, []
    earlier = [w for w in known if w.record is record and w.item and w.item.original and w.text != entry.text]
    item = chosen.item if chosen in earlier else earlier[0].item if earlier else None
    if item is None:
        raise Failure(words("restore.no_wording", id=record.id, file=entry.path))
    claim = Claim(item.text.partition("\n")[0], replaces=[entry.text])
    draft.revert(entry, item.original)
    return entry, [claim]


def _revive(draft: Draft, chosen: Wording, known: Sequence[Wording], words: Phrases) -> Entry:
    """An archived entry, with the children that left when it did."""
    record, item = chosen.record, chosen.item
    if chosen.state == "episode" or draft.layout.role(record.path) is Role.EPISODE:
        raise Failure(words("restore.episode", id=record.id, file=record.path))
    if draft.layout.role(record.path) is Role.DERIVED:
        raise Failure(words("restore.inferred", id=record.id, file=record.path))
    if not item and (not record.summary or fingerprint(record.summary) != record.fingerprint):
        raise Failure(words("restore.no_copy", id=record.id))
    path, section = (item.path, item.section) if item and item.origin else (record.path, record.section)
    if draft.layout.is_shelf(path) and not record.home:
        title = draft.page(path).title if path in draft.files else None
        section = section or (title.text if title else "")
    if not item or not item.origin:  # the index names a section only by its slug
        section = _section_named(draft, path, section)
    if record.is_reading and (reading := Reading.parse(chosen.text)):
        path = series_page(draft, reading)  # elsewhere it would not be counted
    entry = _place(draft, record, (item and item.original) or f"- {chosen.text}\n", path, section)
    children = [child for child in known if child.record.home_parent == record.id]
    archive = all_archived(draft.files, draft.layout)[::-1] if children else []
    since = archive[: archive.index(item)] if item in archive else []  # one that left earlier had its own reason
    with_it = [other for other in since if item and (other.day, other.reason) == (item.day, item.reason)]
    for child in children:
        if child.item in with_it and child.record.archived:
            _revive(draft, child, known, words)
    record.updated = draft.today
    return entry


def _put_back_protected(draft: Draft, kept: ProtectedText) -> Entry:
    """An edited version that is still protected cannot be replaced, so the old text goes beside it."""
    edited = draft.entry(kept.id)
    if edited and not draft.is_fixed(edited.block):
        draft.revert(edited, kept.text)
        return edited
    if edited:
        return _place(draft, draft.new_record(kept.file), ID_COMMENT.sub("", kept.text), kept.file, kept.section)
    record = draft.index.records.get(kept.id) or draft.new_record(kept.file, kept.id)
    return _place(draft, record, kept.text, kept.file, kept.section)


def _place(draft: Draft, record: Record, source: str, path: str, section: str) -> Entry:
    main = draft.layout.main
    if draft.layout.role(path) not in ENTRY_ROLES or not draft.exists(path) or record.home:
        path, section = main, record.home or section
    parent = draft.entry(record.home_parent)
    if parent and parent.block.shape == "bullet":
        return draft.put_back(source, parent.path, parent.block, record)
    above: Block | None = draft.section(path, section, exact=not draft.page(path).find_section(section, True)[1])
    if source.lstrip().startswith("|"):
        above = draft.page(path).table_in(above, len(cells(source))) or above
    return draft.put_back(source, path, above, record)


def _section_named(draft: Draft, path: str, name: str) -> str:
    page = draft.page(path if path in draft.paths(*ENTRY_ROLES) else draft.layout.main)
    return next((page.section_of(heading) for heading in page.headings if slug(heading.text) == slug(name)), name)


def _with_reports(draft: Draft, reports: Sequence[ProtectedText]) -> dict[str, str]:
    """The dream log only grows. Of a report that is still there in part, only the missing lines are added."""
    files = dict(draft.files)
    for kept in reports:
        present = {line for path in draft.paths(Role.REPORT) for line in bare_lines(files[path])}
        heading, *rest = bare_lines(kept.text)
        lost = "".join(f"{line}\n" for line in rest if line not in present)
        text = f"### ↩️ {heading.lstrip('# ')}\n{lost}" if heading in present else kept.text.rstrip() + "\n"
        files |= append_report(files, draft.layout, draft.redact(text.replace("\r\n", "\n")))
    return files


def _check_room(snapshot: Snapshot, draft: Draft, entry: Entry) -> None:
    budget, main, text = snapshot.workspace.budget, draft.layout.main, draft.main.render()
    if entry.path == main and not budget.holds(text) and host_size(text) > host_size(snapshot.files.get(main, "")):
        message = (
            f"Nothing was changed: with {entry.id}, {main} would have {host_size(text):,} characters in "
            f"{len(split_lines(text)):,} lines, over its budget of {budget.chars:,} in {budget.lines:,}. Make room "
            "with `autodream forget` or by hand, or raise maxChars or maxLines in .autodream.json, and restore it again"
        )
        raise Unsafe([Violation("budget", message)])
