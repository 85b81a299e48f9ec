"""How much room in MEMORY.md each statement deserves: what it adds, for its length."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import chain
from typing import TypeVar

from autodream.engines.offline.statements import Statement
from autodream.text.sentences.classifier import chance
from autodream.text.words import UNSPACED

Key = TypeVar("Key")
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
        news = math.fsum(_LEFT_AFTER_USE ** held[term] * salience[term] for term in statement.sentence.terms)
        return _promise(statement) * news / (len(statement.text) + _OVERHEAD)

    for statement in sorted((each for each in statements if each.is_candidate), key=worth, reverse=True):
        value = worth(statement)
        statement.weight = max(0.01, round(value / (value + _MIDDLING), 3))
        held.update(statement.sentence.terms if statement.is_worth_keeping else ())


def _note_restated(statements: Sequence[Statement]) -> None:
    seen = _terms_by(statements, lambda each: (each.day, each.label))
    passages: dict[date, Counter[str]] = defaultdict(Counter)
    for (day, _), terms in seen.items():
        passages[day].update(terms)
    repeated = {day: {term for term, count in counts.items() if count > 1} for day, counts in passages.items()}
    for each in statements:
        terms = each.sentence.terms
        each.is_restated = len(terms & repeated[each.day]) >= max(3, _MOST * len(terms))


def _terms_by(statements: Sequence[Statement], key: Callable[[Statement], Key]) -> dict[Key, set[str]]:
    groups: dict[Key, set[str]] = defaultdict(set)
    for statement in statements:
        groups[key(statement)] |= statement.sentence.terms
    return groups


def _salience(statements: Sequence[Statement]) -> dict[str, float]:
    """A term that is dwelt on when it comes up names a subject. One that is scattered over many days is filler."""
    mentions = Counter(chain.from_iterable(statement.sentence.terms for statement in statements))
    days = Counter(chain.from_iterable(_terms_by(statements, lambda each: each.day).values()))
    return {
        term: math.log(0.3 + count / days[term]) / days[term] ** 0.3 * (_PAIR_SHARE if _PAIR.match(term) else 1)
        for term, count in mentions.items()
    }


def _promise(statement: Statement) -> float:
    sentence = statement.sentence
    particulars = min(2, len(sentence.values) + (len(sentence.names) if sentence.language != "de" else 0))
    return (
        chance(statement.odds / 2)
        * (1 + _PER_PARTICULAR * particulars)
        * (_ANCHORED_IN_TIME if sentence.has("relative", "month", "weekday") else 1)
        * (_NEEDS_CONTEXT if statement.context else 1)
    )
