"""A sentence of the owner's or of a note's, and whether it is plainly lasting."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from autodream.engines.offline.context import Context
from autodream.engines.offline.cutting import COLONS
from autodream.engines.offline.excerpts import STANDING, Excerpt
from autodream.text.sentences.classifier import Question, odds
from autodream.text.sentences.sentence import Sentence

# Log odds.
_LASTS, _LASTS_IF_VITAL, _PLAINLY = 1.8, 0.2, 5.0
_FOR_NO_SIGN, _FOR_A_TALE = 1.2, 3.0  # more is asked with no sign of a habit or rule, and yet more of the day's events
_FOR_A_WORD, _PLAIN_LENGTH = 0.11, 6  # more again for each word beyond a plain sentence's
_LEEWAY = 2.5
_MAY_OUTLAST_THE_DAY = (*STANDING, "health", "change", "present", "future", "money", "weekday", "month")


@dataclass
class Statement:
    context: Context
    at: int
    place: int
    is_wanted: bool = False

    def __post_init__(self) -> None:
        self.line = line = self.context.lines[self.at]
        self.passage, self.sentence = line.passage, line.sentences[self.place]
        self.label = self.context.labels[line.passage]
        is_announced = line.label and not (self.place or line.box) and line.label.length < 3 and line.label.has("todo")
        self.is_task = line.box == " " or bool(is_announced)

    @property
    def day(self) -> date:
        return self.passage.last_day

    @cached_property
    def lasts(self) -> float:
        """Log odds. An item may last only with its lead-in."""
        sentence = self.sentence
        if sentence.has("past") and not (sentence.values or sentence.has(*_MAY_OUTLAST_THE_DAY)):
            return -_PLAINLY
        led = [Sentence(f"{lead.text}: {sentence.text}", lead.language) for lead in self._leads]
        return max(odds(Question.LASTS, reading) for reading in (sentence, *led))

    @property
    def promise(self) -> float:
        """How far it is above what is plainly lasting."""
        sentence = self.sentence
        if self.is_task or self._is_forbidden_act:
            return _PLAINLY
        is_standing = sentence.has(*STANDING) and not sentence.has("hedge")
        more = 0 if is_standing else _FOR_A_TALE if sentence.has("past", "relative") else _FOR_NO_SIGN
        least = _LASTS_IF_VITAL if sentence.has("health") else _LASTS + more
        return self.lasts - least - _FOR_A_WORD * (sentence.length - _PLAIN_LENGTH)

    @property
    def _leads(self) -> list[Sentence]:
        """The lead-in that it completes, if there is one."""
        is_led = (self.passage.parent or self.passage.lead).endswith(COLONS) and not self.place
        return self.titles[-1:] if is_led else []

    @property
    def _is_forbidden_act(self) -> bool:
        """Half of such a list would read as leave to do the rest."""
        return any(lead.has("negation") and lead.has("rule", "must") and not lead.has("past") for lead in self._leads)

    @cached_property
    def holds(self) -> bool:
        return not self.sentence.is_question and self.context.holds(self.at, self.place)

    @property
    def may_hold(self) -> bool:
        """Enough to put what memory says in doubt."""
        return self.holds or (not self.sentence.is_question and self.context.holds(self.at, self.place, _LEEWAY))

    @cached_property
    def titles(self) -> list[Sentence]:
        return self.context.titles(self.at, with_label=self.place > 0)

    @cached_property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.context, self.at, self.place, is_item=self.is_task or self._is_forbidden_act)

    @property
    def said(self) -> list[Sentence]:
        return self.excerpt.sentences

    @property
    def leading_up(self) -> list[Sentence]:
        """What may name its subject, even if it is not to be kept."""
        return self.said[: self.said.index(self.sentence)] if self.text else self.line.sentences[: self.place][-1:]

    @cached_property
    def text(self) -> str:
        """As memory would have it. Empty unless it is plainly worth keeping."""
        if not self.is_wanted or self.line.box == "x" or self.passage.marks or not self.said:
            return ""
        return self.excerpt.as_task if self.is_task else self.excerpt.as_fact
