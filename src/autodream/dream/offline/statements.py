"""From passages to statements: sentences, judged, and given what they need to stand alone."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from autodream.dream.offline.cautions import is_barred, is_unfit
from autodream.dream.offline.classifier import Subject, keep_odds
from autodream.dream.offline.sentences import body_of, sentences_of, split_box, split_label
from autodream.dream.offline.wording import Wording
from autodream.logs.passage import Passage
from autodream.memory.language import detect_language

KEEP_ABOVE = 0.7  # log odds
_CERTAIN, _NEVER = 4.0, -20.0
_LONGEST_JOINED = 300
_LONGEST_CONTEXT = 60
_FEWEST_WORDS = 3
_SELF_SUFFICIENT_WORDS = 7
_FEWEST_TURNS = 3  # a name that opens this many lines of a log is a speaker
_AGENTS_OWN_TURN, _TABLE_ROW, _ANNOUNCED = -1.5, -1.0, 2.0
_ANNOUNCING_CUES = {
    "decision": Subject.DECISION,
    "lesson": Subject.LESSON,
    "todo": Subject.TASK,
    "liking": Subject.RULE,
    "rule": Subject.RULE,
}
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d")


@dataclass(slots=True)
class Statement:
    label: str  # of its passage
    passage: Passage
    wording: Wording
    odds: float  # log odds that it is worth keeping
    context: str = ""  # the speaker, parent bullet or heading that goes before it
    box: str = ""  # what stands in its checkbox
    announced: Subject | None = None  # by its heading or label
    weight: float = 0.0

    @property
    def text(self) -> str:
        return f"{self.context}: {self.wording.text}" if self.context else self.wording.text

    @property
    def day(self) -> date:
        return self.passage.last_day

    @property
    def is_worth_keeping(self) -> bool:
        return self.odds > KEEP_ABOVE


def statements_in(labelled: Mapping[str, Passage]) -> Iterator[Statement]:
    """Marked passages are left to upkeep, which stores them whole."""
    for _, group in groupby(labelled.items(), key=lambda item: item[1].file):
        log = {label: passage for label, passage in group if not passage.is_quoted and not passage.marks}
        bodies = {label: body_of(passage) for label, passage in log.items()}
        language = detect_language(" ".join(bodies.values())[:4000])
        openers = Counter(split_label(body)[0] for body in bodies.values())
        speakers = {name for name, count in openers.items() if name and count >= _FEWEST_TURNS}
        for label, passage in log.items():
            yield from _read(label, passage, bodies[label], language, speakers)


def _read(label: str, passage: Passage, body: str, language: str | None, speakers: set[str]) -> list[Statement]:
    box, body = split_box(body)
    opener, rest = split_label(body)
    announced = _announced_by(opener, language)
    speaker = opener if opener in speakers and not announced else ""
    body = rest if speaker or announced is Subject.TASK else body
    heading = passage.heading.rpartition(" > ")[2]
    announced = announced or _announced_by(passage.parent or heading, language)
    wordings = [Wording(sentence, language) for sentence in ([body] if box else sentences_of(body))]
    if is_barred(passage, wordings):
        return []
    bias = _AGENTS_OWN_TURN * (passage.speaker == "assistant") + _TABLE_ROW * passage.text.startswith("|")
    statements: list[Statement] = []
    for wording in wordings:
        statement = Statement(label, passage, wording, _NEVER, box=box, announced=None if statements else announced)
        if not is_unfit(wording):
            statement.odds = _CERTAIN if box == " " else _odds(statement) + bias
        if statements and statement.is_worth_keeping and _join(statements[-1], statement):
            continue
        statements.append(statement)
    for statement in statements:
        if statement.is_worth_keeping:
            statement.context = speaker or _context_for(statement, heading)
    return statements


def _odds(statement: Statement) -> float:
    wording = statement.wording
    if wording.length < _FEWEST_WORDS and not wording.values:
        return _NEVER
    return keep_odds(wording) + _ANNOUNCED * bool(statement.announced)


def _announced_by(title: str, language: str | None) -> Subject | None:
    """A short heading or label such as "Decisions" says what follows."""
    if not title or len(title) > _LONGEST_CONTEXT or (wording := Wording(title, language)).length > 3:
        return None
    return next((subject for cue, subject in _ANNOUNCING_CUES.items() if cue in wording.cues), None)


def _join(earlier: Statement, later: Statement) -> bool:
    """Put a sentence with the one that it refers back to. Both stay word for word, so no pronoun is guessed at."""
    before, wording = earlier.wording, later.wording
    if not _refers_back(wording, before) or earlier.odds <= _NEVER / 2 or before.is_question:
        return False
    text = before.text + ("" if before.text.endswith(("。", "！")) else " ") + wording.text
    if len(text) > _LONGEST_JOINED:
        return False
    earlier.wording, earlier.odds = Wording(text, wording.language), max(earlier.odds, later.odds)
    return True


def _refers_back(wording: Wording, before: Wording) -> bool:
    first_name = min((wording.tokens.index(name) for name in wording.names if name in wording.tokens), default=99)
    if wording.cues.get("something", 99) < min(first_name, 3):
        return True
    # "She" after another "she" gains nothing by it.
    return wording.cues.get("someone", 99) < min(first_name, 8) and before.cues.get("someone") != 0


def _context_for(statement: Statement, heading: str) -> str:
    passage, wording = statement.passage, statement.wording
    if passage.speaker and wording.has("speaker") and not statement.box:
        return passage.speaker.title()
    parent = "" if passage.text.startswith("|") else split_box(passage.parent)[1]
    needs_subject = wording.length < _SELF_SUFFICIENT_WORDS or wording.cues.get("something") == 0
    title = (parent or (heading if needs_subject and not wording.names else "")).strip("*_:：. ")
    if not title or len(title) > _LONGEST_CONTEXT or _DATE_OR_TIME.search(title) or statement.announced:
        return ""
    context = Wording(title, wording.language)
    is_idle = context.has("weekday", "month", "passing", "routine") or context.terms & wording.terms
    return "" if is_idle or is_unfit(context) else title
