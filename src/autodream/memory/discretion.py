"""Keeping what is sensitive or forgotten out of prose that a model wrote, in whatever words it has it."""

from collections.abc import Iterable
from datetime import date

from autodream.memory.index import Index
from autodream.memory.traces import Echo, Traces
from autodream.text.detection import content_terms
from autodream.text.values.dates import named_months, named_weekdays

_RECENT_DAYS = 30


class Discretion:
    def __init__(self, index: Index, today: date, also: Iterable[str] = ()) -> None:
        """`also` are private texts that are in no entry yet."""
        private = [r for r in index.records.values() if (r.sensitive or r.forgotten) and r.summary]
        # One word of its own is enough, unless it left memory long ago.
        needed = {
            r.summary: 1 if r.sensitive or (today - (r.updated or today)).days <= _RECENT_DAYS else 2 for r in private
        }
        needed |= dict.fromkeys(also, 1)
        public = content_terms(" ".join(r.summary for r in index.live if not r.sensitive)) if needed else set()
        public |= {term for term in content_terms(" ".join(needed)) if term.isdigit()}
        named = (found[0] for find in (named_weekdays, named_months) for _, found in find(" ".join(needed)))
        public |= content_terms(" ".join(named))
        self._traces = Traces(needed)
        self._echoes = [(Echo(text, public), count) for text, count in needed.items()]

    def is_quoted_in(self, text: str) -> bool:
        return bool(self._echoes) and self._traces.found_in(text)

    def allows(self, remark: str) -> bool:
        return not self.is_quoted_in(remark) and not any(echo.is_in(remark, count) for echo, count in self._echoes)
