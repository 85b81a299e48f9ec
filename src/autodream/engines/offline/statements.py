"""From passages to statements: sentences, judged, and given what they need to stand alone."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from autodream.edits.filing import HEADING_CUES
from autodream.engines.offline.cutting import body_of, sentences_of, split_box, split_label
from autodream.engines.offline.judging import NEVER, is_barred, is_unfit, odds_of
from autodream.logs.passage import Passage
from autodream.memory.index import Voice
from autodream.text.detection import detect_language
from autodream.text.sentences.classifier import Subject
from autodream.text.sentences.sentence import Sentence

KEEP_ABOVE = 1.0  # log odds
_CONSIDER_ABOVE, _TELLING = -1.2, 0.3  # a doubtful statement is kept if it is restated and earns this weight
_CERTAIN = 4.0
_LONGEST_JOINED = 300
_LONGEST_CONTEXT = 60
_SELF_SUFFICIENT_WORDS = 7
_STRANGERS = (Voice.OTHER, Voice.QUOTED)
_FEWEST_TURNS = 3  # a name that opens this many lines of a log is a speaker
# Added to the log odds, for where a sentence stands.
_AGENTS_OWN_TURN, _TABLE_ROW, _ANNOUNCED = -2.5, -4.5, 2.0
_ANNOUNCING_CUES = ("decision", "lesson", "todo", "liking", "rule")
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d?:\d\d")


@dataclass(slots=True)
class Statement:
    label: str  # of its passage
    passage: Passage
    sentence: Sentence
    odds: float  # log odds that it is worth keeping
    context: str = ""  # the speaker, parent bullet or heading that goes before it
    box: str = ""  # what stands in its checkbox
    announced: Subject | None = None  # by its heading or label
    weight: float = 0.0
    is_restated: bool = False  # other passages of its day have most of its terms

    @property
    def text(self) -> str:
        return f"{self.context}: {self.sentence.text}" if self.context else self.sentence.text

    @property
    def day(self) -> date:
        return self.passage.last_day

    @property
    def is_candidate(self) -> bool:
        return self.odds > _CONSIDER_ABOVE

    @property
    def is_worth_keeping(self) -> bool:
        is_telling = (
            self.is_restated and self.weight >= _TELLING and not self.sentence.has("routine", "fault", "asking", "done")
        )
        return self.odds > KEEP_ABOVE or is_telling


def statements_in(labelled: Mapping[str, Passage]) -> Iterator[Statement]:
    """Marked passages are stored whole, or put to the owner."""
    for _, group in groupby(labelled.items(), key=lambda item: item[1].file):
        log = {
            label: passage
            for label, passage in group
            if not passage.is_stand_in
            and not (
                passage.voice in _STRANGERS or passage.marks or passage.has_void_mark or passage.text.startswith("#")
            )
        }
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
    sentences = [Sentence(part, language) for part in ([body] if box else sentences_of(body))]
    if is_barred(passage, sentences):
        return []
    bias = _AGENTS_OWN_TURN * (passage.speaker == "assistant") + _TABLE_ROW * passage.text.startswith("|")
    statements: list[Statement] = []
    for sentence in sentences:
        statement = Statement(label, passage, sentence, NEVER, box=box, announced=None if statements else announced)
        if not is_unfit(sentence):
            statement.odds = (
                _CERTAIN if box == " " else odds_of(sentence) + _ANNOUNCED * bool(statement.announced) + bias
            )
        if statements and _join(statements[-1], statement):
            continue
        statements.append(statement)
    for statement in statements:
        if statement.is_candidate:
            statement.context = speaker or _context_for(statement, heading)
    return statements


def _announced_by(title: str, language: str | None) -> Subject | None:
    """A short heading or label such as "Decisions" says what follows."""
    if not title or len(title) > _LONGEST_CONTEXT or (sentence := Sentence(title, language)).length > 3:
        return None
    return next((HEADING_CUES[cue] for cue in _ANNOUNCING_CUES if cue in sentence.cues), None)


def _join(earlier: Statement, later: Statement) -> bool:
    """Put a sentence with the one that it refers back to. Both stay word for word, so no pronoun is guessed at."""
    before, sentence = earlier.sentence, later.sentence
    is_wanted = later.is_worth_keeping or (earlier.is_worth_keeping and later.odds > 0)
    if not is_wanted or earlier.odds <= NEVER / 2 or not _refers_back(sentence, earlier):
        return False
    text = before.text + ("" if before.text.endswith(("。", "！")) else " ") + sentence.text
    if len(text) > _LONGEST_JOINED:
        return False
    earlier.sentence, earlier.odds = Sentence(text, sentence.language), max(earlier.odds, later.odds)
    return True


def _refers_back(sentence: Sentence, earlier: Statement) -> bool:
    before = earlier.sentence
    first_name = min((sentence.tokens.index(name) for name in sentence.names if name in sentence.tokens), default=99)
    opens_with_name = 0 not in before.cues.values()
    if sentence.cues.get("something", 99) < min(first_name, 3):
        return earlier.is_worth_keeping or not sentence.names or bool(before.names) or opens_with_name
    if sentence.cues.get("someone", 99) < min(first_name, 8):
        return opens_with_name or before.has("kin", "role") or (bool(before.names) and not before.has("someone"))
    lacks_subject = sentence.cues.get("past") == 0 and not sentence.names
    return lacks_subject and opens_with_name and before.length < _SELF_SUFFICIENT_WORDS


def _context_for(statement: Statement, heading: str) -> str:
    passage, sentence = statement.passage, statement.sentence
    if passage.speaker and sentence.has("speaker") and not statement.box:
        return passage.speaker.title()
    parent = "" if passage.text.startswith("|") else split_box(passage.parent)[1]
    needs_subject = sentence.length < _SELF_SUFFICIENT_WORDS or sentence.cues.get("something") == 0
    title = (parent or (heading if needs_subject and not sentence.names else "")).strip("*_:：. ")
    if not title or len(title) > _LONGEST_CONTEXT or _DATE_OR_TIME.search(title) or statement.announced:
        return ""
    context = Sentence(title, sentence.language)
    is_idle = context.has("weekday", "month", "passing", "routine") or context.terms & sentence.terms
    return "" if is_idle or is_unfit(context) else title
