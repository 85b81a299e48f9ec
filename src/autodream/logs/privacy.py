"""What a request not to remember something covers."""

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from autodream.logs.requests import find_request, possible_requests
from autodream.logs.units import Unit
from autodream.memory.language import content_terms
from autodream.memory.markers import without_marks
from autodream.memory.text import terms

_POLITENESS = terms(
    "please pls thanks actually oh ok okay btw way sorry wait just all last said asked me bitte danke s'il te plaît"
    " merci por favor gracias per favore grazie obrigado пожалуйста спасибо кстати"
)
_BARE_TERMS = 1  # a request with no more than this beside it speaks of its neighbours
_BARE_CHARACTERS = 9  # the same, in a script without spaces
_POINTS_BACK = re.compile(r"\b(?:just|said|told|mentioned)\b|that$|that\b[.,;!]|[刚剛]才|さっき|今の")


def withheld(units: Sequence[Unit]) -> set[Unit]:
    """Each request not to remember, with what it refers to and the agent's answer, which tends to repeat it."""
    titles = {title for headings in {unit.headings for unit in units} for title in headings}
    kinds = possible_requests("\n".join([*titles, *(unit.text for unit in units)]).lower())
    if not kinds:
        return set()

    @functools.cache
    def request_in(text: str) -> re.Match[str] | None:
        return find_request(without_marks(text).lower(), kinds)

    private: set[Unit] = set()
    if not any(map(request_in, (*titles, *(unit.text for unit in units)))):
        return private
    messages = _messages(units)
    for position, message in enumerate(messages):
        for unit in message:
            if any(map(request_in, (*unit.headings, *unit.parents))) or (unit.lead and request_in(unit.lead.text)):
                private.add(unit)
        requests = [(unit, found) for unit in message if (found := request_in(unit.text))]
        private.update(unit for unit, _ in requests if unit.text.startswith(">"))
        if own := [(unit, found) for unit, found in requests if not unit.is_quoted]:
            private.update(message, *_referred_to(messages, position, *own[0]))
    return private


def _messages(units: Sequence[Unit]) -> list[list[Unit]]:
    """Each turn of a conversation, and each note outside one. The last turn ends at a blank line."""
    turns = [list(group) for _, group in groupby(units, key=lambda unit: unit.turn or -unit.line)]
    messages = []
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        end = len(turn)
        if not (following and following[0].turn):
            end = next((i for i in range(1, len(turn)) if turn[i].line > turn[i - 1].last_line + 1), end)
        messages += [turn[:end], *([unit] for unit in turn[end:])]
    return messages


def _referred_to(messages: list[list[Unit]], position: int, unit: Unit, request: re.Match[str]) -> Iterator[list[Unit]]:
    def neighbours(start: int, end: int) -> list[list[Unit]]:
        return [other for other in messages[max(0, start) : end] if other[0].headings == unit.headings]

    earlier, later = neighbours(position - 2, position), neighbours(position + 1, position + 4)
    before, after = request.string[: request.start()], request.string[request.end() :]
    is_bare = len(messages[position]) == 1 and _says_nothing(f"{before} {after}") and not re.search(r"[:：] ?\w", after)
    opens_message = unit is messages[position][0] and _says_nothing(before)
    if later and later[0][0].speaker == "assistant" and later[0][0].turn != unit.turn:
        yield later[0]
    if unit.text.rstrip("*").endswith((":", "：")) or (
        is_bare and (not earlier or re.search("following|about to", request[0]))
    ):
        if unit is messages[position][-1]:
            yield from later if unit.turn and later and later[0][0].speaker == "assistant" else later[:1]
    elif is_bare or (
        opens_message and _POINTS_BACK.search(request[0] + after[:1]) and not after.startswith((":", "："))
    ):
        # Back to the speaker's own last words, past the answer that they got.
        yield from earlier[-1:] if earlier and earlier[-1][0].speaker == unit.speaker else earlier


def _says_nothing(text: str) -> bool:
    if len(text) > 200:
        return False
    if unspaced := re.findall("[\u3040-\u30ff\u3400-\u9fff]", text):
        return len(unspaced) <= _BARE_CHARACTERS
    return len(content_terms(text) - _POLITENESS) <= _BARE_TERMS
