"""Printing results and failures."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from autodream.errors import Busy, Failure, Unsafe
from autodream.memory.changes import EntryChange
from autodream.text.lines import encodable, map_texts
from autodream.text.masking import mask


def show(as_json: bool, result: Mapping[str, Any], text: str) -> None:
    print(msgspec.json.encode(map_texts(msgspec.to_builtins(result), encodable)).decode() if as_json else text)


def can_ask(as_json: bool) -> bool:
    return not as_json and sys.stdin.isatty()


def failure_result(failure: Failure) -> dict[str, Any]:
    violations = failure.violations if isinstance(failure, Unsafe) else []
    return {
        "status": "busy" if isinstance(failure, Busy) else "failed",
        "refused": [{"rule": rule, "message": mask(message)} for rule, message in violations],
        "message": mask(str(failure)),
    }


def counted(changes: Iterable[EntryChange]) -> str:
    counts = Counter(change.kind for change in changes)
    return ", ".join(f"{count} {kind}" for kind, count in counts.items()) or "no entry changed"
