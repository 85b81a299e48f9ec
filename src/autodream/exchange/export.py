"""Writing a workspace's memory into one JSON file."""

import contextlib
import itertools
import json
import re
import socket
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from autodream.errors import Failure
from autodream.exchange.bundle import LARGEST_BUNDLE
from autodream.exchange.layers import FOLDERS, Layer, layer_of
from autodream.memory.archive import parse_archive
from autodream.memory.document import Document
from autodream.memory.index import VERSION, parse_index
from autodream.store.disk import replace_file
from autodream.store.listing import MEGABYTE
from autodream.store.snapshot import Snapshot
from autodream.store.workspace import Workspace
from autodream.text.lines import split_lines

_NAME = re.compile(r"export-(\d{4}-\d\d-\d\d)(?:-(\d+))?\.json")


class Exported(NamedTuple):
    path: Path
    files: list[str]
    warnings: list[str]


def export_bundle(snapshot: Snapshot, wanted: Collection[Layer], dry_run: bool) -> Exported:
    workspace, layout = snapshot.workspace, snapshot.workspace.layout
    layers: dict[str, Any] = {layer: {"files": {}} for layer in (Layer.EPISODIC, Layer.TOPICS) if layer in wanted}
    files = {path: layer for path in sorted(snapshot.files) if (layer := layer_of(path, layout)) and layer in wanted}
    if not files:
        raise Failure("There is nothing to export: the workspace has no file in these layers.")
    for path, layer in files.items():
        described = _describe(workspace, path, snapshot.files[path], layer)
        if layer in FOLDERS:
            stem = path[len(layout.at(FOLDERS[layer])) : -len(".md")]
            layers.setdefault(layer, {"files": {}})["files"][stem] = described
        else:
            layers[layer] = described
    now = workspace.now().astimezone(UTC)
    bundle = {
        "version": VERSION,
        "exportedAt": f"{now:%Y-%m-%dT%H:%M:%SZ}",
        "sourceInstance": _instance_name(snapshot.files.get(layout.index, "")) or socket.gethostname(),
        "layers": layers,
    }
    data = json.dumps(bundle, ensure_ascii=False, indent=2).encode("utf-8", "replace") + b"\n"
    warnings = list(snapshot.warnings)
    if len(data) > LARGEST_BUNDLE:
        warnings.append(f"An import takes at most {LARGEST_BUNDLE // MEGABYTE} MB; split this bundle with --only.")
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (layout.at(f"export-{now.date()}{suffix}.json") for suffix in suffixes)
    target = workspace.resolve(next(name for name in names if name not in snapshot.off_limits))
    if not dry_run:
        replace_file(target, data)
    return Exported(target, list(files), warnings)


def newest_export(workspace: Workspace) -> Path:
    folder = workspace.layout.at("")
    names = (_NAME.fullmatch(path.removeprefix(folder)) for path, _ in workspace.walk())
    newest = max(filter(None, names), key=lambda name: (name[1], int(name[2] or 1)), default=None)
    if newest is None:
        raise Failure(f"No bundle was named, and {workspace.root / folder} holds no export-YYYY-MM-DD.json.")
    return workspace.resolve(folder + newest[0])


def _describe(workspace: Workspace, path: str, text: str, layer: Layer) -> dict[str, Any]:
    if layer is Layer.INDEX:
        entries = len(parse_index(text).records)
    else:
        entries = len(parse_archive(text) if layer is Layer.ARCHIVE else Document(text).entries)
    modified = datetime.fromtimestamp(workspace.resolve(path).stat().st_mtime, UTC).date().isoformat()
    return {
        "content": text,
        "metadata": {"lines": len(split_lines(text)), "entries": entries, "lastModified": modified},
    }


def _instance_name(index: str) -> str:
    """Read from the file itself, since parsing the index fills in a default."""
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads(index.removeprefix("\ufeff"))["config"]["instanceName"] or "")
    return ""
