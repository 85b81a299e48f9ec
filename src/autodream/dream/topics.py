"""Topic files, where entries wait when MEMORY.md has no room, and the line in MEMORY.md that points to them."""

import itertools
import re
from collections.abc import Collection, Sequence

from autodream.memory.adoption import summary_of
from autodream.memory.blocks import Block
from autodream.memory.document import SECTION_SEPARATOR, heading_key
from autodream.memory.draft import Draft
from autodream.memory.layout import Role
from autodream.memory.masking import mask
from autodream.memory.text import shorten, slug, tidy
from autodream.reports.catalog import Catalog

_FULL_TOPIC = 30_000  # characters; the next file is then begun, so that each stays quick to read
_LONGEST_POINTER = 380


class Topics:
    def __init__(self, draft: Draft, catalog: Catalog, off_limits: Collection[str], budget_chars: int) -> None:
        self._draft, self._words, self._off_limits = draft, catalog["files"], off_limits
        self._pointer_room = min(_LONGEST_POINTER, budget_chars // 20)
        self._numbers: dict[str, int] = {}

    def move_out(self, roots: Sequence[Block], may_drop_headings: bool) -> None:
        """Move blocks of MEMORY.md under the same headings in a topic file."""
        draft, first = self._draft, roots[0]
        heading, home = first.heading, draft.main.section_of(first)
        parent = first.parent if first.parent and first.parent.shape == "bullet" else None
        titles = [mask(title) for title in home.split(SECTION_SEPARATOR) if title] or [self._words["notes"]]
        if parent:
            titles.append(shorten(re.sub(r"[\W_]+", " ", summary_of(parent.text)), 50))
        path = self._open_topic(titles[0])
        for root in roots:
            draft.move(root, draft.layout.main, path, draft.section(path, SECTION_SEPARATOR.join(titles), exact=True))
        if len(roots) == 1 and first.is_entry and mask(home) == home:
            record = draft.index.records[first.id]
            record.home, record.home_parent = home or "#", parent.id if parent else ""
        kept = {made.raw.strip().lstrip("# ") for made in draft.page(path).headings}
        while heading and heading is not draft.main.title and len(draft.main.family(heading)) == 1:
            is_ours_to_drop = may_drop_headings or heading.text in draft.index.added_headings
            if not is_ours_to_drop or heading.raw.strip().lstrip("# ") not in kept or draft.is_fixed(heading):
                break
            draft.main.remove([heading])
            heading = heading.parent

    def refresh_pointer(self) -> None:
        """The host loads only MEMORY.md, so it must say where the rest is."""
        draft, layout = self._draft, self._draft.layout
        in_use = {record.path for record in draft.index.live}
        text = "".join(block.raw for block in draft.main.entries)
        topics = sorted(path for path in in_use if layout.is_topic(path) and path not in text)
        places = [layout.procedures] if layout.procedures in in_use and layout.procedures not in text else []
        if any(layout.role(path) is Role.EPISODE for path in in_use):
            places.append(layout.at("episodes/"))
        if len(", ".join(topics)) > self._pointer_room:
            names = dict.fromkeys(re.sub(r"(-\d+)?\.md$", "", path.rpartition("/")[2]) for path in topics)
            topics = [f"{layout.at('topics/')} ({shorten(', '.join(names), self._pointer_room)})"]
        listed = ", ".join([*topics, *places])
        draft.main.set_pointer(f"_{self._words['pointer'].format(places=mask(listed))}_" if listed else "")

    def _open_topic(self, title: str) -> str:
        draft, name = self._draft, slug(heading_key(title)) or "notes"
        for number in itertools.count(self._numbers.get(name, 1)):
            path = draft.layout.at(f"topics/{name}.md" if number == 1 else f"topics/{name}-{number}.md")
            size = len(draft.pages[path].render() if path in draft.pages else draft.files.get(path, ""))
            if size >= _FULL_TOPIC or any(path.casefold() == other.casefold() for other in self._off_limits):
                continue
            if not draft.exists(path):
                draft.create(path, f"# {tidy(title)}\n")
                break
            # What is filed under a heading that the owner has marked would take on the mark.
            if not size or not any(map(draft.is_fixed, draft.page(path).headings)):
                break
        self._numbers[name] = number
        return path
