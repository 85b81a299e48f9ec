"""Choosing a section for text that no model has filed. In doubt it is one plain section, never a wrong one."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from autodream.memory.blocks import Block
from autodream.memory.document import heading_key
from autodream.memory.markers import PROTECTING_MARKS
from autodream.memory.memory import Memory
from autodream.text.detection import content_terms, detect_language
from autodream.text.languages import Catalog
from autodream.text.sentences.classifier import Subject, subject_of
from autodream.text.sentences.sentence import Sentence

# Positions among the template's ten sections.
_TEMPLATE = {Subject.BUSINESS: 3, Subject.PERSON: 4, Subject.DECISION: 6, Subject.LESSON: 7, Subject.SETUP: 8}
_TASKS = 9
_HEADING_CUES = {
    "decision": Subject.DECISION,
    "lesson": Subject.LESSON,
    "liking": Subject.RULE,
    "rule": Subject.RULE,
    "health": Subject.VITAL,
    "money": Subject.BUSINESS,
}
_SAMPLED_ENTRIES = 25
_SURE = 0.85
_OPENING = 30  # characters, in which a sentence names what it is about


@dataclass
class _Section:
    path: str
    title: Sentence
    named_for: set[Subject]
    blocks: list[Block]  # the owner's: one slip of a dream's would draw others after it

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [Sentence(block.text, self.title.language) for block in self.blocks[:_SAMPLED_ENTRIES]]

    @cached_property
    def terms(self) -> set[str]:
        return self.title.terms.union(*(sentence.terms for sentence in self.sentences))

    @cached_property
    def usual_subject(self) -> Subject | None:
        subjects = Counter(subject_of(sentence)[0] for sentence in self.sentences).most_common(1)
        return next((subject for subject, count in subjects if count > 1 and 2 * count > len(self.sentences)), None)


class Filer:
    def __init__(self, memory: Memory, catalog: Catalog) -> None:
        page, template = memory.main, catalog["files"]["memory_sections"]
        self._language, self._plain = detect_language(page.render()), str(catalog["files"]["notes"])
        has_signs = not page.headings[1:] or not all(heading.text[:1].isalnum() for heading in page.headings)
        self.tasks: str = ""
        entries: dict[Block | None, list[Block]] = {}
        for block in page.entries:
            entries.setdefault(block.heading, []).append(block)
        self._sections: list[_Section] = []
        for heading in page.headings:
            if heading is page.title or heading.marks & PROTECTING_MARKS or heading.is_hosts:
                continue
            blocks, title = entries.get(heading, []), Sentence(heading.text, self._language)
            notes = [block for block in blocks if not block.is_open_task and not block.is_done_task]
            own = set(heading_key(heading.text).split())  # "People" is the owner's name for "People & Team"
            places = {place for place, name in enumerate(template) if own and own <= set(heading_key(name).split())}
            if 2 * len(notes) < len(blocks) or _TASKS in places or title.has("todo"):
                self.tasks = self.tasks or page.section_of(heading)
            elif not title.has("negation", "frame"):
                named = {subject for subject, place in _TEMPLATE.items() if place in places}
                named = named or {subject for cue, subject in _HEADING_CUES.items() if title.has(cue)}
                owners = [block for block in notes if block.shape != "code" and not block.written_id]
                self._sections.append(_Section(page.section_of(heading), title, named, owners))
        self.tasks = self.tasks or (template[_TASKS] if has_signs else re.sub(r"^\W+", "", template[_TASKS]))

    def section_for(self, text: str) -> str:
        return self.tasks if text.startswith("[ ]") else self.section_of(Sentence(text, self._language))

    def section_of(self, sentence: Sentence) -> str:
        """The one section whose title it opens with, that is named for its sort, or that has its sort and words."""
        subject, chance = subject_of(sentence)
        sure = subject if chance > _SURE else None
        about = content_terms(sentence.text[:_OPENING])
        by_name = [s for s in self._sections if not s.named_for and set() < s.title.terms <= about]
        by_sort = [section for section in self._sections if sure in section.named_for]
        for fitting in (by_name, by_sort):
            if len(fitting) == 1:
                return fitting[0].path
        alike = [s for s in self._sections if sure and s.usual_subject is sure and len(s.terms & sentence.terms) > 1]
        return alike[0].path if len(alike) == 1 else self._plain
