"""Looking at a dream before it happens: its prompt, its cost, and what it would leave out."""

from autodream.cli.options import (
    AgentOption,
    JsonFlag,
    ModelOption,
    ModeOption,
    RescanFlag,
    TodayOption,
    WorkspaceArgument,
)
from autodream.cli.output import explaining, show
from autodream.cli.progress import describe
from autodream.cli.wiring import choose_model, open_workspace
from autodream.dream.run import Options, begin
from autodream.edits.batch import Batch, Mode
from autodream.models.choice import OFFLINE, api_model
from autodream.store.access import take_snapshot


def prompt(
    workspace: WorkspaceArgument = None,
    mode: ModeOption = Mode.AUTO,
    model: ModelOption = None,
    today: TodayOption = None,
    rescan: RescanFlag = False,
    agent: AgentOption = None,
) -> None:
    """Print the prompt for the next dream's first batch. Sends nothing."""
    from autodream.dream.steps import Steps
    from autodream.engines.model import ModelEngine

    with explaining():
        opened = open_workspace(workspace, today, agent)
        chosen = choose_model(opened, model) or api_model("anthropic")
        run = begin(opened, chosen.name, Options(mode, dry_run=True, rescan=rescan))
        steps = Steps(run, chosen)
        assert isinstance(steps.engine, ModelEngine)
        batches = steps.engine.plan(run.mode, run.backlog.passages, run.draft) or [Batch(run.mode)]
        request = steps.engine.request(steps.editor(batches[0]))
    print(f"{request.instructions}\n\n{request.prompt}")


def estimate(
    workspace: WorkspaceArgument = None,
    mode: ModeOption = Mode.AUTO,
    model: ModelOption = None,
    rescan: RescanFlag = False,
    as_json: JsonFlag = False,
    agent: AgentOption = None,
) -> None:
    """Say what the next dream would cost. Sends nothing."""
    from autodream.dream.steps import Steps

    with explaining(as_json):
        opened = open_workspace(workspace, agent=agent)
        chosen = choose_model(opened, model)
        run = begin(opened, chosen.name if chosen else OFFLINE, Options(mode, dry_run=True, rescan=rescan))
        steps = Steps(run, chosen)
        expected = steps.estimate(steps.engine.plan(run.mode, run.backlog.passages, run.draft))
    result = dict(zip(("requests", "inputTokens", "outputTokens", "cost"), expected, strict=True))
    text = f"{run.logs_pending} unread log(s) with {run.model}: {describe(expected)}"
    if (expected.cost or 0) > opened.settings.max_cost:
        text += f" A run stops at ${opened.settings.max_cost:g} (maxCost), and the next goes on from there."
    show(as_json, {"model": run.model, "logs": run.logs_pending, **result}, text)


def omitted(workspace: WorkspaceArgument = None, as_json: JsonFlag = False, agent: AgentOption = None) -> None:
    """List all log text that no model has seen or will see, with the reason."""
    from autodream.actions.omitted import omissions

    with explaining(as_json):
        items = omissions(take_snapshot(open_workspace(workspace, agent=agent)))
    ends = [f"-{item.last_line}" if item.last_line > item.line else "" for item in items]
    lines = [f"{item.file}:{item.line}{end}  {item.why}  {item.preview}" for item, end in zip(items, ends, strict=True)]
    listed = [dict(zip(("file", "line", "why", "size", "preview", "lastLine"), item, strict=True)) for item in items]
    show(as_json, {"omitted": listed}, "\n".join(map(str.rstrip, lines)) or "Nothing is left out.")
