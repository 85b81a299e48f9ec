"""`autodream repair`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, cast

import typer

from autodream.cli.dashboard import FILE_NAME, refresh
from autodream.cli.exchange import settle_budget
from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import can_ask, explaining, show
from autodream.cli.wiring import open_workspace
from autodream.errors import BadUsage
from autodream.store.access import locked, take_snapshot
from autodream.store.commit import Operation, Revision, commit
from autodream.store.damage import damaged_state, refuse_losses
from autodream.store.salvage import salvage
from autodream.store.workspace import Workspace
from autodream.verify.change import Author

if TYPE_CHECKING:
    from autodream.exchange.repair.joining import Choice, Clash

_CHOICES = ("1", "2", "both")


def repair(
    workspace: WorkspaceArgument = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[ID=]1|2|both",
            help="Which version stays of an entry that was changed both ways. Without ID, of all.",
        ),
    ] = None,
    accept_loss: Annotated[
        bool, typer.Option("--accept-loss", help="Take a large loss of entries as meant, and go on without them.")
    ] = False,
    as_json: JsonFlag = False,
    today: TodayOption = None,
    agent: AgentOption = None,
    write_direct: WriteDirectFlag = False,
) -> None:
    """Join two machines' dreams after a git pull, and replace damaged state files."""
    from autodream.store.recovery import accept_losses

    with explaining(as_json), locked(opened := open_workspace(workspace, today, agent, write_direct)):
        told, renumbered = _finish_merge(opened, keep or [], as_json)
        snapshot = take_snapshot(opened)
        told += salvage(snapshot, damaged_state(snapshot, whole_history=True))
        told += accept_losses(take_snapshot(opened)) if accept_loss else []
        draft = (snapshot := take_snapshot(opened)).draft()
        refuse_losses(snapshot, draft)
        if draft.index.damaged:
            commit(Revision.of(Operation.begin(snapshot, "repair", Author.OWNER), draft))
            told.append(f"{draft.layout.index} was damaged, and is rebuilt. A copy is beside it.")
        if told:
            refresh(opened)
    message = "\n".join(told) or "Nothing needs repair."
    show(
        as_json, {"status": "repaired" if told else "unchanged", "renumbered": renumbered, "message": message}, message
    )


def _finish_merge(workspace: Workspace, keep: list[str], as_json: bool) -> tuple[list[str], dict[str, str]]:
    from autodream.exchange.repair.git import Git
    from autodream.exchange.repair.merge import UnfinishedMerge

    layout, snapshot = workspace.layout, take_snapshot(workspace)
    git = Git(workspace.root, [layout.main, layout.folder])
    merge = UnfinishedMerge.find(snapshot, git)
    if merge is None:
        return [], {}
    joined = merge.finish(_choices(merge.clashes, keep, as_json), partial(settle_budget, snapshot))
    refresh(workspace)
    git.mark_resolved([*joined.files, *snapshot.files, layout.at(FILE_NAME)])
    count = len(joined.renumbered)
    told = [f"Joined both sides: memory has {joined.entries} entries" + (f", {count} with new ids." if count else ".")]
    told += joined.warnings
    if left := sorted(git.unmerged()):
        told.append(f"These are not autodream's, and are left for you to merge: {', '.join(left)}.")
    if merge.commit:
        told.append("Now commit the result; in a rebase, with `git rebase --continue`.")
    return told, joined.renumbered


def _choices(clashes: list["Clash"], keep: list[str], as_json: bool) -> dict[str, "Choice"]:
    given = {entry_id: choice for entry_id, _, choice in (word.strip().rpartition("=") for word in keep)}
    if not set(given.values()) <= set(_CHOICES):
        raise BadUsage("--keep takes 1, 2 or both, perhaps after an id: --keep mem_007=2.")
    choices = {clash.id: given.get(clash.id) or given.get("") for clash in clashes}
    questions = {
        clash.id: f"{clash.id} was changed both ways:\n  1: {clash.first}\n  2: {clash.second}"
        for clash in clashes
        if not choices[clash.id]
    }
    if questions and not can_ask(as_json):
        how = (
            f"Nothing was changed. Choose with --keep {next(iter(questions))}=1, =2 or =both; `--keep both` is for all."
        )
        raise BadUsage("\n".join([*questions.values(), how]))
    for entry_id, question in questions.items():
        while choices[entry_id] not in _CHOICES:
            choices[entry_id] = typer.prompt(f"{question}\nKeep 1, 2 or both?", default="both").strip()
    return cast(dict[str, "Choice"], choices)
