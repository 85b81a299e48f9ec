"""memory/dashboard.html on disk, and the log lines that it quotes."""

from pathlib import Path

from autodream.errors import Failure, Unsafe, Violation
from autodream.logs.passage import Passage
from autodream.memory.index import Evidence
from autodream.store.disk import encode, replace_file
from autodream.store.log_files import passages_in
from autodream.store.snapshot import Snapshot
from autodream.store.workspace import Workspace


def write_dashboard(workspace: Workspace, name: str, page: str) -> Path:
    if (workspace.root / name).is_symlink():
        raise Unsafe([Violation("scope", f"{name} is a link, so it is not written")])
    path = workspace.resolve(name)
    if path.is_dir():
        raise Failure(f"{name} is a folder; move it away.")
    replace_file(path, encode(page))
    return path


class CitedLogs:
    """Finds passages by their content, since lines shift when a log is edited. Each log is opened once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._opened: dict[str, dict[str, Passage]] = {}

    def find(self, evidence: Evidence) -> Passage | None:
        file = evidence.file
        if file not in self._opened:
            self._opened[file] = {passage.key: passage for passage in reversed(self._passages(file))}
        return self._opened[file].get(evidence.key)

    def _passages(self, file: str) -> list[Passage]:
        # The index names the file, and anyone may have written the index.
        return list(passages_in(self._snapshot, [file])) if file in self._snapshot.logs else []
