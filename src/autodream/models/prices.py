"""What tokens cost."""

from autodream.models.addresses import is_loopback
from autodream.models.protocol import Server, Usage

DEAR = (15.0, 75.0)  # dollars for a million tokens in and out; a model without a known price is held to these


def at_price(usage: Usage, per_million: tuple[float, float]) -> float:
    return (usage.input * per_million[0] + usage.output * per_million[1]) / 1e6


def price(server: Server, usage: Usage) -> float | None:
    """US dollars, or None where no price is known. A base URL, and not the API that it speaks, says whose it is."""
    if is_loopback(server.url):
        return 0.0
    if not server.model_id:
        return None
    import genai_prices

    counts = genai_prices.Usage(
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_read_tokens=usage.cache_read,
        cache_write_tokens=usage.cache_write,
    )
    model_id = server.model_id.removeprefix("models/")  # as Gemini lists them
    try:
        if server.url:
            return float(genai_prices.calc_price(counts, model_id, provider_api_url=server.url).total_price)
        return float(genai_prices.calc_price(counts, model_id, provider_id=server.provider).total_price)
    except (LookupError, ValueError):
        return None
