"""Counting tokens, to size batches and to notice a prompt that a server has cut."""

import functools
from collections.abc import Callable

from msgspec import structs

from autodream.models.deadline import within
from autodream.models.protocol import Request

_BYTES_PER_TOKEN = 3.5  # about 4.3 is typical, in English and Chinese alike; err on the safe side
_DOWNLOAD_SECONDS = 3.0
_MOST_CHARACTERS_PER_TOKEN = 5.5
_SMALLEST_CONTEXT = 200  # a count below this is a server's placeholder


def estimate_tokens(text: str) -> int:
    return int(len(text.encode("utf-8", "replace")) / _BYTES_PER_TOKEN) + 1


@functools.cache
def openai_counter() -> Callable[[str], int]:
    """tiktoken, if its vocabulary is cached or arrives soon: its download has no timeout of its own."""
    import tiktoken

    try:
        encoding = within(_DOWNLOAD_SECONDS, lambda: tiktoken.get_encoding("o200k_base"))
    except (OSError, ValueError):
        return estimate_tokens
    return lambda text: len(encoding.encode_ordinary(text))


def is_too_few(count: int, request: Request) -> bool:
    """For any tokenizer. Tools count half, since a chat template may write them more briefly than JSON does."""
    characters = (len(request.as_text()) + len(structs.replace(request, tools=()).as_text())) / 2
    return _SMALLEST_CONTEXT <= count < characters / _MOST_CHARACTERS_PER_TOKEN


def is_like_a_context(count: int, request: Request) -> bool:
    """A cut prompt has about the size of the context, or half of it: a power of two, or else round and rather low."""
    is_low = count < len(request.as_text().encode("utf-8", "replace")) / 4
    steps = (500, 512) if is_low else (2 ** ((count + 1).bit_length() - 1),)
    return count >= _SMALLEST_CONTEXT and any((count + 1) % step <= 4 for step in steps)
