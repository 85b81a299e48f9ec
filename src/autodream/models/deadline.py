"""A hard limit in time for calls that have none, or whose retries can outlast theirs."""

import queue
import threading
from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


def within(seconds: float, work: Callable[[], Value]) -> Value:
    """The result of some blocking work, or TimeoutError. Work that overruns is abandoned, not stopped."""
    outcome: queue.Queue[tuple[Value] | Exception] = queue.Queue()

    def run() -> None:
        try:
            outcome.put((work(),))
        except Exception as error:
            outcome.put(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        result = outcome.get(timeout=min(max(0.0, seconds), threading.TIMEOUT_MAX))
    except queue.Empty:
        raise TimeoutError from None
    if isinstance(result, Exception):
        raise result
    return result[0]
