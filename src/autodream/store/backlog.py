"""The log passages that no dream has read yet."""

import os
import stat
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date

from autodream.errors import Failure
from autodream.logs.passage import Omitted, ParsedLog, Passage, Why
from autodream.memory.layout import log_day
from autodream.memory.text import shorten
from autodream.store.disk import read_text
from autodream.store.ledger import EVERY_LOG, Cache, Ledger, ledger_digest
from autodream.store.snapshot import MEGABYTE, Snapshot
from autodream.store.state import CACHE, load
from autodream.store.workspace import Workspace

LARGEST_LOG = 20 * MEGABYTE
MOST_LOGS = 100_000


@dataclass
class OpenLog:
    """A log that had to be opened, because it is new or has changed."""

    file: str
    stamp: str  # changes whenever the log does; empty if its source gives none
    settled: set[str]  # keys that count as read without a model
    waiting: set[str]
    is_marked: bool
    is_whole: bool  # every line decoded
    is_news: bool  # it holds something that the ledger lacks


@dataclass
class Backlog:
    ledger: Ledger  # as this run starts from
    found: Ledger  # as it was on disk, which differs in a rescan
    passages: list[Passage] = field(default_factory=list)  # oldest first, each text once
    echoes: set[str] = field(default_factory=set)  # keys among them that were read before, in another log
    logs: dict[str, OpenLog] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)  # of the logs that were not opened
    omitted: list[Omitted] = field(default_factory=list)
    days: list[date] = field(default_factory=list)  # of every log found
    unreadable: int = 0
    too_old: int = 0
    warnings: list[str] = field(default_factory=list)

    @property
    def is_rescan(self) -> bool:
        return self.ledger is not self.found

    def set_aside(self, passages: Collection[Passage], why: Why) -> None:
        """Count passages as read without showing them."""
        keys = {passage.key for passage in passages}
        self.passages = [passage for passage in self.passages if passage.key not in keys]
        self.omitted += [_omit(passage, why) for passage in passages]
        for log in self.logs.values():
            log.settled |= log.waiting & keys
            log.waiting -= keys

    def keys_by_log(self, read: Collection[str]) -> dict[str, set[str]]:
        """What the ledger gains once these keys are read. A log with none of them stays unknown to it."""
        touched = (
            log for log in self.logs.values() if log.settled or not log.waiting or not log.waiting.isdisjoint(read)
        )
        return {log.file: log.settled | {key for key in log.waiting if key in read} for log in touched}

    def to_unread(self, read: Collection[str]) -> dict[str, list[str]]:
        """What an undo takes from the ledger: not what a marker vouched for, nor what was read before a rescan."""
        judged = {
            log.file: {key for key in log.waiting if key in read} - self.found.keys(log.file)
            for log in self.logs.values()
        }
        everything = set[str]().union(*judged.values())
        earlier = self.found.among(everything) if self.is_rescan else self.echoes
        repeated = {file: sorted(keys & earlier) for file, keys in judged.items() if not keys.isdisjoint(earlier)}
        return repeated | {EVERY_LOG: sorted(everything - earlier)}

    def finished(self, read: Collection[str]) -> list[OpenLog]:
        return [log for log in self.logs.values() if log.is_whole and all(key in read for key in log.waiting)]

    def pending(self, read: Collection[str]) -> int:
        return len(self.logs) - len(self.finished(read)) + self.unreadable


def read_backlog(snapshot: Snapshot, rescan: bool = False) -> Backlog:
    workspace = snapshot.workspace
    if len(snapshot.logs) > MOST_LOGS:
        raise Failure(f"There are over {MOST_LOGS:,} logs, which is the limit; move old ones out of the memory folder.")
    ledger = Ledger(logs=dict.fromkeys(snapshot.logs, "")) if rescan else snapshot.ledger
    cache = load(workspace, CACHE, Cache) or Cache()
    stamps = cache.stamps if cache.ledger == ledger_digest(ledger) else {}
    backlog = Backlog(ledger, snapshot.ledger)
    lookback = workspace.settings.lookback_days
    opened: list[tuple[ParsedLog, str]] = []
    for file, item in sorted(snapshot.logs.items()):
        day = log_day(file) or workspace.today
        backlog.days.append(day)
        try:
            stamp = stamp_of(item.stat())
            if stamps.get(file) == stamp:
                backlog.stamps[file] = stamp
            elif lookback is not None and (workspace.today - day).days > lookback:
                backlog.too_old += 1
            else:
                opened.append((open_log(workspace, file), stamp))
        except (Failure, OSError) as problem:
            backlog.unreadable += 1
            cause = f"{file} cannot be read: {problem.strerror}." if isinstance(problem, OSError) else problem
            backlog.warnings.append(f"{str(cause).rstrip('.')}. It is left unread.")
    offered: dict[str, str] = {}

    def is_read(name: str, stamp: str) -> bool:
        (backlog.stamps if stamps.get(name) == stamp else offered)[name] = stamp
        return name in backlog.stamps

    for source in workspace.sources:
        opened += [(log, offered.get(log.file, "")) for log in source.read(backlog.warnings.append, is_read)]
    if opened:
        from autodream.store.credentials import known_secrets  # a quiet night opens no log

        known_secrets(snapshot).hide_in(*(log for log, _ in opened))
        _sort_out(backlog, opened, present={*snapshot.logs, *backlog.stamps, *(log.file for log, _ in opened)})
    return backlog


def open_log(workspace: Workspace, file: str) -> ParsedLog:
    from autodream.logs.parse import parse_log  # a quiet night opens no log

    path = workspace.resolve(file)
    status = path.stat()
    if workspace.host.distrusts(file):
        raise Failure(f"OpenClaw has labelled {file} untrusted; after reading it, `autodream admit {file}` lets it in")
    if not stat.S_ISREG(status.st_mode):
        raise Failure(f"{file} is not a file")
    if status.st_size > LARGEST_LOG:
        raise Failure(f"{file} is over the limit of {LARGEST_LOG // MEGABYTE} MB")
    text = read_text(path) or ""
    if text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
        raise Failure(f"{file} is UTF-16 text; save it as UTF-8")
    return parse_log(file, log_day(file) or workspace.today, text)


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _sort_out(backlog: Backlog, opened: list[tuple[ParsedLog, str]], present: set[str]) -> None:
    """Decide for each passage whether it is read, a repeat or new."""
    from autodream.store.recognition import Recogniser

    recogniser = Recogniser(backlog.ledger, present, [log for log, _ in opened])
    firsts: dict[str, Passage] = {}
    for log, stamp in sorted(opened, key=lambda pair: _order(pair[0])):
        known = backlog.ledger.keys(log.file)
        settled = recogniser.already_read(log)
        waiting = [passage for passage in log.passages if passage.key not in known and passage.key not in settled]
        for passage in waiting:
            first = firsts.setdefault(passage.key, passage)
            if first is not passage:
                backlog.omitted.append(_omit(passage, Why.REPEAT))
                if passage.day > first.last_day:
                    first.repeats.append(passage)
        is_news = bool(waiting) or (log.file not in backlog.ledger.logs and not settled)
        if is_news or backlog.is_rescan:
            backlog.omitted += log.omitted
        backlog.warnings += _warnings(log)
        keys = {passage.key for passage in waiting}
        backlog.logs[log.file] = OpenLog(
            log.file, stamp, settled, keys, log.ends_with_marker, not log.undecodable, is_news
        )
    backlog.passages = sorted(firsts.values(), key=lambda passage: passage.day)
    if firsts:
        backlog.echoes = backlog.ledger.among(firsts)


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
    return log.passages[0].day if log.passages else date.min, log.file.rpartition("/")[2].removesuffix(".md"), log.file


def _omit(passage: Passage, why: Why) -> Omitted:
    return Omitted(
        passage.file, passage.line, why, len(passage.text), "" if why is Why.PRIVATE else shorten(passage.text, 100)
    )
