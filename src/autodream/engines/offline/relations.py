"""When a statement clearly repeats, finishes or replaces an entry. In doubt, it does none of these."""

import re

from autodream.engines.offline.cutting import sentences_of
from autodream.text.detection import content_terms
from autodream.text.sentences.cues import tokens_of
from autodream.text.sentences.sentence import Sentence

_INTENTIONS = ("future", "must", "todo")
_CLAUSE_END = re.compile("[,;:] |[，；：、]")
_ROOT = 4  # letters by which forms of one word are matched


def repeats(new: Sentence, old: Sentence) -> bool:
    """The same words in the same order as the entry or one of its sentences, perhaps after a lead-in and a colon."""
    if new.values.keys() - old.values.keys() or new.is_question:
        return False
    said = [tokens_of(part) for part in (old.text, *sentences_of(old.text))]
    return new.tokens in said and _signs(new) <= _signs(old)


def quotes(new: Sentence, old: Sentence) -> bool:
    """Memory read back in a log: a lead-in, a colon, and then the entry."""
    lead_in, colon, rest = new.text.replace("：", ": ").partition(": ")
    return bool(colon) and "memory" in lead_in.lower() and repeats(Sentence(rest, new.language), old)


def finishes(new: Sentence, task: Sentence, is_ticked: bool) -> bool:
    """The task's own verb, every name and value in it and most of its other words, said of the past with no doubt."""
    if is_ticked and new.tokens == task.tokens:
        return True
    if new.is_question or _doubts(new, task, "negation", "hedge", "partial") or not _is_about(new, task):
        return False
    if task.language in ("zh", "ja"):
        return (is_ticked or new.has("done")) and not _doubts(new, task, *_INTENTIONS)
    verb = task.tokens[-1 if task.language == "de" else 0]
    root = verb[: max(3, min(_ROOT, len(verb) - 1))]
    for clause in (Sentence(part, new.language) for part in _CLAUSE_END.split(new.text)):
        forms = [word for word in clause.tokens if word.removeprefix("ge").startswith(root) or word.startswith(root)]
        if forms and not _doubts(clause, task, *_INTENTIONS):
            return is_ticked or any(_is_past(form, new) for form in forms)
    return False


def _is_past(word: str, sentence: Sentence) -> bool:
    is_german_participle = sentence.language == "de" and word.startswith("ge")
    return is_german_participle or not {"past", "done"}.isdisjoint(sentence.cues_of(word))


def _doubts(new: Sentence, task: Sentence, *cues: str) -> bool:
    return any(cue in new.cues and cue not in task.cues for cue in cues)


def _is_about(new: Sentence, task: Sentence) -> bool:
    wanted = {term[:_ROOT] for term in task.terms} - {word[:_ROOT] for word in _calendar_words(task)}
    shared = wanted & {term[:_ROOT] for term in new.terms}
    when, due = _calendar_words(new), _calendar_words(task)
    return (
        len(shared) >= max(2, min(3, 0.6 * len(wanted)), 0.4 * len(wanted))
        and task.values.keys() <= new.values.keys()
        and _mentions(new, task.names if task.language != "de" else [])
        and bool(not when or not due or when & due)
    )


def rivals(new: Sentence, old: Sentence) -> bool:
    """Perhaps a later word on the same thing. Enough to date a statement and put it beside the entry, and no more."""
    if not (new.has("change") or new.has("negation") != old.has("negation") or has_other_value(new, old)):
        return False
    subject = _subject_terms(old)
    shared = subject & new.terms
    names = content_terms(" ".join([*old.names, *new.names])) if new.language != "de" else set()
    return len(shared) >= max(2, 0.25 * len(subject)) and bool(shared - names)


def has_other_value(new: Sentence, old: Sentence) -> bool:
    return any(shape in old.values.values() and value not in old.values for value, shape in new.values.items())


def replaces(new: Sentence, old: Sentence) -> bool:
    """A declared change to the one value of an entry, which names all that the entry was about."""
    if not new.has("change") or new.has("hedge") or new.is_question or new.has("negation") != old.has("negation"):
        return False
    outdated = old.values.keys() - new.values.keys()
    arrived = {new.values[value] for value in new.values.keys() - old.values.keys()}
    if len(old.values) != 1 or not arrived.issuperset(old.values.values()):
        return False
    if not _mentions(old, new.names) or not (outdated or len(new.values) == 2):
        return False
    subject = _subject_terms(old)
    clauses = (Sentence(part, new.language) for part in _CLAUSE_END.split(new.text))
    return len(subject) >= 2 and any(_subject_terms(clause) == subject for clause in clauses)


def _subject_terms(sentence: Sentence) -> set[str]:
    changing = [word for word in sentence.tokens if "change" in sentence.cues_of(word)]
    return sentence.terms - content_terms(" ".join([*sentence.values, *changing]))


def _mentions(sentence: Sentence, names: list[str]) -> bool:
    return all(name[:-1] in sentence.text.lower() for name in names)


def _calendar_words(sentence: Sentence) -> set[str]:
    return {word for word in sentence.tokens if sentence.is_calendar_word(word)}


def _signs(sentence: Sentence) -> set[str]:
    """Symbols that change a meaning without changing a word, as in C++, -5 or >= 3."""
    return set(sentence.text) & set("+-<>=≠≤≥#✅❌")
