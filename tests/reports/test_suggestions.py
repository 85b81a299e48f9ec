from datetime import date, timedelta

import pytest

from autodream.memory.index import Evidence, Index, Record
from autodream.memory.layout import Layout
from autodream.memory.memory import Memory
from autodream.reports.insights import computed_insights
from autodream.reports.suggestions import stale_tasks, suggestions
from autodream.text.languages import load_catalog
from autodream.text.phrases import Phrases

TODAY = date(2026, 3, 10)
FLOORS = {"freshness": 0.5, "coverage": 0.5, "coherence": 0.3}


def ago(days):
    return TODAY - timedelta(days)


def index_with(judged=None, **metrics):
    return Index({"a": Record("a", target="MEMORY.md", judged=judged)}, stats={"healthMetrics": FLOORS | metrics})


@pytest.mark.parametrize("name", FLOORS)
def test_a_metric_is_raised_only_under_its_floor(name):
    assert suggestions(index_with()) == []
    assert suggestions(index_with(**{name: FLOORS[name] - 0.001})) == [name]


def test_no_full_dream_is_advised_after_one():
    assert suggestions(index_with(coherence=0), was_tried=True) == suggestions(index_with(ago(3), coherence=0)) == []


def test_tasks_are_stale_after_fourteen_days_oldest_first():
    records = {str(days): Record(str(days), task="open", last_referenced=ago(days)) for days in (14, 15, 40)}
    records["done"] = Record("done", task="done", last_referenced=ago(50))
    records["ahead"] = Record("ahead", task="open", last_referenced=ago(50), days=[ago(-30)])
    assert [record.id for record in stale_tasks(Index(records), TODAY)] == ["40", "15"]


def test_insights_claim_only_what_the_index_shows():
    text = "## Clay\n" + "".join(f"- Clay {n}\n" for n in range(12)) + "## Rent\n- Due\n- Paid\n- Late\n"
    memory = Memory({"MEMORY.md": text}, Layout(), TODAY)

    def insights():
        return computed_insights(memory, Phrases(load_catalog("en")), lambda record: record.summary)

    assert insights() == []
    records = memory.index.live
    for number, record in enumerate(records[:12]):
        record.evidence = (Evidence("key", "log:1", ago(1 + 7 * (number % 3))),)
    records[0].evidence += tuple(Evidence("key", "log:1", ago(days)) for days in (2, 3))
    records[1].related = (*(record.id for record in records[2:5]), "mem_999")
    for record in records[12:]:
        record.last_referenced = ago(31)
    assert insights() == [
        "“Clay 0” came up on 3 different days.",
        "92% of what was learned from your logs was written on Mondays.",
        "Nothing under “Rent” has come up for 31 days.",
        "“Clay 1” connects to 3 other entries.",
    ]
