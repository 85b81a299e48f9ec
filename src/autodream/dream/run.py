"""One run: what it was asked, what it found, and how far it has come."""

from dataclasses import dataclass, field
from enum import StrEnum

from autodream.dream.batch import Mode
from autodream.errors import Failure, Violation
from autodream.logs.passage import Passage, Why
from autodream.memory.draft import Draft
from autodream.reports.catalog import Catalog, load_catalog
from autodream.store.backlog import Backlog, read_backlog
from autodream.store.commit import Operation
from autodream.store.snapshot import Snapshot, take_snapshot
from autodream.store.staged import STAGED, Staged
from autodream.store.state import load
from autodream.store.workspace import Workspace
from autodream.verify.change import Author
from autodream.verify.stock import removed_by_others

_NIGHTLY_SECONDS = 540  # inside the 600 that the host gives a job
_LONG_SECONDS = 3600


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
    schedule: str = ""  # of the host's job, where the caller knows that one exists


@dataclass
class Run:
    options: Options
    mode: Mode
    model: str
    operation: Operation
    draft: Draft  # the latest
    backlog: Backlog
    confirmations: list[Passage]  # repeats, word for word, of what entries already rest on
    staged: Staged | None  # under gated promotion
    language: str | None
    warnings: list[str]
    removals: list[str]  # those of the warnings that tell of protected text removed by someone else
    status: Status = Status.SKIPPED
    read: set[str] = field(default_factory=set)  # keys of passages, once committed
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

    @property
    def logs_read(self) -> int:
        return sum(log.is_news for log in self.backlog.finished(self.read))

    @property
    def logs_pending(self) -> int:
        return self.backlog.pending(self.read | {passage.key for passage in self.confirmations})


def begin(workspace: Workspace, model: str, options: Options) -> Run:
    """Take the snapshot, check it against the last commit, and find what is unread. Writes nothing."""
    snapshot = take_snapshot(workspace)
    draft, backlog = snapshot.draft(), read_backlog(snapshot, options.rescan)
    mode = options.mode
    if mode is Mode.AUTO:
        mode = Mode.LITE if snapshot.state.has_dreamed else Mode.FIRST
    removals = [violation.message for violation in removed_by_others(snapshot.stock, snapshot.files, workspace.layout)]
    staged = (load(workspace, STAGED, Staged) or Staged()) if workspace.settings.promotion == "gated" else None
    confirmations = _sift(backlog, draft, staged.keys if staged else set())
    operation = Operation(snapshot, "dream", Author.DREAM, options.dry_run)
    warnings = [*snapshot.warnings, *backlog.warnings, *removals]
    return Run(
        options,
        mode,
        model,
        operation,
        draft,
        backlog,
        confirmations,
        staged,
        _language(snapshot, backlog),
        warnings,
        removals,
    )


def _sift(backlog: Backlog, draft: Draft, staged: set[str]) -> list[Passage]:
    """Take out what the owner has had forgotten, and what was read before and needs no second judgement."""
    if not backlog.passages:
        return []
    forgotten = draft.index.forgotten_passages
    backlog.set_aside([passage for passage in backlog.passages if passage.key in forgotten], Why.PRIVATE)
    records = draft.index.records.values()
    current = {item.key for record in records if not record.archived for item in record.evidence}
    # A statement that was overtaken, archived or only staged, and is now made again, is news.
    overtaken = staged | {
        item.key for record in records for item in record.outdated + (record.evidence if record.archived else [])
    }
    echoes = [passage for passage in backlog.passages if passage.key in backlog.echoes]
    backlog.set_aside([p for p in echoes if p.key not in current and p.key not in overtaken], Why.REPEAT)
    confirmations = [passage for passage in echoes if passage.key in current]
    backlog.passages = [p for p in backlog.passages if p.key not in backlog.echoes or p.key not in current]
    return confirmations


def _language(snapshot: Snapshot, backlog: Backlog) -> str | None:
    if chosen := snapshot.workspace.settings.language:
        return chosen
    if snapshot.state.has_dreamed and not backlog.passages:
        return snapshot.state.language
    from autodream.memory.language import detect_language  # not on a quiet night: its patterns are slow to compile

    lines = snapshot.files.get(snapshot.workspace.layout.main, "").splitlines()
    notes = "\n".join(line.partition("<!--")[0] for line in lines if not line.startswith(("#", "_")))
    logs = "\n".join(passage.text for passage in backlog.passages[-300:] if not passage.is_quoted)
    return detect_language(notes[:12_000] + "\n" + logs[-6_000:])
