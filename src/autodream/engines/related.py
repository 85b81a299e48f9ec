"""Choosing what a model is shown of the pages: whatever bears on tonight's logs, a subject at a time."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from autodream.logs.passage import Passage
from autodream.memory.index import Record, Voice
from autodream.memory.memory import Memory
from autodream.memory.search import whole_texts
from autodream.memory.series import readings_of
from autodream.text.ranking import Ranker

_LONGEST_SUBJECT = 4000  # characters; of a longer one, only the entries that match are shown
_ASSISTANTS_WEIGHT = 0.6  # in a chat it says the most, and changes the least
_OVERHEAD = 14  # of an entry's id
_TASKS_CHARS = 2000
_MOST_READINGS = 40
_DAYS_BACK = 2


def bearing_on(memory: Memory, passages: Sequence[Passage], records: Sequence[Record], room: int) -> list[Record]:
    """The records most like some passage, each with the rest of its subject, until they fill `room` characters."""
    if not records or not passages:
        return []
    texts = dict(zip(records, whole_texts(memory, records), strict=True))
    ranker = Ranker(f"{record.home or record.section} {text}" for record, text in texts.items())
    scores: dict[Record, float] = {}
    for passage in passages:
        query = f"{passage.parent} {passage.text}"
        weight = _ASSISTANTS_WEIGHT if passage.voice is Voice.ASSISTANT else 1
        # One word in common is weak, but it is all that "drop the gutter" has.
        for position, score in ranker.best(query, 3, least_shared=2) or ranker.best(query, 1):
            scores[records[position]] = max(weight * score, scores.get(records[position], 0))
    subjects = defaultdict(list)
    for record in records:
        subjects[record.path, "" if record.archived else record.subject].append(record)
    chosen: dict[Record, None] = {}
    for record in sorted(scores, key=lambda record: -scores[record]):
        if room < 0:
            break
        subject = subjects[record.path, record.subject] if record.subject and not record.archived else [record]
        is_small = sum(len(texts[member]) for member in subject) <= _LONGEST_SUBJECT
        new = [member for member in (subject if is_small else [record]) if member not in chosen]
        room -= sum(min(len(texts[member]), _LONGEST_SUBJECT) + _OVERHEAD for member in new)
        chosen |= dict.fromkeys(new)
    return list(chosen)


def open_tasks(records: Sequence[Record]) -> list[Record]:
    """The latest. People speak of a task in words of their own, so no likeness is asked for."""
    chosen, room = [], _TASKS_CHARS
    tasks = (record for record in records if record.task == "open" and not record.archived)
    for record in sorted(tasks, key=lambda record: record.last_referenced, reverse=True):
        if (room := room - len(record.summary) - _OVERHEAD) < 0:
            break
        chosen.append(record)
    return chosen


def recent_readings(memory: Memory, passages: Sequence[Passage]) -> list[Record]:
    """Those that tonight's logs are likely to repeat or correct."""
    if not passages:
        return []
    first, last = passages[0].day - timedelta(_DAYS_BACK), passages[-1].last_day
    readings = readings_of(memory.index.live)
    near = (record for record, reading in readings.items() if first <= reading.day <= last and not reading.bound)
    return sorted(near, key=lambda record: readings[record].day)[-_MOST_READINGS:]
