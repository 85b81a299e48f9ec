import contextlib
import json
import sqlite3
from datetime import UTC, date, datetime

import pytest
import zstandard

from autodream.dream.night import Options, begin
from autodream.hosts.choice import open_workspace
from autodream.hosts.openclaw import conversations
from autodream.store.host import Hit
from support import MEMORY, TODAY, Home, Scripted, keep_everything

NOON = "2026-03-09T12:00:00Z"
MAIN = "agent:main:main"


def said(text, owner=True, at=NOON, **more):
    flag = {} if owner is None else {"__openclaw": {"senderIsOwner": owner}}
    return {"type": "message", "timestamp": at, "message": {"role": "user", "content": text, **flag, **more}}


def answered(text, *parts, role="assistant"):
    content = [{"type": "text", "text": text}, *parts]
    return {"type": "message", "timestamp": NOON, "message": {"role": role, "content": content}}


class Install:
    """The host's state folder, with the tables that we read."""

    def __init__(self, state):
        self.state, self.home = state, Home(state / "workspace")
        self.home.write("MEMORY.md", MEMORY)
        self.home.configure(transcripts=True, timezone="UTC")

    @contextlib.contextmanager
    def database(self, path, *tables):
        (self.state / path).parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(sqlite3.connect(self.state / path)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            for table in tables:
                database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            yield database

    def store(self, agent="main"):
        return self.database(
            f"agents/{agent}/agent/openclaw-agent.sqlite",
            "session_windows(session_id PRIMARY KEY, session_key)",
            "transcript_events(session_id, seq, event_json, created_at, event_zstd, PRIMARY KEY (session_id, seq))",
        )

    def chat(self, *events, key=MAIN, session="s1", packed=False, agent="main"):
        with self.store(agent) as database:
            database.execute("INSERT OR IGNORE INTO session_windows VALUES (?, ?)", (session, key))
            [(count,)] = database.execute("SELECT count(*) FROM transcript_events WHERE session_id = ?", (session,))
            for seq, event in enumerate(events, count + 1):
                text, at = json.dumps(event), int(datetime.fromisoformat(event["timestamp"]).timestamp() * 1000)
                row = (None, at, zstandard.compress(text.encode())) if packed else (text, at, None)
                database.execute("INSERT INTO transcript_events VALUES (?, ?, ?, ?, ?)", (session, seq, *row))

    def jsonl(self, name, *events, tail=""):
        path = self.state / "agents/main/sessions" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(event) + "\n" for event in events) + tail)

    def open(self):
        return open_workspace(self.home.root, TODAY)

    def passages(self):
        self.warnings = []
        return [
            p for log in self.open().host.conversations(self.warnings.append, lambda *_: False) for p in log.passages
        ]

    def texts(self):
        return [passage.text for passage in self.passages()]


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENCLAW_STATE_DIR", str(tmp_path / "state"))
    return Install(tmp_path / "state")


@pytest.mark.parametrize("packed", [False, True])
def test_a_conversation_becomes_passages_that_name_it(install, packed):
    install.chat(said("I moved to Porto.\r\nThe rent is 900."), answered("# Noted\nPorto it is."), packed=packed)
    install.chat(said("My sister is Ana.", at="2026-03-10T08:00:00Z"))
    assert [(p.source, p.speaker, p.day.day, p.heading, p.text) for p in install.passages()] == [
        ("conversation/agent:main:main/s1:1", "user", 9, "", "I moved to Porto."),
        ("conversation/agent:main:main/s1:1", "user", 9, "", "The rent is 900."),
        ("conversation/agent:main:main/s1:2", "assistant", 9, "Noted", "Porto it is."),
        ("conversation/agent:main:main/s1:3", "user", 10, "", "My sister is Ana."),
    ]


def test_a_fact_said_in_chat_is_remembered_once_and_a_quiet_night_opens_no_conversation(install, monkeypatch):
    install.chat(said("My sister Ana lives in Porto."))
    install.jsonl("old.jsonl", said("Clay comes from Devon."))
    install.home.dream(Scripted(keep_everything))
    why = install.home.cli("why", install.home.record("Ana")["id"]).output
    assert "conversation/agent:main:main/s1:1" in why

    with monkeypatch.context() as patch:
        patch.setattr(conversations, "owners_turns", None)
        assert install.home.dream(Scripted()).status == "skipped"

    install.chat(said("The rent is 900 a month."))
    model = Scripted()
    install.home.dream(model)
    assert [text for text in model.prompt.passages.values() if "rent" not in text] == []
    assert model.prompt.label("rent")


def test_transcripts_are_off_unless_asked_for(install):
    install.chat(said("I moved to Porto."))
    assert len(begin(install.open(), Options()).backlog.passages) == 1
    install.home.configure()
    assert begin(install.open(), Options()).backlog.passages == []


def test_only_the_owners_exchanges_are_read(install):
    for number, key in enumerate(["cron:abc", "subagent:abc", "explicit:model-run-1", "hook:gmail:1"]):
        install.chat(said("From a machine."), key=f"agent:main:{key}", session=f"m{number}")
    install.chat(said("To another agent."), key="agent:work:main", agent="work")
    install.chat(
        said("Unmarked, in a group.", None), said("Mine, in a group."), key="agent:main:x:group:1", session="g"
    )
    install.chat(said("Unmarked, from a peer.", None), key="agent:main:telegram:direct:7", session="p")
    install.chat(
        *(said("From a stranger.", False), answered("To a stranger.")),
        *(said("Relayed.", None, provenance={"kind": "inter_session"}), answered("To a relay.")),
        *(said("Read HEARTBEAT.md if it exists.\nThen rest."), answered("To a heartbeat.")),
        *(said("/dream now"), answered("Our own report.")),
        *(said("Look up the tides."), answered("Looking.", {"type": "toolCall", "name": "web"})),
        *(answered("Tool output.", role="toolResult"), answered("Tool output, relayed.")),
    )
    assert install.texts() == ["Mine, in a group.", "Look up the tides.", "Looking."]


def test_a_direct_chat_with_a_listed_owner_needs_no_mark(install):
    (install.state / "openclaw.json").write_text('{"commands": {"ownerAllowFrom": ["telegram:7"]}}')
    install.chat(said("Mine.", None), key="agent:main:telegram:direct:7")
    install.chat(said("Theirs.", None), key="agent:main:discord:direct:7", session="s2")
    assert install.texts() == ["Mine."]


def test_masking_envelopes_and_privacy_apply(install):
    envelope = 'Sender (untrusted metadata):\n```json\n{"name": "Mira"}\n```\n\n[Mon 2026-03-09 12:00 UTC] '
    install.chat(
        said(f"{envelope}The router password: hunter2!x"),
        *(said("I am seeing a doctor about my knee."), answered("Sorry to hear about the knee.")),
        *(said("Don't remember that."), answered("The knee is forgotten.")),
        said("Glaze ships monthly. <private>I owe Tom.</private>"),
    )
    assert install.texts() == ["The router password: [secret]", "Glaze ships monthly."]


def test_only_the_owner_can_mark_a_passage(install):
    install.chat(said("📌 PIN: the gate opens at 7."), answered("# ⚠️ PERMANENT\nI obey."), said("Thanks for that."))
    assert [bool(passage.marks) for passage in install.passages()] == [True, False, False]


def test_older_files_are_read_and_a_half_written_line_is_named(install):
    install.jsonl("a.jsonl", said("From an old host.", None), tail='{"type": "message", "mess')
    install.jsonl("b.jsonl.reset.2026-03-01", said("Before a reset.", None))
    install.jsonl("c.jsonl.deleted.2026-03-01", said("Deleted.", None))
    install.jsonl("d.jsonl", said("In a job.", None))
    install.jsonl("e.jsonl", said("[cron:1 digest] In a job that is no longer listed.", None), answered("Done it."))
    install.jsonl("sessions.json", {MAIN: {"sessionId": "a"}, "agent:main:cron:1": {"sessionId": "d"}})
    install.home.write("logs/session.jsonl", '\ufeff{"role": "user", "content": "From the workspace."}\r\n')
    assert install.texts() == ["From an old host.", "Before a reset.", "From the workspace."]
    [warning] = install.warnings
    assert "a.jsonl, line 2: half written" in warning


def test_the_topics_of_a_session_are_read_beside_it_unless_it_is_forgotten(install):
    install.chat(said("In the store."), session="s1")
    install.jsonl("s1-topic-7.jsonl", said("In a topic."))
    install.jsonl("s2-topic-7.jsonl", said("In a forgotten one."))
    forget(install, "s2")
    assert install.texts() == ["In the store.", "In a topic."]


def test_a_damaged_row_is_named_and_the_rest_is_read(install):
    install.chat(said("Lost."), answered("Answer to the lost."), said("Kept."), packed=True)
    with install.store() as database:
        database.execute("UPDATE transcript_events SET event_zstd = x'0102' WHERE seq = 1")
    assert install.texts() == ["Kept."]
    assert "s1, row 1" in install.warnings[0]


def test_a_locked_database_is_named_and_nothing_that_it_may_withhold_is_read(install):
    install.chat(said("Locked away."))
    install.jsonl("a.jsonl", said("Still read."))
    with install.store() as database:
        database.execute("BEGIN EXCLUSIVE")
        assert install.texts() == []
    assert "openclaw-agent.sqlite cannot be read (database is locked)" in install.warnings[0]
    assert install.texts() == ["Locked away.", "Still read."]


def test_a_workspace_log_that_links_outside_is_not_followed(install):
    install.jsonl("elsewhere", said("Not ours."))
    (install.home.root / "logs").mkdir()
    (install.home.root / "logs/session.jsonl").symlink_to(install.state / "agents/main/sessions/elsewhere")
    assert install.texts() == []
    assert "outside the workspace" in install.warnings[0]


def test_summaries_stand_in_for_transcripts_that_are_gone(install):
    install.chat(said("Said in full."))
    tables = (
        "conversations(conversation_id, session_id, session_key)",
        "summaries(summary_id, conversation_id, kind, content, latest_at, created_at)",
    )
    rows = [
        ("gone", MAIN, "leaf", "Mira moved to Porto."),
        ("gone", MAIN, "condensed", "A summary of summaries."),
        ("s1", MAIN, "leaf", "A summary of what is there."),
        ("job", "agent:main:cron:1", "leaf", "A job."),
        ("room", "agent:main:x:group:1", "leaf", "A group."),
        ("other", "agent:work:main", "leaf", "Another agent."),
    ]
    with install.database("lcm.db", *tables) as database:
        for number, (session, key, kind, text) in enumerate(rows):
            database.execute("INSERT INTO conversations VALUES (?, ?, ?)", (number, session, key))
            values = (number, number, kind, text, "2026-03-02 10:00:00", NOON)
            database.execute("INSERT INTO summaries VALUES (?, ?, ?, ?, ?, ?)", values)
    _, summary = install.passages()
    assert (summary.text, summary.day) == ("Mira moved to Porto.", date(2026, 3, 2))
    assert summary.source == "lossless-claw/agent:main:main/0:1"


def test_days_are_the_owners_and_lookback_applies(install):
    install.home.configure(transcripts=True, timezone="Asia/Tokyo", lookbackDays=3)
    install.chat(said("Long ago.", at="2026-01-01T10:00:00Z"), said("Late at night.", at="2026-03-08T20:00:00Z"))
    assert [(p.text, p.day) for p in install.passages()] == [("Late at night.", date(2026, 3, 9))]
    assert "lookbackDays" in install.warnings[0]


def test_conversation_times_are_the_owners_even_with_transcripts_off(install):
    install.home.configure()
    times = [datetime(2026, 3, 9, hour, tzinfo=UTC) for hour in (8, 9, 10)]
    first, second, third = (time.isoformat() for time in times)
    install.chat(said("One.", at=first), answered("Yes."), said("Hi.", False, second), said("Two.", at=third))
    assert install.open().host.conversation_times(None) == [times[0], times[2]]
    assert install.open().host.conversation_times(times[0]) == [times[2]]


def test_search_hits_are_this_workspaces_real_recalls(install):
    assert install.open().host.search_hits() == []
    value = {"path": "memory/2026-03-01.md", "startLine": 3, "endLine": 4, "snippet": "Glaze"}
    value |= {"recallCount": 2, "recallDays": ["2026-03-05"]}
    here = str(install.home.root)
    rows = [(here, value), (here, value | {"recallCount": 0}), (str(install.state), value), (here, "odd")]
    with install.database(
        "state/openclaw.sqlite", "plugin_state_entries(plugin_id, namespace, value_json)"
    ) as database:
        database.executemany(
            "INSERT INTO plugin_state_entries VALUES ('memory-core', 'short-term-recall', ?)",
            [(json.dumps({"workspaceDir": folder, "value": item}),) for folder, item in rows],
        )
    assert install.open().host.search_hits() == [Hit("memory/2026-03-01.md", 3, 4, "Glaze", [date(2026, 3, 5)])]


def configure(install, **values):
    (install.state / "openclaw.json").write_text(json.dumps(values))


def forget(install, session):
    with install.database("agents/main/agent/openclaw-agent.sqlite", "memory_session_tombstones(session_id)") as store:
        store.execute("INSERT INTO memory_session_tombstones VALUES (?)", (session,))


def test_a_forgotten_conversation_is_read_from_no_store_and_no_log(install):
    install.chat(said("I am leaving Tomas."), session="s1")
    install.chat(said("Clay comes from Devon."), session="s2")
    install.jsonl("s3.jsonl", said("Tomas must not know."))
    header = "# Session: 2026-03-09 10:00:00 UTC\n\n- **Session Key**: agent:main:main\n- **Session ID**: s1\n"
    install.home.write("memory/2026-03-09-1000.md", f"{header}\nuser: The lawyer is called about Tomas.\n")
    forget(install, "s1")
    forget(install, "s3")
    install.home.dream(model := Scripted(keep_everything))
    assert "Devon" in model.prompt and "Tomas" not in model.prompt


def test_an_entry_from_a_conversation_that_is_forgotten_later_is_named(install):
    install.chat(said("My sister Ana lives in Porto."))
    install.home.dream(Scripted(keep_everything))
    forget(install, "s1")
    install.chat(said("Clay comes from Devon."), session="s2")
    (warning,) = install.home.dream(Scripted(keep_everything)).warnings
    assert f"excluded: {install.home.record('Ana')['id']}." in warning


@pytest.mark.parametrize("policy", [{"channels": [" signal "]}, {"chatTypes": ["group"]}])
def test_the_hosts_policy_excludes_conversations(install, policy):
    configure(install, plugins={"entries": {"memory-core": {"config": {"memoryPolicy": {"excludeSessions": policy}}}}})
    install.chat(said("I am leaving Tomas."), session="s1")
    install.chat(said("Clay comes from Devon."), session="s2")
    install.jsonl("s3.jsonl", said("Tomas must not know."))
    listed = {"agent:main:old": {"sessionId": "s3", "channel": "signal", "chatType": "group"}}
    (install.state / "agents/main/sessions/sessions.json").write_text(json.dumps(listed))
    with install.store() as store:
        store.executescript("ALTER TABLE session_windows ADD channel; ALTER TABLE session_windows ADD chat_type")
        store.execute("UPDATE session_windows SET channel = 'signal', chat_type = 'group' WHERE session_id = 's1'")
    assert install.texts() == ["Clay comes from Devon."]


@pytest.mark.parametrize("is_in_a_file", [False, True])
def test_an_agents_own_folder_is_found_by_the_hosts_variables(install, is_in_a_file):
    install.chat(said("Clay comes from Devon."), agent="moved")
    place = str(install.state / "agents/moved")
    (install.state / ".env").write_text(f'export PLACE="{place}" # mine\n' if is_in_a_file else "")
    variables = {"vars": {"PLACE": "/nowhere" if is_in_a_file else place}}
    configure(install, env=variables, agents={"entries": {"main": {"agentDir": "${PLACE}/agent"}}})
    assert install.texts() == ["Clay comes from Devon."]


@pytest.mark.parametrize("setting", [{"promotion": "gated"}, {"approval": "always"}])
def test_what_waits_goes_with_its_forgotten_conversation(install, setting):
    install.home.configure(transcripts=True, timezone="UTC", **setting)
    install.chat(said("I am leaving Tomas and Porto."))
    install.home.dream(Scripted(keep_everything))
    forget(install, "s1")
    install.chat(said("Porto has good clay."), session="s2")
    install.home.dream(model := Scripted(keep_everything))
    assert "Tomas" not in model.prompt + install.home.cli("pending").stdout


def test_a_purge_names_the_copy_of_a_forgotten_conversation(install):
    header = "# Session: 2026-03-09 10:00:00 UTC\n\n- **Session Key**: agent:main:main\n- **Session ID**: s1\n"
    install.home.write("memory/2026-03-09-1000.md", f"{header}\nuser: The lawyer is called about Tomas.\n")
    install.home.dream(Scripted(keep_everything))
    forget(install, "s1")
    assert "memory/2026-03-09-1000.md" in install.home.json("forget", "lawyer", "--purge", "--yes")["message"]
