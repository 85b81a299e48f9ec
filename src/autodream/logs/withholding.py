"""What a request not to remember something covers."""

import functools
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from autodream.logs.notes import Note
from autodream.memory.markers import without_marks
from autodream.text.privacy import POINTS_AHEAD, POINTS_BACK, find_request, possible_requests, says_nothing


def withheld(notes: Sequence[Note]) -> set[Note]:
    """Each request not to remember, with what it refers to and the agent's answer, which tends to repeat it."""
    titles = {title for headings in {note.headings for note in notes} for title in headings}
    kinds = possible_requests("\n".join([*titles, *(note.text for note in notes)]).lower())
    if not kinds:
        return set()

    @functools.cache
    def request_in(text: str) -> re.Match[str] | None:
        return find_request(without_marks(text).lower(), kinds)

    private: set[Note] = set()
    if not any(map(request_in, (*titles, *(note.text for note in notes)))):
        return private
    messages = _messages(notes)
    for position, message in enumerate(messages):
        for note in message:
            if any(map(request_in, (*note.headings, *note.parents))) or (note.lead and request_in(note.lead.text)):
                private.add(note)
        requests = [(note, found) for note in message if (found := request_in(note.text))]
        private.update(note for note, _ in requests if note.text.startswith(">"))
        if own := [(note, found) for note, found in requests if not note.is_quoted]:
            private.update(message, *_referred_to(messages, position, *own[0]))
    return private


def _messages(notes: Sequence[Note]) -> list[list[Note]]:
    """Each turn of a conversation, and each note outside one. The last turn ends at a blank line."""
    turns = [list(group) for _, group in groupby(notes, key=lambda note: note.turn or -note.line)]
    messages = []
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        end = len(turn)
        if not (following and following[0].turn):
            end = next((i for i in range(1, len(turn)) if turn[i].line > turn[i - 1].last_line + 1), end)
        messages += [turn[:end], *([note] for note in turn[end:])]
    return messages


def _referred_to(messages: list[list[Note]], position: int, note: Note, request: re.Match[str]) -> Iterator[list[Note]]:
    def neighbours(start: int, end: int) -> list[list[Note]]:
        return [other for other in messages[max(0, start) : end] if other[0].headings == note.headings]

    earlier, later = neighbours(position - 2, position), neighbours(position + 1, position + 4)
    before, after = request.string[: request.start()], request.string[request.end() :]
    is_bare = len(messages[position]) == 1 and says_nothing(f"{before} {after}") and not re.search(r"[:：] ?\w", after)
    opens_message = note is messages[position][0] and says_nothing(before)
    if later and later[0][0].speaker == "assistant" and later[0][0].turn != note.turn:
        yield later[0]
    if note.text.rstrip("*").endswith((":", "：")) or (is_bare and (not earlier or POINTS_AHEAD.search(request[0]))):
        if note is messages[position][-1]:
            yield from later if note.turn and later and later[0][0].speaker == "assistant" else later[:1]
    elif is_bare or (
        opens_message and POINTS_BACK.search(request[0] + after[:1]) and not after.startswith((":", "："))
    ):
        # Back to the speaker's own last words, past the answer that they got.
        yield from earlier[-1:] if earlier and earlier[-1][0].speaker == note.speaker else earlier
