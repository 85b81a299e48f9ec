"""What keeps a night's work small however old the workspace is."""

import json
from datetime import date
from types import SimpleNamespace

from autodream.edits.budget import Budgeter
from autodream.memory.draft import Draft
from autodream.memory.index import Kind, parse_index, render_index
from autodream.memory.layout import Layout
from autodream.store.settings import Settings
from autodream.text.languages import load_catalog
from autodream.verify.change import Budget

TODAY, MAIN = date(2026, 3, 10), "MEMORY.md"


def budgeter(draft, chars):
    snapshot = SimpleNamespace(workspace=SimpleNamespace(budget=Budget(chars, 500), settings=Settings()), off_limits=())
    return Budgeter(draft, snapshot, load_catalog("en"), is_full=False)


def crowded(rounds, kind=None):
    """The files after room was made several times in one dream."""
    draft = Draft({MAIN: "# Notes\n"}, Layout(), TODAY)
    for turn in range(rounds):
        for number in range(10):
            record = draft.new_record("log")
            record.kind = kind
            draft.add(f"Firing {turn}.{number}: " + "slow " * 250 + "end.", MAIN, draft.section(MAIN, "Kiln"), record)
        budgeter(draft, 2740).make_room()
    return draft.finish()


def test_topic_files_stay_small_when_one_dream_makes_room_again_and_again():
    sizes = [len(text) for path, text in crowded(5).items() if "/topics/" in path]
    assert sum(sizes) > 60_000 and max(sizes) < 31_000


def test_topic_files_are_parsed_only_when_a_standing_fact_could_come_back():
    files = crowded(1, Kind.STANDING)
    full, roomy = Draft(files, Layout(), TODAY), Draft(files, Layout(), TODAY)
    budgeter(full, len(files[MAIN]) + 100).settle(())
    budgeter(roomy, len(files[MAIN]) + 1400).settle(())
    assert list(full.pages) == [MAIN]
    assert len(roomy.main.entries) == len(full.main.entries) + 1


def test_an_index_reads_the_same_whether_or_not_another_tool_has_added_keys():
    ours = crowded(1, Kind.STANDING)["memory/index.json"]
    for key in ("colour", "extra"):
        theirs = ours.replace("},\n    {", f',"{key}":{{"a":1}}}},\n    {{', 1)
        assert theirs != ours
        assert json.loads(render_index(parse_index(theirs))) == json.loads(theirs)
    assert json.loads(render_index(parse_index(ours))) == json.loads(ours)
