"""What is near is loaded and what is over is not, with no request."""

import pytest

from autodream.reports.messages import message
from support import FINISH, Scripted, keep_everything, remember


def quiet(home, today, **options):
    run = home.dream(model := Scripted(), today, **options)
    assert (run.status, model.requests) == ("skipped", [])
    return run


@pytest.mark.parametrize("kind", ["vital", "rule", "standing", "plan", "decision"])
def test_anything_ends_with_its_last_day(home, kind):
    home.log(text := "Mira takes drops until 22 June.")
    home.dream(Scripted([remember(text, kind=kind, expires="2026-06-22"), FINISH]))
    assert not quiet(home, "2026-06-22").operation.commits and text in home.read()
    assert "drops" in message(quiet(home, "2026-06-23"))
    assert text not in home.read() and text in home.read("memory/archive.md")
    assert not quiet(home, "2026-06-24").operation.commits
    assert home.json("undo")["action"] == "calendar" and text in home.read()


def test_a_dry_run_and_an_early_run_see_time_pass_too(home):
    home.log(text := "The fair is on 12 March.")
    home.dream(Scripted([remember(text, kind="plan", expires="2026-03-12"), FINISH]))
    before = home.files()
    assert text in quiet(home, "2026-03-13", dry_run=True).event.diff and home.files() == before
    home.log("Aprons hang by the door.", day="2026-03-12")
    assert quiet(home, "2026-03-13", if_due=True).is_early and text not in home.read()
    assert home.dream(Scripted(keep_everything), "2026-03-13").logs_read == 1


def test_a_plan_takes_its_details_with_it_but_a_late_task_stays(home):
    home.log("The fair is on 12 March.", "Our stall is by the gate.", "Pay the stall fee by 12 March.")
    calls = [
        remember("The fair is on 12 March.", kind="plan", expires="2026-03-12"),
        remember("Our stall is by the gate.", "", ["p2"], under="mem_006", kind="fact"),
        remember("Pay the stall fee by 12 March.", "Tasks", ["p3"], kind="task", expires="2026-03-12"),
    ]
    home.dream(Scripted([*calls, FINISH]))
    quiet(home, "2026-03-13")
    assert "fair" not in home.read() and "gate" not in home.read() and "[ ] Pay the stall fee" in home.read()


@pytest.mark.parametrize(
    ("text", "more"),
    [("Rhodes from 1 to 30 August.", {"expires": "2026-08-30"}), ("Messe in Köln am 1. August 2026.", {})],
)
def test_a_plan_on_a_page_is_loaded_two_weeks_before_it_begins(empty, text, more):
    empty.configure(maxChars=900)
    empty.write("MEMORY.md", "# Notes\n")
    empty.log(text, day="2026-02-01")
    empty.dream(Scripted([remember(text, "Trips", kind="plan", **more), FINISH]), "2026-02-02")
    empty.log(*(f"Customer {n} likes the celadon glaze best." for n in range(20)))
    empty.dream(Scripted(lambda prompt: keep_everything(prompt, kind="standing")))
    assert not quiet(empty, "2026-07-17").operation.commits and text not in empty.read()
    assert "Coming up" in message(quiet(empty, "2026-07-18"))
    assert text in empty.read() and len(empty.read()) <= 900
    assert not quiet(empty, "2026-07-19").operation.commits


def test_the_owners_old_plan_gets_an_end_only_by_a_date_that_it_names(empty):
    empty.write(
        "MEMORY.md",
        "# Notes\n\n## Trips\n- Oslo, 3 to 6 January.\n- NEVER book Rome for 9 January.\n\n## Home\n- Tea at four.\n",
    )
    calls = [("classify", {"ids": [f"mem_00{n}"], "kind": "plan", "expires": "2026-01-09"}) for n in (1, 2, 3)]
    run = empty.dream(Scripted([*calls, FINISH]), mode="full")
    assert "mem_003 names no day" in run.refused[0].message and "Tea at four" in empty.read()
    assert "Oslo, 3" in empty.read("memory/archive.md")
    assert "NEVER book Rome for 9" in empty.read("memory/topics/trips.md") and "Rome for 9" not in empty.read()
    assert not quiet(empty, "2026-03-11").operation.commits


@pytest.mark.parametrize("kind", ["decision", "lesson"])
def test_age_archives_no_decision_or_lesson(home, kind):
    home.log(text := "Never use the old wheel for porcelain.")
    home.dream(Scripted([remember(text, kind=kind), FINISH]))
    home.dream(Scripted(), "2028-03-10", "full")
    assert text in home.read()


def test_an_episode_has_only_headings_in_use_in_the_owners_language_and_ends(empty):
    empty.configure(language="de")
    empty.log("Die Messe läuft bis 12. März.", "Wir nehmen nur Schalen mit.")
    calls = [
        remember("Die Messe läuft bis 12. März.", "Timeline", file="episodes/Messe", expires="2026-03-12"),
        remember("Wir nehmen nur Schalen mit.", "Decisions", ["p2"], file="episodes/Messe"),
    ]
    empty.dream(Scripted([*calls, FINISH]))
    quiet(empty, "2026-03-13")
    page = empty.read("memory/episodes/messe.md")
    assert [line for line in page.splitlines() if line.startswith("## ")] == [
        "## Verlauf",
        "## Wichtige Entscheidungen",
    ]
    assert "_Status: completed_" in page


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Beschlossen am 12.02.2026.", None),
        ("Termin am 12.03. um zehn.", ["2026-03-12"]),
        ("Python 3.12 is out.", None),
    ],
)
def test_a_date_with_full_stops_has_its_day_first(empty, text, days):
    empty.write("MEMORY.md", f"# Notes\n- {text}\n")
    empty.dream()
    assert empty.index()["entries"][0].get("days") == days
