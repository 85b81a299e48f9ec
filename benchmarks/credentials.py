"""How many credentials are masked, and how many harmless notes that look like one."""

from collections import defaultdict
from pathlib import Path

import msgspec

from autodream.text.masking import credential_spans
from benchmarks.quality import MissesFlag

_HELD_OUT = Path(__file__).parent / "cases" / "credentials.jsonl"


class Item(msgspec.Struct):
    lang: str
    kind: str  # "credential" or "harmless"
    text: str
    values: list[str] = []

    @property
    def is_masked(self) -> bool:
        """A credential only if no letter or digit of any value is left; a harmless note if anything is hidden."""
        hidden = {position for start, end in credential_spans(self.text) for position in range(start, end)}
        if self.kind == "harmless":
            return bool(hidden)
        spans = (range(self.text.index(value), self.text.index(value) + len(value)) for value in self.values)
        return all(position in hidden for span in spans for position in span if self.text[position].isalnum())


def credentials(misses: MissesFlag = False) -> None:
    """Mask the held-out credentials and their look-alikes. Needs no model."""
    results: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for item in msgspec.json.Decoder(Item).decode_lines(_HELD_OUT.read_bytes()):
        for language in (item.lang, "~all"):
            results[item.kind, language].append(item.is_masked)
        if misses and item.is_masked != (item.kind == "credential"):
            print(f"{item.kind}: {item.text!r}")
    for (kind, language), masked in sorted(results.items()):
        share = sum(masked) / len(masked)
        print(f"{kind:10} {language.lstrip('~'):3} {sum(masked):3} of {len(masked):3} masked ({share:.1%})")
