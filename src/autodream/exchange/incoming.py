"""A bundle's files, read as a memory of their own."""

from collections.abc import Collection, Mapping

from autodream.exchange.bundle import Bundle, portable_name
from autodream.exchange.layers import Layer, layer_of
from autodream.memory.index import parse_index, render_index
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.memory import Memory
from autodream.store.snapshot import Snapshot


class Incoming:
    def __init__(self, bundle: Bundle, wanted: Collection[Layer], snapshot: Snapshot) -> None:
        workspace, layout = snapshot.workspace, snapshot.workspace.layout
        self.warnings = list(bundle.warnings)
        files = self._usable({p: text for p, text in bundle.files.items() if layer_of(p, layout) in wanted}, snapshot)
        index = parse_index(files.get(layout.index, ""))
        if index.damaged:
            self.warnings.append("The bundle's index is damaged; what is usable is kept, and the rest is rebuilt.")
        index.digests = {}  # a stranger's index does not speak for the files
        self.indexed = frozenset(index.records)
        files[layout.index] = render_index(index)
        # An entry that was edited by hand since the index was written is as recent as the export, and no more.
        day = min(bundle.day or workspace.today, workspace.today)
        self.memory = Memory(files, layout, day, workspace.settings.preserve_patterns)
        self.entries = [entry for path in self.memory.paths(*ENTRY_ROLES) for entry in self.memory.entries(path)]
        self.episodes = {path: self.memory.episode_record(path) for path in self.memory.paths(Role.EPISODE)}
        self.archive = files.get(layout.archive, "")
        # An entry of a layer that was left out looks deleted, so only the index as it came can say what is archived.
        records = self.memory.index.records
        gone = (records[record.id] for record in index.records.values() if record.archived)
        self.archived = [record for record in gone if record.archived and Layer.ARCHIVE in wanted]

    def _usable(self, files: Mapping[str, str], snapshot: Snapshot) -> dict[str, str]:
        """Under the spelling that their names have here, and without those that would land on something unread."""
        spellings = {portable_name(path): path for path in snapshot.files}
        unread = set(map(portable_name, snapshot.off_limits))
        usable = {}
        for path, text in files.items():
            parts = portable_name(path).split("/")
            if any("/".join(parts[: depth + 1]) in unread for depth in range(len(parts))):
                self.warnings.append(f"{path} is not one of the memory files here, and is left as it is.")
            else:
                usable[path if path in snapshot.files else spellings.get(portable_name(path), path)] = text
        return usable
