"""autodream inside a real gateway. The tests share one installed workspace, and run in order."""

import itertools
import json

import pytest

from autodream.hosts.choice import open_workspace
from autodream.hosts.openclaw.handover import write_through_host
from autodream.hosts.openclaw.trust import Trust
from support import MEMORY

pytestmark = pytest.mark.host
_DAYS = itertools.count(1)


@pytest.fixture(scope="module")
def installed(gateway):
    """What `install` printed, where the prompt-only skill had its job."""
    gateway.workspace.write("MEMORY.md", MEMORY)
    log(gateway, "The spare key is with Odile.")
    gateway.openclaw(
        *("cron", "add", "--name=auto-memory-dream", "--cron=0 4 * * *", "--session=isolated", "--no-deliver"),
        "--message=Read skills/openclaw-auto-dream/references/dream-prompt.md and follow it.",
    )
    return gateway.autodream("install")


@pytest.fixture(autouse=True)
def fresh_script(gateway, installed):
    gateway.model.reset()


def log(gateway, line):
    gateway.workspace.log(line, day=f"2026-03-{next(_DAYS):02}")


def jobs(gateway):
    return [job for job in gateway.openclaw("cron", "list", "--all")["jobs"] if "dream" in job["name"].lower()]


def our_job(gateway):
    (job,) = (job for job in jobs(gateway) if job.get("declarationKey") == "autodream:nightly:main")
    return job


def run_job(gateway):
    return gateway.openclaw("cron", "run", our_job(gateway)["id"], "--wait", "--poll-interval=500ms")["run"]


def agent_edits(gateway, line):
    gateway.use_tool("write", path="MEMORY.md", content=f"{gateway.workspace.read()}- {line}\n")
    assert line in gateway.workspace.read()


def test_install_dreams_and_sets_up_the_skill_and_the_job(gateway, installed):
    assert "The spare key is with Odile." in gateway.workspace.read()
    assert "Disabled the prompt-only skill's job" in installed
    assert "autodream" in [skill["name"] for skill in gateway.openclaw("skills", "list", "--eligible")["skills"]]
    (job,) = (job for job in jobs(gateway) if job["name"] == "auto-memory-dream" and job["enabled"])
    zone = json.loads((gateway.state / "openclaw.json").read_text())["agents"]["defaults"]["userTimezone"]
    assert (job["schedule"]["expr"], job["schedule"]["tz"]) == ("0 4 * * *", zone)
    assert (job["sessionTarget"], job["delivery"]["mode"]) == ("isolated", "announce")
    assert (job["payload"]["kind"], job["payload"]["timeoutSeconds"]) == ("agentTurn", 600)


def test_doctor_finds_nothing_wrong(gateway):
    checks = {check["name"]: check for check in json.loads(gateway.autodream("doctor", "--json"))["checks"]}
    assert checks["model"]["detail"].startswith("openclaw answers.") and "privacy" not in checks
    assert checks["built-in dreaming"]["detail"] == "Off."
    assert not [job for job in jobs(gateway) if job.get("declarationKey", "").startswith("memory-core")]


def test_the_job_waits_for_a_slow_dream_and_returns_its_message(gateway):
    log(gateway, "The clay order goes out on Fridays.")
    gateway.model.dream_seconds = 11
    run = run_job(gateway)
    assert run["status"] == "ok"
    assert "The clay order goes out on Fridays." in run["summary"]
    assert "The clay order goes out on Fridays." in gateway.workspace.read()


def test_dream_now_in_chat_uses_the_hosts_model_without_its_tools(gateway):
    log(gateway, "Tobiah teaches the evening class.")
    gateway.model.dream_seconds = 11
    assert "Tobiah teaches the evening class." in gateway.say("dream now")
    assert "Tobiah teaches the evening class." in gateway.workspace.read()
    (request,) = gateway.model.dream_requests
    assert not request.get("tools")
    assert [message["role"] for message in request["messages"]] == ["user"]


def test_memory_stays_loaded_when_a_dream_falls_between_the_agents_edits(gateway):
    agent_edits(gateway, "Sweep the yard")
    log(gateway, "The celadon glaze needs 1260 degrees.")
    assert "celadon" in run_job(gateway)["summary"]
    agent_edits(gateway, "Oil the hinges")
    prompt = gateway.next_prompt()
    assert "The celadon glaze needs 1260 degrees." in prompt
    assert "Oil the hinges" in prompt


def test_memory_stays_loaded_after_an_undo(gateway):
    assert "celadon" in gateway.workspace.read()
    gateway.autodream("undo")
    agent_edits(gateway, "Label the shelves")
    prompt = gateway.next_prompt()
    assert "Label the shelves" in prompt
    assert "celadon" not in prompt


def test_the_host_writes_a_large_file_exactly_and_only_over_what_we_saw(gateway, monkeypatch):
    for name, value in gateway.env.items():
        monkeypatch.setenv(name, value)
    workspace, path = open_workspace(None), "memory/recipes.md"
    large = "\ufeff" + "Glaze 釉薬 😀 `${x}` \\ é\r\n\r\n" * 4000 + "😀" * 20_000
    gateway.workspace.write(path, "")
    assert write_through_host(workspace, "main", path, "", large)
    assert not write_through_host(workspace, "main", path, large[:-1], "lost")
    assert workspace.host.write(path, large, large + "end")
    assert gateway.workspace.read(path) == large + "end"
    assert workspace.host.trust_in(path) is Trust.TRUSTED


def test_silent_says_nothing_unless_the_dream_fails(gateway):
    gateway.autodream("install", "--notify=silent")
    assert gateway.autodream("run", "--unattended") == "NO_REPLY\n"
    assert "celadon" in gateway.workspace.read()
    assert run_job(gateway).get("summary", "NO_REPLY") == "NO_REPLY"
    log(gateway, "The market stall is number 14.")
    gateway.model.refuses_dreams = True
    assert "The scripted model refuses" in run_job(gateway)["summary"]
    assert "market stall" not in gateway.workspace.read()


def test_the_command_payload_needs_no_agent_turn(gateway):
    gateway.autodream("install", "--payload=command", "--notify=summary")
    log(gateway, "Wholesale orders ship in crates.")
    gateway.model.refuses_dreams = True
    run = run_job(gateway)
    assert run["status"] == "error"
    assert "The scripted model refuses" in run["summary"]
    gateway.model.reset()
    assert "Wholesale orders ship in crates." in run_job(gateway)["summary"]
    assert not [prompt for prompt in gateway.prompts() if "--unattended" in prompt]


def test_a_direct_write_does_unload_memory_and_doctor_says_so(gateway):
    """The control: without it, the tests above would also pass on a host that never withdraws its trust."""
    agent_edits(gateway, "Sieve the slip")
    log(gateway, "The van is due for service in May.")
    gateway.autodream("run", "--write-direct")
    agent_edits(gateway, "Wedge the clay")
    assert "Kiln firing" not in gateway.next_prompt()
    assert "labelled MEMORY.md untrusted" in gateway.autodream("doctor", "--model=offline", exit_code=1)


def test_the_remedy_brings_memory_back(gateway):
    before = gateway.workspace.read()
    assert "trusts MEMORY.md again" in gateway.at_terminal("admit", "MEMORY.md")
    assert gateway.workspace.read() == before and "Kiln firing" in gateway.next_prompt()


def test_uninstall_leaves_memory_alone(gateway):
    before = gateway.workspace.files()
    gateway.autodream("uninstall")
    assert not [job for job in jobs(gateway) if job.get("declarationKey", "").startswith("autodream")]
    del before["skills/autodream/SKILL.md"]
    assert gateway.workspace.files() == before


def test_a_stopped_gateway_stops_the_dream_before_any_request(gateway):
    agent_edits(gateway, "Order cones")
    gateway.stop()
    gateway.model.reset()
    log(gateway, "Studio rent rises in June.")
    assert "Gateway not reachable" in gateway.autodream("run", exit_code=1)
    assert not gateway.model.requests
