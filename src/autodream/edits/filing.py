"""Choosing a section for text that no model has filed."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field

from autodream.memory.blocks import Block
from autodream.memory.document import SECTION_SEPARATOR, heading_key
from autodream.memory.markers import Mark
from autodream.memory.memory import Memory
from autodream.text.detection import content_terms, detect_language
from autodream.text.languages import Catalog
from autodream.text.sentences.classifier import Subject, subject_chances
from autodream.text.sentences.sentence import Sentence

# Positions among the template's ten sections.
_TEMPLATE = {
    Subject.RULE: 1,
    Subject.MILESTONE: 2,
    Subject.BUSINESS: 3,
    Subject.VITAL: 4,
    Subject.PERSON: 4,
    Subject.LIFE: 4,
    Subject.DECISION: 6,
    Subject.LESSON: 7,
    Subject.SETUP: 8,
    Subject.PLAN: 9,
    Subject.TASK: 9,
}
HEADING_CUES = {
    "decision": Subject.DECISION,
    "lesson": Subject.LESSON,
    "liking": Subject.RULE,
    "rule": Subject.RULE,
    "health": Subject.VITAL,
    "money": Subject.BUSINESS,
    "place": Subject.SETUP,
    "todo": Subject.TASK,
}
_SAMPLED_ENTRIES = 25
_FITS = 0.45


@dataclass
class _Section:
    path: str
    title_terms: set[str]
    terms: set[str] = field(default_factory=set)
    subjects: dict[Subject, float] = field(default_factory=dict)  # how far it is the place for each, 0 to 1


class Filer:
    """The owner's section that holds the same names and the same sort of thing, or else the template's."""

    def __init__(self, memory: Memory, catalog: Catalog) -> None:
        page = memory.main
        self._language = detect_language(page.render())
        self._template = {subject: str(catalog["files"]["memory_sections"][at]) for subject, at in _TEMPLATE.items()}
        if page.headings[1:] and all(heading.text[:1].isalnum() for heading in page.headings):
            self._template = {subject: re.sub(r"^\W+", "", name) for subject, name in self._template.items()}
        entries: dict[Block | None, list[Block]] = {}
        for block in page.entries:
            entries.setdefault(block.heading, []).append(block)
        self._sections: list[_Section] = []
        self._tasks = ""
        for heading in page.headings:
            if heading is page.title or heading.marks & {Mark.PERMANENT, Mark.PIN} or heading.is_hosts:
                continue
            blocks = entries.get(heading, [])
            notes = [block for block in blocks if not block.is_open_task and not block.is_done_task]
            section = self._describe(page.section_of(heading), [block for block in notes if block.shape != "code"])
            if 2 * len(notes) < len(blocks) or section.subjects.get(Subject.TASK) == 1:
                self._tasks = self._tasks or section.path
            if notes or not blocks or any(subject is not Subject.TASK for subject in section.subjects):
                self._sections.append(section)
        self._spread = Counter(term for section in self._sections for term in section.terms)

    def section_for(self, text: str) -> str:
        if text.startswith("[ ]"):
            return self._tasks or self._template[Subject.TASK]
        sentence = Sentence(text, self._language)
        return self.section_for_sentence(sentence, subject_chances(sentence))

    def section_for_sentence(self, sentence: Sentence, chances: dict[Subject, float]) -> str:
        names = content_terms(" ".join([*sentence.names, *sentence.text.split()[:1]]))

        def fit(section: _Section) -> float:
            shared = sentence.terms & section.terms
            overlap = math.fsum((1 if term in names else 0.4) / self._spread[term] for term in shared)
            same_sort = sum(chances.get(subject, 0) * share for subject, share in section.subjects.items())
            return same_sort + 0.25 * min(overlap, 2) + 0.4 * bool(names & section.title_terms)

        best = max(self._sections, key=fit, default=None)
        return best.path if best and fit(best) >= _FITS else self._template[max(chances, key=chances.__getitem__)]

    def _describe(self, path: str, notes: list[Block]) -> _Section:
        title = Sentence(path.rpartition(SECTION_SEPARATOR)[2], self._language)
        section = _Section(path, title.terms, set(title.terms))
        # "People" is the owner's name for the template's "People & Team".
        own = set(heading_key(title.text).split())
        named = [subject for subject, name in self._template.items() if own and own <= set(heading_key(name).split())]
        named = named or [subject for cue, subject in HEADING_CUES.items() if title.has(cue)]
        # What dreams filed is left out, or one slip would draw others after it.
        owners = [Sentence(block.text, self._language) for block in notes if not block.written_id][:_SAMPLED_ENTRIES]
        for sentence in owners:
            section.terms |= sentence.terms
            for subject, chance in subject_chances(sentence).items():
                section.subjects[subject] = section.subjects.get(subject, 0) + chance / (len(owners) + 1)
        section.subjects = dict.fromkeys(named, 1.0) or section.subjects
        return section
