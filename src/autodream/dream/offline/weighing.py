"""How much room in MEMORY.md each statement deserves: what it adds, for its length."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from autodream.dream.offline.classifier import chance
from autodream.dream.offline.statements import Statement

_OVERHEAD = 20  # characters that an entry's bullet and id take
_RICH = 0.06  # information per character that earns the full weight
_REPEAT_SHARE = 0.4  # of a term's worth that is left after each entry that holds it


def weigh(statements: Sequence[Statement], mentions: Counter[str], remembered: Iterable[set[str]]) -> None:
    """`mentions` counts the sentences that hold each term; `remembered` has the terms of each existing entry.

    The best statements claim their terms first, so that a rewording weighs little. None is dropped for that.
    """
    held = Counter(term for terms in remembered for term in terms)

    def worth(statement: Statement) -> float:
        news = math.fsum(
            _REPEAT_SHARE ** held[term] / (1 + 0.3 * math.log(mentions[term] or 1)) for term in statement.wording.terms
        )
        density = news / (len(statement.text) + _OVERHEAD)
        return chance(statement.odds / 2) * density / (density + _RICH / 2)

    for statement in sorted(statements, key=worth, reverse=True):
        statement.weight = round(max(0.01, worth(statement)), 3)
        held.update(statement.wording.terms)
