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
_LASTS, _LASTS_IF_VITAL, _GOES_WITH_IT, _PLAINLY = 1.3, 1.8, 1.0, 5.0
_FOR_NO_SIGN, _FOR_A_TALE = 1.2, 3.0  # more is asked with no sign of a habit or rule, and yet more of the day's events
_FOR_A_WORD, _PLAIN_LENGTH = 0.11, 6  # and of what runs on
_LEANS_IF_FIRST, _LEANS_IF_ANCHORED, _LEANS = 0.5, -2.0, -4.0  # inside a note, a sentence must plainly not lean
_LEEWAY = 2.5
_MOST_BROUGHT = 35  # words of earlier sentences
_LONGEST, _LONGEST_TITLES = 400, 100  # characters
_FEWEST_TERMS = 3
_SPEAKER = "User: "
_PAIRS = dict(zip("([（«「", ")]）»」", strict=True))
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」")
_KEY_LIKE = re.compile(r"`[^`~/]+`|(?=[\w!#-]*\d)[A-Za-z0-9_!#-]{4,}", re.A)
_NO_PROSE = re.compile(r"[$#%|] |[{<]|\[[{\"]|[a-z./][\w./-]*(?: \S+){0,2} --?[a-z]")  # a command, or its output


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
        sentence, leads = self.sentence, self.titles[-1:] if self._is_led else []
        led = [Sentence(f"{lead.text}: {sentence.text}", lead.language) for lead in leads]
        return max(odds(Question.LASTS, reading) for reading in (sentence, *led))

    @property
    def promise(self) -> float:
        """How far it is above what is plainly lasting."""
        sentence = self.sentence
        if self.is_task or self._is_forbidden_act:
            return _PLAINLY
        is_standing = sentence.has("habit", "rule", "must", "decision", "lesson") and not sentence.has("hedge")
        more = 0 if is_standing else _FOR_A_TALE if sentence.has("past", "relative") else _FOR_NO_SIGN
        least = _LASTS + more + _FOR_A_WORD * max(0, sentence.length - _PLAIN_LENGTH)
        return self.lasts - (_LASTS_IF_VITAL if sentence.has("health") else least)

    @property
    def _is_led(self) -> bool:
        return (self.passage.parent or self.passage.lead).endswith(COLONS) and not self.place

    @property
    def _is_forbidden_act(self) -> bool:
        """Half of such a list would read as leave to do the rest."""
        leads = self.titles[-1:] if self._is_led else []
        return any(lead.has("negation") and lead.has("rule", "must") and not lead.has("past") for lead in leads)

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
    def _span(self) -> list[tuple[int, int]]:
        """With what leads up to it, and what leans on it. Nothing if it cannot be made to stand."""
        context, span, brought = self.context, list[tuple[int, int]](), -self.sentence.length
        for at, place in context.leading_up_to(self.at, self.place):
            span.insert(0, (at, place))
            brought += (sentence := context.lines[at].sentences[place]).length
            if brought > _MOST_BROUGHT or sentence.is_question or not context.holds(at, place):
                return []
            if self.is_task or self._is_forbidden_act or not self._leans(at, place):
                break
        else:
            if not any(map(context.is_name, self.titles[-1:])):
                return []
        if context.is_in_a_correction(*span[0]):
            return []
        for place, sentence in enumerate(self.line.sentences[self.place + 1 :], self.place + 1):
            goes_with_it = odds(Question.LASTS, sentence) > _GOES_WITH_IT and self._leans(self.at, place)
            if not goes_with_it or not context.holds(self.at, place):
                break
            span.append((self.at, place))
        return span

    @cached_property
    def said(self) -> list[Sentence]:
        return [self.context.lines[at].sentences[place] for at, place in self._span]

    @property
    def leading_up(self) -> list[Sentence]:
        """What may name its subject, even if it cannot be made to stand."""
        return self.said[: self.said.index(self.sentence)] if self.said else self.line.sentences[: self.place][-1:]

    @property
    def sources(self) -> list[str]:
        lines = sorted({self.at, *(at for at, _ in self._span)})
        return [self.context.labels[self.context.lines[at].passage] for at in lines]

    @cached_property
    def text(self) -> str:
        """As memory would have it, with all that gives it its meaning. Empty unless it is plainly worth keeping."""
        line, language = self.line, self.sentence.language
        if not self.is_wanted or line.box == "x" or self.passage.marks or not self.said:
            return ""
        body = _joined([each.text for each in self.said])
        body = re.split("[:：] ?", body, maxsplit=1)[-1] if self.is_task and not line.box else body
        titles = self.context.titles(self._span[0][0], with_label=self._span[0][1] > 0)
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

    def _leans(self, at: int, place: int) -> bool:
        sentence = self.context.lines[at].sentences[place]
        is_anchored = sentence.names or sentence.has("speaker") or _opens_with(sentence, "habit", "rule")
        least = (_LEANS_IF_ANCHORED if is_anchored else _LEANS) if place else _LEANS_IF_FIRST
        return _opens_with(sentence, "someone", "something") or odds(Question.LEANS, sentence) > least

    def _is_anybodys(self) -> bool:
        """In a note, there is no telling who "you" are, nor who "I" am after a name."""
        opening, label = self.said[0], self.line.label
        speaks_of_self = opening.cues.get("speaker", _LONGEST) <= 1 + (len(label.tokens) if label else 0)
        is_unclear = opening.has("listener") or (speaks_of_self and self.context.titles(self.at, with_label=True))
        may_be_either = self.passage.voice is Voice.OWNER and any(each.has("speaker", "listener") for each in self.said)
        return bool(is_unclear) or may_be_either


def _joined(sentences: list[str]) -> str:
    """A bullet may end without a stop."""
    stop = "。" if script_of(sentences[0]) == "han" else ". "
    return "".join(text + (stop if text[-1].isalnum() else stop[1:]) for text in sentences[:-1]) + sentences[-1]


def _opens_with(sentence: Sentence, *cues: str) -> bool:
    return 0 in map(sentence.cues.get, cues)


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
