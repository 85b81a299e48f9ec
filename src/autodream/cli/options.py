"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from autodream.edits.batch import Mode

WorkspaceArgument = Annotated[
    Path | None,
    typer.Argument(
        help="The folder with MEMORY.md and memory/. Default: the current one if it has them, else OpenClaw's.",
        show_default=False,
    ),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object, on failure too.")]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and write nothing.")]
TodayOption = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="Act as if this were the date.")]
ModelOption = Annotated[
    str | None,
    typer.Option(metavar="SPEC", help="anthropic/ID, openai/ID, openclaw, openclaw/PROVIDER/ID or offline."),
]
ModeOption = Annotated[
    Mode, typer.Option(metavar="auto|first|lite|full", help="auto is first until one dream has completed, then lite.")
]
RescanFlag = Annotated[bool, typer.Option("--rescan", help="Read every log again.")]
RereadOption = Annotated[
    list[str] | None, typer.Option("--reread", metavar="LOG", help="Read this log again. May be given several times.")
]
WriteDirectFlag = Annotated[
    bool,
    typer.Option(
        "--write-direct", help="Write even if OpenClaw cannot be reached; it may then stop loading MEMORY.md."
    ),
]
AgentOption = Annotated[str | None, typer.Option(metavar="ID", help="Use this OpenClaw agent's workspace.")]
