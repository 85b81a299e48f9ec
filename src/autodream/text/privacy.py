"""Plain requests not to remember something.

These patterns catch the unmistakable wordings before any model sees them; the prompt asks a model to catch the rest.
"""

import functools
import re

from autodream.text.detection import content_terms
from autodream.text.languages import each, pooled, table
from autodream.text.words import terms

_REQUESTS = {
    tuple(signs): pattern % table(code, "privacy").get("parts", {})
    for code, requests in each("privacy", "requests").items()
    for signs, pattern in requests
}
POLITENESS = terms(pooled("privacy", "politeness"))
_BARE_TERMS = 1  # a request with no more than this beside it speaks of its neighbours
_BARE_CHARACTERS = 9  # the same, in a script without spaces
POINTS_BACK, POINTS_AHEAD = (re.compile(pooled("privacy", key)) for key in ("points_back", "points_ahead"))


def possible_requests(lower: str) -> list[tuple[str, ...]]:
    """The kinds of request worth looking for in the parts of this text."""
    return [signs for signs in _REQUESTS if any(map(lower.__contains__, signs))]


def find_request(lower: str, kinds: list[tuple[str, ...]]) -> re.Match[str] | None:
    for signs in kinds:
        if any(map(lower.__contains__, signs)) and (found := _compiled(signs).search(lower)):
            return found
    return None


def to_be_forgotten(text: str) -> str:
    """The rest of a request to forget, which may name its matter. Nothing for any other text."""
    lower = text.lower()
    request = find_request(lower, possible_requests(lower))
    if not request or not re.search(pooled("privacy", "forget"), request[0]):
        return ""
    return f"{lower[: request.start()]} {lower[request.end() :]}"


def says_nothing(text: str) -> bool:
    if len(text) > 200:
        return False
    if unspaced := re.findall("[\u3040-\u30ff\u3400-\u9fff]", text):
        return len(unspaced) <= _BARE_CHARACTERS
    return len(content_terms(text) - POLITENESS) <= _BARE_TERMS


@functools.cache
def _compiled(signs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(_REQUESTS[signs])
