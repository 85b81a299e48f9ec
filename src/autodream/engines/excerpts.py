"""What a reviewer is shown: each edit, and of the logs enough to tell whether they mean what it says."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from autodream.edits.batch import Batch
from autodream.edits.edit import Assertion, Effect, bare
from autodream.engines.view import as_data, passage_lines
from autodream.logs.passage import Passage
from autodream.memory.index import Voice
from autodream.text.lines import shorten
from autodream.text.ranking import Ranker

_SHOWN_WHOLE = 1600  # tokens of what follows the first source
_SHORT_ANSWER = 50  # bytes
_NEIGHBOUR, _ASSISTANTS = 320, 120  # characters of a passage that is not cited
_FOLLOWING, _RELATED = 2, 2
_ACTIONS = {
    "add": "new",
    "replace": "revised",
    "confirm": "in memory, and said to be confirmed",
    "merge": "merged",
    "condense": "a summary, whose originals stay",
    "remove": "to be removed",
    "forget": "to be forgotten, true or not, because the owner asked for that",
    "record": "a reading",
}


class Excerpts:
    def __init__(self, batch: Batch, count_tokens: Callable[[str], int]) -> None:
        self._passages = list(batch.passages)
        self._places = {passage: place for place, passage in enumerate(self._passages)}
        self._count_tokens = count_tokens
        self._ranker = Ranker("" if p.voice is Voice.ASSISTANT else p.text for p in self._passages)

    def edit(self, label: str, effect: Effect, longest: int) -> str:
        assertion = effect.assertion
        assert assertion
        sources = ", ".join(f"p{self._places[passage] + 1}" for passage in effect.cited)
        about = filter(None, (_ACTIONS[assertion.action], shorten(assertion.note, 200), sources and f"from {sources}"))
        lines = ["; ".join(about), *(f"replaces: {bare(text)}" for text in assertion.replaces)]
        lines += [f"from the entry: {bare(text)}" for text in assertion.grounds]
        details = "\n".join([*lines, *(f"note that {bare(text)}" for text in assertion.overtaken)])
        details = details if len(details) <= longest else f"{details[:longest]} (cut short)"
        opening = f"{assertion.action.title()}: " if assertion.action in ("remove", "forget") else ""
        return f"[{label}] {opening}" + as_data(f"{bare(assertion.text)}\n{details}")

    def logs(self, effects: Sequence[Effect], redact: Callable[[str], str]) -> list[str]:
        """Cited passages whole, and those around them in part."""
        cited = {self._places[passage] for effect in effects for passage in effect.cited}
        around = {place for effect in effects if effect.assertion for place in self._around(effect, effect.assertion)}
        # A retraction need share no word with what it takes back.
        later = list(self._spoken_from(min(cited, default=0)))
        is_short = self._count_tokens("\n".join(self._passages[place].text for place in later)) <= _SHOWN_WHOLE
        whole = cited.union(later if is_short else ())
        shown = {
            place: self._passages[place] if place in whole else _in_part(self._passages[place], place + 1 in cited)
            for place in sorted(whole | around)
        }
        labelled = ((f"p{place + 1}" if place in cited else "", passage) for place, passage in shown.items())
        return list(passage_lines(labelled, redact, names_all=True))

    def _spoken_from(self, start: int) -> Iterator[int]:
        """In a chat the assistant says the most, and takes nothing back for the owner."""
        return (n for n in range(start, len(self._passages)) if self._passages[n].voice is not Voice.ASSISTANT)

    def _around(self, effect: Effect, assertion: Assertion) -> Iterator[int]:
        """What a passage answers, what is said to it, and where its matter comes up again."""
        places = sorted(self._places[passage] for passage in effect.cited)
        for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            first, last = (run_places := [place for _, place in run])[0], run_places[-1]
            file, following = self._passages[first].file, islice(self._spoken_from(last + 1), _FOLLOWING)
            for place in (first, *(place for place in following if self._passages[place].file == file)):
                # A "no" may answer the assistant's question, and take nothing back.
                yield from (place - 1, place) if place and self._is_led_to(place) else (place,)
        if places or assertion.action == "remove":
            query = " ".join([assertion.text, *assertion.replaces])
            alike = (place for place, _ in self._ranker.best(query, 4 * _RELATED) if place not in places)
            yield from islice((place for place in alike if not places or place > places[0]), _RELATED)

    def _is_led_to(self, place: int) -> bool:
        """The assistant's turn matters only to what may be an answer to it."""
        before, passage = self._passages[place - 1 : place + 1]
        may_be_answer = len(passage.text.encode()) < _SHORT_ANSWER or before.text.endswith(("?", "？"))
        return before.file == passage.file and (before.voice is not Voice.ASSISTANT or may_be_answer)


def _in_part(passage: Passage, leads_to_source: bool) -> Passage:
    """Of what leads to a source or to an answer, the end matters most."""
    leads_on = leads_to_source or passage.voice is Voice.ASSISTANT
    longest = _ASSISTANTS if passage.voice is Voice.ASSISTANT else _NEIGHBOUR
    if len(passage.text) <= longest:
        return passage
    return replace(passage, text=f"…{passage.text[-longest:]}" if leads_on else f"{passage.text[:longest]}…")
