"""`autodream doctor`."""

from typing import TYPE_CHECKING

import typer

from autodream.cli.options import AgentOption, JsonFlag, ModelOption, WorkspaceArgument
from autodream.cli.output import explaining, failure_result, show
from autodream.cli.wiring import choose_model, host_of, open_workspace
from autodream.errors import Failure
from autodream.models.protocol import Request, ToolSpec
from autodream.store.access import take_snapshot
from autodream.store.damage import damage_to_memory
from autodream.store.state import STATE, State, load
from autodream.store.workspace import Workspace

if TYPE_CHECKING:
    from autodream.hosts.openclaw.checks import Finding

_READY = ToolSpec("ready", "Say that you are ready.", {"type": "object", "properties": {}})
_PROBE = Request("This is a test of the connection.", "Call the tool `ready`.", [_READY], [], 1000, 90)


def doctor(
    workspace: WorkspaceArgument = None, model: ModelOption = None, as_json: JsonFlag = False, agent: AgentOption = None
) -> None:
    """Check the skill, the nightly job, the model and how OpenClaw loads MEMORY.md. Makes one tiny model request.

    Exits 1 if there is a problem, and gives the remedy for each.
    """
    with explaining(as_json):
        findings = _examine(open_workspace(workspace, agent=agent), model)
    lines = [
        f"{'❌' if remedy else '✅'} {name}: {detail}" + (f"\n   {remedy}" if remedy else "")
        for name, (detail, remedy) in findings.items()
    ]
    checks = [
        {"name": name, "ok": not remedy, "detail": detail, "remedy": remedy or None}
        for name, (detail, remedy) in findings.items()
    ]
    is_well = all(check["ok"] for check in checks)
    show(as_json, {"ok": is_well, "checks": checks}, "\n".join(lines))
    raise typer.Exit(0 if is_well else 1)


def _examine(workspace: Workspace, model: str | None) -> dict[str, "Finding"]:
    from autodream.hosts.openclaw import checks

    host, root = host_of(workspace), workspace.root
    if host.agent and not host.absence():
        findings = {"skill": checks.check_skill(root, host.agent), "job": checks.check_job(host.config, host.agent)}
    else:
        remedy = "The skill and the job need OpenClaw; `autodream run` works without it."
        findings = {"host": checks.Finding(f"Not usable: {host.absence()}.", remedy)}
    findings["model"] = checks.Finding(*_ask_model(workspace, model))
    # An agent that relays a failure has done its job, so the host counts that run as ok.
    state = load(workspace, STATE, State) or State()
    findings["last dream"] = (
        checks.Finding(f"Failed on {state.last_failure}", "Mend the cause, then run `autodream run`.")
        if state.last_failure
        else checks.Finding(f"{state.last_dream:%Y-%m-%d %H:%M}." if state.last_dream else "None yet.")
    )
    snapshot = take_snapshot(workspace)
    for _, message in damage_to_memory(snapshot, snapshot.draft()):
        problem, _, remedy = message.partition(". `")
        findings["memory"] = checks.Finding(f"{problem}.", f"`{remedy}.")
    agent = host.agent or host.config.default_agent
    findings["size"] = checks.check_loaded_whole(host.config, agent, root, workspace.budget.chars)
    findings["trust"] = checks.check_trusted(host, workspace.layout.main)
    if host.config.values:
        findings["built-in dreaming"] = checks.check_built_in_dreaming(host.config)
        findings["lossless-claw"] = checks.check_lossless_claw(host.config)
    return findings


def _ask_model(workspace: Workspace, spec: str | None) -> tuple[str, str]:
    remedy = "Mend that, or set another `model` in .autodream.json."
    try:
        model = choose_model(workspace, spec)
        if model is None:
            return "offline, which needs no connection.", ""
        reply = model.complete(_PROBE)
    except Failure as failure:
        return failure_result(failure)["message"], remedy
    return (f"{model.name} answers.", "") if reply.calls else (f"{model.name} answers, but calls no tool.", remedy)
