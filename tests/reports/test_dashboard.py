import json
import os
import re
import stat

import pytest

from autodream.hosts.choice import open_workspace
from autodream.reports.dashboard.page import refresh_dashboard
from autodream.store.history import Event, event_name
from autodream.store.state import dump
from autodream.text.languages import languages, table
from dashboard_support import PAGE, listed, live_a_little, page_data
from support import FINISH, TODAY, Scripted, remember

posix_only = pytest.mark.skipif(os.name != "posix", reason="modes and links")


def test_before_any_dream_it_writes_the_page_and_nothing_else(home):
    before = home.files()
    data = page_data(home)
    assert (len(data["entries"]), data["dreams"]) == (5, [])
    assert home.files().keys() - before.keys() == {PAGE}
    assert home.read() == before["MEMORY.md"].decode()


@posix_only
def test_the_page_is_private(home):
    home.write(PAGE, "an older tool's page")
    page_data(home)
    assert stat.S_IMODE((home.root / PAGE).stat().st_mode) == 0o600


@posix_only
@pytest.mark.parametrize("target", ["../elsewhere.html", "memory/notes.txt"])
def test_it_writes_through_no_link(home, target):
    home.write(target, "mine")
    (home.root / PAGE).symlink_to(home.root / target)
    assert home.json("dashboard", exit_code=3)["refused"][0]["rule"] == "scope"
    assert home.read(target) == "mine"


def test_refresh_rewrites_only_a_page_that_exists(home):
    refresh_dashboard(open_workspace(home.root))
    assert not (home.root / PAGE).exists()
    page_data(home)
    home.append("MEMORY.md", "- [ ] Order cones\n")
    refresh_dashboard(open_workspace(home.root))
    assert "Order cones" in home.read(PAGE)


def test_a_failed_refresh_warns_and_does_not_raise(home, caplog):
    page_data(home)
    home.write("MEMORY.md", b"caf\xe9")
    refresh_dashboard(open_workspace(home.root))
    assert "out of date" in caplog.text


def test_an_entry_has_its_source_line_and_earlier_wording(home):
    live_a_little(home)
    home.write("memory/2026-03-09.md", "- A line put in later.\n" + home.read("memory/2026-03-09.md"))
    entry = listed(page_data(home), "clay order")
    assert entry["sources"] == [["memory/2026-03-09.md:2", "The clay order went up to 55 kg."]]
    assert entry["history"] == [
        {"day": "2026-03-02", "kind": "added", "dream": 1},
        {"day": TODAY, "kind": "revised", "dream": 2, "was": "The clay order is 40 kg."},
    ]


def test_a_deleted_log_leaves_the_citation_without_its_text(home):
    live_a_little(home)
    (home.root / "memory/2026-03-09.md").unlink()
    assert listed(page_data(home), "clay order")["sources"] == [["memory/2026-03-09.md:1", ""]]


def test_a_dream_has_its_diff_refusals_and_insights(home):
    live_a_little(home)
    data = page_data(home)
    latest = data["dreams"][0]
    assert any(line.startswith("+- The clay order is 55 kg.") for line in latest["diff"])
    assert [rule for rule, _ in latest["refused"]] == ["grounded"]
    assert (latest["counts"], latest["tokens"]) == ({"revised": 1}, 330)
    assert data["insights"][0] == "Clay use is rising."
    assert data["growth"] == [["2026-03-01", 2], ["2026-03-02", 7], [TODAY, 7]]


def test_an_entry_is_archived_on_the_day_foretold(home):
    live_a_little(home)
    data = page_data(home)
    assert listed(data, "brick")["fades"] == "2026-04-02"
    assert "fades" not in listed(data, "PERMANENT")
    for day, is_kept in (("2026-04-01", True), ("2026-04-02", False)):
        home.log(f"Small talk on {day}.", day=day)
        home.dream(Scripted(), today=day)
        assert ("brick" in home.read()) is is_kept
    assert listed(page_data(home, "2026-04-02"), "brick")["archived"] == "2026-04-02"


def test_stale_tasks(home):
    live_a_little(home)
    assert page_data(home)["stale"] == []
    data = page_data(home, "2026-03-20")
    assert data["stale"] == [listed(data, "Mend the wheel")["id"]]


def test_the_host_drops_the_middle_counted_in_utf16_units(empty):
    lines = [f"- {number:03} {'🍵' * 46}.\n" for number in range(240)]  # 100 units each
    empty.write("MEMORY.md", "".join([f"## {'A' * 96}\n", *lines[:159], f"## {'B' * 96}\n", *lines[159:]]))
    data = page_data(empty)
    assert (data["load"]["chars"], data["load"]["cut"]) == (24_200, [15_000, 19_200])
    assert [(s["chars"], s["dropped"]) for s in data["load"]["sections"]] == [(16_000, 1000), (8200, 3200)]
    assert [int(entry["text"][:3]) for entry in data["entries"] if entry.get("dropped")] == list(range(149, 190))


def test_a_small_budget_does_not_mean_that_the_host_drops_text(home):
    home.configure(maxChars=200)
    load = page_data(home)["load"]
    assert load["isOverBudget"]
    assert load["cut"] is None


def test_credentials_stay_masked_wherever_they_stand(home):
    secret = "ghp_" + "a1B2c3" * 6
    home.append("MEMORY.md", f"\n## Token {secret}\n- Deploy with {secret}\n- {'word ' * 796}{secret}\n")
    home.write("memory/archive.md", f"- [mem_900] (2026-01-01) Old key {secret}\n")
    home.log(f"The shop opens at 9, and its token is {secret}")
    home.dream(Scripted([remember("The shop opens at 9."), FINISH]))
    assert "[secret]" in listed(page_data(home), "shop opens")["sources"][0][1]
    assert "a1B2c3" not in home.read(PAGE)


def test_a_password_column_and_private_text_stay_hidden(home):
    table = "| Service | Password |\n|---|---|\n| Router | marmalade |\n"
    home.append("MEMORY.md", f"\n## Logins\n\n{table}\n## Home\n\n<private>\n\nSees a therapist.\n\n</private>\n")
    home.log("The shop opens at 9.")
    home.dream(Scripted([remember("The shop opens at 9.", "Logins"), FINISH]))
    assert listed(page_data(home), "Router")
    assert not re.search("marmalade|therapist", home.read(PAGE))


def test_a_dream_and_its_undo_refresh_the_page(home):
    page_data(home)
    home.log("📌 PIN: the shop opens at 9.")
    home.json("run", "--model", "offline")
    assert "shop opens" in home.read(PAGE)
    home.json("undo")
    assert '"undone":true' in home.read(PAGE)


def test_what_the_owner_deleted_is_nowhere_on_the_page(home):
    live_a_little(home)
    assert listed(page_data(home), "clay order")
    home.write("MEMORY.md", re.sub(r"- (The clay order|Glaze comes).*\n", "", home.read()))
    assert listed(page_data(home), "brick")
    assert not re.search("clay order|Harbour", home.read(PAGE))


@pytest.mark.parametrize("flags", [(), ("--purge", "--yes")])
def test_a_forgotten_fact_is_not_quoted_under_an_entry_from_the_same_line(home, flags):
    home.log("The shop opens at 9 and Ines is moving to Tromsø.")
    home.dream(Scripted([remember("The shop opens at 9."), remember("Ines moves to Tromsø."), FINISH]))
    home.json("forget", listed(page_data(home), "Ines moves")["id"], *flags)
    assert "shop opens" in home.read(PAGE)
    assert "Tromsø" not in home.read(PAGE)


def test_odd_values_from_other_tools_are_passed_over(home):
    history = [{"score": 3}, {"date": "last week", "score": 4}, {"date": "2026-03-01T04:00:00Z", "score": 50}]
    entries = [{"id": "mem_050", "archived": True, "related": ["nothing"]}]
    home.write("memory/index.json", json.dumps({"entries": entries, "stats": {"healthHistory": history}}))
    home.write("memory/archive.md", "- [mem_050] (2026-13-45) An old note\n")
    data = page_data(home)
    assert [day for day, _ in data["health"]["trend"]] == ["2026-03-01", TODAY]
    assert listed(data, "An old note")["archived"] == "2026-13-45"


def test_only_the_latest_of_many_dreams_carry_their_diffs(home):
    diff = "\n".join(f"+- {number} {'word ' * 40}" for number in range(100))
    for number in range(1, 201):
        event = Event(number=number, action="dream", at=open_workspace(home.root).now(), dream=number, diff=diff)
        home.write(f"memory/.autodream/{event_name(number)}", dump(event))
    dreams = page_data(home)["dreams"]
    assert (len(dreams), len(dreams[0]["diff"]), dreams[-1]["abridged"]) == (200, 100, True)
    assert len(home.read(PAGE)) < 700_000


@pytest.mark.parametrize(("setting", "expected"), [(None, "zh"), ("pt-BR", "pt"), ("ko", "en")])
def test_the_page_speaks_the_owners_language(empty, setting, expected):
    empty.write("MEMORY.md", "# 记忆\n\n- 每周二烧窑，釉料从港口商店进货。\n")
    empty.configure(language=setting)
    page_data(empty)
    assert f'<html lang="{expected}">' in empty.read(PAGE)


def placeholders(language):
    """Each key's set of placeholders. All plural forms of a phrase must agree."""
    found = {}
    for key, value in table(language, "dashboard").items():
        if isinstance(value, str) or "other" in value:
            forms = [value] if isinstance(value, str) else value.values()
            found[key] = {frozenset(re.findall(r"\{(\w+)\}", form)) for form in forms}
        else:
            found[key] = {name: type(phrase) for name, phrase in value.items()}
    return found


@pytest.mark.parametrize("language", languages()[1:])
def test_every_catalog_has_the_same_phrases(language):
    assert placeholders(language) == placeholders("en")


def test_a_quiet_night_refreshes_the_page(home):
    live_a_little(home)
    page_data(home)
    assert home.json("run", "--model", "offline", "--today", "2026-03-12")["status"] == "skipped"
    assert '"today":"2026-03-12"' in home.read(PAGE)


@pytest.mark.parametrize("lines", ["- <!-- fill in later -->\n", "\n| a | b |\n|---|---|\n|  |  |\n"])
def test_an_entry_without_words_still_has_the_text_that_the_scripts_read(home, lines):
    home.append("MEMORY.md", lines)
    assert [entry["text"] for entry in page_data(home)["entries"]].count("") == 1
