"""What the page is made from, and what is kept off it: forgotten text lingers in the archive and in old diffs."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import Any

from markdown_it import MarkdownIt

from autodream.logs.passage import Passage
from autodream.memory.archive import Archived
from autodream.memory.blocks import COMMENT
from autodream.memory.discretion import Discretion
from autodream.memory.document import SECTION_SEPARATOR
from autodream.memory.index import ID, Evidence, Index
from autodream.memory.log_names import log_day
from autodream.memory.traces import Echo, Traces
from autodream.reports.quoting import row_text
from autodream.store.history import Event, events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.text.detection import content_terms
from autodream.text.languages import known_language
from autodream.text.lines import encodable, fingerprint

Json = dict[str, Any]
_MARKUP = re.compile(r"[*_`|\[]|<!--|~~")
_INLINE = MarkdownIt("zero").enable(["emphasis", "backticks", "link"])


class Material:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.workspace, self.memory = snapshot, snapshot.workspace, snapshot.draft()
        self.language = known_language(snapshot.language())
        self.past = list(events(snapshot.workspace))  # newest first
        self._opened: dict[str, dict[str, Passage]] = {}

    def passage(self, evidence: Evidence) -> Passage | None:
        """By its content, since lines shift when a log is edited. None once it is gone, private or unreadable."""
        logs = self.snapshot.logs
        # The index names the file, and anyone may have written the index. A log that is moved keeps its day.
        files = [evidence.file] if evidence.file in logs else self._logs_by_day.get(log_day(evidence.file), [])
        for file in (file for file in files if file not in self._opened):
            self._opened[file] = {
                passage.key: passage for passage in reversed(list(passages_in(self.snapshot, [file])))
            }
        return next((self._opened[file][evidence.key] for file in files if evidence.key in self._opened[file]), None)

    @cached_property
    def _logs_by_day(self) -> dict[date | None, list[str]]:
        by_day = defaultdict(list)
        for file in self.snapshot.logs:
            by_day[log_day(file)].append(file)
        return by_day

    @cached_property
    def discretion(self) -> Discretion:
        private = (item.text for item in self.snapshot.pending.items if item.is_sensitive)
        return Discretion(self.memory.index, self.memory.today, private)


def readable(text: str) -> str:
    """Markdown as a reader sees it. A link keeps its address, and a table's row its cells."""
    if text.startswith(("```", "~~~")) or not _MARKUP.search(text):
        return text
    if text.startswith("|"):
        text = row_text(text)
    parts, address = [], ""
    for token in _INLINE.parseInline(COMMENT.sub("", text).strip())[0].children or ():
        address = str(token.attrs["href"]) if token.type == "link_open" else address
        parts.append(f" ({address})" if token.type == "link_close" else token.content)
    return "".join(parts)


def shown(text: str, limit: int = 400) -> str:
    text = encodable(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def without_blanks(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


class Forgotten:
    def __init__(self, index: Index, archive: Sequence[Archived], past: Sequence[Event], standing: set[str]) -> None:
        """`standing` are the headings that memory still has."""
        self.passages = index.forgotten_passages
        self.ids = {record.id for record in index.records.values() if record.forgotten}
        # What was merged into a forgotten entry says the same thing.
        archived = [record for record in index.records.values() if record.archived]
        while merged := {record.id for record in archived if record.successor in self.ids} - self.ids:
            self.ids |= merged
        wordings = {index.records[entry_id].fingerprint for entry_id in self.ids if index.records[entry_id].successor}
        texts = [index.records[entry_id].summary for entry_id in self.ids]
        texts += [
            item.text for item in archive if item.id in self.ids or (wordings and fingerprint(item.text) in wordings)
        ]
        changes = (change for event in past for change in event.changes if change.id in self.ids)
        texts += [text for change in changes for text in (change.text, change.was)]
        titles = {item.origin.rpartition(SECTION_SEPARATOR)[2].rpartition("#")[2] for item in archive if item.is_hidden}
        self._traces = Traces(texts, titles - {""} - standing)
        remembered = content_terms(" ".join(record.summary for record in index.live)) if texts else set()
        self._echoes = [Echo(text, remembered) for text in set(texts)]

    def shows_in(self, line: str) -> bool:
        return bool(self.ids) and (
            any(found[0] in self.ids for found in ID.finditer(line)) or self._traces.found_in(line)
        )

    def is_echoed_in(self, remark: str) -> bool:
        return self.shows_in(remark) or any(echo.is_in(remark) for echo in self._echoes)
