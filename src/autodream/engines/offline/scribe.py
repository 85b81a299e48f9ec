"""Writing statements into memory, each as a confirmation, a tick, a correction or a new entry."""

from msgspec import Struct

from autodream.edits.checks import is_later_by_hand
from autodream.edits.edit import Edit, Effect
from autodream.edits.editor import Editor
from autodream.edits.filing import Filer
from autodream.edits.projects import project_of_entry, project_of_passages
from autodream.edits.tools.remember import Remember
from autodream.edits.tools.revise import Reinforce, Revise
from autodream.engines.offline.cutting import split_box
from autodream.engines.offline.judging import kind_of
from autodream.engines.offline.known import Known
from autodream.engines.offline.relations import finishes, has_other_value, quotes, repeats, replaces, rivals
from autodream.engines.offline.statements import Statement
from autodream.memory.index import Kind
from autodream.memory.memory import Entry
from autodream.text.sentences.classifier import Subject, subject_chances
from autodream.text.sentences.sentence import Sentence

_CLEARLY_A_TASK = 0.45
_WEAK_SIGNS = -3.0  # log odds
_TIED_TO_A_DAY = (Subject.LIFE, Subject.MILESTONE, Subject.DECISION)


class Weighted(Struct, frozen=True):
    """An edit that also gives its entry a weight."""

    tool: Remember | Revise
    weight: float

    def apply(self, editor: Editor) -> Effect:
        effect = self.tool.apply(editor)
        for record in (editor.draft.index.records[entry_id] for entry_id in effect.touched):
            record.weight = max(record.weight or 0, self.weight)
        return effect


class Scribe:
    def __init__(self, editor: Editor, known: Known) -> None:
        self._editor, self._known = editor, known
        self._filer = Filer(editor.draft, editor.catalog)

    def write(self, statement: Statement) -> None:
        """Raises Mistake if the tools refuse."""
        new = Sentence(statement.text, statement.sentence.language) if statement.context else statement.sentence
        project = project_of_passages([statement.passage])
        alike = [(entry, old) for entry, old in self._known.like(new) if project_of_entry(entry.block) == project]
        tasks = [entry for entry, old in alike if _is_finished_by(statement, entry, old)]
        same = [entry for entry, old in alike if _is_repeated_by(statement, new, entry, old)]
        if len(tasks) == 1:
            self._editor.apply(Revise(tasks[0].id, f"[x] {split_box(tasks[0].text)[1]}", [statement.label]))
        elif same:
            self._editor.apply(Reinforce(same[0].id, [statement.label]))
        elif statement.is_worth_keeping or any(_may_outdate(statement, old) for _, old in alike):
            self._add(statement, new, alike)

    def _add(self, statement: Statement, new: Sentence, alike: list[tuple[Entry, Sentence]]) -> None:
        chances, sources = subject_chances(statement.sentence), [statement.label]
        # Without a model to judge, whatever touches on health is not announced.
        is_private = new.has("health") or max(chances, key=chances.__getitem__) is Subject.VITAL
        if _is_task(statement, chances):
            text = f"[ ] {_dated(statement, new.has('relative'))}"
            section = self._filer.section_for(text)
            return self._remember(Remember(text, section, sources, Kind.TASK, sensitive=is_private), new)
        subject = statement.announced or max(chances, key=chances.__getitem__)
        contested = [(entry, old) for entry, old in alike if not entry.record.task and rivals(new, old)]
        if any(is_later_by_hand(self._editor, entry.record, [statement.passage]) for entry, _ in contested):
            return None
        is_event = subject in _TIED_TO_A_DAY and new.has("past")
        text = _dated(statement, bool(contested) or is_event or new.has("relative", "change"))
        kind = kind_of(new, chances, statement.odds)
        kind = None if kind is Kind.RULE and not statement.passage.voice.has_authority else kind
        outdated = [entry for entry, old in alike if replaces(new, old) and self._may_replace(statement, entry)]
        if len(outdated) == 1:
            self._editor.apply(
                Weighted(Revise(outdated[0].id, text, sources, kind, sensitive=is_private), statement.weight)
            )
            return self._known.add(outdated[0].id, new)
        section = self._filer.section_for_sentence(new, {statement.announced: 1.0} if statement.announced else chances)
        updated = (entry for entry, old in contested if new.has("change") or _has_other_price(new, old))
        under = next((entry.id for entry in updated if self._takes_updates(entry)), "")
        entry = Remember(text, section, sources, kind, under=under, sensitive=is_private)
        return self._remember(Weighted(entry, statement.weight), new)

    def _remember(self, edit: Edit, sentence: Sentence) -> None:
        for entry_id in self._editor.apply(edit).touched:  # none, if the statement was only staged
            self._known.add(entry_id, sentence)

    def _takes_updates(self, entry: Entry) -> bool:
        """News goes under the owner's bullet, where whoever reads the old value sees the new one."""
        draft, block = self._editor.draft, entry.block
        is_owners = entry.path == draft.layout.main and block.shape == "bullet" and not block.written_id
        return is_owners and not draft.is_fixed(block) and not block.is_hosts

    def _may_replace(self, statement: Statement, entry: Entry) -> bool:
        """Only what a dream wrote, and on later evidence. The owner's own lines stay, beside the dated news."""
        is_plain = entry.block.written_id and not entry.record.task and not self._editor.draft.is_fixed(entry.block)
        return bool(is_plain) and (entry.record.evidence_day or entry.record.last_referenced) <= statement.day


def _is_task(statement: Statement, chances: dict[Subject, float]) -> bool:
    if statement.box:
        return statement.box == " "
    sentence = statement.sentence
    is_said_to_be = sentence.has("todo") and chances[Subject.TASK] > _CLEARLY_A_TASK
    return is_said_to_be or statement.announced is Subject.TASK


def _is_finished_by(statement: Statement, entry: Entry, task: Sentence) -> bool:
    is_later = (entry.record.evidence_day or statement.day) <= statement.day
    may_finish = entry.block.is_open_task and is_later and statement.box != " "
    return may_finish and finishes(statement.sentence, task, is_ticked=statement.box == "x")


def _is_repeated_by(statement: Statement, new: Sentence, entry: Entry, old: Sentence) -> bool:
    """Words such as "tomorrow" mean something else on another day."""
    if new.has("relative") and entry.record.evidence_day not in (None, statement.day):
        return False
    return repeats(new, old) or quotes(new, old) or (not entry.block.written_id and repeats(statement.sentence, old))


def _has_other_price(new: Sentence, old: Sentence) -> bool:
    return "money" in new.values.values() and "past" not in new.cues and has_other_value(new, old)


def _may_outdate(statement: Statement, old: Sentence) -> bool:
    """Missing a change leaves a wrong value in memory, so a changed value is kept on weaker signs."""
    new = statement.sentence
    is_asserted = statement.odds > _WEAK_SIGNS and new.has("change") and not new.has("hedge", "partial")
    return is_asserted and has_other_value(new, old) and rivals(new, old)


def _dated(statement: Statement, needs_date: bool) -> str:
    return f"{statement.text} ({statement.day})" if needs_date else statement.text
