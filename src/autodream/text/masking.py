"""Hiding the credentials and `<private>` spans that a text itself gives away. `redactor` adds the known ones."""

import functools
import re
from collections.abc import Iterable, Iterator

Span = tuple[int, int]
MASK = "[secret]"

_PRIVATE_TAG = re.compile(r"< ?(/?) ?private(?: [^<>\n]{0,80})?>", re.I)
_QUOTES = "`\"'“”‘’«»"
_AS_A_NOUN = re.compile(r" (?:tags?|spans?|blocks?|markers?)\b")
_BEFORE_A_NOUN = re.compile(r"\b(?:the|an?|in|of|use[sd]?|using|with|inside|unclosed) $", re.I)


def mask(text: str) -> str:
    """Lines keep their numbers."""
    return hide(text, secret_spans(text))


def has_secret(text: str) -> bool:
    return bool(secret_spans(text))


def secret_spans(text: str) -> list[Span]:
    return sorted({*credential_spans(text), *private_spans(text)})


@functools.lru_cache(maxsize=2048)  # a file is parsed several times in a dream, and an entry shown in several places
def credential_spans(text: str) -> tuple[Span, ...]:
    from autodream.text.credentials.finding import find_credentials  # a quiet night searches no text

    return tuple(sorted({(start, end) for start, end in find_credentials(text) if start < end}))


def hide(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], MASK]
        pieces.append("\n" * text.count("\n", max(start, done), end))
        done = max(done, end)
    return "".join(pieces) + text[done:]


def private_spans(text: str) -> Iterator[Span]:
    """Spans may nest. One that is left open runs to the end, unless its tag is only being spoken of."""
    tags = list(_PRIVATE_TAG.finditer(text)) if "<" in text else []
    depth = start = 0
    for tag, following in zip(tags, [*tags[1:], None], strict=False):
        if tag[1]:
            if depth == 1:
                yield start, tag.end()
            depth = max(0, depth - 1)
        elif not _is_spoken_of(text, tag, is_closed=bool(following and following[1])):
            start, depth = start if depth else tag.start(), depth + 1
    if depth:
        yield start, len(text)


def is_left_open(text: str, span: Span) -> bool:
    return not re.search(r"</ ?private ?>$", text[max(span[0], span[1] - 12) : span[1]], re.I)


def _is_spoken_of(text: str, tag: re.Match[str], is_closed: bool) -> bool:
    before, after = text[max(0, tag.start() - 12) : tag.start()], text[tag.end() : tag.end() + 1]
    if before and after and before[-1] in _QUOTES and after in _QUOTES:
        return True
    return not is_closed and bool(_AS_A_NOUN.match(text, tag.end()) and _BEFORE_A_NOUN.search(before))
