from datetime import date, timedelta

import pytest

from autodream.memory.index import Evidence, Index, Record
from autodream.memory.layout import Layout
from autodream.memory.memory import Memory
from autodream.reports.insights import computed_insights
from autodream.reports.phrases import Phrases
from autodream.reports.suggestions import rating, stale_tasks, suggestions
from autodream.text.languages import load_catalog

TODAY = date(2026, 3, 10)
FLOORS = {"freshness": 0.5, "coverage": 0.5, "coherence": 0.3, "efficiency": 0.3, "reachability": 0.4}


def ago(days):
    return TODAY - timedelta(days)


def index_with(scores=(), targets=("memory/procedures.md", "memory/episodes/kiln.md"), **metrics):
    stats = {"healthMetrics": FLOORS | metrics, "healthHistory": [{"score": score} for score in scores]}
    return Index({target: Record(target, target=target) for target in targets}, stats=stats)


@pytest.mark.parametrize(
    ("least", "name", "below"),
    [(80, "excellent", "good"), (60, "good", "fair"), (40, "fair", "poor"), (20, "poor", "critical")],
)
def test_ratings(least, name, below):
    assert (rating(least), rating(least - 1)) == (name, below)


@pytest.mark.parametrize("name", FLOORS)
def test_a_metric_is_raised_only_under_its_floor(name):
    assert suggestions(index_with(), Layout()) == []
    low = index_with(**{name: FLOORS[name] - 0.001})
    assert suggestions(low, Layout()) == [name]
    assert suggestions(low, Layout(), with_relations=False) == ([] if name in ("coherence", "reachability") else [name])


def test_falling_health_and_missing_layers():
    assert suggestions(index_with([50, 70, 69, 68, 67]), Layout()) == ["falling"]
    assert suggestions(index_with([69, 68, 67]), Layout()) == suggestions(index_with([69, 69, 68, 67]), Layout()) == []
    assert suggestions(index_with(targets=["MEMORY.md#a"]), Layout()) == ["episodes", "procedures"]


def test_tasks_are_stale_after_fourteen_days_oldest_first():
    records = {str(days): Record(str(days), task="open", last_referenced=ago(days)) for days in (14, 15, 40)}
    records["done"] = Record("done", task="done", last_referenced=ago(50))
    assert [record.id for record in stale_tasks(Index(records), TODAY)] == ["40", "15"]


def test_insights_claim_only_what_the_index_shows():
    text = "## Clay\n" + "".join(f"- Clay {n}\n" for n in range(12)) + "## Rent\n- Due\n- Paid\n- Late\n"
    stats = {"healthHistory": [{"score": score} for score in (50, 52, 58)]}
    memory = Memory({"MEMORY.md": text}, Layout(), TODAY)

    def insights(turn=0):
        return computed_insights(memory, Phrases(load_catalog("en")), lambda record: record.summary, turn)

    assert insights() == ["Your largest section is “Clay”, with 12 entries."]
    records = memory.index.live
    memory.index.stats = stats
    for number, record in enumerate(records[:12]):
        record.evidence = [Evidence("key", "log:1", ago(1 + 7 * (number % 3)))]
    records[0].evidence += [Evidence("key", "log:1", ago(days)) for days in (2, 3)]
    records[1].related = [record.id for record in records[2:5]] + ["mem_999"]
    for record in records[12:]:
        record.last_referenced = ago(31)
    assert insights() == [
        "“Clay 0” came up on 3 different days.",
        "92% of what was learned from your logs was written on Mondays.",
        "Nothing under “Rent” has come up for 31 days.",
        "Memory health has risen from 50 to 58 over recent dreams.",
        "“Clay 1” connects to 3 other entries.",
    ]
    assert insights(turn=6)[0] == insights()[1]
