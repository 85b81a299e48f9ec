"""The bounds of a run, checked before each request."""

import time
from dataclasses import dataclass, field

from msgspec import structs

from autodream.errors import LimitReached
from autodream.models.prices import DEAR, at_price, price
from autodream.models.protocol import Model, ModelError, Usage, server_of
from autodream.store.history import Spending
from autodream.store.settings import Settings


class Unfinished(LimitReached, ModelError):
    """A batch took all the requests that it may, which can be the fault of what it holds."""


@dataclass
class Meter:
    settings: Settings
    seconds: float
    spent: Spending = field(default_factory=Spending)
    started: float = field(default_factory=time.monotonic)
    assumed: float = 0.0  # what the requests without a known price would have cost on a dear model
    long_winded: set[str] = field(default_factory=set)  # models that have needed more room for a reply

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self.started)

    def out_of_time(self) -> LimitReached:
        return LimitReached(f"The deadline of {self.seconds:g} seconds passed; `--deadline` sets another.", "deadline")

    def check(self, model: Model, expected: Usage) -> None:
        spent, settings = self.spent, self.settings
        if self.seconds_left <= 0:
            raise self.out_of_time()
        if spent.tokens + expected.input > settings.max_tokens:
            raise LimitReached(
                f"The next request would pass the limit of {settings.max_tokens:,} tokens (maxTokens).", "spending"
            )
        cost = cost_of(model, expected, settings)
        if (spent.cost or 0) + self.assumed + (at_price(expected, DEAR) if cost is None else cost) > settings.max_cost:
            reached = f"The next request would pass the spending limit of ${settings.max_cost:g} (maxCost)."
            raise LimitReached(f"{reached} {unknown_price(model, settings)}".strip(), "spending")

    def count_request(self, is_review: bool) -> None:
        spent = self.spent
        self.spent = structs.replace(
            spent, requests=spent.requests + 1, review_requests=spent.review_requests + is_review
        )

    def add(self, model: Model, usage: Usage, is_review: bool) -> None:
        spent, cost = self.spent, cost_of(model, usage, self.settings)
        self.assumed += at_price(usage, DEAR) if cost is None else 0
        self.spent = Spending(
            spent.requests,
            spent.input_tokens + usage.input,
            spent.output_tokens + usage.output,
            spent.cached_tokens + usage.cache_read,
            spent.cost if cost is None else (spent.cost or 0) + cost,
            spent.review_requests,
            spent.review_input_tokens + usage.input * is_review,
        )


def cost_of(model: Model, usage: Usage, settings: Settings) -> float | None:
    own = settings.price_per_million
    return at_price(usage, (own.input, own.output)) if own else price(server_of(model), usage)


def unknown_price(model: Model, settings: Settings) -> str:
    """What the owner must know if it is. Otherwise empty."""
    if cost_of(model, Usage(1, 1), settings) is not None:
        return ""
    return (
        f"The price of {model.name} is not known, so a run stops at what ${settings.max_cost:g} buys of a dear model:"
        f" at most {settings.max_cost / DEAR[0] * 1e6:,.0f} tokens. Set pricePerMillion to its real price."
    )
