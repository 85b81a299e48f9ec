"""A request to forget is withheld from the model, like its matter. If that matter is known already, it must hear."""

from bisect import insort
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from autodream.logs.passage import ParsedLog
from autodream.memory.index import Index
from autodream.store.ledger import Ledger
from autodream.text.detection import content_terms
from autodream.text.privacy import POLITENESS

_STAND_IN = "(Asks that something said earlier be forgotten. The request is withheld, but for these words of it: {})"
_RARE = 8  # texts at most that have a word, if it is to name a matter


def add_stand_ins(logs: Sequence[ParsedLog], index: Index, ledger: Ledger) -> None:
    """Each gives away only words that the model has had, or gets tonight, from an earlier day."""
    unread = [(log, wish) for log in logs for wish in log.wishes if wish.key not in ledger.keys(log.file)]
    for log, wish in unread:
        entries = [r.summary for r in index.live if (r.evidence_day or min(r.created, wish.day)) <= wish.day]
        earlier = [p.text for other in logs for p in other.passages if p.day < wish.day]
        known = Counter(term for text in (*entries, *earlier) for term in content_terms(text))
        if shared := sorted(term for term in content_terms(wish.text) - POLITENESS if 0 < known[term] <= _RARE):
            stand_in = replace(wish, text=_STAND_IN.format(", ".join(shared)), is_stand_in=True, last_line=wish.line)
            insort(log.passages, stand_in, key=lambda passage: passage.line)
