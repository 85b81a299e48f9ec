"""Where things live in a workspace, and what each path is for. Paths are relative, with forward slashes."""

import functools
import re
from enum import Enum, auto
from urllib.parse import unquote

from msgspec import Struct

from autodream.memory.log_names import is_only_a_log, log_days

SERIES_FOLDER = "/topics/series/"
_NOT_LOG_FOLDER = re.compile(r"\..*|dreaming|topics|episodes|skill-drafts|(.*[-_.])?backups?([-_.].*)?", re.I)
_USUAL_LOG = re.compile(r"/\d{4}-\d\d-\d\d\.md")
_LINK = re.compile(r"\]\(<?([^()<>#\n]{1,200}\.md)|\[\[([^\[\]|#\n]{1,200})|(?<![\w./-])([\w./-]{1,200}\.md)")


class Role(Enum):
    MAIN = auto()
    PAGE = auto()  # procedures, topic files and the owner's own notes
    EPISODE = auto()
    DERIVED = auto()  # the user model and skill drafts: inferred from memory, and no part of it
    ARCHIVE = auto()  # also the file of what is forgotten
    REPORT = auto()
    INDEX = auto()
    BACKUP = auto()
    LOG = auto()
    OTHER = auto()  # in the memory folder, but not ours to edit
    OUTSIDE = auto()


ENTRY_ROLES = frozenset({Role.MAIN, Role.PAGE})
MEMORY_ROLES = ENTRY_ROLES | {Role.EPISODE}


class Layout(Struct, frozen=True):
    main: str = "MEMORY.md"
    folder: str = "memory"

    def at(self, name: str) -> str:
        return f"{self.folder}/{name}"

    @property
    def procedures(self) -> str:
        return self.at("procedures.md")

    @property
    def user_model(self) -> str:
        return self.at("user-model.md")

    @property
    def archive(self) -> str:
        return self.at("archive.md")

    @property
    def forgotten(self) -> str:
        return self.at(".autodream/forgotten.txt")

    @property
    def dream_log(self) -> str:
        return self.at("dream-log.md")

    @property
    def dashboard(self) -> str:
        return self.at("dashboard.html")

    @property
    def index(self) -> str:
        return self.at("index.json")

    @property
    def main_backup(self) -> str:
        return self.at(self.main.rpartition("/")[2] + ".bak")

    @property
    def index_backup(self) -> str:
        return self.index + ".bak"

    @property
    def contents(self) -> str:
        return self.at("topics/all-pages.md")

    def is_topic(self, path: str) -> bool:
        return path.startswith(self.at("topics/"))

    @functools.cache  # noqa: B019  # asked of every record, and many share a target
    def is_shelf(self, path: str) -> bool:
        """Whether it is a page to which text moves from MEMORY.md, and from which it may return."""
        return self.is_topic(path) and SERIES_FOLDER not in path

    @functools.cache  # noqa: B019  # a process has a few layouts, and asks about each log several times
    def role(self, path: str) -> Role:
        if path == self.main:
            return Role.MAIN
        if path == self.forgotten:
            return Role.ARCHIVE
        if _USUAL_LOG.fullmatch(path, len(self.folder)) and path.startswith(self.folder) and log_days(path):
            return Role.LOG  # as below, but there are thousands
        if not path.startswith(self.folder + "/") or not is_plain_path(path):
            return Role.OUTSIDE
        inner = path[len(self.folder) + 1 :].lower()
        *folders, name = inner.split("/")
        if any(part.startswith(".") for part in (*folders, name)):
            return Role.OTHER
        if name.endswith(".bak"):
            return Role.BACKUP
        if inner == "index.json":
            return Role.INDEX
        if is_only_a_log(inner) and all(map(may_hold_logs, folders)):
            return Role.LOG
        if not name.endswith(".md"):
            return Role.OTHER
        if inner == "archive.md":
            return Role.ARCHIVE
        if re.fullmatch(r"dream-log(-archive.*)?\.md", inner):
            return Role.REPORT
        if inner == "user-model.md" or folders[:1] == ["skill-drafts"]:
            return Role.DERIVED
        if folders[:1] == ["episodes"]:
            return Role.EPISODE
        if folders[:1] == ["topics"]:
            return Role.PAGE
        return Role.PAGE if all(map(may_hold_logs, folders)) else Role.OTHER


def is_plain_path(path: str) -> bool:
    """Whether a path stays below its starting folder, and can be a name on every system."""
    parts = path.split("/")
    has_bad_part = any(part in ("", ".", "..") or len(part.encode("utf-8", "replace")) > 220 for part in parts)
    return not has_bad_part and not re.search(r"[\\\x00-\x1f\ud800-\udfff]|^[A-Za-z]:", path)


def may_hold_logs(folder_name: str) -> bool:
    return not _NOT_LOG_FOLDER.fullmatch(folder_name)


def linked_pages(text: str, layout: Layout) -> list[str]:
    """Paths in scope that the text names. They need not exist."""
    paths = []
    linking = "\n".join([line for line in text.split("\n") if ".md" in line or "[[" in line])
    for target, wiki_name, mention in _LINK.findall(linking):
        name = unquote(target or mention or wiki_name.removesuffix(".md") + ".md").removeprefix("./")
        path = layout.at(name) if wiki_name and not name.startswith(layout.at("")) else name
        if layout.role(path) is Role.PAGE:
            paths.append(path)
    return list(dict.fromkeys(paths))
