"""A bundle read as a memory of its own, and which of its entries this workspace has, or had."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from autodream.exchange.bundle import Bundle, portable_name
from autodream.exchange.layers import Layer, layer_of
from autodream.memory.archive import parse_archive
from autodream.memory.document import heading_key
from autodream.memory.index import Record, parse_index, render_index, without_ids
from autodream.memory.layout import ENTRY_ROLES, Role
from autodream.memory.memory import Entry, Memory
from autodream.store.snapshot import Snapshot
from autodream.text.lines import digest
from autodream.text.words import terms
from autodream.verify.change import wording

ORIGIN = "importedAs"  # in the index: the id and likeness that an entry had in its bundle
_STANDS_ALONE = 40  # characters; a shorter text, such as "Status: active", means nothing apart from its heading
# The share of words that two wordings of one entry exceed. A doubtful pair is kept as two, which loses nothing.
_ALIKE, _ALIKE_IF_BORN_APART = 0.5, 0.7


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


class Matcher:
    def __init__(self, local: Memory, incoming: Incoming) -> None:
        self._local, self._incoming = local, incoming
        entries = [entry for path in local.paths(*ENTRY_ROLES) for entry in local.entries(path)]
        archive = parse_archive(local.files.get(local.layout.archive, ""))
        self._old_wordings = {(item.id, wording(item.original)) for item in archive}
        self._their_old_wordings = {(item.id, wording(item.original)) for item in parse_archive(incoming.archive)}
        self.in_archive = {item.id for item in archive}
        self._ours, self._theirs = _likenesses(local), _likenesses(incoming.memory)
        self._by_likeness: dict[str, list[Record]] = defaultdict(list)
        for entry in entries:
            self._by_likeness[self._ours[entry.id]].append(entry.record)
        # An id that was handed out just now, by position, says nothing about the entry.
        settled = {
            *parse_index(local.files.get(local.layout.index, "")).records,
            *(e.block.written_id for e in entries),
        }
        self._namesakes: dict[str, list[Record]] = defaultdict(list)
        for record in local.index.records.values():
            if record.id in settled:
                self._namesakes[record.id].append(record)
            if origin := record.extra.get(ORIGIN):
                self._namesakes[str(origin).partition(" ")[0]].append(record)

    def pair_up(self) -> dict[str, Record]:
        """The local record of each incoming entry that has one, by the incoming id. The surest matches go first."""
        ways: list[Callable[[Entry], Iterable[Record]]] = [
            lambda entry: (r for r in self.namesakes(entry.id) if self._ours.get(r.id) == self._theirs[entry.id]),
            lambda entry: self._by_likeness.get(self._theirs[entry.id], ()),
            lambda entry: (record for record in self.namesakes(entry.id) if self.is_copy(entry, record)),
            lambda entry: (record for record in self.namesakes(entry.id) if self._is_other_wording(entry, record)),
            lambda entry: (r for r in self._local.worded(entry.record.fingerprint) if r.archived and _is_whole(entry)),
        ]
        pairs: dict[str, Record] = {}
        taken: set[str] = set()
        for way in ways:
            for entry in self._incoming.entries:
                if entry.id not in pairs and (record := next((r for r in way(entry) if r.id not in taken), None)):
                    pairs[entry.id] = record
                    taken.add(record.id)
        return pairs

    def namesakes(self, incoming_id: str) -> list[Record]:
        return self._namesakes.get(incoming_id, [])

    def is_copy(self, entry: Entry, record: Record) -> bool:
        if record.extra.get(ORIGIN) == self.origin_of(entry):
            return True
        if record.fingerprint != entry.record.fingerprint:
            return False
        return record.archived or _is_whole(entry) or self._ours.get(record.id) == self._theirs[entry.id]

    def origin_of(self, entry: Entry) -> str:
        return f"{entry.id} {self._theirs[entry.id]}"

    def _is_other_wording(self, entry: Entry, record: Record) -> bool:
        twin = self._local.entry(record.id)
        has_own_id = entry.id in self._incoming.indexed or entry.block.written_id
        if not has_own_id or record.fingerprint == entry.record.fingerprint:
            return False
        if twin is None and record.id not in self.in_archive:
            return False
        if twin and (twin.block.shape == "row") != (entry.block.shape == "row"):
            return False
        if (record.id, wording(entry.block.raw)) in self._old_wordings or (
            twin and (entry.id, wording(twin.block.raw)) in self._their_old_wordings
        ):
            return True
        if record.is_reading:  # all those of one series look alike
            return False
        ours, theirs = terms(twin.text if twin else record.summary), terms(entry.text)
        least = _ALIKE if record.created == entry.record.created else _ALIKE_IF_BORN_APART
        return 2 * len(ours & theirs) > least * (len(ours) + len(theirs))


def _likenesses(memory: Memory) -> dict[str, str]:
    """By id: what two entries share if they say the same thing of the same subject."""
    likenesses = {}
    for path in memory.paths(*ENTRY_ROLES):
        title = memory.page(path).title
        # Entries move between MEMORY.md and topic files under their headings. Any other page is a subject itself.
        is_overflow = path == memory.layout.main or memory.layout.is_topic(path)
        for entry in memory.entries(path):
            above = [block for block in entry.block.lineage() if block.shape != "table-head" and block is not title]
            names = [heading_key(without_ids(block.text)) for block in above[1:]]
            subject = names if names and is_overflow else [*names, path]
            likenesses[entry.id] = digest(f"{entry.record.fingerprint} {[] if _is_whole(entry) else subject}")
    return likenesses


def _is_whole(entry: Entry) -> bool:
    parent = entry.block.parent
    is_nested = parent is not None and (parent.shape == "bullet" or parent.level > 2)
    return len(entry.text) >= _STANDS_ALONE and not is_nested
