"""Deciding for each passage of the opened logs whether it was read, only repeats another, or is to be shown."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from itertools import groupby

from autodream.logs.passage import Omitted, Passage, Why
from autodream.logs.repeats import carried_over, count_sayings, repeats_within
from autodream.memory.index import Index
from autodream.memory.log_names import log_day
from autodream.store.backlog import Backlog, OpenLog
from autodream.store.recognition import Recogniser
from autodream.store.wishes import add_stand_ins


def sift(
    backlog: Backlog, present: Collection[str], index: Index, staged: Collection[str], again: Collection[str]
) -> None:
    add_stand_ins([log.parsed for log in backlog.logs.values()], index, backlog.ledger)
    recogniser = Recogniser(backlog.ledger, present, [log.parsed for log in backlog.logs.values()])
    said, barred = _SaidByDay(backlog, present), _barred(index)
    cited = _cited(index, {file for file in backlog.logs if file not in again}, backlog)
    for log in backlog.logs.values():
        _take_out_what_was_read(log, backlog, recogniser, cited[log.file])
        unread = set(log.waiting)
        for passage in log.parsed.passages:
            if passage not in unread:
                said[passage.day][passage.key] = None
        _settle(log, backlog, {p: Why.FORGOTTEN for p in log.waiting if p.day <= barred.get(p.key, date.min)})
    copies = dict(_copies(backlog, said))
    records = index.records.values() if copies else ()
    current = {item.key for record in records if not record.archived for item in record.evidence}
    # A statement that was overtaken, archived or only staged, and is now made again, is news.
    overtaken = {i.key for r in records for i in r.outdated + (r.evidence if r.archived else ())}.union(staged)
    for log in backlog.logs.values():
        idle = {}
        for passage in log.waiting:
            if original := copies.get(passage):
                backlog.originals[passage], backlog.unseen[passage] = original, Why.REPEAT
                backlog.omitted.append(Omitted.of(passage, Why.REPEAT))
                if passage.day > original.last_day:
                    original.repeats.append(passage)
            elif passage in copies and passage.key in current:
                backlog.confirmations.append(passage)
                backlog.unseen[passage] = Why.REPEAT
            elif passage in copies and passage.key not in overtaken:
                idle[passage] = Why.REPEAT
            else:
                backlog.passages.append(passage)
        _settle(log, backlog, idle)
    backlog.passages.sort(key=lambda passage: passage.day)


class _SaidByDay(dict[date, dict[str, Passage | None]]):
    """The ledger speaks for the logs that were not opened."""

    def __init__(self, backlog: Backlog, present: Collection[str]) -> None:
        self._ledger = backlog.ledger
        self._closed: dict[date | None, list[str]] = defaultdict(list)
        for file in present:
            if file not in backlog.logs:
                self._closed[log_day(file)].append(file)

    def __missing__(self, day: date) -> dict[str, Passage | None]:
        self[day] = dict.fromkeys(key for file in self._closed[day] for key in self._ledger.keys(file))
        return self[day]


def _take_out_what_was_read(log: OpenLog, backlog: Backlog, recogniser: Recogniser, cited: set[str]) -> None:
    parsed, ledger = log.parsed, backlog.ledger
    count_sayings(parsed.passages)
    repeats = {p for _, day in groupby(parsed.passages, lambda p: p.day) for p in repeats_within(list(day))}
    parsed.omitted += [Omitted.of(passage, Why.REPEAT) for passage in parsed.passages if passage in repeats]
    known, recognised = ledger.keys(log.file), recogniser.already_read(parsed)
    recognised |= {passage.saying: None for passage in parsed.passages if passage.saying in cited}
    if log.file in ledger.uncounted:
        recognised |= {passage.saying: None for passage in parsed.passages if passage.key in known}
    parsed.passages = [passage for passage in parsed.passages if passage not in repeats]
    unknown = [passage for passage in parsed.passages if passage.saying not in known]
    log.settled = {passage.saying: recognised[passage.saying] for passage in unknown if passage.saying in recognised}
    log.waiting = [passage for passage in unknown if passage.saying not in recognised]
    log.is_news = bool(log.waiting) or (log.file not in ledger.logs and not log.settled)
    if log.is_news:
        backlog.omitted.extend(parsed.omitted)
    backlog.omitted.extend(Omitted.of(p, Why.MARKED) for p in unknown if log.settled.get(p.saying) is Why.MARKED)


def _cited(index: Index, files: set[str], backlog: Backlog) -> dict[str, set[str]]:
    """What an entry rests on was read, if only on another machine, whose ledger git may not bring along."""
    cited = defaultdict(set)
    records = (record for record in index.records.values() if not (backlog.is_for_a_model and record.is_copied))
    for item in (item for record in records for item in record.evidence + record.outdated):
        if item.file in files:
            cited[item.file].add(item.key)
    for file in cited if backlog.is_for_a_model else ():
        cited[file] -= backlog.ledger.skimmed_in(file)
    return cited


def _barred(index: Index) -> dict[str, date]:
    """The passages behind entries that the owner has removed, and the last day on which their words are barred.

    `forget` bars the words for good. A line deleted by hand may only have been over, so they can be news again.
    """
    return {
        item.key: max(record.edited.date(), item.day) if record.edited else date.max
        for record in sorted((r for r in index.records.values() if r.forgotten), key=lambda r: r.edited is None)
        for item in record.evidence + record.outdated
    }


def _copies(backlog: Backlog, said: _SaidByDay) -> Iterator[tuple[Passage, Passage | None]]:
    """Each waiting passage that was only carried over, with its original if that waits too."""
    days = [
        (log, list(day)) for log in backlog.logs.values() for _, day in groupby(log.parsed.passages, lambda p: p.day)
    ]
    for log, passages in sorted(days, key=lambda pair: pair[1][0].day):
        waiting = set(log.waiting).intersection(passages)
        unread = [passage for passage in passages if passage in waiting]
        copies = carried_over(unread, said.__getitem__) if unread else {}
        yield from copies.items()
        for passage in unread:
            said[passage.day].setdefault(passage.key, copies.get(passage, passage))


def _settle(log: OpenLog, backlog: Backlog, reasons: dict[Passage, Why]) -> None:
    """Count passages as read without showing them."""
    log.waiting = [passage for passage in log.waiting if passage not in reasons]
    log.settled |= {passage.saying: why for passage, why in reasons.items()}
    backlog.omitted.extend(Omitted.of(passage, why) for passage, why in reasons.items())
