"""The matters that a statement might repeat, finish or change."""

import heapq
from collections import defaultdict, deque
from dataclasses import dataclass, field

from autodream.edits.edit import bare
from autodream.engines.offline.cutting import sentences_of, split_box
from autodream.engines.offline.relations import Fact
from autodream.engines.offline.statements import Statement
from autodream.memory.document import cells
from autodream.memory.draft import Draft
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Entry
from autodream.text.sentences.sentence import Sentence

_RECENT = 600  # records outside MEMORY.md that are looked at, so that a night's work does not grow with memory
_HOLDERS_KEPT = 12
_CANDIDATES = 6


@dataclass(eq=False)
class Matter:
    """One sentence of an entry, or an entry to be."""

    fact: Fact
    is_task: bool
    entry_id: str = ""
    said: Statement | None = None  # tonight's word on it: a new entry, or a sure change to the one that there is
    doubts: dict[str, Statement] = field(default_factory=dict)  # later words that may change it, by their sorts
    confirmed: list[Statement] = field(default_factory=list)
    done: Statement | None = None


class Known:
    """All of MEMORY.md, the latest entries of other files by their summaries, and what tonight's logs add."""

    def __init__(self, draft: Draft, language: str | None) -> None:
        self._holders: dict[tuple[bool, str], deque[Matter]] = defaultdict(lambda: deque(maxlen=_HOLDERS_KEPT))
        self.all: dict[Matter, None] = {}
        self.task_terms: set[str] = set()
        for record in draft.index.notes[-_RECENT:]:
            if record.path != draft.layout.main and draft.layout.role(record.path) in ENTRY_ROLES:
                self.add(Matter(Fact(Sentence(split_box(record.summary)[1], language)), bool(record.task), record.id))
        for entry in draft.entries(draft.layout.main):
            for fact in () if entry.block.shape == "code" or entry.block.is_hosts else facts_of(entry, language):
                self.add(Matter(fact, bool(entry.record.task), entry.id))
        self.by_wording = {tuple(matter.fact.sentence.tokens): matter for matter in self.all if not matter.is_task}

    def add(self, matter: Matter) -> None:
        self.all[matter] = None
        self.task_terms |= matter.fact.words if matter.is_task else set()
        for term in matter.fact.words:
            self._holders[matter.is_task, term].append(matter)

    def like(self, terms: set[str], are_tasks: bool) -> list[Matter]:
        """Those that share the most of these terms, and the rarest."""
        shared: dict[Matter, float] = defaultdict(float)
        for term in sorted(terms):
            for matter in (holders := self._holders.get((are_tasks, term), ())):
                shared[matter] += 1 / len(holders)
        return heapq.nlargest(_CANDIDATES, filter(self.all.__contains__, shared), key=shared.__getitem__)


def facts_of(entry: Entry, language: str | None) -> list[Fact]:
    """One for each of its sentences. A row is one, with the name of each column."""
    text, above = split_box(bare(entry.block.masked))[1].replace("**", ""), entry.block.parent
    if above and entry.block.shape == "row":
        named = zip(cells(above.text.partition("\n")[0]), cells(text), strict=False)
        return [Fact(Sentence("; ".join(f"{name.strip()}: {cell.strip()}" for name, cell in named), language))]
    around = bare(above.masked) if above and (above.shape == "bullet" or above.level > 2) else ""
    return [Fact(Sentence(each, language), around) for each in ([text] if entry.record.task else sentences_of(text))]
