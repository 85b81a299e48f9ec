"""The credentials that a workspace's memory holds."""

from autodream.logs.known_secrets import KnownSecrets
from autodream.memory.layout import MEMORY_ROLES
from autodream.store.snapshot import Snapshot


def known_secrets(snapshot: Snapshot) -> KnownSecrets:
    role = snapshot.workspace.layout.role
    return KnownSecrets(text for path, text in snapshot.files.items() if role(path) in MEMORY_ROLES)
