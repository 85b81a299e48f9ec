"""Where a new or moved entry may go."""

import re
from collections.abc import Collection
from functools import cached_property

from msgspec import Struct

from autodream.edits.edit import Mistake, Refused, refuse
from autodream.errors import Violation
from autodream.memory.blocks import Block
from autodream.memory.document import SECTION_SEPARATOR, cells
from autodream.memory.draft import Draft
from autodream.memory.layout import MEMORY_ROLES, SERIES_FOLDER, Role, linked_pages
from autodream.memory.markers import PROTECTING_MARKS, Mark
from autodream.memory.memory import Entry
from autodream.text.lines import shorten
from autodream.text.ranking import Ranker
from autodream.text.words import slug, words

_ALSO_BREAKS = {Role.LOG: "logs-intact", Role.ARCHIVE: "append-only", Role.REPORT: "append-only", Role.BACKUP: "backup"}
_LONGEST_HEADING = 160


class Position(Struct, frozen=True):
    path: str
    parent: Block | None  # the deepest thing on the way that exists
    new_headings: list[str]

    @property
    def inherited_marks(self) -> frozenset[Mark]:
        """HIGH is left out: filing under such a heading protects nothing."""
        return self.parent.marks & PROTECTING_MARKS if self.parent else frozenset()


def writable_path(draft: Draft, file: str, off_limits: Collection[str]) -> str:
    """The memory file that the model means, by its path or a short form of it."""
    layout = draft.layout
    named = file.strip().removeprefix("./")
    if named in ("", "MEMORY.md", layout.main):
        return layout.main
    folder = layout.at("")
    inner = named.removeprefix(folder).removeprefix("memory/")
    path = layout.at(inner if re.search(r"\.\w{1,5}$", inner) else inner + ".md")
    new = re.fullmatch(r"(episodes|topics)/([^/.][^/]*)\.md", path.removeprefix(folder))
    if new and path not in draft.files:
        path = layout.at(f"{new[1]}/{slug(new[2]) or 'notes'}.md")
    role = layout.role(path)
    may_be_new = path == layout.procedures or bool(re.fullmatch(r"(episodes|topics)/[^/]+", path.removeprefix(folder)))
    is_memory = role in MEMORY_ROLES and (path in draft.files or may_be_new)
    is_kept_by_code = path == layout.contents or SERIES_FOLDER in path
    if not is_memory or is_kept_by_code or is_off_limits(path, off_limits):
        message = f"{shorten(file, 80)} cannot be written; use {layout.main}, procedures, episodes/NAME or topics/NAME"
        raise Refused(*(Violation(rule, message) for rule in ("scope", _ALSO_BREAKS.get(role)) if rule))
    return path


def is_off_limits(path: str, off_limits: Collection[str]) -> bool:
    return any(f"{path}/".casefold().startswith(f"{other}/".casefold()) for other in off_limits)


def find_place(draft: Draft, path: str, section: str, text: str) -> Position:
    """Under a heading or, if the text is a row, in that section's table."""
    page = draft.page(path)
    heading, missing = page.find_section(section)
    if any(len(title) > _LONGEST_HEADING or "<!--" in title for title in missing) or len(missing) > 3:
        raise Mistake(f"section must be a heading of at most {_LONGEST_HEADING} characters, or a path of up to three")
    if heading and heading.is_hosts:
        raise refuse("scope", "that section is the host's, which may empty it; choose another")
    if not text.startswith("|"):
        return Position(path, heading, missing)
    table = None if missing else page.table_in(heading, len(cells(text)))
    if table is None:
        raise Mistake(
            f"that section has no table of {len(cells(text))} columns; match its columns, or write a sentence"
        )
    return Position(path, table, [])


class LinkedPages:
    """Where MEMORY.md is only an index of links, the pages take what would go into it."""

    def __init__(self, draft: Draft) -> None:
        self._draft, entries = draft, draft.main.entries
        links = ((block, path) for block in entries for path in linked_pages(block.raw, draft.layout)[:1])
        self._links = [(block, path) for block, path in links if path in draft.files]
        self._is_index = len(self._links) >= max(2, 0.6 * sum(not block.written_id for block in entries))

    def home(self, section: str, text: str) -> str | None:
        if not self._is_index:
            return None
        by_name, by_content = self._rankers
        if best := by_name.best(section, 1) or by_content.best(text, 1, 2):
            return self._links[best[0][0]][1]
        return self._draft.layout.at(f"topics/{slug(section) or 'notes'}.md")

    @cached_property
    def _rankers(self) -> tuple[Ranker, Ranker]:
        labels = [(f"{block.text} {' '.join(block.headings[-1:])}", path) for block, path in self._links]
        contents = (f"{label} {self._draft.files.get(path, '')}" for label, path in labels)
        return Ranker(label for label, _ in labels), Ranker(contents)


class Away(Struct, frozen=True):
    path: str
    section: str  # as the page has it


def subject_away(draft: Draft, section: str, largest: int) -> Away | None:
    """The page on which this section of MEMORY.md now stands whole, if it is small enough to return whole."""
    wanted = _keys(section)
    away = [record for record in draft.index.live if record.subject and record.home and not record.condensed]
    found = next((record for record in away if wanted and _keys(record.home)[-len(wanted) :] == wanted), None)
    if found is None or (wanted != _keys(found.home) and not draft.main.find_section(section)[1]):
        return None
    is_small = sum(len(record.summary) for record in away if record.subject == found.subject) <= largest
    is_section = found.home == found.subject or found.home.startswith(found.subject + SECTION_SEPARATOR)
    entry = draft.entry(found.id) if is_small and is_section else None
    return Away(entry.path, SECTION_SEPARATOR.join(entry.block.headings)) if entry else None


def join_subject(draft: Draft, entry: Entry) -> None:
    """A new entry on a topic page belongs where its parent or its neighbours do."""
    if draft.layout.is_shelf(entry.path):
        above = entry.block.parent
        beside = (e for e in draft.entries(entry.path) if e.id != entry.id and above in (e.block, e.block.parent))
        if other := next((e.record for e in beside if e.record.home), None):
            entry.record.home, entry.record.subject = other.home, "" if other.condensed else other.subject


def _keys(section: str) -> list[str]:
    return [" ".join(words(title)) for title in section.split(SECTION_SEPARATOR) if title.strip()]
