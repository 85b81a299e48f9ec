"""Counting tokens, to size batches and hold a run to its limits."""

import functools
from collections.abc import Callable

from autodream.models.deadline import within

_BYTES_PER_TOKEN = 3.5  # about 4.3 is typical, in English and Chinese alike; err on the safe side
_DOWNLOAD_SECONDS = 3.0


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
