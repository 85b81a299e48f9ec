"""The formulas against values worked on paper, and forgetting at its boundaries."""

from datetime import date, timedelta

import pytest

from autodream.memory.health import Health, measure_health, section_coverage
from autodream.memory.index import Kind, Record
from autodream.memory.scoring import confidence, importance, reason_to_archive
from support import FINISH, Scripted, remember

TODAY = date(2026, 6, 1)


def record(days=0, entry_id="mem_001", **fields):
    day = TODAY - timedelta(days)
    return Record(entry_id, created=day, last_referenced=day, **fields)


@pytest.mark.parametrize(
    ("days", "references", "marks", "expected"),
    [
        (0, 1, [], 1 / 8),
        (0, 0, [], 1 / 8),
        (-5, 1, [], 1 / 8),
        (90, 7, ["HIGH"], 0.375),
        (45, 3, [], 0.1875),
        (162, 1, [], 0.0125),
        (900, 1, [], 0.0125),
        (0, 255, [], 1),
        (0, 255, ["HIGH"], 1),
        (900, 1, ["PERMANENT"], 1),
    ],
)
def test_importance(days, references, marks, expected):
    assert importance(record(days, reference_count=references, marks=marks), TODAY) == pytest.approx(expected)


@pytest.mark.parametrize(("days", "expected"), [(0, 1), (45, 0.5), (90, 0.25), (180, 0.0625), (195, 0.05)])
def test_confidence(days, expected):
    assert confidence(record(days), TODAY) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("days", "fields", "expected"),
    [
        (90, {"kind": Kind.FACT}, None),
        (91, {"kind": Kind.FACT}, "faded"),
        # 0.4 × 6 / 8 is 0.3 exactly, which is not under 0.3.
        (108, {"kind": Kind.FACT, "reference_count": 63}, None),
        (108, {"kind": Kind.FACT, "reference_count": 62}, "faded"),
        (108, {"kind": Kind.FACT, "reference_count": 7, "marks": ["HIGH"]}, None),
        (109, {"kind": Kind.FACT, "reference_count": 7, "marks": ["HIGH"]}, "faded"),
        (999, {"kind": Kind.FACT, "marks": ["PIN"]}, None),
        (999, {"kind": Kind.FACT, "marks": ["PERMANENT"]}, None),
        (999, {"kind": Kind.STANDING}, None),
        (999, {"kind": Kind.VITAL}, None),
        (999, {"kind": Kind.FACT, "task": "open"}, None),
        (999, {}, None),
        (7, {"task": "done"}, None),
        (8, {"task": "done"}, "done"),
        (14, {"kind": Kind.DEBUGGING}, None),
        (15, {"kind": Kind.DEBUGGING}, "expired"),
        (30, {"kind": Kind.WORKAROUND}, None),
        (31, {"kind": Kind.WORKAROUND}, "expired"),
        (200, {"kind": Kind.PLAN, "expires": TODAY}, None),
        (1, {"kind": Kind.PLAN, "expires": TODAY - timedelta(1)}, "expired"),
        (0, {"kind": Kind.VITAL, "expires": TODAY - timedelta(1)}, "expired"),
        (9, {"task": "open", "expires": TODAY - timedelta(1)}, None),
        (999, {"kind": Kind.DECISION}, None),
        (999, {"kind": Kind.LESSON}, None),
        (999, {"kind": Kind.FACT, "preserved": True}, None),
    ],
)
def test_forgetting(days, fields, expected):
    assert reason_to_archive(record(days, **fields), TODAY) == expected


def test_health_of_nothing():
    assert measure_health([], 0.0, 0, TODAY) == Health(0, 0, 0, 1, 0)
    assert Health(0, 0, 0, 1, 0).score == 15
    assert measure_health([], 0.0, 501, TODAY).efficiency == 0


def test_health_of_a_small_graph():
    live = [
        record(0, "mem_001", related=["mem_002"]),
        record(30, "mem_002", related=["mem_003"]),
        record(31, "mem_003"),
        record(31, "mem_004", related=["mem_004", "mem_099"]),
        record(99, "mem_005"),
    ]
    health = measure_health(live, 0.5, 100, TODAY)
    assert health == pytest.approx((2 / 5, 0.5, 3 / 5, 0.8, (9 + 1 + 1) / 25))
    assert health.score == 53  # 10 + 12.5 + 12 + 12 + 6.6


def test_coverage_is_of_the_ten_sections_else_of_the_owners():
    assert section_coverage([("Kiln", [record(14)]), ("Glaze", [record(15)]), ("Clay", [])], TODAY) == 1 / 3
    titles = ["🧠 Core Identity", "👤 Benutzer", "🏗️ Projects", "Business", "🎯 Strategy", "🌊 Open Threads", "Notes"]
    assert section_coverage([(title, [record()]) for title in titles], TODAY) == 0.6


def test_references_are_days_of_evidence_and_a_rescan_adds_none(home):
    for number in range(45):
        home.log(f"Glaze came from Harbour, crate {number}.", day=date(2026, 1, 1) + timedelta(number))
    confirm = Scripted(
        lambda p: [("reinforce", {"id": p.id("Glaze comes"), "sources": list(p.passages)}), FINISH], repeat=True
    )
    for rescan in (False, True):
        home.dream(confirm, rescan=rescan)
        assert home.record("Glaze comes")["referenceCount"] == 1 + 45


def test_an_episode_has_one_record_that_counts_its_evidence_and_never_fades(home):
    home.log("The fair accepted our stall.", "The fair moved indoors.")
    events = [
        remember(f"The fair {what}.", "Timeline", [label], file="episodes/Spring Fair")
        for what, label in (("accepted our stall", "p1"), ("moved indoors", "p2"))
    ]
    home.dream(Scripted([*events, FINISH]))
    text = home.read("memory/episodes/spring-fair.md")
    assert "_Period: 2026-03-09 ~ 2026-03-09_" in text and "- **2026-03-09** — The fair moved indoors." in text
    home.dream(today="2027-03-01", mode="full")
    [episode] = [entry for entry in home.index()["entries"] if "episodes/" in entry["target"]]
    assert (episode["referenceCount"], episode["lastReferenced"], episode["archived"]) == (1, "2026-03-09", False)
    assert home.read("memory/episodes/spring-fair.md") == text.replace("active", "paused")
    assert "Spring Fair (paused, 2026-03-09) → memory/episodes/spring-fair.md" in home.read()
    (home.root / "memory/episodes/spring-fair.md").unlink()
    home.dream(model := Scripted(), "2027-03-02", rescan=True)
    assert not model.requests


def test_a_lost_index_is_rebuilt_with_the_archive_and_no_id_is_reused(home):
    home.write("memory/archive.md", "# Archive\n- [mem_040] (2025-01-01) The old wheel was sold to Ida.\n")
    home.dream(mode="full")
    assert home.record("sold to Ida")["archived"] and home.record("Tuesdays")["id"] == "mem_041"
    assert home.index()["stats"]["totalEntries"] == 5
