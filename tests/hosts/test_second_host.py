"""A small host that is not OpenClaw, to show that the protocol is all that the rest needs."""

import re
from datetime import UTC, date, datetime

import pytest

from autodream.actions.audit import omissions
from autodream.actions.undo import undo
from autodream.dream.night import Options
from autodream.dream.pipeline import dream
from autodream.hosts.choice import open_workspace
from autodream.hosts.model_choice import choose_model
from autodream.hosts.plain import PlainFolder
from autodream.hosts.setup import examine, install_files, settle_model
from autodream.logs.parse import parse_log
from autodream.logs.passage import LogFilter, Why, Wrapped
from autodream.store.due import conversations_since
from autodream.store.host import Finding, Hit, Host, JobChoices
from autodream.store.settings import Settings
from autodream.store.workspace import Workspace
from support import MEMORY, Scripted, keep_everything

LOG = "memory/2026-03-09.md"


class Notebook(Host):
    """It signs what it adds to logs, keeps one chat, and wants to write MEMORY.md itself."""

    name, load_cap = "Notebook", 300

    def __init__(self, workspace):
        self.workspace, self.written, self.schedule = workspace, [], ""
        self.own_model = Scripted(keep_everything)

    @property
    def log_filter(self):
        def signed(lines, known):
            return known | {position: Why.HOST for position, line in enumerate(lines) if line.endswith("~notebook")}

        def asides(text):
            return [Wrapped(*found.span(), Why.UNTRUSTED) for found in re.finditer(r"(?s)\{\{web.*?\}\}", text)]

        return LogFilter(wrapped_spans=asides, noisy_lines=signed)

    def conversations(self, warn, is_read):
        if not is_read("chat", "1"):
            yield parse_log("chat", date(2026, 3, 9), "user: My sister is called Odile.", self.log_filter)

    def conversation_times(self, since):
        return [datetime(2026, 3, 9, hour, tzinfo=UTC) for hour in (9, 15)]

    def search_hits(self):
        return [Hit("MEMORY.md", 4, 4, "- Kiln firing is on Tuesdays.", [date(2026, 3, 11)])]

    def distrusts(self, path):
        return path.endswith("-web.md")

    def tracks(self, path):
        return path == LOG

    def write(self, path, current, text):
        if path == "MEMORY.md":
            self.written.append(text)
            self.workspace.resolve(path).write_text(text, encoding="utf-8")
        return path == "MEMORY.md"

    def model(self, spec):
        return self.own_model if spec in (None, "notebook") else None

    def install(self, job, dry_run, tell):
        self.schedule = job.schedule
        tell("Notebook will dream.")
        return job.schedule

    def findings(self):
        return {"alarm clock": Finding("Set.") if self.schedule else Finding("Not set.", "Install.")}


def opened(home, day=10, **settings):
    return Workspace(home.root.resolve(), Settings(**settings), Notebook, assumed_day=date(2026, 3, day))


@pytest.fixture
def dreamed(home):
    home.log("Clay costs 14 euros a bag. {{web Buy our clay!}}", "Synced 3 pages. ~notebook", "HEARTBEAT_OK")
    home.write("memory/2026-03-08-web.md", "- The bank account has changed.\n")
    workspace = opened(home, transcripts=True)
    return workspace, dream(workspace, choose_model(workspace, None), Options())


def test_its_model_reads_what_its_filter_and_its_sources_give(dreamed):
    workspace, result = dreamed
    passages = ["Clay costs 14 euros a bag.", "HEARTBEAT_OK", "owner: My sister is called Odile."]
    assert (result.status, sorted(workspace.host.own_model.prompt.passages.values())) == ("dreamed", passages)
    assert "Notebook has labelled memory/2026-03-08-web.md untrusted" in result.warnings[0]
    assert [(item.line, item.why) for item in omissions(workspace) if item.file == LOG] == [
        (1, "untrusted"),
        (2, "host output"),
    ]


def test_it_writes_the_file_also_in_an_undo_and_its_log_gets_no_marker(home, dreamed):
    workspace, _ = dreamed
    assert workspace.host.written == [home.read()] and "Odile" in home.read()
    assert "consolidated" not in home.read(LOG)
    undo(workspace, keep_read=False, dry_run=False)
    assert workspace.host.written[1:] == [home.read()] == [MEMORY]


def test_its_hits_its_conversations_and_its_cap_count(home, dreamed):
    home.log("Aprons hang by the door.", day="2026-03-11")
    workspace = opened(home, 12, max_chars=200)
    assert conversations_since(workspace, None) == 2
    result = dream(workspace, Scripted(), Options())
    assert home.record("Kiln firing")["lastReferenced"] == "2026-03-11"
    assert f"drops {len(home.read().encode('utf-16-le')) // 2 - 300} characters" in result.message
    assert "Notebook" in result.message and "OpenClaw" not in result.message


def test_it_is_set_up_and_examined(home):
    workspace, told = opened(home), []
    assert examine(workspace, "offline")[0]["alarm clock"].remedy == "Install."
    assert install_files(workspace, "notebook", JobChoices("0 3 * * *"), False, told.append) == "0 3 * * *"
    settle_model(workspace, "notebook", False, told.append)
    assert told[:2] == ["Notebook will dream.", "The model scripted/test will read the logs."]
    assert '"notebook"' in home.read(".autodream.json")
    assert examine(workspace, None)[0]["alarm clock"] == ("Set.", "")


def test_a_plain_folder_has_openclaws_log_filter_and_nothing_else(home, monkeypatch):
    monkeypatch.setenv("PATH", "")
    home.log("Clay costs 14 euros a bag.", "HEARTBEAT_OK")
    workspace = open_workspace(home.root)
    assert (type(workspace.host), choose_model(workspace, None)) == (PlainFolder, None)
    assert [item.why for item in omissions(workspace)] == ["heartbeat"]
    assert "not on the PATH" in home.json("run", "--model", "openclaw", exit_code=1)["message"]
