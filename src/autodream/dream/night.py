"""The night as a dream finds it: the snapshot, what is unread, and what the owner must be told of them."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from autodream.edits.batch import Assignment, Batch, Mode
from autodream.errors import BadUsage, Failure
from autodream.memory.draft import Draft
from autodream.memory.log_names import has_unclear_date
from autodream.memory.memory import Memory
from autodream.memory.scoring import is_due
from autodream.models.protocol import OFFLINE, Model
from autodream.reports.outcome import Outcome
from autodream.reports.verdict import loading_trouble, removals
from autodream.store.backlog import Backlog, read_backlog
from autodream.store.commit import Operation
from autodream.store.damage import damage_to_memory, damaged_state, described, intact_draft
from autodream.store.due import Dueness, dueness
from autodream.store.host import Hit
from autodream.store.log_files import learn_from_past_logs
from autodream.store.settings import plain
from autodream.store.snapshot import Snapshot, quick_snapshot
from autodream.store.workspace import Workspace
from autodream.verify.change import Author

_NIGHTLY_SECONDS = 540  # inside the 600 that the host gives a job
_LONG_SECONDS = 3600
_STRAYS_NAMED = 4


class Options(Struct, frozen=True):
    mode: Mode = Mode.AUTO
    dry_run: bool = False
    rescan: bool = False
    deadline: float | None = None
    unattended: bool = False
    if_due: bool = False
    reread: tuple[str, ...] = ()  # logs to be read again
    schedule: str = ""  # of the host's job, where the caller knows that one exists
    level: str = "summary"  # of the message, unless the run is unattended
    reviewer: Model | None = None  # if not the dream's own model


@dataclass(frozen=True)
class Night:
    options: Options
    mode: Mode
    snapshot: Snapshot
    memory: Memory
    backlog: Backlog
    language: str | None
    warnings: Sequence[str]
    alarms: Sequence[str]  # those of the warnings that the owner gets at every notification level

    @property
    def is_quiet(self) -> bool:
        is_first = self.mode is Mode.FIRST and not self.snapshot.state.has_dreamed
        return not (self.backlog.passages or self.mode is Mode.FULL or is_first)

    @property
    def has_time_passed(self) -> bool:
        """Whether code has work of its own: something is over or near, or a total or summary is out of date."""
        memory = self.memory
        by_hand = (*memory.adopted, *memory.edited, *memory.deleted)
        is_on_calendar = any(is_due(record, memory.layout, memory.today) for record in memory.index.live)
        return self.snapshot.state.has_dreamed and (is_on_calendar or any(r.is_reading or r.condensed for r in by_hand))

    @property
    def dueness(self) -> Dueness:
        return dueness(self.snapshot, self.memory.index, self.backlog)

    @property
    def seconds(self) -> float:
        usual = _NIGHTLY_SECONDS if self.mode is Mode.LITE or self.options.unattended else _LONG_SECONDS
        return usual if self.options.deadline is None else self.options.deadline

    @cached_property
    def hits(self) -> Sequence[Hit]:
        return self.snapshot.workspace.host.search_hits()

    def outset(self, model: Model | None) -> Outcome:
        """The outcome before anything is done."""
        operation = Operation.begin(self.snapshot, "dream", Author.DREAM, self.options.dry_run)
        operation = operation.recording(mode=self.mode, model=model.name if model else OFFLINE)
        return Outcome(
            operation,
            self.memory,
            self.backlog,
            self.language,
            self.warnings,
            self.alarms,
            self.options.schedule,
            self.snapshot.state.last_night,
        )

    def assignment(self, so_far: Outcome, batch: Batch) -> Assignment:
        backlog, files = self.backlog, {passage.file for passage in batch.passages}
        is_read_again = backlog.is_rescan or (backlog.is_for_a_model and not files.isdisjoint(backlog.ledger.skimmed))
        return Assignment(
            batch,
            so_far.operation,
            self.language,
            so_far.losses,
            self.hits,
            None if is_read_again else self.snapshot.state.last_dream,
            backlog.is_rescan,
            logs={file: backlog.logs[file].parsed.passages for file in files if file in backlog.logs},
        )


def begin(workspace: Workspace, options: Options, for_a_model: bool = False, only_looks: bool = False) -> Night:
    """Take the snapshot, check it against the last commit, and find what is unread.

    Raises if memory is damaged, unless the caller only looks. Writes nothing but replacements for damaged state.
    """
    snapshot = quick_snapshot(workspace)
    draft = snapshot.draft() if only_looks else intact_draft(snapshot)
    alarms = [f"{message}." for _, message in damage_to_memory(snapshot, draft)] if only_looks else []
    if damaged := damaged_state(snapshot):
        from autodream.store.salvage import salvage

        alarms += [described(workspace, name) for name in damaged] if options.dry_run else salvage(snapshot, damaged)
        snapshot = quick_snapshot(workspace)
        draft = snapshot.draft()
    alarms += [*loading_trouble(snapshot), *removals(snapshot)]
    staged = snapshot.staged.keys if workspace.settings.promotion == "gated" else set()
    backlog = read_backlog(snapshot, draft.index, staged, _to_read_again(snapshot, options), for_a_model=for_a_model)
    mode = options.mode
    if mode is Mode.AUTO:
        mode = Mode.LITE if snapshot.state.has_dreamed else Mode.FIRST
    warnings = [*snapshot.warnings, *_unused_files(snapshot, draft), *backlog.unreadable, *backlog.warnings, *alarms]
    warnings += _from_withheld(snapshot, draft) if workspace.settings.transcripts and backlog.passages else ()
    night = Night(
        options, mode, snapshot, draft, backlog, snapshot.language(backlog.passages), tuple(warnings), tuple(alarms)
    )
    if alarms or not night.is_quiet or night.has_time_passed:
        learn_from_past_logs(snapshot)
    return night


def _to_read_again(snapshot: Snapshot, options: Options) -> set[str]:
    known = {*snapshot.logs, *snapshot.ledger.logs}
    named = set()
    for name in options.reread:
        spellings = known.intersection((name, plain(name), snapshot.workspace.layout.at(plain(name))))
        if not spellings:
            raise BadUsage(f"--reread takes a log, such as memory/2026-03-09.md; {name} is none.")
        named |= spellings
    return known if options.rescan else named


def _from_withheld(snapshot: Snapshot, draft: Draft) -> list[str]:
    """Of entries that were stored before the host was told to forget their conversation."""
    host, records = snapshot.workspace.host, (record for record in draft.index.live if record.evidence)
    with contextlib.suppress(Failure):  # which the reading of conversations has told
        if ids := [record.id for record in records if all(host.withholds(item.file) for item in record.evidence)]:
            return [
                f"From a conversation that {host.name} has since forgotten or excluded: {', '.join(ids[:10])}."
                f" `autodream forget {ids[0]}` takes one out."
            ]
    return []


def _unused_files(snapshot: Snapshot, draft: Draft) -> Iterator[str]:
    layout = draft.layout
    if draft.index.damaged:
        yield f"{layout.index} is damaged. A dream keeps a copy beside it, and rebuilds it from the Markdown."
    told = set(snapshot.state.named_strays)
    if new := [path for path in snapshot.strays if path not in told and not has_unclear_date(path)]:
        more = f" and {len(new) - _STRAYS_NAMED} more (`autodream omitted`)" if len(new) > _STRAYS_NAMED else ""
        yield (
            f"Not read: {', '.join(new[:_STRAYS_NAMED])}{more}. A log is a text file with a date in its name, "
            f"and a page is Markdown that {layout.main} links to."
        )
