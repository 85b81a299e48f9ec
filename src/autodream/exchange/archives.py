"""Joining two archives: the local one gains what it lacks."""

from autodream.exchange.numbering import Numbering, without_ids
from autodream.memory.archive import Archived, parse_archive
from autodream.memory.text import append_to, bare_lines, split_lines


def shared_ids(local: str, incoming: str) -> dict[str, str]:
    """The local id of each incoming item that both archives hold."""
    ours = {_key(item): item.id for item in parse_archive(local)}
    return {item.id: ours[_key(item)] for item in parse_archive(incoming) if _key(item) in ours}


def joined(local: str, incoming: str, numbering: Numbering) -> str:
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
