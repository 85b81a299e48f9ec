"""Taking a workspace from one version of the format to another. No file is removed on the way down."""

import json
from dataclasses import replace

from msgspec import Struct

from autodream.edits.pages import set_up
from autodream.errors import Failure
from autodream.exchange.bundle import is_newer, version_numbers
from autodream.memory.blocks import ID_COMMENT
from autodream.memory.index import parse_index
from autodream.memory.layout import MEMORY_ROLES
from autodream.store.commit import Changeset, Operation, commit
from autodream.store.damage import intact_draft
from autodream.store.snapshot import Snapshot
from autodream.verify.change import Author


class Migrated(Struct):
    found: int  # the version
    files: list[str]  # that changed
    diff: str = ""


def migrate_workspace(snapshot: Snapshot, version: int, dry_run: bool) -> Migrated:
    workspace, layout = snapshot.workspace, snapshot.workspace.layout
    draft, found = intact_draft(snapshot), _version(snapshot)
    if version == 1:
        files = {
            path: ID_COMMENT.sub("", text) if layout.role(path) in MEMORY_ROLES else text
            for path, text in snapshot.files.items()
        }
        draft = replace(snapshot, files=files).draft()
    elif version == found and not parse_index(snapshot.files[layout.index]).damaged:
        return Migrated(found, [])
    else:
        set_up(draft, snapshot, snapshot.catalog)
        files = draft.finish()
        if version == 2:
            files[layout.index] = _second_version(files[layout.index])
    changed = sorted(path for path in files if files[path] != snapshot.files.get(path))
    if not changed:
        return Migrated(found, [])
    operation = Operation.begin(snapshot, "migrate", Author.DOWNGRADE if version == 1 else Author.OWNER, dry_run)
    operation = commit(Changeset.of(operation, draft, files))
    if version > found and not dry_run:
        workspace.resolve(layout.at("episodes")).mkdir(exist_ok=True)
    return Migrated(found, changed, operation.event.diff)


def _version(snapshot: Snapshot) -> int:
    layout = snapshot.workspace.layout
    if layout.index not in snapshot.files:
        return 1
    version = parse_index(snapshot.files[layout.index]).version
    if is_newer(version):
        raise Failure(f"{layout.index} is of version {version}, which is newer than this autodream; upgrade it.")
    return 3 if version_numbers(version) == (3, 0) else 2


def _second_version(text: str) -> str:
    index = json.loads(text) | {"version": "2.0"}
    del index["config"]
    for key in ("healthMetrics", "insights", "healthHistory"):
        del index["stats"][key]
    return json.dumps(index, ensure_ascii=False, indent=2) + "\n"
