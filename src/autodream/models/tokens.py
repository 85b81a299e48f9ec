"""Counting tokens and what they cost, to size batches and hold a run to its limits."""

import functools
from collections.abc import Callable

from autodream.models.deadline import within
from autodream.models.protocol import Usage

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


def price(model: str, usage: Usage, per_million: tuple[float, float] | None = None) -> float | None:
    """US dollars, or None for a model without a known price. `per_million` is the owner's own price, in and out."""
    if per_million:
        return (usage.input * per_million[0] + usage.output * per_million[1]) / 1e6
    provider, _, model_id = model.partition("/")
    if provider not in ("anthropic", "openai"):
        return None
    import genai_prices

    counts = genai_prices.Usage(
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_read_tokens=usage.cache_read,
        cache_write_tokens=usage.cache_write,
    )
    try:
        return float(genai_prices.calc_price(counts, model_id, provider_id=provider).total_price)
    except (LookupError, ValueError):
        return None
