"""The log passages that no dream has read yet."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from autodream.errors import Failure
from autodream.logs.keys import wording
from autodream.logs.passage import Omitted, ParsedLog, Passage, Why
from autodream.memory.index import Index
from autodream.memory.log_names import Period, log_days
from autodream.store.disk import stamp_of
from autodream.store.ledger import EVERY_LOG, Ledger, Read, first_of, ledger_digest
from autodream.store.log_files import open_log, redact_logs
from autodream.store.snapshot import Snapshot

MOST_LOGS = 100_000


@dataclass
class OpenLog:
    """A log that had to be opened, because it is new or has changed."""

    parsed: ParsedLog
    stamp: str  # changes whenever the log does; empty if its source gives none
    settled: dict[str, Why | None] = field(default_factory=dict)  # sayings that the ledger lacks and need no model
    waiting: list[Passage] = field(default_factory=list)
    is_news: bool = False  # it holds something that the ledger lacks

    @property
    def file(self) -> str:
        return self.parsed.file


@dataclass(frozen=True)
class Backlog:
    """Filled by `read_backlog`, and only read from then on."""

    ledger: Ledger  # as this run starts from
    found: Ledger  # as it would without a rescan
    is_for_a_model: bool = False  # to which all that the offline engine has skimmed is unread
    passages: list[Passage] = field(default_factory=list)  # to be shown, oldest first
    confirmations: list[Passage] = field(default_factory=list)  # copies of what entries already rest on
    originals: dict[Passage, Passage] = field(default_factory=dict)  # of copies, which are read when they are
    unseen: dict[Passage, Why] = field(default_factory=dict)  # those that wait, and will not be shown
    logs: dict[str, OpenLog] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)  # of the logs that were not opened
    omitted: list[Omitted] = field(default_factory=list)
    days: list[date] = field(default_factory=list)  # of every log found
    unread: dict[str, Why] = field(default_factory=dict)  # logs that are too old, or unreadable
    unreadable: list[str] = field(default_factory=list)  # why, for each such log
    warnings: list[str] = field(default_factory=list)

    @property
    def is_rescan(self) -> bool:
        return self.ledger is not self.found

    @property
    def too_old(self) -> int:
        return sum(why is Why.TOO_OLD for why in self.unread.values())

    def _gains(self, read: Collection[Passage]) -> dict[str, Read]:
        """What the ledger gains once these are read. A log with none of them stays unknown to it."""
        gains: dict[str, Read] = {}
        for log in self.logs.values():
            sayings = log.settled | {p.saying: self.unseen.get(p) for p in self._among(log.waiting, read)}
            if sayings or not log.waiting:
                gains[log.file] = sayings
        return gains

    def ledger_after(self, read: Collection[Passage]) -> Ledger:
        gained, ledger = self._gains(read), self.ledger
        if not self.is_for_a_model:
            skimmed = {file: ledger.skimmed_in(file) | self._skimmed(file, gained[file]) for file in gained}
        elif ledger.skimmed:
            skimmed = {file: ledger.skimmed_in(file) - gained[file].keys() for file in gained}
            skimmed |= {log.file: set() for log in self.finished(read)}
        else:
            skimmed = {}
        return ledger.with_read(gained).with_skimmed(skimmed)

    def _skimmed(self, file: str, gained: Read) -> set[str]:
        """What the offline engine was given; and what it was not, because it had skimmed that in another place."""
        log = self.logs[file]
        moved = (saying for saying, why in log.settled.items() if why is None and _words_of(saying) in self._met)
        return {*moved, *(passage.saying for passage in log.waiting if passage.saying in gained)} - self.found.keys(
            file
        )

    @cached_property
    def _met(self) -> set[str]:
        return {_words_of(saying) for sayings in self.ledger.skimmed.values() for saying in sayings.split()}

    def to_unread(self, read: Collection[Passage]) -> dict[str, list[str]]:
        """What an undo takes from the ledger: not what a marker vouched for, nor what was read before a rescan."""
        judged = {
            log.file: {passage.saying for passage in self._among(log.waiting, read)} - self.found.keys(log.file)
            for log in self.logs.values()
        }
        everything = set[str]().union(*judged.values())
        earlier = self.found.among(everything)
        repeated = {file: sorted(keys & earlier) for file, keys in judged.items() if not keys.isdisjoint(earlier)}
        return repeated | {EVERY_LOG: sorted(everything - earlier)}

    def finished(self, read: Collection[Passage]) -> list[OpenLog]:
        whole = (log for log in self.logs.values() if not log.parsed.undecodable)
        return [log for log in whole if len(self._among(log.waiting, read)) == len(log.waiting)]

    def pending(self, read: Collection[Passage] = ()) -> int:
        return len(self.logs) - len(self.finished({*read, *self.confirmations})) + len(self.unread) - self.too_old

    def _among(self, passages: Iterable[Passage], read: Collection[Passage]) -> list[Passage]:
        return [passage for passage in passages if self.originals.get(passage, passage) in read]


def _words_of(saying: str) -> str:
    return wording(first_of(saying))


def read_backlog(
    snapshot: Snapshot,
    index: Index,
    staged: Collection[str] = (),
    again: Collection[str] = (),
    opens_all: bool = False,
    for_a_model: bool = False,
) -> Backlog:
    """The logs in `again` are taken as unread. `staged` are the keys behind candidates for gated promotion."""
    workspace = snapshot.workspace
    if len(snapshot.logs) > MOST_LOGS:
        raise Failure(f"There are over {MOST_LOGS:,} logs, which is the limit; move old ones out of the memory folder.")
    found = snapshot.ledger.for_a_model() if for_a_model else snapshot.ledger
    ledger = found.replacing({file: {} for file in again}) if again else found
    reopened = {*again, *(found.skimmed if for_a_model else ())}
    is_cached = not opens_all and snapshot.cache.ledger == ledger_digest(snapshot.ledger)
    stamps = {file: stamp for file, stamp in snapshot.cache.stamps.items() if file not in reopened} if is_cached else {}
    backlog = Backlog(ledger, found, for_a_model)
    lookback = workspace.settings.lookback_days
    opened: list[OpenLog] = []
    for file, item in sorted(snapshot.logs.items()):
        days = log_days(file) or Period(workspace.today, workspace.today)
        backlog.days.append(days.first)
        try:
            stamp = stamp_of(item.stat())
            if stamps.get(file) == stamp:
                backlog.stamps[file] = stamp
                continue
            if lookback is not None and (workspace.today - days.last).days > lookback:
                backlog.unread[file] = Why.TOO_OLD
            if file not in backlog.unread or (opens_all and file in ledger.logs):
                opened.append(OpenLog(open_log(snapshot, file), stamp))
        except (Failure, OSError) as problem:
            backlog.unread[file] = Why.UNREADABLE
            cause = f"{file} cannot be read: {problem.strerror}." if isinstance(problem, OSError) else problem
            backlog.unreadable.append(f"{str(cause).rstrip('.')}. It is left unread.")
    offered: dict[str, str] = {}

    def is_read(name: str, stamp: str) -> bool:
        (backlog.stamps if stamps.get(name) == stamp else offered)[name] = stamp
        return name in backlog.stamps

    for log in workspace.host.conversations(backlog.warnings.append, is_read) if workspace.settings.transcripts else ():
        opened.append(OpenLog(log, offered.get(log.file, "")))
    if opened:
        from autodream.store.sifting import sift  # a quiet night opens no log

        redact_logs(snapshot, [log.parsed for log in opened])
        backlog.logs.update((log.file, log) for log in sorted(opened, key=lambda log: _order(log.parsed)))
        backlog.warnings.extend(warning for log in backlog.logs.values() for warning in _warnings(log.parsed))
        sift(backlog, {*snapshot.logs, *backlog.stamps, *backlog.logs}, index, staged, again)
    return backlog


def _warnings(log: ParsedLog) -> Iterator[str]:
    if log.undecodable:
        lines = ", ".join(map(str, log.undecodable[:5]))
        yield f"{log.file}, line {lines}: not UTF-8 text, and left unread; save the log as UTF-8."
    if log.left_open and not log.ends_with_marker:
        yield (
            f"{log.file}, line {log.left_open[0]}: a private or untrusted span is never closed, so text after it was"
            " left out. Close it, and the next dream reads the rest."
        )


def _order(log: ParsedLog) -> tuple[date, str, str]:
    """A day's plain log comes before those with a time or a subject in their names."""
    return log.passages[0].day if log.passages else date.min, log.file.rpartition("/")[2].rpartition(".")[0], log.file
