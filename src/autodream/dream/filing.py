"""Choosing a section for text that no model has filed."""

from collections import defaultdict

from autodream.dream.placement import is_hosts_section
from autodream.memory.markers import Mark
from autodream.memory.memory import Memory
from autodream.memory.ranking import Ranker
from autodream.reports.catalog import Catalog


class Filer:
    def __init__(self, memory: Memory, catalog: Catalog) -> None:
        page = memory.main
        texts: dict[str, list[str]] = defaultdict(list)
        self._tasks = ""
        for block in page.entries:
            heading, section = block.heading, page.section_of(block)
            if not heading or not section or heading.marks & {Mark.PERMANENT, Mark.PIN} or is_hosts_section(heading):
                continue
            if block.is_open_task:
                self._tasks = self._tasks or section
            else:
                texts[section].append(block.text)
        self._sections = list(texts)
        self._ranker = Ranker(" ".join([section, *lines]) for section, lines in texts.items())
        self._words = catalog["files"]

    def section_for(self, text: str) -> str:
        if text.startswith("[ ]"):
            return self._tasks or str(self._words["memory_sections"][-1])
        best = self._ranker.best(text, 1, least_shared=2)
        return self._sections[best[0][0]] if best else str(self._words["notes"])
