"""Every way of finding a credential, in one call."""

from collections.abc import Iterator

from autodream.text.credentials.certain import certain_spans
from autodream.text.credentials.mentions import Text, mentions
from autodream.text.credentials.places import places
from autodream.text.credentials.verdict import credentials_among
from autodream.text.masking import Span


def find_credentials(source: str) -> Iterator[Span]:
    text = Text(source)
    named = list(mentions(text))
    certain = set(certain_spans(text, named))
    yield from certain
    ends = {end: start for start, end in certain}
    for place in places(text, named):
        for candidate in credentials_among(place):
            start, end = place.offset + candidate.start, place.offset + candidate.end
            only_adds_words = end in ends and source[start : ends[end]].endswith(" ")
            yield from [] if only_adds_words else [(start, end)]
