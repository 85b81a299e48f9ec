"""Readings, and the totals that code keeps of them."""

import re

import pytest

from autodream.edits.totals import first_weekday
from autodream.store.settings import Settings
from support import FINISH, MEMORY, Home, Scripted, holders, rules_of

PAGE = "memory/topics/series/costs-2026.md"


def record(value, source="p1", series="Costs / Clay", unit="EUR", date="2026-03-09", **more):
    return "record", {"series": series, "value": value, "unit": unit, "date": date, "sources": [source], **more}


def goal(value, per, source="p1", series="Costs / Clay", bound="at most", date="2026-03-09", unit="EUR"):
    named = {"series": series, "value": value, "unit": unit, "bound": bound, "per": per}
    return "set_goal", {**named, "date": date, "sources": [source]}


def night(home, day, lines, *calls, **options):
    home.log(*lines, day=f"2026-03-{day:02}")
    run = home.dream(Scripted([*calls, FINISH]), f"2026-03-{day + 1:02}", **options)
    assert (run.status, run.refused) == ("dreamed", ()), run.failure
    return run


def line(home, name="Costs / Clay (EUR)"):
    return next(text for text in home.read().splitlines() if text.startswith(f"- {name} "))


def month(home, name="Costs / Clay (EUR)"):
    return re.search(r"2026-03: ([\d.-]+)", line(home, name))[1]


def test_totals_are_exact_and_parts_add_up_to_their_whole(home):
    lines = ["Clay for €0.10.", "More clay, €0.20.", "Glaze cost 1,204.50 euros."]
    night(home, 9, lines, record(0.1), record(0.2, "p2", unit="€"), record(1204.5, "p3", "costs/Glaze"))
    assert (month(home), month(home, "Costs (EUR)")) == ("0.30", "1204.80")
    assert PAGE in home.read() and "Costs (EUR) · 2026: 1204.80" in home.read(PAGE)
    assert "0.10" not in home.read()


def test_units_and_currencies_are_never_mixed(home):
    lines = ["Clay €5.", "Clay $7.", "Clay 3 kg.", "Clay 900 JPY.", "Clay 40 CNY."]
    units = {"EUR": 5, "USD": 7, "kg": 3, "JPY": 900, "CNY": 40}
    night(home, 9, lines, *(record(n, f"p{at}", unit=unit) for at, (unit, n) in enumerate(units.items(), 1)))
    assert {unit: int(month(home, f"Costs / Clay ({unit})")) for unit in units} == units


@pytest.mark.parametrize(
    "call", [record(15), record(5, unit="USD"), record(5, date="2026-02-11"), record(5.004), goal(50, "week")]
)
def test_a_reading_that_its_passage_lacks_is_refused(home, call):
    home.log("Bought clay for €5.")
    run = home.dream(model := Scripted([call, FINISH]))
    assert rules_of(run) == {"grounded"} and "not in the cited text" in model.answers[0]
    assert PAGE not in home.files()


def test_weeks_stand_against_the_goal_that_held_then(home):
    home.configure(weekStart="monday")
    night(home, 8, ["Clay €30."], record(30, date="2026-03-08"))
    night(home, 9, ["At most €40 a week on clay.", "Clay €41."], goal(40, "week"), record(41, "p2"))
    changed = goal(50, "week", date="2026-03-16"), record(41, "p2", date="2026-03-16")
    night(home, 16, ["Make that €50 a week.", "Clay, €41 again."], *changed)
    assert "2026-03-02: 30; 2026-03-09: 41 > 40 ✗; 2026-03-16: 41 ≤ 50 ✓" in line(home)
    assert "goal ≤ 50 a week since 2026-03-16" in line(home)


def test_a_daily_goal_counts_days(home):
    pots = {"series": "Pots", "unit": "pots"}
    night(
        home,
        9,
        ["Aim: 10 pots a day.", "Threw 12 pots."],
        goal(10, "day", bound="at least", **pots),
        record(12, "p2", **pots),
    )
    night(home, 10, ["Threw 6 pots."], record(6, date="2026-03-10", **pots))
    assert "2026-03: 18 (9 a day; goal met on 1 of 2 days)" in line(home, "Pots (pots)")


def test_a_level_has_a_latest_and_a_range_and_no_sum(home):
    night(home, 9, ["Damp is 61%."], record(61, series="Damp", unit="%", level=True))
    night(home, 10, ["Damp is 55%."], record(55, series="damp", unit="%", date="2026-03-10"))
    assert "2026-03: 55 (55 … 61)" in line(home, "Damp (%)") and "116" not in home.read()


@pytest.mark.parametrize("more", [{"corrects": "mem_006"}, {}])
def test_a_correction_replaces_its_reading_and_outlasts_a_rescan_but_not_an_undo(home, more):
    night(home, 9, ["Clay €14."], record(14))
    night(home, 10, ["Yesterday's clay was €41, not €14."], record(41, **more))
    assert month(home) == "41"
    night(home, 11, [], record(14, series="Other name"), record(41, "p2", **more), rescan=True)
    assert month(home) == "41" and "Other name" not in home.read()
    assert [home.cli("undo").exit_code for _ in range(2)] == [0, 0]
    assert month(home) == "14"


def test_a_further_reading_that_names_the_first_is_added_when_the_model_says_so(home):
    night(home, 9, ["Clay €14."], record(14))
    night(home, 10, ["Besides the €14 clay yesterday, more for €41."], record(41, corrects="none"))
    assert month(home) == "55"


def test_a_rewritten_log_line_replaces_its_reading(home):
    night(home, 9, ["Clay €14."], record(14))
    home.write("memory/2026-03-09.md", "- Clay €41.\n")
    night(home, 10, [], record(41))
    assert month(home) == "41"


def test_each_saying_counts_once_however_often_it_is_read(home):
    lines = ["Clay €5.", "Swept up.", "Clay €5.", "Two bags, €7 and €7."]
    calls = record(5), record(5), record(5, "p3"), record(7, "p4"), record(7, "p4"), record(7, "p4")
    night(home, 9, lines, *calls)
    assert month(home) == "24"
    night(home, 10, [], *calls, rescan=True)
    assert month(home) == "24"


def test_a_reading_changed_by_hand_is_counted_on_a_quiet_night(home):
    night(home, 9, ["Clay €14."], record(14))
    home.write(PAGE, home.read(PAGE).replace("Clay: 14 EUR", "Clay: 14,50 EUR") + "- 2026-03-10 Costs / Clay: €2\n")
    assert home.dream(model := Scripted(), "2026-03-11").status == "skipped" and not model.requests
    assert month(home) == "16.50"
    home.append(PAGE, "- 2026-03-10 Costs / Clay: 1,200 EUR\n")
    assert "is in no total" in home.dream(today="2026-03-11").warnings[0]


def test_forgetting_a_reading_mends_the_totals(home):
    night(home, 9, ["Clay €14.", "Clay €3."], record(14), record(3, "p2"))
    home.json("forget", "mem_006")
    assert "2026-03: 3 " in home.read(PAGE) and "14" not in re.sub("<!--.*", "", home.read())


def test_readings_travel_in_a_bundle(home, tmp_path):
    empty = Home(tmp_path / "other")
    night(home, 9, ["Clay €14."], record(14))
    bundle = home.json("export")["bundle"]
    empty.write("MEMORY.md", MEMORY)
    night(empty, 10, ["Clay €3."], record(3, date="2026-03-10"))
    empty.json("import", home.root / bundle)
    assert "Costs / Clay (EUR) · 2026-03: 17 " in empty.read(PAGE)


def test_a_line_of_totals_that_the_owner_rewrites_is_theirs(home):
    night(home, 9, ["Clay €14."], record(14))
    home.write(
        "MEMORY.md", home.read().replace(line(home), mine := line(home).replace("Clay", "Clay, mostly porcelain"))
    )
    night(home, 10, ["Clay €3."], record(3, date="2026-03-10"))
    assert mine in home.read() and month(home) == "17"


def test_other_tools_leave_readings_alone(home):
    night(home, 9, ["Clay €14."], record(14))
    home.log("Clay is dear.", day="2026-03-10")
    calls = [
        ("revise", {"id": "mem_006", "text": "Clay is dear.", "sources": ["p1"]}),
        ("remember", {"text": "Clay is dear.", "section": "", "file": PAGE, "sources": ["p1"]}),
        ("move", {"ids": ["mem_006"], "file": "MEMORY.md", "section": "Studio"}),
    ]
    before = home.read(PAGE)
    home.dream(model := Scripted([*calls, FINISH]), "2026-09-11", "full")
    assert all(answer.startswith("refused") for answer in model.answers[:3])
    assert home.read(PAGE) == before and PAGE in home.read()


@pytest.mark.parametrize(
    ("settings", "language", "weekday"),
    [
        ({}, "en", 6),
        ({}, "de", 0),
        ({"language": "en-GB"}, "en", 0),
        ({"timezone": "Europe/London"}, "en", 0),
        ({"timezone": "UTC"}, "zh", 0),
        ({"timezone": "America/Chicago", "week_start": "monday"}, "en", 0),
        ({"language": "klingon"}, "en", 0),
    ],
)
def test_the_week_begins_as_the_owners_does(settings, language, weekday):
    assert first_weekday(Settings(**settings), language) == weekday


@pytest.mark.parametrize(
    ("edited", "calls", "total"),
    [
        ("- Some clay, €14, and glaze, €30.\n", [record(14), record(30, series="Costs / Glaze")], "14"),
        ("- Clay €14, glaze €35.\n", [record(14), record(35, series="Costs / Glaze")], "14"),
        ("- Swept up.\n- Clay €41, glaze €30.\n", [record(41, "p2")], "41"),
        ("- Clay €14, glaze €30, and more clay €6.\n", [record(6)], "20"),
    ],
)
def test_an_edited_log_line_neither_doubles_nor_loses_a_reading(home, edited, calls, total):
    night(home, 9, ["Clay €14, glaze €30."], record(14), record(30, series="Costs / Glaze"))
    home.write("memory/2026-03-09.md", edited)
    night(home, 10, [], *calls)
    assert month(home) == total and month(home, "Costs / Glaze (EUR)") in ("30", "35")


def test_units_of_one_name_do_not_correct_or_level_each_other(home):
    night(home, 9, ["Clay, 5 kg."], record(5, unit="kg"))
    damp = record(22, unit="%", level=True)
    night(
        home,
        10,
        ["Yesterday's 5 kg cost €31, and were 22% water.", "Clay, 4 kg yesterday."],
        record(31),
        damp,
        record(4, "p2", unit="kg"),
    )
    assert (month(home, "Costs / Clay (kg)"), month(home)) == ("9", "31")


def test_a_correction_need_not_name_the_day_again(home):
    night(home, 9, ["Clay €14."], record(14))
    night(home, 15, ["That clay was €41."], record(41, corrects="mem_006"))
    assert month(home) == "41"


def test_one_amount_can_be_a_reading_of_two_parts_but_not_of_a_part_and_its_whole(home):
    night(
        home,
        9,
        ["€20 each for clay and glaze."],
        record(20),
        record(20, series="Costs / Glaze"),
        record(20, series="Costs"),
    )
    assert month(home, "Costs (EUR)") == "40"


def test_a_weekly_and_a_monthly_goal_hold_together(home):
    night(
        home,
        9,
        ["At most €40 a week and €150 a month.", "Clay €41."],
        goal(40, "week"),
        goal(150, "month"),
        record(41, "p2"),
    )
    assert "41 ≤ 150 ✓" in line(home) and "41 > 40 ✗" in line(home)


def test_purging_the_last_reading_takes_its_series(home):
    night(home, 9, ["Paid €14."], record(14, series="Rehab"))
    assert not home.json("forget", "mem_006", "--purge", "--yes")["elsewhere"]
    assert not holders(home, ["rehab"])
