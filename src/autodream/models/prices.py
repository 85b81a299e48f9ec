"""What a request costs."""

from autodream.models.protocol import Usage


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
