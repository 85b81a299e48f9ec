"""The dream record: what a dream counted, beside what the model made of it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from autodream.memory.changes import EntryChange
from autodream.memory.index import Record
from autodream.memory.memory import Memory
from autodream.memory.scoring import DECAYED_BELOW, confidence, tier

_RECHECKED = 5


def decayed(memory: Memory) -> list[Record]:
    """What to recheck first. Decay removes nothing."""
    records = (
        r for r in memory.index.live if "PERMANENT" not in r.marks and confidence(r, memory.today) < DECAYED_BELOW
    )
    return sorted(records, key=lambda record: (confidence(record, memory.today), -tier(record)))


def dream_record(memory: Memory, changes: Sequence[EntryChange], details: dict[str, Any]) -> dict[str, Any]:
    counts, doubtful = Counter(change.kind for change in changes), decayed(memory)
    absorbed = sum(change.reason == "merged" for change in changes)
    return {
        "themes": [],
        "gaps": [],
        **details,
        "counts": {
            "staged": details.get("staged", 0),
            "promoted": details.get("promoted", counts["added"]),
            "merged": absorbed,
            "pruned": counts["archived"] - absorbed,
            "decayed": len(doubtful),
        },
        "recheck": [record.id for record in doubtful[:_RECHECKED]],
    }
