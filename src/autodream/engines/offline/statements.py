"""A sentence of the owner's or of a note's: whether it is plainly lasting, and how it would stand alone in memory."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from autodream.engines.offline.context import Context
from autodream.engines.offline.cutting import COLONS
from autodream.memory.index import Voice
from autodream.memory.redactor import MASK
from autodream.text.detection import content_terms, script_of
from autodream.text.sentences.classifier import Question, odds, share_known
from autodream.text.sentences.sentence import Sentence

# Log odds.
_LASTS, _LASTS_IF_VITAL, _GOES_WITH_IT, _OF_A_TASK = 1.2, 1.0, 0.5, 5.0
_FOR_A_TALE, _FOR_A_WORD, _PLAIN_LENGTH = 3.0, 0.11, 6  # more is asked of what tells of the day, or runs on
_LEANS, _LEANS_IF_FIRST = -1.5, 0.5
_LONGEST_BEFORE = 20  # words of a sentence that is brought along
_LONGEST, _LONGEST_TITLES = 400, 100  # characters
_FEWEST_TERMS = 3
_SPEAKER = "User: "
_PAIRS = dict(zip("([（«「", ")]）»」", strict=True))
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」")
_KEY_LIKE = re.compile(r"`[^`~/]+`|(?=[\w!#-]*\d)[A-Za-z0-9_!#-]{4,}", re.A)
_NO_PROSE = re.compile(r"[$#%|] |[{<]|\[[{\"]|[a-z./][\w./-]*(?: \S+){0,2} --?[a-z]")  # a command, or its output


@dataclass
class Statement:
    label: str  # of its passage
    context: Context
    at: int
    place: int
    is_wanted: bool = False

    def __post_init__(self) -> None:
        self.line = line = self.context.lines[self.at]
        self.passage, self.sentence = line.passage, line.sentences[self.place]
        is_announced = line.label and not (self.place or line.box) and line.label.length < 3 and line.label.has("todo")
        self.is_task = line.box == " " or bool(is_announced)

    @property
    def day(self) -> date:
        return self.passage.last_day

    @cached_property
    def lasts(self) -> float:
        """Log odds. An item may last only with its lead-in."""
        sentence, is_led = self.sentence, (self.passage.parent or self.passage.lead).endswith(COLONS) and not self.place
        led = (
            [Sentence(f"{title.text}: {sentence.text}", title.language) for title in self.titles[-1:]] if is_led else []
        )
        return max(odds(Question.LASTS, reading) for reading in (sentence, *led))

    @property
    def promise(self) -> float:
        """How far it is above what is plainly lasting."""
        sentence = self.sentence
        is_tale = sentence.has("past", "relative") and not sentence.has("habit", "rule", "must", "decision", "lesson")
        least = _LASTS + _FOR_A_TALE * is_tale + _FOR_A_WORD * max(0, sentence.length - _PLAIN_LENGTH)
        return _OF_A_TASK if self.is_task else self.lasts - (_LASTS_IF_VITAL if sentence.has("health") else least)

    @cached_property
    def holds(self) -> bool:
        return not self.sentence.is_question and self.context.holds(self.at, self.place)

    @cached_property
    def titles(self) -> list[Sentence]:
        return self.context.titles(self.at, with_label=self.place > 0)

    @cached_property
    def said(self) -> list[Sentence]:
        """With the sentence that it leans on, and those that lean on it. Nothing if it cannot be made to stand."""
        sentences, first, last = self.line.sentences, self.place, self.place
        if not self.is_task and self._leans(first):
            before = sentences[first := max(0, first - 1)]
            if self._leans(first) or before.length > _LONGEST_BEFORE or not self.context.holds(self.at, first):
                return []
        while last + 1 < len(sentences) and odds(Question.LASTS, sentences[last + 1]) > _GOES_WITH_IT:
            if not self._leans(last + 1) or not self.context.holds(self.at, last + 1):
                break
            last += 1
        return sentences[first : last + 1]

    @cached_property
    def text(self) -> str:
        """As memory would have it, with all that gives it its meaning. Empty unless it is plainly worth keeping."""
        line, language = self.line, self.sentence.language
        if not self.is_wanted or line.box == "x" or self.passage.marks or not (self.holds and self.said):
            return ""
        body = ("" if script_of(self.sentence.text) == "han" else " ").join(each.text for each in self.said)
        body = re.split("[:：] ?", body, maxsplit=1)[-1] if self.is_task and not line.box else body
        titles = self.context.titles(self.at, with_label=self.said[0] is not line.sentences[0])
        above = "".join(f"{t.text}: " for t in titles if t.has("negation") or not t.terms <= content_terms(body))
        if len(above) > _LONGEST_TITLES or not _is_fit(above + body) or not all(map(_is_prose, self.said)):
            return ""
        if self.is_task:
            return above + body
        whole, is_owners = Sentence(above + body, language), self.context.is_surely_the_owners(self.at)
        is_attributed = _has_its_subject(whole) if is_owners else not self._is_anybodys()
        if not is_attributed or not _names_its_people(whole) or _is_scrap(whole):
            return ""
        return (_SPEAKER if is_owners else "") + whole.text

    def _leans(self, place: int) -> bool:
        """A name in its title may be what a first sentence leans on."""
        sentence = self.line.sentences[place]
        if not place and self.titles and self.titles[-1].names and sentence.language != "de":
            return False
        least = _LEANS if place and not sentence.has("health") else _LEANS_IF_FIRST
        return 0 in map(sentence.cues.get, ("someone", "something")) or odds(Question.LEANS, sentence) > least

    def _is_anybodys(self) -> bool:
        """In a note, there is no telling who "you" are, nor who "I" am after a name."""
        opening, label = self.said[0], self.line.label
        speaks_of_self = opening.cues.get("speaker", _LONGEST) <= 1 + (len(label.tokens) if label else 0)
        is_unclear = opening.has("listener") or (speaks_of_self and self.context.titles(self.at, with_label=True))
        may_be_either = self.passage.voice is Voice.OWNER and any(each.has("speaker", "listener") for each in self.said)
        return bool(is_unclear) or may_be_either


def _has_its_subject(turn: Sentence) -> bool:
    """In a chat, people leave out whom they speak of, and "User:" before that would make it the owner."""
    if turn.has("speaker", "listener") or script_of(turn.text) == "han":
        return True
    if not turn.has("health"):
        return turn.text[0].isupper() or turn.has("rule", "must", "negation") or turn.cues.get("habit") == 0
    is_named = share_known(turn.tokens[:1]) < 1 or turn.cues.get("present") == 1 or turn.tokens[0].endswith("'s")
    return turn.text[0].isupper() and is_named


def _is_scrap(text: Sentence) -> bool:
    return len(text.terms) < _FEWEST_TERMS and not (text.names or text.has("health", "present", "speaker"))


def _names_its_people(text: Sentence) -> bool:
    """Whether a name comes before any "he" or "she". In a script without capitals, any two signs may be one."""
    if "someone" not in text.cues or script_of(text.text) == "han":
        return text.cues.get("someone", 3) > 2
    first, *others = text.tokens[: text.cues["someone"]] or [""]
    opens_with_one = text.text[0].isupper() and content_terms(first) and not text.cues_of(first)
    return bool(opens_with_one) or any(word.removesuffix("'s") in text.names for word in others)


def _is_fit(text: str) -> bool:
    """Short, with its markup whole, and no credential."""
    prose = re.sub("`[^`]*`", "", text)
    is_whole = "`" not in prose and not any(prose.count(sign) % 2 for sign in '"*')
    is_whole &= all(prose.count(opening) == prose.count(closing) for opening, closing in _PAIRS.items())
    return is_whole and len(text) <= _LONGEST and MASK not in text and not text.endswith(COLONS)


def _is_prose(sentence: Sentence) -> bool:
    """Mostly in its writer's own words."""
    text = sentence.text
    is_secret = sentence.has("secret") and _KEY_LIKE.search(text)
    return not (is_secret or _NO_PROSE.match(text)) and 4 * len(_QUOTED.sub("", text)) > len(text)
