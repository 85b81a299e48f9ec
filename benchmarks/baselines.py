"""Simple ways to fill a MEMORY.md with whole lines of a LoCoMo conversation. They spend nothing on ids or headings."""

import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from benchmarks.retention import BUDGET, Conversation, tokens

Item = TypeVar("Item", bound=Hashable)


def newest_first(conversation: Conversation) -> str:
    return _fill(reversed(conversation.lines))


def random_lines(conversation: Conversation) -> str:
    return _fill(random.Random(0).sample(conversation.lines, len(conversation.lines)))


def idf_novelty(conversation: Conversation) -> str:
    lines = {line: set(tokens(line)) for line in conversation.lines}
    seen_in = Counter(token for line in conversation.lines for token in lines[line])
    return _fill(_greedy(lines, lambda token: math.log(len(conversation.lines) / seen_in[token])))


def oracle(conversation: Conversation) -> str:
    """Sees the questions: the ceiling for copying whole lines."""

    def answered(line: str) -> set[tuple[int, bool]]:
        entry = tokens(line)
        return {
            (number, anchored)
            for anchored, questions in conversation.eligible.items()
            for number, question in enumerate(questions)
            if question.is_held_by(entry, anchored)
        }

    return _fill(_greedy({line: answered(line) for line in conversation.lines}, lambda _: 1))


BASELINES = (newest_first, random_lines, idf_novelty, oracle)


def _fill(lines: Iterable[str]) -> str:
    kept, used = [], 0
    for line in lines:
        used += len(line) + 1
        if used > BUDGET:
            break
        kept.append(line)
    return "\n".join(kept)


def _greedy(left: dict[str, set[Item]], weight: Callable[[Item], float]) -> Iterator[str]:
    """Lines by the weight of the items that they newly cover, per character."""
    while left:
        best = max(left, key=lambda line: math.fsum(map(weight, left[line])) / (len(line) + 1))
        covered = left.pop(best)
        for rest in left.values():
            rest -= covered
        yield best
