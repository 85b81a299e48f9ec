"""The entries that a statement might repeat, finish or replace."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import chain

from autodream.engines.offline.cutting import split_box
from autodream.memory.draft import Draft
from autodream.memory.layout import ENTRY_ROLES
from autodream.memory.memory import Entry
from autodream.text.detection import detect_language
from autodream.text.sentences.sentence import Sentence

_RECENT = 300  # records outside MEMORY.md that are looked at, so that a night's work does not grow with memory
_HOLDERS_KEPT = 12
_CANDIDATES = 4
_OUR_DATE = re.compile(r" \(\d{4}-\d\d-\d\d\)$")


class Known:
    """All of MEMORY.md, the latest entries of other files by their summaries, and whatever is added tonight."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._holders: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_HOLDERS_KEPT))
        self.sentences: dict[str, Sentence] = {}
        self.language = detect_language(draft.main.render())
        main = {entry.id: entry.text for entry in draft.entries(draft.layout.main)}
        for record in draft.index.notes[-_RECENT:]:
            if record.id not in main and draft.layout.role(record.path) in ENTRY_ROLES:
                self.add(record.id, bare(record.summary, self.language))
        for entry_id, text in main.items():
            self.add(entry_id, bare(text, self.language))

    def add(self, entry_id: str, sentence: Sentence) -> None:
        self.sentences[entry_id] = sentence
        for term in sentence.terms:
            if entry_id not in self._holders[term]:
                self._holders[term].append(entry_id)

    def like(self, sentence: Sentence) -> Iterator[tuple[Entry, Sentence]]:
        """The few entries that share the most with a text. Only these are loaded."""
        shared = Counter(chain.from_iterable(self._holders.get(term, ()) for term in sorted(sentence.terms)))
        for entry_id, count in shared.most_common(_CANDIDATES):
            fewest = min(len(sentence.terms), len(self.sentences[entry_id].terms))
            if count >= max(min(2, fewest), fewest / 4) and (entry := self._draft.entry(entry_id)):
                known = self.sentences[entry_id]
                is_whole = known.language == sentence.language and known.text in entry.text
                yield entry, known if is_whole else bare(entry.text, sentence.language)


def bare(text: str, language: str | None) -> Sentence:
    """An entry's words without its box, or the date that we put after it."""
    return Sentence(_OUR_DATE.sub("", split_box(text)[1]), language)
