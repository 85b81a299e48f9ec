"""Keeping the host's trust in the memory files.

OpenClaw records the hash of each memory file that its own tools write. If they later find other content there, it
labels the file untrusted for good, and an untrusted MEMORY.md is silently left out of every prompt.
"""

import os
import time
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from autodream.errors import Failure
from autodream.hosts.openclaw.config import HostConfig
from autodream.hosts.openclaw.handover import LARGEST_FILE, check_gateway, write_through_host
from autodream.hosts.openclaw.program import HostError, find_program
from autodream.hosts.plain import PlainFolder
from autodream.memory.merge import merge
from autodream.store.disk import encode, read_text, replace_file, sha256_of
from autodream.store.state import is_admitted
from autodream.store.workspace import Workspace

if TYPE_CHECKING:
    from autodream.hosts.openclaw.database import Locked, Provenance

_ATTEMPTS = 3
_COPY = "admitted-memory.bak"
_RECHECK_SECONDS = 60
_OVERRIDE = "`--write-direct` goes ahead, but OpenClaw then stops trusting the file at the agent's next edit"


class Trust(Enum):
    UNTRACKED = auto()
    TRUSTED = auto()
    STALE = auto()  # trusted, but changed since the host last wrote it
    UNTRUSTED = auto()


TROUBLES = {
    Trust.STALE: "{path} was edited outside OpenClaw, which will stop trusting it at the agent's next edit.",
    Trust.UNTRUSTED: "OpenClaw has labelled {path} untrusted, and leaves it out of conversations.",
}
REMEDY = "Read it through and mend that with `autodream admit {path}`, at a terminal."


class TrustedFiles(PlainFolder):
    def __init__(self, workspace: Workspace, config: HostConfig, agent: str | None, write_direct: bool) -> None:
        super().__init__(workspace)
        self.config, self.agent = config, agent  # no agent if the workspace is nobody's
        self.trouble = ""  # why the records could not be read
        self._write_direct = write_direct
        self._records: dict[str, Provenance] | Locked | None = None
        self._reached_at: float | None = None

    def absence(self) -> str:
        """Why OpenClaw can do nothing for this workspace. Empty if it can."""
        if not find_program():
            return "the `openclaw` command is not on the PATH"
        return "" if self.agent else f"no OpenClaw agent has {self.workspace.root} as its workspace"

    def require_agent(self) -> str:
        """The workspace's agent. Raises HostError if OpenClaw can do nothing for it."""
        if (absence := self.absence()) or not self.agent:
            raise HostError(absence)
        return self.agent

    def trust_in(self, path: str) -> Trust:
        """As of this instant."""
        self._records = None
        record = self._record(path)
        if record is None:
            return Trust.UNTRACKED
        if not record.is_trusted:
            return Trust.UNTRUSTED
        return Trust.TRUSTED if record.digest == sha256_of(encode(self._text(path))) else Trust.STALE

    def loading_trouble(self, path: str) -> Literal["", "unloaded", "at_risk"]:
        try:
            trust = self.trust_in(path)
        except Failure:  # its records are locked, which a write will say
            return ""
        return "unloaded" if trust is Trust.UNTRUSTED else "at_risk" if trust is Trust.STALE else ""

    def check_writable(self, paths: Sequence[str]) -> list[str]:
        warnings = []
        for path in paths:
            trust = self.trust_in(path)
            if trust in TROUBLES and path != self.workspace.layout.main:  # which has an alarm of its own
                warnings.append(f"{TROUBLES[trust].format(path=path)} {REMEDY.format(path=path)}")
            elif trust is Trust.TRUSTED and self._write_direct:
                warnings.append(f"{path} is written directly, so OpenClaw stops trusting it at the agent's next edit.")
            elif trust is Trust.TRUSTED:
                self._check_reachable(path)
        return [*warnings, self.trouble] if self.trouble else warnings

    def tracks(self, path: str) -> bool:
        return self._record(path) is not None or bool(self.trouble)

    def distrusts(self, path: str) -> bool:
        record = self._record(path)
        if record is None or record.is_trusted:
            return False
        return not is_admitted(self.workspace, path, self._text(path))

    def write(self, path: str, current: str, text: str) -> bool:
        if self._write_direct:
            return False
        for _ in range(_ATTEMPTS):
            if self.agent is None or self.trust_in(path) is not Trust.TRUSTED:
                return False
            try:
                is_written = write_through_host(self.workspace, self.agent, self._real(path), current, text)
            except HostError as error:
                raise Failure(f"OpenClaw could not write {path} ({error}); {_OVERRIDE}") from error
            self._reached_at, latest = time.monotonic(), self._text(path)
            if latest == text or (is_written and latest != current):
                return True
            # Starting the job takes seconds, and the agent has edited the file in them.
            text, current = merge(current, text, latest).text, latest
        raise Failure(f"OpenClaw did not write {path} in {_ATTEMPTS} attempts; {_OVERRIDE}")

    def trust_again(self, path: str, text: str) -> None:
        # The file is gone for an instant, so a copy outlasts any kill.
        copy = self.workspace.resolve(self.workspace.state_path(_COPY))
        try:
            agent = self.require_agent()
            if self.config.get("tools", "exec", "applyPatch", "enabled") is False:
                raise HostError("its settings deny the tool apply_patch")
            replace_file(copy, encode(text))
            is_written = write_through_host(self.workspace, agent, self._real(path), text, text, relabel=True)
        except HostError as error:
            raise Failure(f"OpenClaw could not write {path}: {error}.") from error
        finally:
            # The script may have stopped halfway: it adds a line end, deletes the file, and writes it anew.
            if copy.exists() and self._text(path) in ("", f"{text}\n"):
                replace_file(self.workspace.resolve(path), encode(text))
            copy.unlink(missing_ok=True)
        if not is_written:
            raise Failure(f"{path} has changed since it was shown. Run the command again.")
        if self.trust_in(path) is not Trust.TRUSTED:
            raise Failure(f"OpenClaw still does not trust {path}. Its text is unchanged.")

    def _check_reachable(self, path: str) -> None:
        try:
            self.require_agent()
            if len(encode(self._text(path))) > LARGEST_FILE:
                raise HostError(f"the file is over the limit of {LARGEST_FILE:,} bytes for that")
            if self._reached_at is None or time.monotonic() - self._reached_at > _RECHECK_SECONDS:
                check_gateway()
                self._reached_at = time.monotonic()
        except HostError as error:
            raise Failure(
                f"{path} must be written through OpenClaw's gateway to stay trusted, and cannot be: {error}. "
                f"Mend that and run again. {_OVERRIDE}.",
                cause="gateway",
            ) from error

    def _record(self, path: str) -> "Provenance | None":
        from autodream.hosts.openclaw.database import Locked, read_records  # SQLite, which a quiet night can spare

        if self._records is None:
            try:
                self._records, self.trouble = read_records(self.config.state, self.workspace.root), ""
            except Locked as locked:
                self._records = locked  # kept, so that each log does not wait again
            except Failure as failure:
                self._records, self.trouble = {}, str(failure)
        if isinstance(self._records, Locked):
            raise self._records
        return self._records.get(self._real(path)) if self._records else None

    def _real(self, path: str) -> str:
        """The host keeps its record under the name that a link leads to."""
        root = self.workspace.root
        real = Path(os.path.realpath(root / path))
        return real.relative_to(root).as_posix() if real.is_relative_to(root) else path

    def _text(self, path: str) -> str:
        return read_text(self.workspace.resolve(path)) or ""
