"""Following each matter through a batch, so that only its last word is written, and a doubtful one is not."""

from collections import deque

from autodream.edits.checks import is_later_by_hand
from autodream.edits.editor import Editor
from autodream.edits.projects import project_of_entry, project_of_passages
from autodream.engines.offline.known import Known, Matter
from autodream.engines.offline.relations import Fact, adds_nothing, declares_change, differences, may_outdate, outdates
from autodream.engines.offline.statements import Statement
from autodream.engines.offline.tasks import finishes, may_finish
from autodream.memory.memory import Entry
from autodream.text.detection import content_terms
from autodream.text.sentences.classifier import share_known
from autodream.text.sentences.sentence import Sentence

_NEWS_BY_SIGNS = {1: -1.0, 2: -3.5}  # the log odds that it lasts, if it has a value or declares a change; or both
_NEWS_KEPT = 12


class Matters:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._draft = editor, editor.draft
        self.known = Known(editor.draft, editor.assignment.language)
        self._news: deque[str] = deque(maxlen=_NEWS_KEPT)  # of a matter, which no other entry may bring along
        self._last: Matter | None = None  # that was added tonight

    def hear(self, statement: Statement) -> None:
        sentence, known = statement.sentence, self.known
        same = known.by_wording.get(tuple(sentence.tokens))
        # Words such as "tomorrow" mean something else on another day.
        if same and not sentence.has("relative") and self._has(same, statement, Fact(sentence)):
            same.confirmed += [statement] if statement.holds else []
            return
        if known.task_terms and not statement.is_task and len(known.task_terms & sentence.terms) > 1:
            self._close_tasks(statement)
        if not (statement.text or _may_be_news(statement)):
            return
        new = Fact(sentence, " ".join(each.text for each in (*statement.titles, *statement.leading_up)))
        alike = known.like(sentence.terms.union(*(each.terms for each in statement.leading_up)), statement.is_task)
        rivals = [matter for matter in alike if self._may_change(matter, statement, new)]
        if rivals and statement.may_hold and self._outdate(rivals, statement, new):
            self._news.append(sentence.text.rstrip(".。"))
            self._drop_last_if_it_has(statement)
        elif statement.text and not any(self._has(matter, statement, new) for matter in alike):
            self._keep(statement, new)

    def _keep(self, statement: Statement, new: Fact) -> None:
        """No sentence is stored twice."""
        last = self._last.said.said if self._last and self._last.said else []
        if not set(statement.said) <= set(last) and not any(news in statement.text for news in self._news):
            self._drop_last_if_it_has(statement)
            whole = Sentence(" ".join(each.text for each in statement.said), new.sentence.language)
            fact = Fact(whole, " ".join(title.text for title in statement.titles)) if statement.said[1:] else new
            self._last = Matter(fact, statement.is_task, said=statement)
            self.known.add(self._last)

    def _drop_last_if_it_has(self, statement: Statement) -> None:
        if self._last and self._last.said and not set(self._last.said.said).isdisjoint(statement.said):
            self.known.all.pop(self._last, None)

    def _may_change(self, matter: Matter, statement: Statement, new: Fact) -> bool:
        if statement.is_task or _is_beside(matter, statement) or not may_outdate(new, matter.fact):
            return False
        return bool(statement.lasts > 0 or differences(new, matter.fact)) and self._is_of_its_project(matter, statement)

    def _outdate(self, rivals: list[Matter], statement: Statement, new: Fact) -> bool:
        """Whether the statement belongs to the likest of these matters, and so is no entry of its own."""
        matter, entry = rivals[0], self._draft.entry(rivals[0].entry_id)
        if entry is None and statement.text and new.declares_change and not matter.fact.sentence.has("health"):
            # True by itself, whether or not it is about the same thing. The earlier word stays in its log.
            del self.known.all[matter]
            return len(rivals) > 1 and self._outdate(rivals[1:], statement, new)
        if entry and self._is_older(statement, entry):
            return True
        surely_changed = [other for other in rivals if outdates(new, other.fact)]
        is_sure = statement.holds and statement.lasts > 0 and surely_changed == [matter]
        if entry and is_sure and not statement.passage.marks and not self._stands_elsewhere(statement, entry):
            matter.said, matter.doubts = statement, {}
        else:
            matter.doubts[" ".join(before[0].sort for before, _ in differences(new, matter.fact))] = statement
        return True

    def _stands_elsewhere(self, statement: Statement, entry: Entry) -> bool:
        """Under what may be the name of another client or machine, which has a rate or a port of its own."""
        own, memory = content_terms(" ".join(block.text for block in entry.block.lineage())), self._draft.main.render()
        others = (title for title in statement.titles if title.terms.isdisjoint(own))
        return any(t.names or t.text in memory or share_known([*filter(str.isalpha, t.tokens)]) < 1 for t in others)

    def _close_tasks(self, statement: Statement) -> None:
        """A new task is left out on a suspicion. One that memory has is ticked only on clear evidence."""
        sentence, tasks = statement.sentence, self.known.like(statement.sentence.terms, are_tasks=True)
        finished = [task for task in tasks if finishes(sentence, task.fact.sentence, statement.line.box == "x")]
        for task in (task for task in tasks if not task.entry_id and not _is_beside(task, statement)):
            if (is_done := task in finished or may_finish(sentence, task.fact.sentence)) is not None:
                task.done = statement if is_done else None
        entry = self._draft.entry(finished[0].entry_id) if len(finished) == 1 else None
        if entry and entry.block.is_open_task and statement.holds and not self._is_older(statement, entry):
            finished[0].done = finished[0].done or statement

    def _has(self, matter: Matter, statement: Statement, new: Fact) -> bool:
        is_within = new.words <= matter.fact.words and adds_nothing(statement.sentence, matter.fact.sentence)
        return is_within and not matter.done and self._is_of_its_project(matter, statement)

    def _is_of_its_project(self, matter: Matter, statement: Statement) -> bool:
        entry, own = self._draft.entry(matter.entry_id), [matter.said.passage] if matter.said else []
        theirs = project_of_entry(entry.block) if entry else project_of_passages(own)
        return theirs == project_of_passages([statement.passage])

    def _is_older(self, statement: Statement, entry: Entry) -> bool:
        is_overtaken = statement.day < (entry.record.evidence_day or statement.day)
        return is_overtaken or is_later_by_hand(self._editor, entry.record, [statement.passage])


def _may_be_news(statement: Statement) -> bool:
    sentence = statement.sentence
    has_value = bool(sentence.values) or sentence.has("negation", "weekday", "habit")
    signs = has_value + declares_change(sentence) if statement.lasts > _NEWS_BY_SIGNS[2] else 0
    return bool(signs) and statement.lasts > _NEWS_BY_SIGNS[signs]


def _is_beside(matter: Matter, statement: Statement) -> bool:
    return matter.said is not None and matter.said.passage is statement.passage
