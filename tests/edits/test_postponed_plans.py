"""A plan's old date does not outlive the owner's edit."""

import pytest

from support import FINISH, MEMORY, Scripted, remember, revise


@pytest.mark.parametrize(("day", "stays"), [("2026-03-20", False), ("2027-06-10", True)])
def test_a_plan_put_off_by_hand_is_not_archived_by_its_old_date(home, day, stays):
    home.write("MEMORY.md", MEMORY)
    home.log("The fair is on 2026-03-20.")
    home.dream(Scripted([remember("The fair is on 2026-03-20.", kind="plan"), FINISH]))
    home.write("MEMORY.md", home.read().replace("2026-03-20", day))
    for today in ("2026-03-15", "2026-09-01"):
        home.dream(Scripted(), today, mode="full")
    assert ("The fair" in home.read()) is stays


def test_a_plan_that_is_revised_into_what_happened_does_not_end_with_its_day(home):
    home.log("The call with Vexley is on 9 March 2026.", day="2026-03-05")
    home.dream(Scripted([remember("Vexley call on 9 March 2026.", kind="plan"), FINISH]), "2026-03-06")
    home.log("Vexley wants no wristbands.")
    home.dream(Scripted([revise("mem_006", "Vexley call on 9 March 2026: no wristbands.", kind="fact"), FINISH]))
    assert "no wristbands" in home.read()
