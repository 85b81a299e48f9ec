"""`autodream repair`."""

from typing import Annotated, cast

import typer

from autodream.cli.options import AgentOption, JsonFlag, TodayOption, WorkspaceArgument, WriteDirectFlag
from autodream.cli.output import can_ask, show
from autodream.errors import BadUsage
from autodream.exchange.repair import repairing
from autodream.exchange.repair.joining import Choice, Clash
from autodream.hosts.choice import open_workspace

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
    opened = open_workspace(workspace, today, agent, write_direct)
    told, renumbered = repairing.repair(opened, lambda clashes: _choices(clashes, keep or [], as_json), accept_loss)
    message = "\n".join(told) or "Nothing needs repair."
    show(
        as_json, {"status": "repaired" if told else "unchanged", "renumbered": renumbered, "message": message}, message
    )


def _choices(clashes: list[Clash], keep: list[str], as_json: bool) -> dict[str, Choice]:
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
    return cast(dict[str, Choice], choices)
