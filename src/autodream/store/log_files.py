"""Opening logs: each is parsed, dated, and redacted of every credential that the workspace is known to hold."""

import contextlib
import functools
import stat
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby

from msgspec import structs

from autodream.errors import Failure
from autodream.logs.passage import LogFilter, ParsedLog, Passage, Why, Wrapped
from autodream.memory.log_names import Period, log_days
from autodream.store.disk import read_text
from autodream.store.listing import MEGABYTE
from autodream.store.snapshot import Snapshot
from autodream.store.workspace import Workspace

LARGEST_LOG = 20 * MEGABYTE


def open_log(snapshot: Snapshot, file: str, with_excluded: bool = False, only_places: bool = False) -> ParsedLog:
    """Its own credentials are masked, unless only places in it are wanted. `redact_logs` hides the others."""
    from autodream.logs.parse import parse_log  # a quiet night opens no log

    workspace = snapshot.workspace
    if workspace.settings.excludes(file):
        raise Failure(f"{file} is excluded")
    path = workspace.resolve(file)
    status = path.stat()
    if workspace.host.distrusts(file):
        remedy = f"after reading it, `autodream admit {file}` lets it in"
        raise Failure(f"{workspace.host.name} has labelled {file} untrusted; {remedy}")
    if not stat.S_ISREG(status.st_mode):
        raise Failure(f"{file} is not a file")
    if status.st_size > LARGEST_LOG:
        raise Failure(f"{file} is over the limit of {LARGEST_LOG // MEGABYTE} MB")
    text = read_text(path) or ""
    if text.startswith(("\udcff\udcfe", "\udcfe\udcff")):
        raise Failure(f"{file} is UTF-16 text; save it as UTF-8")
    days = log_days(file) or Period(workspace.today, workspace.today)
    host, known = workspace.host.log_filter if with_excluded else _log_filter(workspace), snapshot.ledger.keys(file)

    def parsed(host: LogFilter) -> ParsedLog:
        log = parse_log(file, days.first, text, host, masked=not only_places)
        if known and log.credentials and any(passage.key not in known for passage in log.passages):
            _keep_earlier_keys(log, parse_log(file, days.first, text, host, masked=False), known)
        return log

    log = parsed(host)
    if known and ': "' in text and (new := {passage.line for passage in log.passages if passage.key not in known}):
        # A ledger from 1.0.0 knows a folded message as one line.
        read = [p for p in parsed(structs.replace(host, unfolded=None)).passages if p.line in new and p.key in known]
        lines = {passage.line for passage in read}
        log.passages = sorted([*read, *(p for p in log.passages if p.line not in lines)], key=lambda p: p.line)
    if days.last > days.first:
        _date_by_headings(log.passages, days)
    if log.passages and not log.ends_with_marker:
        log.passages[-1].written = snapshot.time_on(log.passages[-1].day, status.st_mtime)
    return log


def _log_filter(workspace: Workspace) -> LogFilter:
    """The host's, which also cuts out any conversation that is excluded."""
    host = workspace.host.log_filter

    def spans(text: str) -> list[Wrapped]:
        unwanted = (
            Wrapped(start, end, Why.EXCLUDED)
            for start, end, name in host.conversations(text)
            if workspace.excludes(name)
        )
        return [*unwanted, *host.wrapped_spans(text)]

    return structs.replace(host, wrapped_spans=spans)


def redact_logs(snapshot: Snapshot, logs: Sequence[ParsedLog]) -> None:
    """Keys stay as they are, or a change to memory would make logs unread."""
    redactor = snapshot.redactor
    for log in logs:
        redactor.learn(log.file, log.credentials)
    learn_from_past_logs(snapshot)
    known = functools.cache(redactor.known)
    for passage in (passage for log in logs for passage in log.passages) if redactor.sources else ():
        passage.text, passage.heading, passage.parent, passage.lead = map(
            known, (passage.text, passage.heading, passage.parent, passage.lead)
        )


def learn_from_past_logs(snapshot: Snapshot) -> None:
    """A password that was named on Monday may be repeated bare on Friday."""
    for file in snapshot.cache.logs_with_credentials:
        if file in snapshot.logs and file not in snapshot.redactor.sources:
            with contextlib.suppress(Failure, OSError):
                snapshot.redactor.learn(file, open_log(snapshot, file).credentials)


def passages_in(snapshot: Snapshot, files: Iterable[str], with_excluded: bool = False) -> Iterator[Passage]:
    """As a dream sees them: redacted, and without private text. A log that cannot be opened has none.

    A purge must also find its words in the copies of excluded conversations.
    """
    logs = []
    for file in files:
        with contextlib.suppress(Failure, OSError):
            logs.append(open_log(snapshot, file, with_excluded))
    redact_logs(snapshot, logs)
    return (passage for log in logs for passage in log.passages)


def _keep_earlier_keys(log: ParsedLog, unmasked: ParsedLog, known: set[str]) -> None:
    """A passage that was read before we could see its credential is still the same passage."""
    earlier = {line: list(group) for line, group in groupby(unmasked.passages, lambda passage: passage.line)}
    for line, group in groupby(log.passages, lambda passage: passage.line):
        for passage, twin in zip(group, earlier.get(line, ()), strict=False):
            if passage.key not in known and twin.key in known:
                passage.key = twin.key


def _date_by_headings(passages: Iterable[Passage], days: Period) -> None:
    """In the log of a week or a month, a heading that names one of its days dates what follows."""
    from autodream.text.values.dates import named_weekdays, written_dates

    each = [days.first + timedelta(offset) for offset in range((days.last - days.first).days + 1)]

    def named_in(title: str) -> Iterator[date]:
        yield from (day for found in written_dates(title) if found.day for day in each if found.fits(day))
        if len(each) == 7:
            yield from (each[weekday] for weekday, _ in named_weekdays(title))

    current = days.first
    for heading, group in groupby(passages, lambda passage: passage.heading):
        current = next((day for title in reversed(heading.split(" > ")) for day in named_in(title)), current)
        for passage in group:
            passage.day = current
