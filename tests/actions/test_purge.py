"""`forget --purge` leaves no byte of an entry anywhere but in the daily logs."""

import json
import re

import pytest

from support import FINISH, Scripted, holders, keep_everything, remember, revise

FIRST = 'Mira\'s "diagnosis" is zorbitis, and she sees Dr Quill about it ' + "every other week, " * 9 + "at Fenwick."
SECOND = "Mira's zorbitis is in remission; 米拉的左比病已经缓解。"
WORDS = ("zorbitis", "quill", "fenwick", "左比")


@pytest.fixture
def told(home):
    home.log(FIRST, "The wheel squeaks.", day="2026-03-08")
    finish = ("finish", {"insights": ["A zorbitis flare may slow the orders."], "reflection": "I hope Quill helps."})
    story = remember(FIRST, "Timeline", file="episodes/spring")
    calls = [remember(FIRST, "Health"), remember("The wheel squeaks.", sources=["p2"]), story, finish]
    home.dream(Scripted(calls), "2026-03-09")
    home.write("memory/pre-import-backup-1/MEMORY.md.bak", home.read())
    home.log(SECOND)
    home.dream(Scripted(lambda prompt: [revise(prompt.id("diagnosis"), SECOND), FINISH]))
    layers = {"longterm": "MEMORY.md", "archive": "memory/archive.md", "index": "memory/index.json"}
    bundle = {"version": "3.0", "layers": {name: {"content": home.read(path)} for name, path in layers.items()}}
    home.write("memory/export-2026-03-10.json", json.dumps(bundle))
    home.json("dashboard")
    home.append("memory/dream-log.md", "\n## Dream #9\n- Another tool noted Quill's view on zorbitis.\n- It rained.\n")
    return home


LOGS = {"memory/2026-03-08.md", "memory/2026-03-09.md"}


@pytest.mark.parametrize("first", ["nothing", "forget", "delete"])
def test_only_the_daily_logs_still_hold_it(told, first):
    assert len(holders(told, WORDS)) > 14
    if first == "forget":
        told.json("forget", "remission")
    elif first == "delete":
        told.write("MEMORY.md", re.sub(".*remission.*\n", "", told.read()))
    result = told.json("forget", "remission", "--purge", "--yes")
    assert holders(told, WORDS) == LOGS
    assert result["logs"] == ["memory/2026-03-08.md:1", "memory/2026-03-09.md:1"] and result["elsewhere"] == []
    assert "The wheel squeaks." in told.read() and "The wheel squeaks." in told.read("memory/dream-log.md")
    layers = json.loads(told.read("memory/export-2026-03-10.json"))["layers"]
    assert "The wheel squeaks." in {entry["summary"] for entry in json.loads(layers["index"]["content"])["entries"]}
    assert "The wheel squeaks." in told.read("memory/dashboard.html") and "It rained" in told.read(
        "memory/dream-log.md"
    )
    assert told.json("verify")["ok"] and len(told.json("history")["history"]) >= 3


def test_nothing_brings_it_back(told):
    entry_id = told.json("forget", "remission", "--purge", "--yes")["ids"][0]
    assert told.cli("undo").exit_code == told.cli("restore", entry_id).exit_code == 1
    run = told.dream(Scripted(keep_everything), "2026-03-11", rescan=True)
    assert run.status == "dreamed" and not run.warnings
    assert told.cli("undo").exit_code == 0
    told.dream(Scripted(keep_everything), "2026-03-12", rescan=True)
    assert holders(told, WORDS) == LOGS


def test_it_must_be_confirmed(told, monkeypatch):
    before = told.files()
    assert "--yes" in told.json("forget", "remission", "--purge", exit_code=2)["message"]
    assert told.cli("forget", "remission", "--purge", stdin="y\n").exit_code == 2
    monkeypatch.setattr("autodream.cli.entries.can_ask", lambda as_json: True)
    refused = told.cli("forget", "remission", "--purge", stdin="n\n")
    assert "earlier wording" in refused.stdout and told.files() == before
    assert told.cli("forget", "remission", "--purge", stdin="y\n").exit_code == 0
    assert holders(told, WORDS) == LOGS


def test_other_text_with_the_same_words_is_named_and_left(told):
    told.write("memory/private.md", SECOND)
    told.append("MEMORY.md", longer := f"- {SECOND} Ida knows.\n")
    assert told.json("forget", SECOND, "--purge", "--yes")["elsewhere"] == ["MEMORY.md", "memory/private.md"]
    assert longer in told.read()


def test_a_permanent_entry_is_purged_only_after_its_owner_has_deleted_it(told):
    told.json("forget", "unattended", "--purge", "--yes", exit_code=3)
    told.write("MEMORY.md", re.sub(".*unattended.*\n", "", told.read()))
    told.json("forget", "mem_004", "--purge", "--yes")
    assert not holders(told, ["kiln unattended"]) and told.json("verify")["ok"]


def test_a_credential_is_erased_from_the_exact_copies(home):
    home.append("MEMORY.md", "- Wifi password: kiln-4-ever9\n")
    home.log(*(f"Shelf {n} holds the bisque ware." for n in range(9)))
    home.dream(Scripted(keep_everything))
    assert "memory/MEMORY.md.bak" in holders(home, ["ever9"])
    home.json("forget", "wifi", "--purge", "--yes")
    assert not holders(home, ["ever9", "wifi"])


def test_a_short_text_takes_no_other_line_with_it(home):
    home.log("Mugs", "Mugs are sold in fours.")
    home.dream(Scripted(keep_everything))
    home.json("forget", "Mugs", "--purge", "--yes")
    for path in ("MEMORY.md", "memory/dream-log.md"):
        assert home.read(path).count("Mugs") == home.read(path).count("Mugs are sold") > 0


def dream_of_zorbitis(home):
    home.log("Mira was told on Monday that she has zorbitis.", "The wheel squeaks.")
    home.dream(Scripted([remember("Mira has zorbitis now."), remember("The wheel squeaks.", sources=["p2"]), FINISH]))


def assert_gone_for_good(home):
    assert holders(home, WORDS) == {"memory/2026-03-09.md"}
    model = Scripted()
    home.dream(model, rescan=True)
    assert list(model.prompt.passages.values()) == ["The wheel squeaks."]
    home.json("verify")


@pytest.mark.parametrize("by_id", [False, True])
@pytest.mark.parametrize("flags", [[], ["--keep-read"]])
def test_what_was_undone_can_be_purged(home, by_id, flags):
    dream_of_zorbitis(home)
    what = home.record("zorbitis")["id"] if by_id else "zorbitis"
    home.json("undo", *flags)
    home.json("forget", what, "--purge", "--yes")
    assert_gone_for_good(home)


@pytest.mark.parametrize("what", ["zorbitis", "c1"])
def test_a_staged_candidate_can_be_purged(home, what):
    home.configure(promotion="gated")
    dream_of_zorbitis(home)
    home.json("forget", what, "--purge", "--yes")
    assert [c["text"] for c in json.loads(home.read("memory/.autodream/staged.json"))["candidates"]] == [
        "The wheel squeaks."
    ]
    assert_gone_for_good(home)
