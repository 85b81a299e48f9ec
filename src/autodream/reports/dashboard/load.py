"""MEMORY.md against the host's load cap: each section's size, and the part that the host would drop."""

from typing import NamedTuple

from autodream.memory.blocks import Block
from autodream.memory.document import Document
from autodream.reports.dashboard.material import Json, Material, shown
from autodream.reports.overflow import dropped_span
from autodream.text.lines import host_size, split_lines


class Load(NamedTuple):
    figures: Json
    dropped_ids: set[str]  # entries that the host drops in whole or in part


def measure_load(material: Material) -> Load:
    page, cap = material.memory.main, material.workspace.host.load_cap
    text, budget = page.render(), material.workspace.budget
    size = host_size(text)
    cut_start, cut_end = dropped_span(size, cap)
    sections: list[Json] = []
    dropped_ids = set()
    position = size - sum(host_size(block.source) for block in page.blocks)  # a byte order mark
    for block in page.blocks:
        name = top_section(page, block)
        if not sections or (block.shape == "heading" and name != sections[-1]["name"]):
            sections.append({"name": name, "chars": 0, "dropped": 0, "private": 0})
        length = host_size(block.source)
        dropped = max(0, min(position + length, cut_end) - max(position, cut_start))
        sections[-1]["chars"] += length
        sections[-1]["dropped"] += dropped
        sections[-1]["private"] += length if block.is_entry and material.memory.index.records[block.id].sensitive else 0
        if dropped and block.is_entry:
            dropped_ids.add(block.id)
        position += length
    figures = {
        "file": material.memory.layout.main,
        "chars": size,
        "budget": budget.chars,
        "lines": len(split_lines(text)),
        "maxLines": budget.lines,
        "isOverBudget": not budget.holds(text),
        "cap": cap,
        "cut": [cut_start, cut_end] if size > cap else None,
        "sections": [s | {"name": shown(s["name"], 80), "private": 2 * s["private"] > s["chars"]} for s in sections],
    }
    return Load(figures, dropped_ids)


def top_section(page: Document, block: Block) -> str:
    """The outermost heading above a block, the file's title aside."""
    title = page.title
    above = [other for other in block.lineage() if other.shape == "heading" and other is not title]
    return above[-1].masked if above else ""
