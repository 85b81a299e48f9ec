"""Under gated promotion, a new fact waits here while its mentions are counted."""

import re
from collections.abc import Sequence
from itertools import chain, repeat

from autodream.edits.edit import Mistake
from autodream.logs.passage import Passage
from autodream.memory.document import SECTION_SEPARATOR
from autodream.store.state import Mention, Staged, StagedFact
from autodream.text.ranking import Ranker
from autodream.text.words import words

_MENTIONS_KEPT = 12
_CANDIDATES_KEPT = 2000
_CANDIDATES_SHOWN = 12


def find_candidate(staged: Staged, candidate_id: str, text: str) -> StagedFact | None:
    """The one that the model names, else one in the very same words."""
    if candidate_id:
        named = next((known for known in staged.candidates if known.id == candidate_id.strip("[] ")), None)
        if named is None:
            raise Mistake("there is no such candidate; leave the argument out for a new one")
        return named
    wanted = words(text)
    return next((known for known in staged.candidates if words(known.text) == wanted), None)


def new_candidate(staged: Staged) -> StagedFact:
    if len(staged.candidates) >= _CANDIDATES_KEPT:
        staged.candidates.remove(min(staged.candidates, key=lambda known: known.last_day))
    staged.candidates.append(StagedFact(id=f"c{staged.next_number}"))
    staged.next_number += 1
    return staged.candidates[-1]


def add_mentions(candidate: StagedFact, passages: Sequence[Passage], topics: Sequence[str]) -> None:
    """`topics` are the model's names for what each passage was about; headings and logs stand in for missing ones."""
    mentions = {(known.key, known.day): known for known in candidate.mentions}
    for passage, topic in zip(passages, chain(topics, repeat("")), strict=False):
        for seen in (passage, *passage.repeats):
            heading = re.sub(r"\d", "", seen.heading.rpartition(SECTION_SEPARATOR)[2])
            named = " ".join(words(topic if topic and seen is passage else heading))[:80] or seen.file
            mentions.setdefault((seen.key, seen.day), Mention.of(seen, named))
    candidate.mentions = sorted(mentions.values(), key=lambda mention: mention.day)[-_MENTIONS_KEPT:]


def passages_of(candidate: StagedFact) -> list[Passage]:
    return [mention.passage for mention in candidate.mentions]


def candidates_near(staged: Staged, passages: Sequence[Passage]) -> list[StagedFact]:
    """Those that tonight's passages may be mentioning again."""
    ranker = Ranker(candidate.text for candidate in staged.candidates)
    hits = sorted((hit for passage in passages for hit in ranker.best(passage.text, 2)), key=lambda hit: -hit[1])
    positions = list(dict.fromkeys(position for position, _ in hits))
    return [staged.candidates[position] for position in positions[:_CANDIDATES_SHOWN]]
