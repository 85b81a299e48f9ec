"""Turning what became of each matter into edits, or into items for the owner's queue."""

import contextlib
from datetime import date, timedelta

from autodream.edits.batch import Deferred
from autodream.edits.checks import may_change
from autodream.edits.edit import Applied, Assertion, Effect, Mistake
from autodream.edits.editor import Editor
from autodream.edits.filing import Filer
from autodream.edits.tools.questions import Ask
from autodream.edits.tools.remember import Remember
from autodream.edits.tools.revise import Reinforce, Revise, words_of
from autodream.engines.offline.cutting import split_box
from autodream.engines.offline.known import Matter, facts_of
from autodream.engines.offline.relations import Fact, with_new_values
from autodream.engines.offline.statements import Statement
from autodream.memory.index import NEEDED_KINDS, Kind
from autodream.memory.memory import Entry
from autodream.text.lines import shorten
from autodream.text.phrases import Phrases
from autodream.text.sentences.classifier import Subject, subject_of
from autodream.text.sentences.sentence import Sentence
from autodream.text.values.dates import written_dates

_CLEAR = 0.6
_KINDS = {
    Subject.RULE: Kind.RULE,
    Subject.PERSON: Kind.STANDING,
    Subject.DECISION: Kind.DECISION,
    Subject.LESSON: Kind.LESSON,
}
_STALE_TASK = timedelta(45)  # of later logs, in which it may have been done in any words
_QUOTE_CHARS = 150


class Scribe:
    def __init__(self, editor: Editor, last_day: date) -> None:
        """`last_day` is that of the latest log."""
        self._editor, self._last_day, self._words = editor, last_day, Phrases(editor.catalog)
        self._filer = Filer(editor.draft, editor.catalog)
        self._doubts: list[Deferred] = []

    def left_to_owner(self, most: int) -> list[Deferred]:
        """The latest; but first those on what memory already says."""
        ranked = sorted(self._doubts, key=lambda doubt: not isinstance(doubt.applied.edit, Remember))
        return ranked[max(0, len(ranked) - most) :]

    def write(self, matter: Matter) -> None:
        """What a tool refuses stays in its log."""
        with contextlib.suppress(Mistake):
            if not (matter.said or matter.doubts or matter.confirmed or matter.done):
                return
            if entry := self._editor.draft.entry(matter.entry_id):
                self._update(entry, matter)
            elif matter.said and matter.doubts:
                self._offer(matter.said, *matter.doubts.values())
            elif matter.said and not matter.done and (addition := self._addition(matter.said)):
                self._editor.apply(addition)

    def _addition(self, statement: Statement) -> Remember | None:
        """None for what is over, or may be."""
        sentence, sources, text = statement.sentence, statement.excerpt.sources, statement.text
        is_private, kind = sentence.has("health"), kind_of(sentence)
        text = f"{text} ({statement.day})" if sentence.has("relative", "change") else text
        if statement.is_task:
            task = Remember(f"[ ] {text}", self._filer.tasks, sources, Kind.TASK, sensitive=is_private)
            return task if self._last_day - statement.day < _STALE_TASK else None
        if (subject := subject_of(sentence)[0]) in (Subject.PLAN, Subject.TASK) and not sentence.has("habit"):
            last_day = _last_day_named(sentence.text, statement.day)
            may_be_over = subject is Subject.TASK or sentence.has("relative", "weekday")
            is_over = last_day < self._editor.draft.today if last_day else may_be_over
            if is_over:
                return None
        section = self._filer.section_of(Sentence(statement.text, sentence.language))
        return Remember(text, section, sources, kind, sensitive=is_private or kind is Kind.VITAL)

    def _update(self, entry: Entry, matter: Matter) -> None:
        editor = self._editor
        if matter.confirmed:
            editor.apply(Reinforce(entry.id, [statement.label for statement in matter.confirmed]))
        if matter.done:
            editor.apply(Revise(entry.id, f"[x] {split_box(words_of(entry))[1]}", [matter.done.label]))
        doubts = list(matter.doubts.values())
        if matter.said:
            try:
                text = with_new_values(words_of(entry), Fact(matter.said.sentence), matter.fact)
                editor.apply(Revise(entry.id, text, [matter.said.label]))
            except Mistake:
                doubts.insert(0, matter.said)
        for statement in doubts:
            self._propose_change(entry, matter, statement)

    def _propose_change(self, entry: Entry, matter: Matter, statement: Statement) -> None:
        text = with_new_values(words_of(entry), Fact(statement.sentence), matter.fact)
        text = text or (statement.text if entry.block.shape == "bullet" and len(facts_of(entry, None)) == 1 else "")
        is_private = statement.sentence.has("health") or entry.record.sensitive
        with contextlib.suppress(Mistake):
            may_change(self._editor, entry)
            if text and not statement.passage.marks:
                assertion = Assertion("replace", text, [entry.block.masked], is_weighty=entry.record.is_needed)
                change = Revise(entry.id, text, [statement.label], sensitive=is_private)
                self._defer(change, assertion, statement, self._words("offline.unsure"))
                return
        old, new = (shorten(each, _QUOTE_CHARS) for each in (matter.fact.sentence.text, statement.sentence.text))
        sources = [] if statement.passage.marks else [statement.label]  # a marked passage is stored in any case
        self._editor.apply(Ask(self._words("offline.which", old=old, new=new), sources, is_private))

    def _offer(self, *rivals: Statement) -> None:
        """Neither is stored, and the owner may take either or both."""
        for statement in rivals:
            other = rivals[-1] if statement is rivals[0] else rivals[0]
            if statement.text and (addition := self._addition(statement)):
                assertion = Assertion("add", addition.text, is_weighty=addition.kind in NEEDED_KINDS)
                quote = shorten(other.sentence.text, _QUOTE_CHARS)
                reason = self._words("offline.clash", text=quote, day=str(other.day))
                self._defer(addition, assertion, statement, self._editor.draft.redact(reason))

    def _defer(self, tool: Remember | Revise, assertion: Assertion, statement: Statement, reason: str) -> None:
        effect = Effect(cited=[statement.passage], assertion=assertion)
        self._doubts.append(Deferred(Applied(tool, effect, ()), reason))


def kind_of(sentence: Sentence) -> Kind | None:
    """Only kinds that never fade, and only where it is clear."""
    subject, chance = subject_of(sentence)
    if subject is Subject.VITAL and (sentence.has("health") or chance > _CLEAR):
        return Kind.VITAL
    return _KINDS.get(subject) if chance > _CLEAR else None


def _last_day_named(text: str, written: date) -> date | None:
    """A day without its year is the next one after the log's."""
    days = []
    for found in written_dates(text):
        if found.day:
            is_next_year = (found.month, found.day) < (written.month, written.day)
            with contextlib.suppress(ValueError):
                days.append(date(found.year or written.year + is_next_year, found.month, found.day))
    return max(days, default=None)
