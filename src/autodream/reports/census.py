"""How many entries of each sort a memory holds, for the first dream's before and after."""

from autodream.memory.index import Kind, Record
from autodream.memory.memory import Memory
from autodream.reports.catalog import Catalog, load_catalog


def census(memory: Memory, catalog: Catalog) -> dict[str, int]:
    live = memory.index.live

    def is_of(record: Record, kind: Kind) -> bool:
        """The owner's own entries have no kind yet, so their heading speaks for them."""
        stems = catalog["heading_stems"][kind] + load_catalog("en")["heading_stems"][kind]
        return record.kind is kind or any(stem in record.section for stem in stems)

    return {
        "entries": len(live),
        "decisions": sum(is_of(record, Kind.DECISION) for record in live),
        "lessons": sum(is_of(record, Kind.LESSON) for record in live),
        "procedures": sum(record.path == memory.layout.procedures for record in live),
        "tasks": sum(record.task == "open" for record in live),
    }
