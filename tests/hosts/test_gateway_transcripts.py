import json
from datetime import date

import pytest

from autodream.hosts.openclaw.database import reading, search_hits

pytestmark = pytest.mark.host

FACT = "My sister Ana lives in Porto."


def test_what_the_owner_said_is_remembered_and_nothing_from_jobs_or_other_senders(gateway):
    gateway.workspace.configure(transcripts=True)
    # The host compresses only large rows. The padding is a line that the log filters drop.
    gateway.say(f"{FACT}\n[media attached: {'media/pot.jpg ' * 900}]", session="chat")
    options = ["--name=digest", "--at=1h", "--session=isolated", "--message=The job likes plums.", "--no-deliver"]
    gateway.openclaw("cron", "run", gateway.openclaw("cron", "add", *options)["id"], "--wait")
    # With no chat channel, the one other sender that a gateway can have is another session.
    relayed = {"sessionKey": "agent:main:chat", "message": "The visitor likes figs.", "idempotencyKey": "visit"}
    relayed["inputProvenance"] = {"kind": "inter_session", "sourceSessionKey": "agent:main:visitor"}
    gateway.openclaw("gateway", "call", "agent", "--params", json.dumps(relayed), "--expect-final", "--timeout=300000")

    with reading(gateway.state / "agents/main/agent/openclaw-agent.sqlite") as database:
        rows = database.execute(
            "SELECT session_key, event_json FROM transcript_events JOIN session_windows USING (session_id)"
        )
        stored = [(key, text or "") for key, text in rows]
    assert ("agent:main:chat", "") in stored and not any(FACT in text for _, text in stored)
    assert any(":cron:" in key and "plums" in text for key, text in stored)
    assert any(key == "agent:main:chat" and "figs" in text for key, text in stored)

    result = json.loads(gateway.autodream("run", "--json"))
    [fact] = [change for change in result["changes"] if FACT in change["text"]]
    assert all(change["text"].endswith((FACT, "Noted.")) for change in result["changes"])
    assert "agent:main:chat" in gateway.autodream("why", fact["id"])
    sent = json.dumps(gateway.model.dream_requests)
    assert FACT in sent and "plums" not in sent and "figs" not in sent
    assert json.loads(gateway.autodream("run", "--json"))["status"] == "skipped"


def test_the_hosts_search_hits_are_read(gateway):
    gateway.workspace.log("Glaze ships monthly from Harbour Supplies.", day=date.today())
    gateway.openclaw("memory", "search", "glaze")
    [hit] = search_hits(gateway.state, gateway.workspace.root.resolve())
    assert (hit.path, hit.start_line, len(hit.days)) == (f"memory/{date.today()}.md", 1, 1)
