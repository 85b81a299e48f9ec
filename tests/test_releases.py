"""A workspace written by each release must open, whole, in this one. The fixtures are never regenerated."""

import shutil
from pathlib import Path

import pytest

from support import FINISH, MEMORY, Home, Scripted, remember

RELEASES = Path(__file__).parent / "releases"
SLOW_HOUR = "The kiln needs a slow first hour for large bowls."


@pytest.fixture(params=sorted(RELEASES.glob("*[0-9]")), ids=lambda path: path.name)
def released(request, tmp_path):
    return Home(shutil.copytree(request.param, tmp_path / "released"))


@pytest.fixture(params=sorted(RELEASES.glob("*-queue-and-series")), ids=lambda path: path.name)
def with_queue(request, tmp_path):
    """The formats that 1.0.0 did not have."""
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


def test_its_queue_is_listed_and_can_be_approved(with_queue):
    assert "2. Question: Does the evening class move?" in with_queue.cli("pending").stdout
    assert with_queue.cli("approve", "1").exit_code == 0
    assert "The shop opens at 9:30." in with_queue.read()


def test_what_was_forgotten_can_be_restored(with_queue):
    assert with_queue.cli("restore", "mem_002").exit_code == 0
    assert "Harbour Supplies" in with_queue.read()


def test_a_model_reads_what_only_offline_has_and_the_series_goes_on(with_queue):
    with_queue.log("Spent 15 EUR on clay today.", day="2026-03-03")
    reading = {"series": "Clay", "value": 15, "unit": "EUR", "date": "2026-03-03"}
    model = Scripted(lambda prompt: [("record", {**reading, "sources": [prompt.label("15 EUR")]}), FINISH])
    with_queue.dream(model, "2026-03-04")
    assert [text.split()[0] for text in model.prompt.passages.values()] == ["Mira", "It", "Spent"]
    assert "2026-03-01: 45 > 40 ✗" in with_queue.read()
