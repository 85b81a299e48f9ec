"""One run: what it was asked, what it found, and how far it has come."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from autodream.edits.batch import Mode
from autodream.errors import BadUsage, Failure, Violation
from autodream.logs.passage import Passage
from autodream.memory.draft import Draft
from autodream.memory.log_names import has_unclear_date
from autodream.store.backlog import Backlog, read_backlog
from autodream.store.commit import Operation
from autodream.store.damage import damage_to_memory, damaged_state, described, intact_draft
from autodream.store.settings import plain
from autodream.store.snapshot import Snapshot, quick_snapshot
from autodream.store.state import Staged
from autodream.store.workspace import Workspace
from autodream.text.languages import Catalog, load_catalog
from autodream.verify.change import Author
from autodream.verify.protected import removed_by_others

_NIGHTLY_SECONDS = 540  # inside the 600 that the host gives a job
_LONG_SECONDS = 3600
_STRAYS_NAMED = 4


class Status(StrEnum):
    DREAMED = "dreamed"
    SKIPPED = "skipped"
    PARTIAL = "partial"
    FAILED = "failed"


@dataclass(frozen=True)
class Options:
    mode: Mode = Mode.AUTO
    dry_run: bool = False
    rescan: bool = False
    deadline: float | None = None
    unattended: bool = False
    if_due: bool = False
    reread: tuple[str, ...] = ()  # logs to be read again
    schedule: str = ""  # of the host's job, where the caller knows that one exists


@dataclass
class Run:
    options: Options
    mode: Mode
    model: str
    operation: Operation
    draft: Draft  # the latest
    backlog: Backlog
    staged: Staged | None  # under gated promotion
    language: str | None
    warnings: list[str]
    alarms: list[str]  # those of the warnings that the owner gets at every notification level
    status: Status = Status.SKIPPED
    read: set[Passage] = field(default_factory=set)  # once committed
    refused: list[Violation] = field(default_factory=list)
    failure: Failure | None = None
    offers_rescan: bool = False
    is_early: bool = False  # skipped because no dream is due yet

    @property
    def snapshot(self) -> Snapshot:
        return self.operation.snapshot

    @property
    def workspace(self) -> Workspace:
        return self.operation.workspace

    @property
    def catalog(self) -> Catalog:
        return load_catalog(self.language)

    @property
    def seconds(self) -> float:
        is_nightly = self.mode is Mode.LITE or self.options.unattended
        return (
            (_NIGHTLY_SECONDS if is_nightly else _LONG_SECONDS)
            if self.options.deadline is None
            else self.options.deadline
        )

    def raise_alarm(self, text: str) -> None:
        self.warnings.append(text)
        self.alarms.append(text)

    @property
    def logs_read(self) -> int:
        return sum(log.is_news for log in self.backlog.finished(self.read))

    @property
    def logs_pending(self) -> int:
        return self.backlog.pending(self.read.union(self.backlog.confirmations))


def begin(workspace: Workspace, model: str, options: Options, only_looks: bool = False) -> Run:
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
    alarms += [
        violation.message for violation in removed_by_others(snapshot.protected, snapshot.files, workspace.layout)
    ]
    staged = snapshot.staged if workspace.settings.promotion == "gated" else None
    backlog = read_backlog(snapshot, draft.index, staged.keys if staged else (), _to_read_again(snapshot, options))
    mode = options.mode
    if mode is Mode.AUTO:
        mode = Mode.LITE if snapshot.state.has_dreamed else Mode.FIRST
    operation = Operation(snapshot, "dream", Author.DREAM, options.dry_run)
    warnings = [*snapshot.warnings, *_unused_files(snapshot, draft), *backlog.warnings, *alarms]
    return Run(
        options, mode, model, operation, draft, backlog, staged, snapshot.language(backlog.passages), warnings, alarms
    )


def _to_read_again(snapshot: Snapshot, options: Options) -> set[str]:
    known = {*snapshot.logs, *snapshot.ledger.logs}
    named = set()
    for name in options.reread:
        spellings = known.intersection((name, plain(name), snapshot.workspace.layout.at(plain(name))))
        if not spellings:
            raise BadUsage(f"--reread takes a log, such as memory/2026-03-09.md; {name} is none.")
        named |= spellings
    return known if options.rescan else named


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
