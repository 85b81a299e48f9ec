"""OpenClaw as a `Host`. A quiet night uses little of it, so the other modules are imported when they are asked for."""

import os
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from autodream.hosts.openclaw.config import SPEC, WORKSPACE_LOG, HostConfig
from autodream.hosts.openclaw.program import find_program
from autodream.hosts.openclaw.trust import TrustedFiles
from autodream.logs.passage import ParsedLog
from autodream.memory.conventions import USUAL_LOAD_CAP
from autodream.models.protocol import Model
from autodream.store.host import Finding, Hit, JobChoices, Tell
from autodream.store.workspace import Workspace

_SMALLEST_BUDGET = 200


class OpenClaw(TrustedFiles):
    def __init__(self, config: HostConfig, agent: str | None, write_direct: bool, workspace: Workspace) -> None:
        super().__init__(workspace, config, agent, write_direct)
        self.load_cap = config.load_caps(agent)[0] if agent else USUAL_LOAD_CAP
        self.owners = config.owners
        self.is_home = bool(agent and config.values) or config.is_unreadable

    def conversations(self, warn: Tell, is_read: Callable[[str, str], bool]) -> Iterable[ParsedLog]:
        from autodream.hosts.openclaw.transcripts import read_conversations

        return read_conversations(self.workspace, warn, is_read)

    def withholds(self, conversation: str) -> bool:
        return conversation.startswith("conversation/") and conversation.rpartition("/")[2] in self._withheld

    @cached_property
    def _withheld(self) -> set[str]:
        from autodream.hosts.openclaw.withheld import withheld_sessions

        return withheld_sessions(self.config, self.agent) if self.agent else set()

    def conversation_times(self, since: datetime | None) -> Sequence[datetime]:
        from autodream.hosts.openclaw.transcripts import conversation_times

        return conversation_times(self.workspace, since)

    def search_hits(self) -> Sequence[Hit]:
        from autodream.hosts.openclaw.database import search_hits

        return search_hits(self.config.state, self.workspace.root)

    def model(self, spec: str | None) -> Model | None:
        is_offered = bool(self.config.values and find_program()) if spec is None else names_openclaw(spec)
        if not is_offered:
            return None
        from autodream.hosts.openclaw.model import HostModel

        agent = self.agent or self.config.default_agent
        return HostModel(spec or SPEC, self.config, agent, self.workspace.settings.context_tokens)

    def install(self, job: JobChoices, dry_run: bool, tell: Tell) -> str:
        from autodream.hosts.openclaw.installing import install

        return install(self, job, dry_run, tell)

    def uninstall(self, dry_run: bool, tell: Tell) -> bool:
        from autodream.hosts.openclaw.installing import uninstall

        return uninstall(self, dry_run, tell)

    def findings(self) -> dict[str, Finding]:
        from autodream.hosts.openclaw.checks import findings

        return findings(self)


def names_openclaw(spec: str) -> bool:
    return spec.partition("/")[0] == SPEC


def is_present(config: HostConfig, root: Path) -> bool:
    return bool(
        config.values or os.path.lexists(config.state) or os.path.lexists(root / WORKSPACE_LOG) or find_program()
    )


def usual_settings(config: HostConfig, agent: str) -> dict[str, Any]:
    defaults = {"maxChars": max(_SMALLEST_BUDGET, config.load_caps(agent)[0] * 9 // 10)}
    try:
        return {**defaults, "timezone": ZoneInfo(config.get("agents", "defaults", "userTimezone")).key}
    except (TypeError, KeyError, ValueError, OSError):  # the host too then takes the machine's zone
        return defaults
