"""A workspace on disk: its settings, and the only way from a relative path to a real one."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from autodream.errors import Unsafe, Violation
from autodream.memory.layout import Layout, Role
from autodream.store.host import Host
from autodream.store.settings import Settings
from autodream.verify.change import Budget


@dataclass(frozen=True)
class Workspace:
    root: Path  # resolved
    settings: Settings
    open_host: Callable[["Workspace"], Host]
    warnings: Sequence[str] = ()  # from opening it
    assumed_day: date | None = None

    @cached_property
    def host(self) -> Host:
        return self.open_host(self)

    @cached_property
    def layout(self) -> Layout:
        return self.settings.layout

    @property
    def budget(self) -> Budget:
        return Budget(self.settings.max_chars, self.settings.max_lines)

    def now(self) -> datetime:
        zone = ZoneInfo(self.settings.timezone) if self.settings.timezone else None
        now = datetime.now().astimezone(zone).replace(microsecond=0)
        return datetime.combine(self.assumed_day, now.timetz()) if self.assumed_day else now

    @cached_property
    def today(self) -> date:
        return self.now().date()

    def state_path(self, name: str) -> str:
        return self.layout.at(f".autodream/{name}")

    def excludes(self, name: str) -> bool:
        """A log or a conversation, by our settings or by the host's."""
        return self.settings.excludes(name) or self.host.withholds(name)

    def resolve(self, path: str) -> Path:
        """The real location of a path. A link must lead to a file of the same sort, within scope."""
        role = self.layout.role(path)
        prefix = str(self.root).rstrip(os.sep) + os.sep
        real = os.path.realpath(prefix + path)
        inner = real[len(prefix) :].replace(os.sep, "/") if real.startswith(prefix) else ""
        real_role = role if inner == path else self.layout.role(inner)
        is_same_sort = real_role is role or (role, real_role) == (Role.MAIN, Role.PAGE)
        if role is Role.OUTSIDE or not is_same_sort:
            raise Unsafe(
                [Violation("scope", f"{path} leads outside the memory files, so it is neither read nor written")]
            )
        return Path(real)

    def walk(self, warn: Callable[[str], None] = lambda warning: None) -> Iterator[tuple[str, os.DirEntry[str]]]:
        """Everything in the memory folder but dot-files. Links to folders are listed and not followed."""
        folders = [self.layout.folder] if self.resolve(self.state_path("")[:-1]).parent.is_dir() else []
        while folders:
            folder = folders.pop()
            try:
                listing = list(os.scandir(self.root / folder))
            except PermissionError:
                if folder == self.layout.folder:
                    raise
                warn(f"{folder}/ cannot be opened, and is left unread.")
                continue
            for item in listing:
                if item.name.startswith("."):
                    continue
                if item.is_dir(follow_symlinks=False):
                    folders.append(f"{folder}/{item.name}")
                else:
                    yield f"{folder}/{item.name}", item
