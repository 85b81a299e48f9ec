"""When a statement repeats or changes what was known. Being sure takes much more than suspecting."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from autodream.engines.offline.cutting import CLAUSE_END
from autodream.text.detection import content_terms
from autodream.text.sentences.classifier import Question, odds
from autodream.text.sentences.cues import tokens_of
from autodream.text.sentences.sentence import Sentence
from autodream.text.values.clock import written_times
from autodream.text.values.dates import named_weekdays, written_dates
from autodream.text.values.numbers import unit_of

_CHANGES = -2.6  # log odds
_HALF = 0.5
_FEW_TERMS = 6
_VAGUE_SORTS = ("number", "date")  # of which one subject has many


class Value(NamedTuple):
    start: int
    end: int
    sort: str  # values of one sort can take each other's place
    text: str


class Fact:
    """A sentence as a subject and its values."""

    def __init__(self, sentence: Sentence, around: str = "") -> None:
        """`around` are the words, such as a heading's, that may name its subject."""
        self.sentence, self._around = sentence, around

    @cached_property
    def values(self) -> list[Value]:
        text, values = self.sentence.text, list[Value]()
        spans = [(*found.span, "date") for found in written_dates(text)]
        spans += [(*found.span, "time") for found in written_times(text)]
        spans += [(*found.span(1), "weekday") for _, found in named_weekdays(text)]
        for start, end, shape in self.sentence.value_spans:
            unit = unit_of(text, start, end) if shape == "number" else None
            label = _counted(text[end:], self.sentence.language) if shape == "number" else ""
            spans.append((start, end, f"{unit.measure} {unit.size}" if unit else shape + label[:4]))
        for start, end, sort in spans:
            if all(end <= value.start or value.end <= start for value in values):
                values.append(Value(start, end, sort, text[start:end].casefold()))
        return sorted(values)

    @cached_property
    def words(self) -> set[str]:
        """All its terms, which are quick to find."""
        return self.sentence.terms | content_terms(self._around)

    @cached_property
    def telling(self) -> set[str]:
        """Its own terms, but for its values and the words for a change."""
        return _telling(self._bare)

    @cached_property
    def capitals(self) -> set[str]:
        """Its terms that may be names."""
        words = re.findall(r"\w+", self.sentence.text) if self.sentence.language != "de" else ()
        return content_terms(" ".join(word for word in words if word[0].isupper()))

    def subject(self, value: Value | None) -> set[str]:
        """The terms of the clause that leads up to a value; or else to a change, a verb of being, a colon or a name."""
        end = value.start if value else self._subject_end
        return _last_clause(self._bare[:end]) or _telling(CLAUSE_END.split(self._bare[end:])[0])

    @cached_property
    def declares_change(self) -> bool:
        return declares_change(self.sentence)

    @cached_property
    def _subject_end(self) -> int:
        text, verbless = self.sentence.text, self.sentence.without("change", "becomes", "present")
        has_label = not self.sentence.has("change")
        stops = [at for at, sign in enumerate(verbless) if sign != text[at] or (sign in ":：" and has_label)]
        stops += [word.start() for word in re.finditer(r"\w+", text) if word[0].lower() in self.sentence.names]
        return next((at for at in sorted(stops) if _telling(self._bare[:at])), len(text))

    @cached_property
    def _bare(self) -> str:
        """With spaces in place of its values and of the words for a change."""
        text = self.sentence.without("change", "becomes", "present", "relative", "habit")
        for start, end, _, _ in self.values:
            text = text[:start] + " " * (end - start) + text[end:]
        return text


def _counted(following: str, language: str | None) -> str:
    """What a bare number counts, if the next word is such a thing."""
    word = re.match(r" ?[^\W\d]+", following)
    after = Sentence(word[0] if word else "", language)
    return "" if after.cues or not content_terms(after.text) else after.tokens[0]


def _last_clause(text: str) -> set[str]:
    return next(filter(None, map(_telling, reversed(CLAUSE_END.split(text)))), set())


@lru_cache(maxsize=8192)
def _telling(text: str) -> set[str]:
    return {term for term in content_terms(text) if len(term) > 1 and len(term.encode()) > 2 and not term.isdigit()}


def declares_change(sentence: Sentence) -> bool:
    return sentence.has("change") or odds(Question.CHANGES, sentence) > _CHANGES


def differences(new: Fact, old: Fact) -> list[tuple[list[Value], list[Value]]]:
    """For each sort in which the new has a value that the old lacks: the old's values of it, and those new ones."""
    found = []
    for sort in dict.fromkeys(value.sort for value in old.values):
        before = [value for value in old.values if value.sort == sort]
        arrived = [v for v in new.values if v.sort == sort and all(v.text != other.text for other in before)]
        found += [(before, arrived)] if arrived else []
    return found


def may_outdate(new: Fact, old: Fact) -> bool:
    """It has another value for much the same subject, or declares a change of that, or denies what was said."""
    common, is_declared = new.words & old.words, new.declares_change
    if not is_declared and 5 * len(common) < min(len(new.words), len(old.words)):
        return False
    if _restates(new, old):
        return True
    if not is_declared and new.sentence.has("negation") != old.sentence.has("negation"):
        return _telling(new.sentence.without("negation")) == _telling(old.sentence.without("negation"))
    changed = differences(new, old)
    was, now = (changed[0][0][0], changed[0][1][-1]) if changed else (None, None)
    ours, theirs = new.subject(now), old.subject(was)
    shared = (ours & old.words) | (theirs & new.words)
    if (ours - shared) & new.capitals and (theirs - shared) & old.capitals:
        return False  # each has a name that the other lacks
    if not (shared - (new.capitals & old.capitals) or (now and ours and ours == theirs)):
        return False  # there is much to say of one person
    named, known = (len(subject & shared) / (len(subject) or 1) for subject in (theirs, ours))
    if now and is_declared:
        return max(named, known) >= _HALF or (bool(ours & old.words) and len(old.sentence.terms) <= _FEW_TERMS)
    if now:
        is_of_another = not content_terms(" ".join(new.sentence.names)) <= old.words and new.sentence.language != "de"
        return max(named, known) == 1 and min(named, known) >= _HALF and (ours == theirs or not is_of_another)
    return is_declared and bool(ours & old.words) and (named == 1 or (known >= _HALF and len(common) > 1))


def _restates(new: Fact, old: Fact) -> bool:
    """It has much of the old's wording, in any order. The plainer its change, the less is needed."""
    changed, shared = differences(new, old), old.telling & new.words
    is_plain = odds(Question.CHANGES, new.sentence) > 0
    if not is_plain and old.capitals - new.words and new.capitals - old.words:
        return False  # each may have a name that the other lacks
    if len(shared) >= max(2, _HALF * len(old.telling)):
        return is_plain or (bool(changed) and (new.declares_change or odds(Question.LASTS, new.sentence) > 0))
    is_of_a_name = not shared.isdisjoint(content_terms(" ".join(old.sentence.names))) and new.declares_change
    sorts = {before[0].sort for before, _ in changed if not before[0].sort.startswith(_VAGUE_SORTS)}
    is_of_its_words = is_plain and 3 * len(shared) >= len(old.telling) > 0 and bool(sorts - {"weekday"})
    return is_of_its_words or (is_of_a_name and bool(sorts) and new.sentence.language != "de")


def outdates(new: Fact, old: Fact) -> bool:
    """A declared change, already in force, that names the same subject and nothing else before its one new value."""
    changed, sentence = differences(new, old), new.sentence
    if not changed or not new.declares_change or sentence.has("hedge", "negation", "future"):
        return False
    if any(len(before) > 1 or len(arrived) > 1 for before, arrived in changed):
        return False
    was, now = (min(pair[side][0] for pair in changed) for side in (0, 1))
    before = Sentence(sentence.text[: now.start], sentence.language)
    # "Went up to 55" gives the new value, where "went up by 15" does not.
    is_absolute = now.sort in ("weekday", "date", "time") or any(
        "becomes" in sentence.cues_of(word) or [word] == tokens_of(old.sentence.text[: was.start])[-1:]
        for word in before.tokens[-1:]
    )
    names = content_terms(" ".join(before.names)) if sentence.language != "de" else set()
    subject = new.subject(now) | names
    is_same = bool(subject) and subject <= old.words and old.subject(was) <= new.words
    starts_later = any(value.sort == "date" and value != now for value in new.values)
    return is_same and is_absolute and not starts_later


def with_new_values(text: str, new: Fact, old: Fact) -> str:
    """The old entry's text with the new values in place of its own. Nothing if they do not pair off."""
    for before, arrived in (changed := differences(new, old)):
        was = old.sentence.text[before[0].start : before[0].end]
        if len(before) > 1 or text.count(was) != 1:
            return ""
        text = text.replace(was, new.sentence.text[arrived[-1].start : arrived[-1].end])
    return text if changed else ""


def adds_nothing(new: Sentence, old: Sentence) -> bool:
    """It has no word or sign that the old lacks, and names people in the same order."""
    order = [[word for word in each.tokens if word in {*new.names, *old.names}] for each in (new, old)]
    is_within = new.terms <= old.terms and _signs(new) <= _signs(old) and new.has("negation") == old.has("negation")
    return is_within and order[0] == [word for word in order[1] if word in order[0]]


def _signs(sentence: Sentence) -> set[str]:
    """Symbols that change a meaning without changing a word, as in C++, -5 or >= 3."""
    return set(sentence.text) & set("+-<>=≠≤≥#✅❌")
