"""A folder on a machine without a host. Its logs may have come from OpenClaw, so it has that log filter."""

from autodream.logs.passage import LogFilter
from autodream.store.host import Host
from autodream.store.workspace import Workspace


class PlainFolder(Host):
    name = "OpenClaw"  # whose load cap it is measured against

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def log_filter(self) -> LogFilter:
        from autodream.hosts.openclaw.log_filter import LOG_FILTER  # a quiet night opens no log

        return LOG_FILTER
