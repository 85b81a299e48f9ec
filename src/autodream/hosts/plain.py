"""A folder on a machine without a host. Its logs may have come from OpenClaw, so it has that log filter."""

from collections.abc import Collection

from autodream.errors import Failure
from autodream.logs.passage import LogFilter
from autodream.store.disk import read_text
from autodream.store.host import Host
from autodream.store.workspace import Workspace

USER_FILE = "USER.md"


class PlainFolder(Host):
    name = "OpenClaw"  # whose load cap it is measured against
    owners: Collection[str] = ()  # their ids on the chat channels

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def loaded_beside(self) -> dict[str, str]:
        try:
            return {USER_FILE: read_text(self.workspace.root / USER_FILE) or ""}
        except (OSError, Failure):
            return {}

    @property
    def log_filter(self) -> LogFilter:
        from autodream.hosts.openclaw.log_filter import log_filter  # a quiet night opens no log

        return log_filter(self.owners, self.workspace.settings.timezone)
