"""How a sentence would stand alone in memory: with what it leans on, its titles and its speaker, or not at all."""

import re
from functools import cached_property

from autodream.engines.offline.context import Context
from autodream.engines.offline.cutting import COLONS
from autodream.memory.index import Voice
from autodream.memory.redactor import MASK
from autodream.text.detection import content_terms, script_of
from autodream.text.sentences.classifier import Question, odds, share_known
from autodream.text.sentences.sentence import Sentence

STANDING = ("habit", "rule", "must", "decision", "lesson", "liking")  # the cues of what goes on holding
# Log odds.
_LEANS_IF_FIRST, _LEANS_IF_ANCHORED, _LEANS = 0.5, -2.0, -4.0  # inside a note, a sentence must plainly not lean
_GOES_WITH_IT = 1.0
_MOST_BROUGHT = 35  # words of earlier sentences
_LONGEST, _LONGEST_TITLES = 400, 100  # characters
_FEWEST_TERMS = 3
_SPEAKER = "User: "
_PAIRS = dict(zip("([（«「", ")]）»」", strict=True))
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」")
_KEY_LIKE = re.compile(r"`[^`~/]+`|(?=[\w!#-]*\d)[A-Za-z0-9_!#-]{4,}", re.A)
_NO_PROSE = re.compile(r"[$#%|] |[{<]|\[[{\"]|[a-z./][\w./-]*(?: \S+){0,2} --?[a-z]")  # a command, or its output


class Excerpt:
    def __init__(self, context: Context, at: int, place: int, is_item: bool) -> None:
        """An item, such as a task, needs no sentence before it."""
        self._context, self._at, self._line = context, at, context.lines[at]
        earlier = self._leading_up(place, is_item)
        self._span = [*earlier, *self._following(place)] if earlier else []
        self.sentences = [context.lines[at].sentences[place] for at, place in self._span]

    @property
    def sources(self) -> list[str]:
        lines = sorted({at for at, _ in self._span})
        return [self._context.labels[self._context.lines[at].passage] for at in lines]

    @property
    def as_task(self) -> str:
        """Without a label such as "To do:"."""
        return self._titled(self._body if self._line.box else re.split("[:：] ?", self._body, maxsplit=1)[-1])

    @property
    def as_fact(self) -> str:
        if not (text := self._titled(self._body)):
            return ""
        whole, is_owners = Sentence(text, self.sentences[0].language), self._context.is_surely_the_owners(self._at)
        is_attributed = _has_its_subject(whole) if is_owners else not self._is_anybodys()
        if not is_attributed or not self._names_its_people(whole) or self._is_scrap(whole):
            return ""
        return (_SPEAKER if is_owners else "") + text

    @cached_property
    def _body(self) -> str:
        """A bullet may end without a stop."""
        *earlier, last = (sentence.text for sentence in self.sentences)
        stop = "。" if script_of(last) == "han" else ". "
        return "".join(text + (stop if text[-1].isalnum() else stop[1:]) for text in earlier) + last

    def _titled(self, body: str) -> str:
        at, place = self._span[0]
        titles = self._context.titles(at, with_label=place > 0)
        above = "".join(f"{t.text}: " for t in titles if t.has("negation") or not t.terms <= content_terms(body))
        is_fit = len(above) <= _LONGEST_TITLES and _is_fit(above + body) and all(map(_is_prose, self.sentences))
        return above + body if is_fit else ""

    def _leading_up(self, place: int, is_item: bool) -> list[tuple[int, int]]:
        """From the nearest sentence that stands by itself, or by a name in its title. Nothing if there is none."""
        context, span, brought = self._context, list[tuple[int, int]](), -self._line.sentences[place].length
        for each in context.leading_up_to(self._at, place):
            span.insert(0, each)
            sentence = context.lines[each[0]].sentences[each[1]]
            brought += sentence.length
            if brought > _MOST_BROUGHT or sentence.is_question or not context.holds(*each):
                return []
            if is_item or not _leans(sentence, is_first=not each[1]):
                break
        else:
            titles = context.titles(self._at, with_label=place > 0)
            if not (titles and any(map(context.is_name, titles[-1].tokens))):
                return []
        return [] if context.is_in_a_correction(*span[0]) else span

    def _following(self, place: int) -> list[tuple[int, int]]:
        span = []
        for later, sentence in enumerate(self._line.sentences[place + 1 :], place + 1):
            goes_with_it = odds(Question.LASTS, sentence) > _GOES_WITH_IT and _leans(sentence, is_first=False)
            if not goes_with_it or not self._context.holds(self._at, later):
                break
            span.append((self._at, later))
        return span

    def _names_its_people(self, whole: Sentence) -> bool:
        """Whether a name comes before any "he" or "she". In a script without capitals, any two signs may be one."""
        if (pronoun := whole.cues.get("someone")) is None:
            return True
        return pronoun > 2 if script_of(whole.text) == "han" else self._has_a_name(whole, before=pronoun)

    def _has_a_name(self, whole: Sentence, before: int | None = None) -> bool:
        opens_with_one = whole.text[0].isupper() and share_known(whole.tokens[:1]) < 1
        return opens_with_one or any(map(self._context.is_name, whole.tokens[:before]))

    def _is_scrap(self, whole: Sentence) -> bool:
        is_short = len(whole.terms) < _FEWEST_TERMS
        return is_short and not (self._has_a_name(whole) or whole.has("health", "speaker", *STANDING))

    def _is_anybodys(self) -> bool:
        """In a note, there is no telling who "you" are, nor who "I" am after a name."""
        opening, label = self.sentences[0], self._line.label
        speaks_of_self = opening.cues.get("speaker", _LONGEST) <= 1 + (len(label.tokens) if label else 0)
        is_unclear = opening.has("listener") or (speaks_of_self and self._context.titles(self._at, with_label=True))
        is_in_a_turn = self._line.passage.voice is Voice.OWNER
        return bool(is_unclear) or (is_in_a_turn and any(each.has("speaker", "listener") for each in self.sentences))


def _leans(sentence: Sentence, is_first: bool) -> bool:
    if _opens_with(sentence, "someone", "something") or (not is_first and "someone" in sentence.bare_pronouns):
        return True
    has_anchor = sentence.names or sentence.has("speaker") or _opens_with(sentence, "habit", "rule")
    least = _LEANS_IF_FIRST if is_first else _LEANS_IF_ANCHORED if has_anchor and not sentence.bare_pronouns else _LEANS
    return odds(Question.LEANS, sentence) > least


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
