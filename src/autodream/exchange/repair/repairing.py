"""`repair`: finish a merge, replace damaged state, and rebuild the index."""

from collections.abc import Callable, Mapping

from autodream.exchange.repair.git import Git
from autodream.exchange.repair.joining import Choice, Clash
from autodream.exchange.repair.merge import UnfinishedMerge
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.store.access import locked, take_snapshot
from autodream.store.commit import Changeset, Operation, commit
from autodream.store.damage import damaged_state, refuse_losses
from autodream.store.recovery import accept_losses
from autodream.store.salvage import salvage
from autodream.store.workspace import Workspace
from autodream.verify.change import Author

Choose = Callable[[list[Clash]], Mapping[str, Choice]]


def repair(workspace: Workspace, choose: Choose, accept_loss: bool) -> tuple[list[str], dict[str, str]]:
    """Returns what to tell the owner, and the ids that have changed."""
    with locked(workspace):
        told, renumbered = _finish_merge(workspace, choose)
        snapshot = take_snapshot(workspace)
        told += salvage(snapshot, damaged_state(snapshot, whole_history=True))
        if accept_loss:
            told += accept_losses(take_snapshot(workspace))
        snapshot = take_snapshot(workspace)
        draft = snapshot.draft()
        refuse_losses(snapshot, draft)
        if draft.index.damaged:
            commit(Changeset.of(Operation.begin(snapshot, "repair", Author.OWNER), draft))
            told.append(f"{draft.layout.index} was damaged, and is rebuilt. A copy is beside it.")
        if told:
            refresh_dashboard(workspace)
    return told, renumbered


def _finish_merge(workspace: Workspace, choose: Choose) -> tuple[list[str], dict[str, str]]:
    layout, snapshot = workspace.layout, take_snapshot(workspace)
    git = Git(workspace.root, [layout.main, layout.folder])
    merge = UnfinishedMerge.find(snapshot, git)
    if merge is None:
        return [], {}
    joined = merge.finish(choose(merge.clashes))
    refresh_dashboard(workspace)
    git.mark_resolved([*joined.files, *snapshot.files, layout.dashboard])
    count = len(joined.renumbered)
    told = [f"Joined both sides: memory has {joined.entries} entries" + (f", {count} with new ids." if count else ".")]
    told += joined.warnings
    if left := sorted(git.unmerged()):
        told.append(f"These are not autodream's, and are left for you to merge: {', '.join(left)}.")
    if merge.commit:
        told.append("Now commit the result; in a rebase, with `git rebase --continue`.")
    return told, joined.renumbered
