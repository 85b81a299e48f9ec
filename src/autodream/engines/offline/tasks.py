"""Whether a sentence says that a task is done."""

from autodream.engines.offline.cutting import CLAUSE_END
from autodream.text.sentences.sentence import Sentence

_INTENTIONS = ("future", "must", "todo")
_ROOT = 4  # letters by which forms of one word are matched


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
    for clause in (Sentence(part, new.language) for part in CLAUSE_END.split(new.text)):
        forms = [word for word in clause.tokens if word.removeprefix("ge").startswith(root) or word.startswith(root)]
        if forms and not _doubts(clause, task, *_INTENTIONS):
            return is_ticked or any(_is_past(form, new) for form in forms)
    return False


def may_finish(new: Sentence, task: Sentence) -> bool | None:
    """Whether it tells of the task's matter as past, or as still to do. None if it does neither."""
    shared = len({term[:_ROOT] for term in task.terms} & {term[:_ROOT] for term in new.terms})
    if shared < max(2, 0.4 * len(task.terms)):
        return None
    if _doubts(new, task, "negation", "partial", *_INTENTIONS):
        return False
    return True if new.has("past", "done") else None


def _is_past(word: str, sentence: Sentence) -> bool:
    is_german_participle = sentence.language == "de" and word.startswith("ge")
    return is_german_participle or not {"past", "done"}.isdisjoint(sentence.cues_of(word))


def _doubts(new: Sentence, task: Sentence, *cues: str) -> bool:
    return any(cue in new.cues and cue not in task.cues for cue in cues)


def _is_about(new: Sentence, task: Sentence) -> bool:
    when, due = ({word for word in each.tokens if each.is_calendar_word(word)} for each in (new, task))
    wanted = {term[:_ROOT] for term in task.terms} - {word[:_ROOT] for word in due}
    shared = wanted & {term[:_ROOT] for term in new.terms}
    return (
        len(shared) >= max(2, min(3, 0.6 * len(wanted)), 0.4 * len(wanted))
        and task.values.keys() <= new.values.keys()
        and (task.language == "de" or all(name[:-1] in new.text.lower() for name in task.names))
        and bool(not when or not due or when & due)
    )
