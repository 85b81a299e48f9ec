"""Everything that the page is made from."""

from typing import Any

from autodream.logs.passage import Passage
from autodream.memory.index import Evidence
from autodream.store.history import events
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.text.languages import known_language

Json = dict[str, Any]


class Material:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.workspace, self.memory = snapshot, snapshot.workspace, snapshot.draft()
        self.language = known_language(snapshot.language())
        self.past = list(events(snapshot.workspace))  # newest first
        self._opened: dict[str, dict[str, Passage]] = {}

    def passage(self, evidence: Evidence) -> Passage | None:
        """By its content, since lines shift when a log is edited. None once it is gone, private or unreadable."""
        if (file := evidence.file) not in self._opened:
            # The index names the file, and anyone may have written the index.
            passages = list(passages_in(self.snapshot, [file])) if file in self.snapshot.logs else []
            self._opened[file] = {passage.key: passage for passage in reversed(passages)}
        return self._opened[file].get(evidence.key)


def shown(text: str, limit: int = 400) -> str:
    text = text.encode("utf-8", "replace").decode()  # a file's name can hold bytes that are no text
    return text if len(text) <= limit else text[: limit - 1] + "…"


def without_blanks(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}
