import json

import pytest

from support import MEMORY, Scripted, keep_everything

SECOND = {
    "version": "2.0",
    "lastDream": "2026-02-01T04:00:00Z",
    "entries": [
        {"id": "mem_007", "summary": "Kiln firing is on Tuesdays.", "source": "memory/2026-01-05.md"}
        | {"target": "MEMORY.md#studio", "created": "2026-01-05", "lastReferenced": "2026-01-30", "mood": "calm"}
    ],
    "stats": {"totalEntries": 1, "healthScore": 64},
}


def upgrade(home, how):
    return home.dream() if how == "dream" else home.json("migrate")


@pytest.mark.parametrize("how", ["migrate", "dream"])
def test_version_1_goes_up_and_back_without_loss(home, how):
    upgrade(home, how)
    assert {"memory/procedures.md", "memory/archive.md"} <= home.files().keys()
    assert home.index()["version"] == "3.0"
    assert [entry["source"] for entry in home.index()["entries"]] == ["migration"] * 5
    assert home.json("migrate")["status"] == "unchanged"
    home.json("migrate", "--to", 1)
    assert home.read() == MEMORY


@pytest.mark.parametrize("how", ["migrate", "dream"])
def test_version_2_goes_up_and_back_without_loss(home, how):
    home.write("memory/index.json", json.dumps(SECOND))
    upgrade(home, how)
    index = home.index()
    assert index["version"] == "3.0" and index["config"]["notificationLevel"] == "summary"
    assert index["stats"]["healthHistory"][0] == {"date": "2026-02-01", "score": 64}
    assert home.record("Glaze")["source"] == "migration"

    assert home.json("migrate", "--to", 2)["from"] == 3
    index = home.index()
    assert index["version"] == "2.0" and "config" not in index
    assert not {"healthMetrics", "insights", "healthHistory"} & index["stats"].keys()
    assert SECOND["entries"][0].items() <= home.record("Kiln").items()
    assert home.read() == MEMORY


def test_version_1_loses_id_comments_even_on_protected_lines_and_undo_restores_them(home):
    home.log("⚠️ PERMANENT: Mira is allergic to nuts.", "Clay comes from Devon.")
    home.dream(Scripted(keep_everything))
    before, clay = home.files(), home.record("Clay")["id"]
    assert "-- mem_" in home.json("migrate", "--to", 1, "--dry-run")["diff"]
    assert home.files() == before
    home.json("migrate", "--to", 1)
    assert "mem_" not in home.read() and "allergic to nuts.\n" in home.read()
    assert home.json("verify")["ok"]
    assert clay in home.cli("why", "Clay comes from Devon").output
    home.json("undo")
    assert home.files()["MEMORY.md"] == before["MEMORY.md"]


def test_an_upgrade_can_be_undone(home):
    before = home.files()
    home.json("migrate")
    home.json("undo")
    assert home.files() == before


def test_a_newer_index_is_left_alone(home):
    home.write("memory/index.json", '{"version": "4.0"}')
    before = home.files()
    assert "newer" in home.json("migrate", "--to", 2, exit_code=1)["message"]
    assert home.files() == before
