"""A quiet night's health is today's, not the last dream's."""

from autodream.reports.messages import message
from support import MEMORY, TODAY, Scripted, keep_everything


def test_a_quiet_night_agrees_with_status(home):
    home.write("MEMORY.md", MEMORY)
    home.log("Clay comes from Barro Lda.")
    home.dream(Scripted(keep_everything))
    scores = []
    for day in (TODAY, "2026-03-30", "2026-05-01"):
        scores.append(home.json("status", "--today", day)["health"])
        assert f"Health score: {scores[-1]}/100" in message(home.dream(today=day), "full")
    assert scores[0] > scores[1] > scores[2]
