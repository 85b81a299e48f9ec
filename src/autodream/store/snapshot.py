"""The memory files and our state, as they were at one moment."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

from autodream.logs.passage import Passage
from autodream.memory.draft import Draft
from autodream.memory.forgotten import format_of
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.log_names import log_day
from autodream.memory.redactor import Redactor
from autodream.store.ledger import Cache, Ledger
from autodream.store.listing import Listing, read_files
from autodream.store.pending import Pending
from autodream.store.state import CACHE, LEDGER, PENDING, PROTECTED, STAGED, STATE, Staged, State, check_version, load
from autodream.store.workspace import Workspace
from autodream.text.languages import Catalog, load_catalog
from autodream.text.lines import digest
from autodream.text.phrases import Phrases
from autodream.verify.change import Author, Change
from autodream.verify.protected import Protected

SEARCHED_ROLES = MEMORY_ROLES | {Role.DERIVED}


@dataclass(frozen=True)
class Snapshot(Listing):
    workspace: Workspace
    state: State
    ledger: Ledger
    protected: Protected
    staged: Staged
    pending: Pending
    cache: Cache
    redactor: Redactor
    damaged: Sequence[str]  # names of state files that could not be used

    def change(self, after: Mapping[str, str], author: Author, **more: Any) -> Change:
        """From these files to others, as the verifier is given it."""
        workspace, preserve = self.workspace, self.workspace.settings.preserve_patterns
        return Change(
            workspace.layout,
            self.files,
            after,
            workspace.budget,
            preserve,
            author=author,
            today=workspace.today,
            **more,
        )

    def draft(self) -> Draft:
        workspace = self.workspace
        preserve = workspace.settings.preserve_patterns
        return Draft(
            self.files, workspace.layout, workspace.today, preserve, self.state.next_id, self.redactor, self.edit_time
        )

    def language(self, unread: Sequence[Passage] = ()) -> str | None:
        """The owner's: as set, else as the last dream found it if nothing is new, else that of memory and logs."""
        chosen = self.workspace.settings.language
        if chosen or (self.state.has_dreamed and not unread):
            return chosen or self.state.language
        from autodream.text.detection import detect_language  # a quiet night reads only its own language's file

        lines = self.files.get(self.workspace.layout.main, "").splitlines()
        notes = "\n".join(line.partition("<!--")[0] for line in lines if not line.startswith(("#", "_")))
        logs = "\n".join(passage.text for passage in unread[-300:] if not passage.is_quoted)
        return detect_language(notes[:12_000] + "\n" + logs[-6_000:])

    @property
    def catalog(self) -> Catalog:
        return load_catalog(self.language())

    @cached_property
    def words(self) -> Phrases:
        return Phrases(self.catalog)

    def edit_time(self, path: str) -> datetime:
        """When someone last changed a page. A file's time that cannot be right still orders it among the logs."""
        if (changed := self.times.get(path)) is None:
            return self.workspace.now()
        time, last = self._local(changed), self.state.last_dream
        if not self._is_plausible(time.date()):
            days = [last.date() if last else date(1970, 1, 2)]
            for file, item in self.logs.items():
                with contextlib.suppress(OSError):
                    days += filter(None, [log_day(file)]) if item.stat().st_mtime <= changed else []
            time = datetime.combine(min(max(days), self.workspace.today), time.timetz())
        return time

    def time_on(self, day: date, changed: float) -> float:
        """A log's file time as a time of its day; 0 if it was changed on another."""
        time = self._local(changed)
        is_usable = time.date() == day or not self._is_plausible(time.date())
        return datetime.combine(day, time.timetz()).timestamp() if is_usable else 0.0

    def _local(self, timestamp: float) -> datetime:
        return datetime.fromtimestamp(timestamp, self.workspace.now().tzinfo)

    def _is_plausible(self, day: date) -> bool:
        return (self.state.last_dream.date() if self.state.last_dream else date.min) <= day <= self.workspace.today


def quick_snapshot(workspace: Workspace) -> Snapshot:
    """Its redactor knows the credentials in memory, but not yet those that only logs name."""
    listing = read_files(workspace)
    check_version(workspace.layout.forgotten, format_of(listing.files.get(workspace.layout.forgotten, "")))
    damaged: list[str] = []
    state = load(workspace, STATE, State, damaged.append) or State()
    ledger = load(workspace, LEDGER, Ledger, damaged.append) or Ledger()
    protected = load(workspace, PROTECTED, Protected, damaged.append) or Protected()
    staged = load(workspace, STAGED, Staged, damaged.append) or Staged()
    pending = load(workspace, PENDING, Pending, damaged.append) or Pending()
    cache = load(workspace, CACHE, Cache)
    cache = cache if cache and cache.is_current else Cache()
    pages = {path: text for path, text in listing.files.items() if workspace.layout.role(path) in SEARCHED_ROLES}
    redactor = Redactor({path: text for path, text in pages.items() if cache.clean_pages.get(path) != digest(text)})
    found = listing.files, listing.times, listing.logs, listing.off_limits, listing.strays, listing.excluded
    return Snapshot(
        *found, listing.warnings, workspace, state, ledger, protected, staged, pending, cache, redactor, damaged
    )
