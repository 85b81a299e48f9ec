"""The ids that another memory's entries have here, and joining its archive to ours under them."""

from autodream.memory.archive import Archived, parse_archive
from autodream.memory.index import ID, format_id, id_number, without_ids
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.memory import Memory
from autodream.text.lines import append_to, bare_lines, split_lines


class Numbering:
    def __init__(self, local: Memory, first_fresh: int) -> None:
        self._local, self._next = local, max(local.next_id, first_fresh)
        written = (local.files.get(path, "") for path in local.paths(*MEMORY_ROLES, Role.ARCHIVE))
        self._taken = {*local.index.records, *(found[0] for text in written for found in ID.finditer(text))}
        self.ids: dict[str, str] = {}

    def assign(self, incoming_id: str, local_id: str = "") -> str:
        """A newcomer keeps its id if that is free."""
        if incoming_id not in self.ids:
            if not local_id and incoming_id in self._taken:
                local_id, self._next = format_id(self._next), self._next + 1
            self.ids[incoming_id] = local_id = local_id or incoming_id
            self._local.next_id = max(self._local.next_id, id_number(local_id) + 1)
        return self.ids[incoming_id]

    def rewrite(self, text: str) -> str:
        return ID.sub(lambda found: self.ids.get(found[0], found[0]), text)


def shared_ids(local: str, incoming: str) -> dict[str, str]:
    """The local id of each incoming item that both archives hold."""
    ours = {_key(item): item.id for item in parse_archive(local)}
    return {item.id: ours[_key(item)] for item in parse_archive(incoming) if _key(item) in ours}


def joined_archives(local: str, incoming: str, numbering: Numbering) -> str:
    if not local:
        return numbering.rewrite(incoming)
    lines = [line.rstrip("\r\n") for line in split_lines(incoming.removeprefix("\ufeff"))]
    items = parse_archive(incoming)
    known_items, known_lines = set(map(_key, parse_archive(local))), set(map(without_ids, bare_lines(local)))
    is_wanted = {number: _key(item) not in known_items for item in items for number in range(*item.lines)}
    if lines and lines[0].startswith("# "):
        is_wanted[0] = False
    lacking = [
        f"{line}\n"
        for number, line in enumerate(lines)
        if is_wanted.get(number, bool(line.strip()) and without_ids(line) not in known_lines)
    ]
    return append_to(local, numbering.rewrite("".join(lacking))) if lacking else local


def _key(item: Archived) -> str:
    return without_ids(f"{item.day} {item.summary} {item.original}")
