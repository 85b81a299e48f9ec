"""What code does with marked passages that the model passes over."""

import pytest

from support import MEMORY, Scripted


def dream_on(home, log):
    home.write("MEMORY.md", MEMORY)
    home.write("memory/2026-03-09.md", log)
    model = Scripted()
    return home.dream(model), model


@pytest.mark.parametrize("opening", ["📌 PIN", "⚠️ PERMANENT", "🔥 HIGH", "10:30"])
def test_a_request_not_to_remember_counts_after_a_mark_or_a_time(home, opening):
    _, model = dream_on(home, f"- {opening} Do not remember this: Rui is leaving.\n- Clay is late.\n")
    assert list(model.prompt.passages.values()) == ["Clay is late."]
    assert "Rui" not in home.read()


def test_a_scrap_beside_a_private_span_is_left_out_and_a_fact_is_kept(home):
    run, _ = dream_on(
        home,
        "- ⚠️ PERMANENT <private>Mira sees Dr Quill</private> on Mondays\n"
        "- 📌 PIN The studio shuts at noon. <private>Mira has therapy.</private>\n",
    )
    assert "on Mondays" not in home.read()
    assert "- 📌 PIN The studio shuts at noon." in home.read()
    assert "memory/2026-03-09.md:1 is marked to be kept, but is mostly private and was left out." in run.warnings


@pytest.mark.parametrize("mark", ["📌 PIN", "⚠️ PERMANENT"])
def test_children_stay_under_their_parent(home, mark):
    run, _ = dream_on(home, f"## {mark} Suppliers\n- Clay comes from Barro Lda\n  - 20 kg bags\n    - on pallets\n")
    assert f"- {mark}: Clay comes from Barro Lda\n  - {mark}: 20 kg bags\n    - {mark}: on pallets\n" in "".join(
        line.partition(" <!--")[0] + "\n" for line in home.read().splitlines()
    )
    assert not run.refused
