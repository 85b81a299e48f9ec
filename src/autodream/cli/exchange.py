"""`autodream export`, `import` and `migrate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from autodream.cli.options import AgentOption, DryRunFlag, JsonFlag, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import counted, show
from autodream.exchange.bundle import read_bundle
from autodream.exchange.export import export_bundle, newest_export
from autodream.exchange.importing import Imported, import_bundle
from autodream.exchange.layers import Layer, choose_layers
from autodream.exchange.migrating import migrate_workspace
from autodream.hosts.choice import open_workspace
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.store.access import held

_Only = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="LAYERS", help=f"Only these, separated by commas: {', '.join(Layer)}."),
]
_Except = Annotated[list[str] | None, typer.Option("--except", metavar="LAYERS", help="All layers but these.")]


def export(
    workspace: WorkspaceArgument = None,
    only: _Only = None,
    without: _Except = None,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
) -> None:
    """Copy memory into one file, memory/export-DATE.json. It is exact, so it holds any credential that memory does."""
    wanted = choose_layers(only or (), without or ())
    with held(open_workspace(workspace, agent=agent), dry_run) as snapshot:
        path, files, warnings = export_bundle(snapshot, wanted, dry_run)
    message = f"{'Would export' if dry_run else 'Exported'} {len(files)} file{'s' * (len(files) > 1)} to {path}"
    result = {"status": "exported", "dryRun": dry_run, "bundle": str(path), "files": files, "warnings": warnings}
    show(as_json, {**result, "message": message}, "\n".join([message, *warnings]))


def import_(
    bundle: Annotated[
        Path | None,
        typer.Argument(help="A file that `export` wrote. Default: the workspace's newest.", show_default=False),
    ] = None,
    workspace: WorkspaceArgument = None,
    only: _Only = None,
    without: _Except = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Go on even with more than 10 conflicts.")] = False,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Merge a bundle into memory, after a backup. Of two wordings of one entry, the one referenced later wins."""
    if bundle and workspace is None and bundle.is_dir():
        bundle, workspace = None, bundle
    # The index dates and relates the entries of the other layers, so it comes along unless it is refused.
    wanted = choose_layers([*only, Layer.INDEX] if only else (), without or ())
    opened = open_workspace(workspace, agent=agent, write_direct=write_direct)
    if bundle and not bundle.exists() and (opened.root / bundle).exists():
        bundle = opened.root / bundle
    path = bundle or newest_export(opened)
    contents = read_bundle(path, opened.layout)
    with held(opened, dry_run) as snapshot:
        done = import_bundle(snapshot, contents, wanted, is_confirmed=yes, dry_run=dry_run)
    if done.status == "imported" and not dry_run:
        refresh_dashboard(opened)
    message = "\n".join(_import_lines(done, f"{path.name} (from {contents.source})", dry_run))
    show(as_json, {**structs.asdict(done), "dryRun": dry_run, "bundle": str(path), "message": message}, message)
    raise typer.Exit(1 if done.status == "stopped" else 0)


def migrate(
    workspace: WorkspaceArgument = None,
    version: Annotated[
        int,
        typer.Option(
            "--to",
            min=1,
            max=3,
            metavar="1|2|3",
            help="2 takes the newer keys out of the index; 1 takes the id comments out of the Markdown.",
        ),
    ] = 3,
    dry_run: DryRunFlag = False,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Bring a workspace to another version of the format. A dream upgrades it too."""
    opened = open_workspace(workspace, agent=agent, write_direct=write_direct)
    with held(opened, dry_run) as snapshot:
        done = migrate_workspace(snapshot, version, dry_run)
    message = f"Nothing needs to change for version {version}."
    if done.files:
        verb = "Would migrate" if dry_run else "Migrated"
        message = f"{verb} from version {done.found} to {version}, writing {', '.join(done.files)}."
        if not dry_run:
            message += " `autodream undo` reverses it."
            refresh_dashboard(opened)
    result = {"status": "migrated" if done.files else "unchanged", "dryRun": dry_run, "from": done.found, "to": version}
    lines = [done.diff if dry_run else "", message, *snapshot.warnings]
    details = {"files": done.files, "diff": done.diff, "warnings": snapshot.warnings, "message": message}
    show(as_json, result | details, "\n".join(filter(None, lines)))


def _import_lines(done: Imported, name: str, dry_run: bool) -> Iterator[str]:
    if done.status == "stopped":
        yield f"Nothing was imported: {name} has {len(done.conflicts)} conflicts. Add --yes to settle them as listed."
    elif done.status == "unchanged":
        yield f"Nothing to import: {name} adds nothing to this memory."
    else:
        yield f"{'Would import' if dry_run else 'Imported'} {name}: {counted(done.changes)}."
    for conflict in done.conflicts:
        yield f"Conflict over {conflict.id}; the {conflict.winner} text wins ({conflict.reason}):"
        yield f"  local:  {conflict.local}\n  bundle: {conflict.bundle}"
    if done.renumbered:
        pairs = [f"{old} → {new}" for old, new in done.renumbered.items()]
        more = f" and {len(pairs) - 10} more" if len(pairs) > 10 else ""
        yield f"Ids already in use here were replaced: {', '.join(pairs[:10])}{more}."
    if done.protected:
        yield "Protected entries that it brings in:"
        yield from (f"  {entry.id} ({', '.join(entry.marks)}) {entry.text}" for entry in done.protected)
    yield from done.warnings
    if done.status == "imported" and not dry_run:
        yield "`autodream undo` reverses it." + (f" The earlier files are in {done.backup}/." if done.backup else "")
