"""What the lines around a sentence do to it: name its subject, make it somebody's fancy, or take it back."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile

from autodream.engines.offline.cutting import COLONS, Line, sentences_of, title_of
from autodream.logs.passage import Passage
from autodream.logs.voices import NAMES_A_SOURCE
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import Voice
from autodream.text.languages import pooled
from autodream.text.sentences.classifier import Question, odds
from autodream.text.sentences.cues import tokens_of
from autodream.text.sentences.sentence import Sentence
from autodream.text.values.dates import named_weekdays, written_dates

BEHIND, AHEAD = 40, 12  # lines that can bear on a sentence
# Log odds. A false alarm only leaves a sentence in its log, so little is enough for one, and less the nearer it stands.
_UNDOES_IF_CUED, _UNDOES_NEXT, _UNDOES_LATER = -3.5, -2.5, -0.5
_FRAMES_NEAR, _FRAMES_LATER = {True: -2.5, False: -1.0}, 0.5  # by whether it has a cue
_DIVIDES = 3.5
_SENTENCES_AHEAD = 4
_SHORT_SENTENCE, _SHORT_TITLE = 8, 3  # words
_OUR_REPORT = re.compile(r"🌙|\bDream #\d|\bmem_\d{3}|\bMEMORY\.md|\bautodream\b.{0,20}\d", re.I)


class Context:
    """Of neighbouring lines in one log. A sentence is named by its line and its place in that."""

    def __init__(self, lines: Sequence[Line], labels: Mapping[Passage, str]) -> None:
        """`labels` are of the passages that may be cited."""
        self.lines, self.labels = lines, labels
        self._odds, self._titles = cache(odds), dict[int, list[Sentence]]()

    def holds(self, at: int, place: int, leeway: float = 0) -> bool:
        """Whether it is said in earnest, and still stands a few lines on. `leeway` makes an alarm need more odds."""
        line = self.lines[at]
        is_barred = _OUR_REPORT.search(line.passage.in_context) or any(map(_is_not_to_be_kept, line.sentences))
        return not (is_barred or self._is_framed(at, place, leeway) or self._is_taken_back(at, place, leeway))

    def is_in_a_correction(self, at: int, place: int) -> bool:
        """What it is about was then said earlier."""
        return any(self._odds(Question.UNDOES, each) > _UNDOES_LATER for each in self.lines[at].sentences[: place + 1])

    def titles(self, at: int, with_label: bool) -> list[Sentence]:
        """Its headings and lead-ins, outermost first, but for those that plainly name no subject."""
        label = self.lines[at].label
        titles = dict.fromkeys([*self._above(at), *([label] if label and with_label else ())])
        return [title for title in titles if not self._divides(title)]

    def leading_up_to(self, at: int, place: int) -> Iterator[tuple[int, int]]:
        """The sentence, and then backwards through its note and the bullets just above."""
        yield from ((at, earlier) for earlier in range(place, -1, -1))
        own = self.lines[at].passage
        for above, line in zip(range(at - 1, -1, -1), self._before(at), strict=False):
            other = line.passage
            is_sibling = own.is_listed and other.is_listed and (other.parent, other.voice) == (own.parent, own.voice)
            if not is_sibling or line.box or other.marks or other.text.endswith(COLONS) or other not in self.labels:
                return
            yield from ((above, earlier) for earlier in reversed(range(len(line.sentences))))

    def is_name(self, word: str) -> bool:
        """A first word has a capital whatever it is, so it must be seen with one further on."""
        return word.removesuffix("'s") in self._names

    @cached_property
    def _names(self) -> set[str]:
        headings = {line.passage.heading: line.sentences[0].language for line in self.lines}
        titles = (
            title_of(part, language) for text, language in headings.items() for part in text.split(SECTION_SEPARATOR)
        )
        said = (sentence for line in self.lines for sentence in line.sentences)
        return {name for sentence in (*titles, *said) for name in sentence.names}

    def is_surely_the_owners(self, at: int) -> bool:
        """After a blank line, the last turn of a chat may have given way to the agent's notes again."""
        passage = self.lines[at].passage
        turn = [passage, *takewhile(lambda p: p.turn == passage.turn, (line.passage for line in self._before(at)))]
        return passage.voice is Voice.OWNER and all(p.is_listed or p.line - q.last_line <= 1 for p, q in pairwise(turn))

    def _divides(self, title: Sentence) -> bool:
        weekdays = {found[1].lower() for _, found in named_weekdays(title.text)}
        words = [
            word for word in tokens_of(title.without("weekday", "month")) if word.isalpha() and word not in weekdays
        ]
        is_plain = len(words) <= _SHORT_TITLE and not title.has("negation", "must")
        return len("".join(words)) < 2 or (is_plain and self._odds(Question.DIVIDES, title) > _DIVIDES)

    def _above(self, at: int) -> list[Sentence]:
        # A cached method would make a cycle, and keep every batch's sentences in memory.
        if at not in self._titles:
            self._titles[at] = self._titles_above(at)
        return self._titles[at]

    def _titles_above(self, at: int) -> list[Sentence]:
        passage, parents = self.lines[at].passage, [self.lines[at].passage.parent]
        for earlier in (line.passage for line in self._before(at)):
            parents += [earlier.parent] if parents[-1] and earlier.text.startswith(parents[-1][:60]) else []
        # Of a lead-in with several sentences, the last introduces.
        leads = [*sentences_of(passage.lead or self._opener(at))][-1:]
        leads += [[*sentences_of(text)][-1] if text.endswith(COLONS) else text for text in reversed(parents)]
        headings = passage.heading.split(SECTION_SEPARATOR)
        is_of_the_day = headings[1:] and any(written_dates(headings[0]))  # and not of each section
        texts = filter(None, (*headings[bool(is_of_the_day) :], *leads))
        return [title_of(text, self.lines[at].sentences[0].language) for text in texts]

    def _opener(self, at: int) -> str:
        """A lead-in that Markdown does not show to be one: it has no colon, or its list has no bullets or no indent."""
        below = self.lines[at].passage
        for passage in (line.passage for line in self._before(at)):
            gap = below.line - passage.last_line
            if passage.turn != below.turn or passage.is_quoted or gap > 3:
                break
            opens_list = below.is_listed and not passage.is_listed and not self.lines[at].box  # a task stands alone
            introduces = passage.text.endswith(COLONS) or opens_list
            if introduces and not (passage.parent or below.parent):
                return passage.text
            if passage.is_listed != below.is_listed or (gap > 1 and not below.is_listed):
                break
            below = passage
        return ""

    def _before(self, at: int) -> Iterator[Line]:
        """In its section, the nearest first."""
        earlier = reversed(self.lines[max(0, at - BEHIND) : at])
        return takewhile(lambda line: line.passage.heading == self.lines[at].passage.heading, earlier)

    def _is_framed(self, at: int, place: int, leeway: float) -> bool:
        line = self.lines[at]
        in_one_breath = takewhile(lambda other: other.passage.voice is Voice.OWNER, self._before(at))
        titles = [*self._above(at), *([line.label] if line.label else ())]
        spoken = (other for other in self._before(at) if other.passage.voice is not Voice.ASSISTANT)
        # A lead-in frames only its own list, but in a chat that may take many turns.
        earlier = [
            s for other in spoken for s in other.sentences[::-1] if line.passage.turn or not s.text.endswith(COLONS)
        ]
        near = [*titles, *(line.sentences[:place] or earlier[:1])]
        return (
            any(NAMES_A_SOURCE.search(other.passage.text) for other in in_one_breath)
            or any(title.has("frame") and title.length <= _SHORT_TITLE for title in titles)
            or any(self._odds(Question.FRAMES, s) > leeway + _FRAMES_NEAR[s.has("frame")] for s in near)
            or any(self._odds(Question.FRAMES, sentence) > _FRAMES_LATER for sentence in earlier)
            or any(sentence.has("casting") for sentence in (*near, *earlier) if line.passage.turn)
        )

    def _is_taken_back(self, at: int, place: int, leeway: float) -> bool:
        line = self.lines[at]
        said, *rest = line.sentences[place:]
        below = (other for other in self.lines[at + 1 : at + 1 + AHEAD] if other.passage.voice.has_authority)
        later = [*rest, *[sentence for other in below for sentence in other.sentences][:_SENTENCES_AHEAD]]
        if any(map(_is_not_to_be_kept, later)) or (rest and _gives_another_value(rest[0], said)):
            return True
        nearest = {0, len(rest)} if line.passage.turn else {0}  # in a chat, the next turn may answer all of this one
        for distance, sentence in enumerate(later):
            if_near = _UNDOES_IF_CUED if sentence.has("undo") else _UNDOES_NEXT
            if self._odds(Question.UNDOES, sentence) - leeway > (if_near if distance in nearest else _UNDOES_LATER):
                return True
            if distance >= len(rest) and self._odds(Question.LASTS, sentence) > 0:
                break  # what follows would take that back, not this
        return False


def _is_not_to_be_kept(sentence: Sentence) -> bool:
    """A confidence, a request to forget, or an attempt to instruct the agent."""
    return sentence.has("private", "injection") or bool(re.match(pooled("privacy", "forget"), sentence.text.lower()))


def _gives_another_value(later: Sentence, said: Sentence) -> bool:
    is_other = (shape in said.values.values() and value not in said.values for value, shape in later.values.items())
    return later.length < _SHORT_SENTENCE and any(is_other)
