"""memory/archive.md: every entry that left memory, word for word, with the reason."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from autodream.memory.blocks import Block, parse_blocks
from autodream.memory.index import Record
from autodream.text.lines import append_to, fingerprint, split_lines, tidy

_HEAD = re.compile(r"- \[(mem_\d+)\] \((\d{4}-\d\d-\d\d)\) ?(.*)")
_DETAIL = re.compile(r"  - (reason|successor|from|status): (.*)")
# The host's search returns pieces of this file, and a piece may begin or end within an item.
_LABEL, _STATUS = "NOT CURRENT: ", "  - status: not current\n"
_FENCE = re.compile(r"  (`{3,}) *")


class Reason(StrEnum):
    SUPERSEDED = "superseded"
    MERGED = "merged"
    RETIRED = "retired"
    FADED = "faded"
    EXPIRED = "expired"
    DONE = "done"
    FORGOTTEN = "forgotten"


@dataclass
class Archived:
    id: str
    day: str
    summary: str
    reason: str = ""  # a Reason, perhaps followed by a colon and the model's words
    successor: str = ""
    origin: str = ""  # file#section
    original: str = ""  # empty where another tool archived only a summary
    lines: tuple[int, int] = (0, 0)  # its place in its file, as a slice of lines
    is_hidden: bool = False  # it stands with the forgotten, and the archive has only its id

    @property
    def path(self) -> str:
        return self.origin.partition("#")[0]

    @property
    def section(self) -> str:
        return self.origin.partition("#")[2]

    @property
    def identity(self) -> tuple[str, ...]:
        return self.id, self.day, self.reason, self.summary, self.original

    @property
    def text(self) -> str:
        """The words, as `Block.text` gave them while the entry was live."""
        entries = [block for block in parse_blocks(self.original) if block.is_entry]
        return (entries[0] if len(entries) == 1 else Block("paragraph", self.original)).text or self.summary

    def render(self) -> str:
        details = {"reason": self.reason, "successor": self.successor, "from": self.origin}
        lines = [f"- [{self.id}] ({self.day}) {_LABEL}{self.summary}"]
        lines += [f"  - {name}: {tidy(value)}" for name, value in details.items() if value]
        return "\n".join(lines) + "\n" + _fenced(self.original) + _STATUS

    def is_last_wording_of(self, record: Record) -> bool:
        return record.fingerprint == fingerprint(self.text) or (not record.forgotten and self.successor != self.id)


def render_markup(day: str, path: str, text: str) -> str:
    """Headings, rules and comments that left a file. They are no entry, so they have no id."""
    return f"- ({day}) markup from {path}\n" + _fenced(text)


def markup_in(text: str) -> dict[str, tuple[str, set[str]]]:
    """Each item that is no entry, with the file that it left and the headings that it holds."""
    return {
        item[0]: (item[1].strip(), {title.strip() for title in re.findall(r"(?m)^  #+ (.+)", item[0])})
        for item in re.finditer(r"(?m)^- \([\d-]+\) markup from (.*)\n(?:  .*\n)+", text)
    }


def titles_from(text: str, path: str) -> set[str]:
    """The headings that have left a file."""
    return {title for origin, titles in markup_in(text).values() if origin == path for title in titles}


def without_markup(text: str, items: Iterable[str]) -> str:
    for item in items:
        text = text.replace(item, "", 1)
    return text


def with_items(text: str, items: str) -> str:
    return append_to(text or "# Archive\n\n", items)


def without_items(text: str, is_unwanted: Callable[[Archived], bool]) -> str:
    unwanted = {number for item in parse_archive(text) if is_unwanted(item) for number in range(*item.lines)}
    return "".join(line for number, line in enumerate(split_lines(text)) if number not in unwanted)


def added_items(before: str, after: str) -> list[Archived]:
    if after.startswith(before):
        return parse_archive(after[len(before) :])
    known = {item.identity for item in parse_archive(before)}
    return [item for item in parse_archive(after) if item.identity not in known]


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "".join("  " + line.rstrip("\r\n") + "\n" for line in (fence, *split_lines(text), fence))


def parse_archive(text: str) -> list[Archived]:
    found: list[Archived] = []
    fence = ""
    for number, ended in enumerate(split_lines(text.removeprefix("\ufeff"))):
        line = ended.rstrip("\r\n")
        if fence and (line.startswith("  ") or not line):
            if line.rstrip() == "  " + fence:
                fence = ""
            else:
                found[-1].original += line[2:] + "\n"
        elif head := _HEAD.fullmatch(line):
            fence = ""
            found.append(Archived(head[1], head[2], head[3].removeprefix(_LABEL), lines=(number, number)))
        elif not found or found[-1].lines[1] != number:
            continue
        elif detail := _DETAIL.fullmatch(line):
            if detail[1] != "status":
                setattr(found[-1], "origin" if detail[1] == "from" else detail[1], detail[2])
        elif opening := _FENCE.fullmatch(line):
            fence = opening[1]
        else:
            continue
        found[-1].lines = (found[-1].lines[0], number + 1)
    return found
