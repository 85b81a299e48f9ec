"""What the lines around a sentence do to it: name its subject, make it somebody's fancy, or take it back."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, takewhile

from autodream.engines.offline.cutting import COLONS, Line, sentences_of, title_of
from autodream.logs.voices import NAMES_A_SOURCE
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import Voice
from autodream.text.languages import pooled
from autodream.text.sentences.classifier import Question, odds, share_known
from autodream.text.sentences.sentence import Sentence

BEHIND, AHEAD = 40, 12  # lines that can bear on a sentence
# Log odds. A false alarm only leaves a sentence in its log, so little is enough for one, and less the nearer it stands.
_UNDOES_IF_CUED, _UNDOES_NEXT, _UNDOES_LATER = -3.5, -2.5, -0.5
_FRAMES_IF_CUED, _FRAMES_NEXT, _FRAMES_LATER = -2.5, -1.0, 0.5
_DIVIDES = 2.0
_SENTENCES_AHEAD = 4
_SHORT_SENTENCE, _SHORT_TITLE = 8, 3  # words
_OUR_REPORT = re.compile(r"🌙|\bDream #\d|\bmem_\d{3}|\bMEMORY\.md|\bautodream\b.{0,20}\d", re.I)


class Context:
    """Of neighbouring lines in one log. A sentence is named by its line and its place in that."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, self._odds, self._titles = lines, cache(odds), dict[int, list[Sentence]]()

    def holds(self, at: int, place: int) -> bool:
        """Whether it is said in earnest, and still stands a few lines on."""
        line = self.lines[at]
        is_barred = _OUR_REPORT.search(line.passage.in_context) or any(map(_is_not_to_be_kept, line.sentences))
        return not (is_barred or self._is_framed(at, place) or self._is_taken_back(at, place))

    def titles(self, at: int, with_label: bool) -> list[Sentence]:
        """Its headings and lead-ins, outermost first, but for those that plainly name no subject."""
        label = self.lines[at].label
        titles = dict.fromkeys([*self._above(at), *([label] if label and with_label else ())])
        return [title for title in titles if not self._divides(title)]

    def is_surely_the_owners(self, at: int) -> bool:
        """After a blank line, the last turn of a chat may have given way to the agent's notes again."""
        passage = self.lines[at].passage
        turn = [passage, *takewhile(lambda p: p.turn == passage.turn, (line.passage for line in self._before(at)))]
        return passage.voice is Voice.OWNER and all(p.is_listed or p.line - q.last_line <= 1 for p, q in pairwise(turn))

    def _divides(self, title: Sentence) -> bool:
        words = [word for word in title.tokens if word.isalpha() and not title.is_calendar_word(word)]
        is_plain = share_known(words) == 1 and not title.has("negation", "must")
        return not words or (is_plain and self._odds(Question.DIVIDES, title) > _DIVIDES)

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
        texts = filter(None, (*passage.heading.split(SECTION_SEPARATOR), *leads))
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

    def _is_framed(self, at: int, place: int) -> bool:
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
            or any(self._odds(Question.FRAMES, s) > (_FRAMES_IF_CUED if s.has("frame") else _FRAMES_NEXT) for s in near)
            or any(self._odds(Question.FRAMES, sentence) > _FRAMES_LATER for sentence in earlier)
            or any(sentence.has("casting") for sentence in (*near, *earlier) if line.passage.turn)
        )

    def _is_taken_back(self, at: int, place: int) -> bool:
        line = self.lines[at]
        said, *rest = line.sentences[place:]
        below = (other for other in self.lines[at + 1 : at + 1 + AHEAD] if other.passage.voice.has_authority)
        later = [*rest, *[sentence for other in below for sentence in other.sentences][:_SENTENCES_AHEAD]]
        if any(map(_is_not_to_be_kept, later)) or (rest and _gives_another_value(rest[0], said)):
            return True
        nearest = {0, len(rest)} if line.passage.turn else {0}  # in a chat, the next turn may answer all of this one
        for distance, sentence in enumerate(later):
            if_near = _UNDOES_IF_CUED if sentence.has("undo") else _UNDOES_NEXT
            if self._odds(Question.UNDOES, sentence) > (if_near if distance in nearest else _UNDOES_LATER):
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
