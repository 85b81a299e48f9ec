"""The lines in MEMORY.md that say what lives on other pages. The host loads nothing else."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.draft import Draft
from autodream.memory.index import Record, path_in
from autodream.memory.kept_lines import POINTER_MARK, signed
from autodream.memory.layout import MEMORY_ROLES, Role, linked_pages
from autodream.memory.markers import BOX, marks_in, without_marks
from autodream.memory.memory import Memory
from autodream.memory.redactor import MASK
from autodream.memory.series import PART_SEPARATOR, Reading
from autodream.store.settings import plain
from autodream.store.snapshot import Snapshot
from autodream.text.languages import Catalog
from autodream.text.lines import shorten, tidy
from autodream.verify.change import Budget

TOP_OF_MAIN = "#"  # the home of an entry that stood in no section
_SHARE = 0.2  # of the budget
_TITLE = re.compile(r"^\ufeff?# +(.+)", re.M)
_STATUS = re.compile(r"^_Status: ?(\w+)_", re.M)
_LABEL = re.compile(r"(.{2,40}?)(?:\*\*|[:：|，。]| [—–-] |[,;] |(?<=\w{4})\. | \()")
_LONGEST_TITLE, _LONGEST_GIST, _OPENING = 130, 60, 28
_TELLING_TITLE = 30  # bytes
_LATEST_NAMED = 40  # entries


class Listed(NamedTuple):
    path: str
    title: str
    gist: str  # the parts that it has, or how its entries begin
    state: str  # the day of its latest news, and an episode's status
    used: date


def records_by_page(memory: Memory) -> dict[str, list[Record]]:
    pages = defaultdict(list)
    for record in memory.index.live:
        pages[path_in(record.target)].append(record)
    return pages


def shared_titles(sections: Iterable[str]) -> list[str]:
    """The headings with which all these paths of headings begin."""
    levels = zip(*(section.split(SECTION_SEPARATOR) for section in sections), strict=False)
    return [titles[0] for titles in takewhile(lambda titles: len(set(titles)) == 1, levels)]


def title_of(memory: Memory, path: str, records: Sequence[Record]) -> str:
    """What a page is about: the section that all its entries came from, or else its own title."""
    if shared := shared_titles({r.subject or r.home for r in records} - {"", TOP_OF_MAIN}):
        # Where a later section is a top-level heading too, the file's own title heads the paths before it.
        opening = _TITLE.match(memory.text_of(memory.layout.main))
        starts_with_title = opening and len(shared) > 1 and shared[0] == tidy(opening[1])
        return SECTION_SEPARATOR.join(shared[1:] if starts_with_title else shared)
    found = _TITLE.search(memory.text_of(path))
    return tidy(found[1]) if found else path.rpartition("/")[2].removesuffix(".md")


class PageList:
    """Every page that holds something. Each is described again only once its text has changed."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known: dict[tuple[str, str], Listed | None] = {}

    def without(self, unlisted: Collection[str]) -> list[Listed]:
        """The most recently used first."""
        draft, unwanted = self._draft, {self._draft.layout.main, *unlisted}
        versions = [(path, draft.text_of(path)) for path in draft.paths(*MEMORY_ROLES) if path not in unwanted]
        if new := [version for version in versions if version not in self._known]:
            records = records_by_page(draft)
            self._known |= {(path, text): self._described(path, records.get(path, [])) for path, text in new}
        return sorted(filter(None, map(self._known.get, versions)), key=lambda page: page.used, reverse=True)

    def _described(self, path: str, records: Sequence[Record]) -> Listed | None:
        if not records:
            return None
        title, is_episode = title_of(self._draft, path, records), self._draft.layout.role(path) is Role.EPISODE
        status = _STATUS.search(self._draft.text_of(path)) if is_episode else None
        day = max((record.evidence[-1].day for record in records if record.evidence), default=None)
        state = ", ".join(map(str, filter(None, (status and status[1], day))))
        gist = "" if is_episode else _gist(title, records)
        return Listed(path, _plain(title), gist, state, max(record.last_referenced for record in records))


class Contents:
    def __init__(self, draft: Draft, snapshot: Snapshot, catalog: Catalog) -> None:
        self._draft, self._words = draft, catalog["files"]
        self._pages, self._most = PageList(draft), snapshot.workspace.budget.share(_SHARE)
        self._unlinked = set(map(plain, snapshot.workspace.settings.memory_files))
        self._has_page = draft.layout.contents.casefold() not in map(str.casefold, snapshot.off_limits)

    def write(self, room: Budget, needs_pointer: bool = True) -> list[list[str]]:
        """Bring the contents page up to date, and give the lines for MEMORY.md.

        Short of room, the stalest lines lose their gist, and then move to the contents page. The pointer to that is
        given even without room, if it is needed.
        """
        draft, room = self._draft, room.capped(self._most)
        text = "".join(block.raw for block in draft.main.entries if not block.is_hosts)
        named = {*linked_pages(text, draft.layout), *(path for path in draft.paths(Role.EPISODE) if path in text)}
        pages = self._pages.without(named | self._unlinked)
        intro, newline = signed(f"_{self._words['pages']}_"), draft.main.newline

        def size(*lines: str) -> Budget:
            return Budget.of("".join(line + newline for line in lines))

        short: list[str] = []
        spare = room - size(intro, "")
        for page in pages:
            if not spare.covers(size(line := self._line(page, has_gist=False))):
                break
            short.append(line)
            spare -= size(line)
        while len(short) < len(pages) and short and not spare.covers(size(self._pointer(pages[len(short) :]), "")):
            spare += size(short.pop())
        rest = pages[len(short) :]
        pointer = [self._pointer(rest)] if rest else []
        spare -= size(*pointer, "") if rest else size()
        for place, page in enumerate(pages[: len(short)]):
            if spare.covers(growth := size(line := self._line(page)) - size(short[place])):
                short[place], spare = line, spare - growth
        self._write_page([intro, *sorted(map(self._line, rest))] if len(rest) > 1 else [])
        has_pointer = needs_pointer or room.covers(size(*pointer, ""))
        return [[intro, *sorted(short)] if short else [], pointer if has_pointer else []]

    def _line(self, page: Listed, has_gist: bool = True) -> str:
        """A long title says enough by itself. Words that are harmless apart can read as a credential when joined."""
        (*above, own), state = page.title.split(SECTION_SEPARATOR), f" ({page.state})" if page.state else ""
        is_short = all(len(part.encode()) <= _TELLING_TITLE for part in (*above[-1:], own))
        title = SECTION_SEPARATOR.join([*above[-1:], own]) if is_short else shorten(own, _LONGEST_TITLE)
        titles = [f"{title} — {page.gist}"] if page.gist and has_gist and len(own.encode()) <= _TELLING_TITLE else []
        lines = [f"- {text}{state} → {page.path}" for text in (*titles, title)]
        safe = (line for line in lines if not marks_in(line) and not self._draft.redact.finds_in(line))
        return signed(next(safe, f"- {page.path}"))

    def _pointer(self, rest: Sequence[Listed]) -> str:
        layout = self._draft.layout
        place = rest[0].path if len(rest) == 1 else layout.contents if self._has_page else layout.at("")
        return f"_{self._words['pointer'].format(places=place)}_ {POINTER_MARK}"

    def _write_page(self, lines: Sequence[str]) -> None:
        draft, path = self._draft, self._draft.layout.contents
        if self._has_page and draft.text_of(path).split() != " ".join(lines).split():
            if not draft.exists(path):
                draft.create(path, "")
                draft.page(path).newline = draft.main.newline
            draft.page(path).set_kept([lines])
            if not draft.text_of(path).strip():
                draft.discard(path)


def _gist(title: str, records: Sequence[Record]) -> str:
    """Its parts in turn, the latest first. One that is left out must not seem absent, so a cut is shown."""
    latest = sorted(records, key=lambda record: record.last_referenced, reverse=True)
    parts = list(filter(None, dict.fromkeys(_plain(_part_of(title, record)) for record in latest[:_LATEST_NAMED])))
    named: list[str] = []
    for part in parts:
        if len("; ".join([*named, part])) > _LONGEST_GIST:
            break
        named.append(part)
    is_cut = len(named) < len(parts) or len(records) > _LATEST_NAMED
    return "; ".join([*named, "…"] if named and is_cut and not named[-1].endswith("…") else named)


def _part_of(title: str, record: Record) -> str:
    if record.is_reading:
        reading = Reading.parse(record.summary)
        return reading.name.partition(PART_SEPARATOR)[2] if reading else ""
    if record.home.startswith(title + SECTION_SEPARATOR):
        return record.home.removeprefix(title + SECTION_SEPARATOR).partition(SECTION_SEPARATOR)[0]
    return "" if MASK in record.summary else _opening(record.summary)


def _opening(text: str) -> str:
    """An entry's label, or its first few words: enough to name its matter, and too little to pass for the fact."""
    text = "" if text.startswith(("```", "~~~")) else BOX.sub(lambda box: "✓ " * (box[1] != " "), text).lstrip("|*>_ ")
    text = re.sub(r"^[\W\d]*\| ", "", text)  # the cells of a row that hold only a date or a number
    if label := _LABEL.match(text):
        return label[1]
    start = " ".join(text.split()[:4])
    start = start if len(start) <= _OPENING else start[: _OPENING + 1].rpartition(" ")[0] or start[: _OPENING // 2]
    return start.rstrip(".") if start == text else f"{start}…"


def _plain(text: str) -> str:
    """Without markup, or a name that would be taken for a link to a page."""
    return tidy(re.sub(r"[`*<\[\]\ufe0f⚠📌🔥]|\.md\b", "", without_marks(text))).strip("#_: ")
