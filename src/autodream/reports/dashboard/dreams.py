"""Past dreams. All are counted; only the latest carry their diffs, so that years of them stay a small page."""

from collections import Counter
from collections.abc import Iterator

from autodream.reports.changes import counted_as
from autodream.reports.dashboard.material import Forgotten, Json, Material, shown, without_blanks
from autodream.reports.verdict import cause_of
from autodream.store.history import Event
from autodream.store.snapshot import Snapshot

_DETAIL_CHARS = 500_000
_DIFF_LINES = 400
_REFUSALS = 30


def list_dreams(material: Material, forgotten: Forgotten) -> Iterator[Json]:
    room = _DETAIL_CHARS
    for event in material.past:
        details = _details(event, forgotten, material) if room > 0 else {"abridged": True}
        room -= len(str(details))
        tokens = event.usage.tokens
        fields = {
            "number": event.number,
            "action": event.action,
            "dream": event.dream,
            "at": event.at,
            "day": event.at.date(),
            "model": shown(event.model, 80),
            "counts": Counter(filter(None, map(counted_as, event.changes))),
            "refusals": len(event.refused),
            "tokens": tokens,
            "undone": event.undone,
        }
        yield without_blanks(fields | details) | {"dollars": event.usage.cost if tokens else 0}


def list_failures(snapshot: Snapshot) -> Iterator[Json]:
    """Newest first."""
    for failure in reversed(snapshot.state.failures):
        cause = shown(cause_of(failure, snapshot.words, snapshot.workspace.host.name), 1000)
        cost = failure.cost if failure.tokens else 0
        fields = {"action": "failed", "at": failure.at, "day": failure.at.date(), "model": shown(failure.model, 80)}
        yield without_blanks(fields | {"cause": cause, "tokens": failure.tokens}) | {"dollars": cost}


def _details(event: Event, forgotten: Forgotten, material: Material) -> Json:
    lines = material.memory.redact(event.diff).split("\n") if event.diff else []
    refused = [(item.get("rule", ""), item.get("message", "")) for item in event.refused[:_REFUSALS]]
    return {
        "diff": [shown(line, 1000) for line in lines[:_DIFF_LINES] if not forgotten.shows_in(line[1:])],
        "abridged": len(lines) > _DIFF_LINES,
        "refused": [(rule, "" if forgotten.is_echoed_in(text) else shown(text)) for rule, text in refused],
        "insights": [
            shown(text)
            for text in filter(material.discretion.allows, event.insights)
            if not forgotten.is_echoed_in(text)
        ],
    }
