"""Past dreams. All are counted; only the latest carry their diffs, so that years of them stay a small page."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from autodream.reports.dashboard.material import Forgotten, Json, shown, without_blanks
from autodream.store.history import Event

_DETAIL_CHARS = 500_000
_DIFF_LINES = 400
_REFUSALS = 30


def list_dreams(past: Sequence[Event], forgotten: Forgotten, redact: Callable[[str], str]) -> Iterator[Json]:
    room = _DETAIL_CHARS
    for event in past:
        details = _details(event, forgotten, redact) if room > 0 else {"abridged": True}
        room -= len(str(details))
        fields = {
            "number": event.number,
            "action": event.action,
            "dream": event.dream,
            "day": event.at.date(),
            "model": shown(event.model, 80),
            "counts": Counter(change.kind for change in event.changes),
            "refusals": len(event.refused),
            "tokens": (tokens := event.usage.input_tokens + event.usage.output_tokens),
            "undone": event.undone,
        }
        yield without_blanks(fields | details) | {"dollars": event.usage.cost if tokens else 0}


def _details(event: Event, forgotten: Forgotten, redact: Callable[[str], str]) -> Json:
    lines = redact(event.diff).split("\n") if event.diff else []
    refused = [(item.get("rule", ""), item.get("message", "")) for item in event.refused[:_REFUSALS]]
    return {
        "diff": [shown(line, 1000) for line in lines[:_DIFF_LINES] if not forgotten.shows_in(line[1:])],
        "abridged": len(lines) > _DIFF_LINES,
        "refused": [(rule, "" if forgotten.is_echoed_in(text) else shown(text)) for rule, text in refused],
        "insights": [shown(text) for text in event.insights if not forgotten.is_echoed_in(text)],
    }
