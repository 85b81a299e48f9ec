"""Connecting a workspace to the host's conversations and search hits. Nothing is opened until it is asked for."""

from datetime import datetime
from functools import partial

from autodream.store.host import Hit
from autodream.store.workspace import Workspace


def attach_sources(workspace: Workspace) -> None:
    workspace.conversation_times = partial(conversation_times, workspace)
    workspace.search_hits = partial(search_hits, workspace)
    if workspace.settings.transcripts:
        from autodream.hosts.openclaw.transcripts import Transcripts

        workspace.sources = [Transcripts(workspace)]


def conversation_times(workspace: Workspace, since: datetime | None) -> list[datetime]:
    from autodream.hosts.openclaw import transcripts

    return transcripts.conversation_times(workspace, since)


def search_hits(workspace: Workspace) -> list[Hit]:
    from autodream.hosts.openclaw import database

    return database.search_hits(workspace.root)
