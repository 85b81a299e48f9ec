"""The ids that a bundle's entries have here."""

from autodream.memory.index import ID, format_id
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.memory import Memory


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
            self._local.next_id = max(self._local.next_id, int(local_id.removeprefix("mem_")) + 1)
        return self.ids[incoming_id]

    def rewrite(self, text: str) -> str:
        return ID.sub(lambda found: self.ids.get(found[0], found[0]), text)


def without_ids(text: str) -> str:
    """What a text is on both sides, however its ids were renumbered."""
    return " ".join(ID.sub("", text).split())
