"""The bounds of a run, checked before each request."""

import time
from dataclasses import dataclass, field

from msgspec import structs

from autodream.errors import LimitReached
from autodream.models.protocol import ModelError, Usage
from autodream.models.tokens import price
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

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.monotonic() - self.started)

    def out_of_time(self) -> LimitReached:
        return LimitReached(f"The deadline of {self.seconds:g} seconds passed; `--deadline` sets another.", "deadline")

    def check(self, model: str, expected: Usage) -> None:
        spent, settings = self.spent, self.settings
        if self.seconds_left <= 0:
            raise self.out_of_time()
        if spent.input_tokens + spent.output_tokens + expected.input > settings.max_tokens:
            raise LimitReached(
                f"The next request would pass the limit of {settings.max_tokens:,} tokens (maxTokens).", "spending"
            )
        if (spent.cost or 0) + (self.cost_of(model, expected) or 0) > settings.max_cost:
            raise LimitReached(
                f"The next request would pass the spending limit of ${settings.max_cost:g} (maxCost).", "spending"
            )

    def count_request(self, is_review: bool) -> None:
        spent = self.spent
        self.spent = structs.replace(
            spent, requests=spent.requests + 1, review_requests=spent.review_requests + is_review
        )

    def add(self, model: str, usage: Usage, is_review: bool) -> None:
        spent, cost = self.spent, self.cost_of(model, usage)
        self.spent = Spending(
            spent.requests,
            spent.input_tokens + usage.input,
            spent.output_tokens + usage.output,
            spent.cached_tokens + usage.cache_read,
            spent.cost if cost is None else (spent.cost or 0) + cost,
            spent.review_requests,
            spent.review_input_tokens + usage.input * is_review,
        )

    def cost_of(self, model: str, usage: Usage) -> float | None:
        own = self.settings.price_per_million
        return price(model, usage, (own.input, own.output) if own else None)
