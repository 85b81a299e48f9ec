"""The dream record: what a dream counted, beside what the model made of it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from autodream.memory.changes import EntryChange
from autodream.memory.memory import Memory
from autodream.memory.scoring import decayed

_RECHECKED = 5


def dream_record(memory: Memory, changes: Sequence[EntryChange], details: dict[str, Any]) -> dict[str, Any]:
    counts, doubtful = Counter(change.kind for change in changes), decayed(memory.index.live, memory.today)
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
