"""why, search, restore and forget."""

import re

import pytest

from support import FINISH, MEMORY, TODAY, Scripted, keep_everything, remember, revise

FACT = "Orders over 40 mugs need a deposit."


@pytest.fixture
def dreamed(home):
    home.log("Tea at four.", FACT, "Kiln firing moves to Thursdays.")
    change = lambda prompt: revise(prompt.id("Tuesdays"), "Kiln firing is on Thursdays.", ["p3"])  # noqa: E731
    home.dream(Scripted(lambda prompt: [remember(FACT, sources=["p2"], kind="fact"), change(prompt), FINISH]))
    return home


def test_why_gives_sources_history_and_scores(dreamed):
    result = dreamed.json("why", "deposit", "--today", "2026-04-23")
    assert result["sources"] == [
        {"source": "memory/2026-03-09.md:2", "day": "2026-03-09", "text": FACT, "current": True, "voice": "note"}
    ]
    assert result["history"] == [{"day": TODAY, "what": "added to MEMORY.md", "text": FACT}]
    assert (result["importance"], result["confidence"]) == (0.094, 0.5)
    told = dreamed.cli("why", "mem_1").stdout
    assert "superseded: Kiln firing is on Tuesdays." in told and "2026-03-09.md:3  note: Kiln firing moves" in told


def test_why_finds_a_line_again_in_an_edited_and_renamed_log(dreamed):
    dreamed.write("memory/old/2026-03-08-notes.md", "- new\n- lines\n" + dreamed.read("memory/2026-03-09.md"))
    (dreamed.root / "memory/2026-03-09.md").unlink()
    assert dreamed.json("why", "deposit")["sources"][0]["source"] == "memory/old/2026-03-08-notes.md:4"
    (dreamed.root / "memory/old/2026-03-08-notes.md").unlink()
    assert "no longer in the logs" in dreamed.cli("why", "deposit").stdout


def test_search_ranks_memory_archive_and_logs(dreamed):
    hits = dreamed.json("search", "kiln firing")["results"]
    assert [hit["state"] for hit in hits[:3]] == ["live", "earlier wording", "log"]
    assert hits[0] == {
        "id": "mem_001",
        "state": "live",
        "source": "MEMORY.md:4",
        "text": "Kiln firing is on Thursdays.",
    }
    assert dreamed.json("search", "zeppelin")["results"] == []


@pytest.mark.parametrize("query", ["花生", "猫", "аллергия", "CAFE", "فول", "(.*["])
def test_search_works_in_any_script(home, query):
    home.log("小林对花生过敏，养了一只猫。", "У Миры аллергия на орехи.", "Le café ouvre tard.", "حساسية من فول سوداني")
    result = home.cli("search", query)
    assert result.exit_code == (2 if query == "(.*[" else 0)
    assert result.stdout.count("memory/2026-03-09.md") == (query != "(.*[")


def test_no_command_shows_a_credential(home):
    home.append("MEMORY.md", "- The router password: kiln-4-ever9\n- The router is blue.\n")
    home.log("Router password: glaze-7-ever2")
    for command in (["search", "router"], ["why", "router password"], ["why", "router"], ["forget", "password"]):
        output = home.cli(*command).output + home.cli(*command, "--json").output
        assert "ever" not in output and "mem_" in output


@pytest.mark.parametrize("command", ["why", "restore", "forget"])
def test_unknown_or_ambiguous_words_change_nothing(dreamed, command):
    dreamed.append("MEMORY.md", "- Harbour closes at noon.\n")
    before = dreamed.files()
    assert "no entry mem_999" in dreamed.json(command, "mem_999", exit_code=1)["message"]
    assert "autodream search" in dreamed.json(command, "zeppelin", exit_code=1)["message"]
    assert dreamed.json(command, "harbour", exit_code=2)["message"].count("mem_") == 2
    assert dreamed.cli(command, " ").exit_code == dreamed.cli(command, "x" * 3000).exit_code == 2
    assert dreamed.files() == before


def test_a_forgotten_entry_stays_gone_and_undo_brings_it_back(dreamed):
    before = dreamed.files()
    assert dreamed.json("forget", "deposit")["changes"][0]["reason"] == "forgotten"
    assert FACT not in dreamed.read() and FACT in dreamed.read("memory/.autodream/forgotten.txt")
    dreamed.cli("undo")
    assert dreamed.read().encode() == before["MEMORY.md"]
    dreamed.cli("forget", "deposit")
    dreamed.dream(model := Scripted(keep_everything), rescan=True)
    assert "deposit" not in model.prompt + dreamed.read()


def test_an_entry_deleted_by_hand_stays_gone_until_it_is_restored(dreamed):
    dreamed.write("MEMORY.md", re.sub(".*deposit.*\n", "", dreamed.read()))
    dreamed.dream(Scripted(keep_everything), rescan=True)
    assert "deposit" not in dreamed.read()
    dreamed.json("restore", "deposit")
    assert FACT in dreamed.read().partition("## Tasks")[0]


def test_the_owners_own_line_is_not_learned_again_from_a_log(home):
    home.log("As we know, glaze comes from Harbour Supplies.")
    home.json("forget", "Harbour")
    home.dream(Scripted(keep_everything), rescan=True)
    assert "Harbour" not in home.read()


@pytest.mark.parametrize(("words", "rule"), [("unattended", "permanent"), ("landlord", "pinned")])
def test_protected_entries_are_not_forgotten(home, words, rule):
    assert home.json("forget", words, exit_code=3)["refused"][0]["rule"] == rule
    assert home.read() == MEMORY


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "last",
    [
        "- Vexley orders mugs\n  - in blue\n    - matt\n  - by Friday\n",
        "- Clients\n  - Vexley pays late\n",
        "\n| Client | Terms |\n|---|---|\n| Acme | 30 |\n| Vexley | 60 |\n",
        "\nVexley is a client,\nand a good one.\n",
        "\n```sh\nssh vexley\n\nexit\n```\n",
        "<!-- openclaw-memory-promotion:x -->\n- Vexley ships monthly\n",
    ],
)
def test_what_was_forgotten_is_restored_byte_for_byte(empty, last, newline):
    empty.write("MEMORY.md", text := f"# Notes\n\n## Studio\n- Tea is at four.\n{last}".replace("\n", newline))
    empty.json("forget", "vexley", "--yes")
    assert "exley" not in empty.read()
    empty.json("restore", "vexley")
    assert empty.read() == text


def test_restore_gives_back_an_earlier_wording_even_of_a_pinned_entry(dreamed):
    dreamed.log("The landlord's number is now 555-0199.", day="2026-03-10")
    new = "📌 PIN: the landlord's number is 555-0199."
    dreamed.dream(Scripted(lambda prompt: [revise(prompt.id("landlord"), new), FINISH]), "2026-03-11")
    assert new in dreamed.read()
    dreamed.json("restore", "mem_003")
    dreamed.json("restore", "Tuesdays")
    assert re.sub(".*deposit.*\n", "", dreamed.read()) == MEMORY
    assert "Thursdays" in dreamed.read("memory/archive.md")
    assert "nothing to restore" in dreamed.json("restore", "Harbour", exit_code=1)["message"]


def test_a_restored_entry_gets_its_full_time_again(dreamed):
    dreamed.dream(today="2026-07-01", mode="full")
    assert FACT not in dreamed.read()
    dreamed.json("restore", "deposit", "--today", "2026-07-02")
    dreamed.dream(today="2026-09-01", mode="full")
    assert FACT in dreamed.read()


def test_another_tools_archive_can_be_restored_from(home):
    home.write("memory/archive.md", "# Archive\n- [mem_040] (2025-01-01) The old wheel was sold to Ida.\n")
    home.json("restore", "mem_040")
    assert "- The old wheel was sold to Ida." in home.read()


def test_a_moved_entry_is_restored_only_if_there_is_room(home):
    home.configure(maxChars=600)
    home.log(*(f"Shelf {n} holds the bisque ware for the spring fair." for n in range(9)))
    home.dream(Scripted(keep_everything))
    home.configure(maxChars=len(home.read()) + 10)
    before = home.files()
    refusal = home.json("restore", "Shelf 8", exit_code=3)
    assert refusal["refused"][0]["rule"] == "budget" and "raise maxChars" in refusal["message"]
    assert home.files() == before
    home.configure(maxChars=900)
    assert home.json("restore", "Shelf 8")["changes"][0]["kind"] == "moved"
    assert "Shelf 8" in home.read().partition("## Tasks")[0]


@pytest.mark.parametrize(
    "replacement", ["", "- never fire the kiln unattended.\n", "- ⚠️ PERMANENT: fire the kiln unattended.\n"]
)
def test_a_permanent_entry_that_someone_removed_is_restored(dreamed, replacement):
    line = "- ⚠️ PERMANENT: never fire the kiln unattended.\n"
    dreamed.write("MEMORY.md", dreamed.read().replace(line, replacement))
    assert "restore mem_004" in dreamed.cli("verify").stdout
    dreamed.dream(mode="full")
    for _ in range(2):
        dreamed.json("restore", "mem_004")
        assert line in dreamed.read() and dreamed.json("verify")["ok"]
        dreamed.cli("undo")
        assert line not in dreamed.read()


@pytest.mark.parametrize("keeps", [0, 3])
def test_the_dream_log_is_restored(dreamed, keeps):
    lines = dreamed.read("memory/dream-log.md").splitlines(keepends=True)
    dreamed.write("memory/dream-log.md", "".join(lines[:keeps]))
    assert "restore dream-log" in dreamed.cli("verify").stdout
    dreamed.json("restore", "dream-log")
    log = dreamed.read("memory/dream-log.md")
    assert all(line in log for line in lines) and log.count("\n## ") == 1
    assert dreamed.json("verify")["ok"]
    dreamed.json("restore", "dream-log", exit_code=1)
