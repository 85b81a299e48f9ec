"""Looking at a dream before it happens: its prompt, its cost, and what it would leave out."""

from autodream.actions.audit import omissions
from autodream.cli import options as flags
from autodream.cli.output import show
from autodream.cli.progress import describe
from autodream.dream import pipeline
from autodream.dream.night import Options, begin
from autodream.edits.batch import Mode
from autodream.engines.limits import unknown_price
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import api_model, choose_model, with_reviewer
from autodream.models.protocol import OFFLINE


def prompt(
    workspace: flags.WorkspaceArgument = None,
    mode: flags.ModeOption = Mode.AUTO,
    model: flags.ModelOption = None,
    today: flags.TodayOption = None,
    rescan: flags.RescanFlag = False,
    agent: flags.AgentOption = None,
) -> None:
    """Print the prompt for the next dream's first batch. Sends nothing."""
    opened = open_workspace(workspace, today, agent)
    chosen = choose_model(opened, model) or api_model("anthropic")
    request = pipeline.first_request(
        begin(opened, Options(mode, dry_run=True, rescan=rescan), for_a_model=True), chosen
    )
    print(f"{request.instructions}\n\n{request.prompt}")


def estimate(
    workspace: flags.WorkspaceArgument = None,
    mode: flags.ModeOption = Mode.AUTO,
    model: flags.ModelOption = None,
    rescan: flags.RescanFlag = False,
    as_json: flags.JsonFlag = False,
    agent: flags.AgentOption = None,
) -> None:
    """Say what the next dream would cost. Sends nothing."""
    opened = open_workspace(workspace, agent=agent)
    options = with_reviewer(Options(mode, dry_run=True, rescan=rescan), opened)
    chosen = choose_model(opened, model)
    night = begin(opened, options, for_a_model=chosen is not None)
    name, logs = chosen.name if chosen else OFFLINE, night.backlog.pending()
    expected = pipeline.estimate(night, chosen)
    result = dict(zip(("requests", "inputTokens", "outputTokens", "cost"), expected, strict=True))
    text = f"{logs} unread log(s) with {name}: {describe(expected)}"
    if (expected.cost or 0) > opened.settings.max_cost:
        text += f" A run stops at ${opened.settings.max_cost:g} (maxCost), and the next goes on from there."
    if chosen and expected.cost is None:
        text = f"{text} {unknown_price(chosen, opened.settings)}".strip()
    show(as_json, {"model": name, "logs": logs, **result}, text)


def omitted(
    workspace: flags.WorkspaceArgument = None, as_json: flags.JsonFlag = False, agent: flags.AgentOption = None
) -> None:
    """List all log text that no model has seen or will see, with the reason."""
    items = omissions(open_workspace(workspace, agent=agent))
    ends = [f"-{item.last_line}" if item.last_line > item.line else "" for item in items]
    lines = [f"{item.file}:{item.line}{end}  {item.why}  {item.preview}" for item, end in zip(items, ends, strict=True)]
    listed = [dict(zip(("file", "line", "why", "size", "preview", "lastLine"), item, strict=True)) for item in items]
    show(as_json, {"omitted": listed}, "\n".join(map(str.rstrip, lines)) or "Nothing is left out.")
