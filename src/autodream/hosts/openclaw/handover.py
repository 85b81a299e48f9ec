"""Having the host write a file with its own tool, which keeps its record of that file true.

A script job does it, with no model. The text waits in a file and not in the script, whose size is limited and which the
host stores. So one write replaces the whole file, and a kill at any instant leaves it wholly old or wholly new.
"""

import contextlib
import json
from pathlib import Path

from autodream.hosts.openclaw.program import HostError, add_job, call
from autodream.store.disk import replace_file
from autodream.store.workspace import Workspace

LARGEST_FILE = 1_500_000  # bytes; the script may make 200 tool calls, and reads 32 KB with each


def check_gateway() -> None:
    if call("cron", "status").get("triggersEnabled") is False:
        raise HostError("its setting cron.triggers.enabled is false")


def write_through_host(
    workspace: Workspace, agent: str, path: str, before: str, after: str, relabel: bool = False
) -> bool:
    """False, with nothing written, if the file no longer holds `before`. To `relabel` it, the host makes it anew."""
    name = workspace.state_path("journal.handover")
    handover = workspace.resolve(name)
    content = json.dumps({"path": path, "before": before, "after": after, "relabel": relabel}, ensure_ascii=False)
    replace_file(handover, content.encode("utf-8", "replace"))
    script = Path(__file__).with_name("write_file.js").read_text(encoding="utf-8")
    try:
        # By its key, a job that a killed run left behind is used again, and then removed.
        job_id = add_job(
            *("--name=autodream-write", f"--declaration-key=autodream:write:{agent}"),
            *(f"--agent={agent}", "--every=24h", "--disabled", "--session=isolated", "--no-deliver"),
            f"--tools=read,write{',apply_patch' if relabel else ''}",
            *("--script-tool-budget=200", "--script", "-"),
            stdin=f"const HANDOVER = {json.dumps(name)};\n{script}",
        )
        try:
            finished = call("cron", "run", job_id, "--wait", "--poll-interval=300ms")
            if (summary := finished.get("run", {}).get("summary")) == "no apply_patch":
                raise HostError("its settings deny the tool apply_patch")
            return bool(summary == "written")
        finally:
            with contextlib.suppress(HostError):
                call("cron", "rm", job_id)
    finally:
        handover.unlink(missing_ok=True)
