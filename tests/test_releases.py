"""A workspace written by each release must open, whole, in this one. The fixtures are never regenerated."""

import shutil
from pathlib import Path

import pytest

from support import FINISH, MEMORY, Home, Scripted, remember

SLOW_HOUR = "The kiln needs a slow first hour for large bowls."


@pytest.fixture(params=sorted((Path(__file__).parent / "releases").iterdir()), ids=lambda path: path.name)
def released(request, tmp_path):
    return Home(shutil.copytree(request.param, tmp_path / "released"))


def test_nothing_is_read_again_or_reported_missing(released):
    before, model = released.files(), Scripted()
    run = released.dream(model, "2026-03-04")
    assert (run.status, run.warnings, model.requests) == ("skipped", (), [])
    assert released.files() == before
    assert released.json("verify")["ok"]


def test_its_index_and_staged_candidates_carry_into_the_next_dream(released):
    released.log("Once more: the kiln needs a slow first hour for large bowls.", day="2026-03-03")
    run = released.dream(Scripted([remember(SLOW_HOUR), FINISH]), "2026-03-04")
    assert run.event.dream == 3
    assert run.event.details["closest"].items() >= {"gate": "mentions", "value": 2}.items()
    assert released.record("latex").items() >= {"id": "mem_006", "kind": "vital", "tags": ["health"]}.items()
    assert "memory/2026-03-01.md:2" in released.cli("why", "latex").stdout


def test_its_history_is_listed_and_can_be_undone(released):
    assert [event["action"] for event in released.json("history")["history"]] == ["dream", "forget", "dream"]
    assert [released.cli("undo").exit_code for _ in range(3)] == [0, 0, 0]
    assert released.read() == MEMORY


def test_its_archive_restores_and_its_bundle_imports(released, empty):
    assert released.cli("restore", "mem_001").exit_code == 0
    assert "Kiln firing is on Tuesdays." in released.read()
    assert empty.cli("import", released.root / "bundle.json").exit_code == 0
    assert "latex" in empty.read()
    assert "stall 12" in empty.read("memory/episodes/spring-fair.md")
