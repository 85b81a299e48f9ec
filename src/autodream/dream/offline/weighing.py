"""How much room in MEMORY.md each statement deserves: what it adds, for its length."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from autodream.dream.offline.classifier import chance
from autodream.dream.offline.statements import Statement
from autodream.memory.text import UNSPACED

_MOST = 0.6
_OVERHEAD = 20  # characters that an entry's bullet and id take
_MIDDLING = 0.015  # worth per character that earns a weight of one half
_LEFT_AFTER_USE = 0.3  # share of a term's worth that remains after each entry that holds it
_PAIR, _PAIR_SHARE = re.compile(f"[{UNSPACED}]"), 0.2  # where there are no spaces, every character starts a term
_PER_PARTICULAR, _ANCHORED_IN_TIME, _NEEDS_CONTEXT = 0.2, 1.4, 0.6


def weigh(statements: Sequence[Statement], remembered: Iterable[set[str]]) -> None:
    """Set the weight of each candidate. `remembered` has the terms of each existing entry.

    The best statements claim their terms first, so that a rewording weighs little. None is dropped for that.
    """
    _note_restated(statements)
    salience = _salience(statements)
    held = Counter(term for terms in remembered for term in terms)

    def worth(statement: Statement) -> float:
        news = math.fsum(_LEFT_AFTER_USE ** held[term] * salience[term] for term in statement.wording.terms)
        return _promise(statement) * news / (len(statement.text) + _OVERHEAD)

    for statement in sorted((each for each in statements if each.is_candidate), key=worth, reverse=True):
        value = worth(statement)
        statement.weight = max(0.01, round(value / (value + _MIDDLING), 3))
        held.update(statement.wording.terms if statement.is_worth_keeping else ())


def _note_restated(statements: Sequence[Statement]) -> None:
    uses = {(each.day, each.label, term) for each in statements for term in each.wording.terms}
    passages = Counter((day, term) for day, _, term in uses)
    for each in statements:
        shared = sum(passages[each.day, term] > 1 for term in each.wording.terms)
        each.is_restated = shared >= max(3, _MOST * len(each.wording.terms))


def _salience(statements: Sequence[Statement]) -> dict[str, float]:
    """A term that is dwelt on when it comes up names a subject. One that is scattered over many days is filler."""
    mentions = Counter(term for statement in statements for term in statement.wording.terms)
    days = Counter(term for term, _ in {(term, each.day) for each in statements for term in each.wording.terms})
    return {
        term: math.log(0.3 + count / days[term]) / days[term] ** 0.3 * (_PAIR_SHARE if _PAIR.match(term) else 1)
        for term, count in mentions.items()
    }


def _promise(statement: Statement) -> float:
    wording = statement.wording
    particulars = min(2, len(wording.values) + (len(wording.names) if wording.language != "de" else 0))
    return (
        chance(statement.odds / 2)
        * (1 + _PER_PARTICULAR * particulars)
        * (_ANCHORED_IN_TIME if wording.has("relative", "month", "weekday") else 1)
        * (_NEEDS_CONTEXT if statement.context else 1)
    )
