"""When a statement clearly repeats, finishes or replaces an entry. In doubt, it does none of these."""

from autodream.dream.offline.lexicon import tokens_of
from autodream.dream.offline.sentences import sentences_of
from autodream.dream.offline.wording import Wording
from autodream.memory.language import content_terms

_VERB_LAST = ("de", "ja")
_DOUBTS = ("negation", "hedge", "future", "partial", "must", "todo")
_ROOT = 4  # letters by which forms of one word are matched


def repeats(new: Wording, old: Wording) -> bool:
    """The same words in the same order as the entry or one of its sentences, perhaps after a lead-in and a colon."""
    if new.values.keys() - old.values.keys() or new.is_question:
        return False
    said = [tokens_of(part) for part in (old.text, *sentences_of(old.text))]
    return new.tokens in said and _signs(new) <= _signs(old)


def quotes(new: Wording, old: Wording) -> bool:
    """Memory read back in a log: a lead-in, a colon, and then the entry."""
    lead_in, colon, rest = new.text.replace("：", ": ").partition(": ")
    return bool(colon) and "memory" in lead_in.lower() and repeats(Wording(rest, new.language), old)


def finishes(new: Wording, task: Wording, is_ticked: bool) -> bool:
    """The task's own verb, every name and value in it and most of its other words, said of the past with no doubt."""
    if is_ticked and new.tokens == task.tokens:
        return True
    if new.is_question or any(cue in new.cues and cue not in task.cues for cue in _DOUBTS):
        return False
    wanted = {term[:_ROOT] for term in task.terms} - {
        word[:_ROOT] for word in task.tokens if task.is_calendar_word(word)
    }
    shared = wanted & {term[:_ROOT] for term in new.terms}
    names = task.names if task.language != "de" else []
    if len(shared) < max(2, 0.6 * len(wanted)) or task.values.keys() - new.values.keys() or not _mentions(new, names):
        return False
    if _calendar_words(new) and _calendar_words(task) and not _calendar_words(new) & _calendar_words(task):
        return False
    verb = task.tokens[-1 if task.language in _VERB_LAST else 0]
    forms = [word for word in new.tokens if verb[: max(3, min(_ROOT, len(verb) - 1))] in word]
    if task.language in ("zh", "ja"):
        return is_ticked or new.has("done")
    return any(is_ticked or new.has("done") or "past" in new.cues_of(form) for form in forms)


def replaces(new: Wording, old: Wording) -> bool:
    """A declared change to the one value of an entry, which names all that the entry was about."""
    if not new.has("change") or new.has("hedge") or new.is_question or new.has("negation") != old.has("negation"):
        return False
    outdated = old.values.keys() - new.values.keys()
    arrived = {new.values[value] for value in new.values.keys() - old.values.keys()}
    if len(old.values) != 1 or not arrived.issuperset(old.values.values()):
        return False
    subject = _subject_terms(old)
    is_same_subject = len(subject) >= 2 and subject <= new.terms and _mentions(old, new.names)
    return is_same_subject and (bool(outdated) or len(new.values) == 2)


def _subject_terms(wording: Wording) -> set[str]:
    changing = [word for word in wording.tokens if "change" in wording.cues_of(word)]
    return wording.terms - content_terms(" ".join([*wording.values, *changing]))


def _mentions(wording: Wording, names: list[str]) -> bool:
    return all(name[:-1] in wording.text.lower() for name in names)


def _calendar_words(wording: Wording) -> set[str]:
    return {word for word in wording.tokens if wording.is_calendar_word(word)}


def _signs(wording: Wording) -> set[str]:
    """Symbols that change a meaning without changing a word, as in C++, -5 or >= 3."""
    return set(wording.text) & set("+-<>=≠≤≥#✅❌")
