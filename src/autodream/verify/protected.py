"""The protected text as of the last commit, and the check that nobody has removed any since."""

from collections.abc import Mapping

from msgspec import Struct

from autodream.errors import Violation
from autodream.memory.blocks import ID_COMMENT
from autodream.memory.dream_log import split_reports
from autodream.memory.index import ID
from autodream.memory.layout import MEMORY_ROLES, Layout, Role
from autodream.memory.memory import Memory
from autodream.text.lines import bare_lines, shorten
from autodream.text.masking import mask
from autodream.text.phrases import Phrases

DREAM_LOG = "dream-log"


class ProtectedText(Struct, frozen=True):
    id: str  # an entry's, or DREAM_LOG
    file: str
    section: str
    text: str


class Protected(Struct):
    version: int = 1
    present: list[ProtectedText] = []
    removed: list[ProtectedText] = []  # by someone else; kept so that `restore` can bring it back


def protected_after(
    memory: Memory, files: Mapping[str, str], earlier: Protected, before: Mapping[str, str]
) -> Protected:
    """The protected text after a commit from `before` to `files`."""
    layout = memory.layout
    entries = (memory.entry(record.id) for record in memory.index.live if "PERMANENT" in record.marks)
    present = [ProtectedText(e.id, e.path, memory.page(e.path).section_of(e.block), e.block.raw) for e in entries if e]
    present += [
        ProtectedText(DREAM_LOG, layout.dream_log, "", report)
        for report in split_reports(files.get(layout.dream_log, ""))[1:]
    ]
    removed = earlier.removed + missing(earlier.present, before, layout)
    return Protected(present=present, removed=missing(list(dict.fromkeys(removed)), files, layout))


def missing(protected: list[ProtectedText], files: Mapping[str, str], layout: Layout) -> list[ProtectedText]:
    """Text that the owner has only moved or indented is not missing."""

    def lines_in(*roles: Role) -> set[str]:
        return {_bare(line) for path in files if layout.role(path) in roles for line in bare_lines(files[path])}

    def is_within(kept: ProtectedText, lines: set[str]) -> bool:
        return all(_bare(line) in lines or _bare(mask(line)) in lines for line in bare_lines(kept.text))

    suspects = [kept for kept in protected if kept.text.strip() not in files.get(kept.file, "")]
    if not suspects:
        return []
    in_memory, in_reports = lines_in(*MEMORY_ROLES), lines_in(Role.REPORT)
    return [kept for kept in suspects if not is_within(kept, in_reports if kept.id == DREAM_LOG else in_memory)]


def restorable(protected: Protected, files: Mapping[str, str], layout: Layout) -> list[ProtectedText]:
    """What others have removed, whether or not a dream has run since."""
    return missing(list(dict.fromkeys(protected.removed + protected.present)), files, layout)


def removed_by_others(
    protected: Protected, files: Mapping[str, str], layout: Layout, words: Phrases
) -> list[Violation]:
    found = []
    for kept in missing(protected.present, files, layout):
        if kept.id == DREAM_LOG:
            found.append(Violation("append-only", words("damage.report", file=kept.file, id=kept.id)))
        else:
            text = shorten(mask(kept.text), 120)
            found.append(Violation("permanent", words("damage.permanent", file=kept.file, id=kept.id, text=text)))
    return list(dict.fromkeys(found))


def _bare(line: str) -> str:
    return ID.sub("", ID_COMMENT.sub("", line)).strip()  # a repair on another machine may have renumbered it
