"""MEMORY.md stays within its budget, and nothing that leaves it is lost."""

import re
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from strategies import calls, markdown
from support import FINISH, Home, Scripted, keep_everything, remember, revise

SHAPES = {
    "bullets": lambda n: f"- Batch {n} of the celadon glaze was mixed with {n + 3} grams of iron.\n",
    "paragraphs": lambda n: f"Firing {n} ran slowly, and the shelf\ncracked at cone {n}.\n\n",
    "tables": lambda n: f"### Order {n}\n\n| Item | Count |\n|---|---|\n| mug {n} | 1 |\n| bowl {n} | 2 |\n\n",
    "one table": lambda n: ("| Item | Note |\n|---|---|\n" if n == 0 else "") + f"| mug {n} | glazed in celadon |\n",
    "code": lambda n: f"To start kiln {n}:\n\n```sh\n# step {n}\nkiln --ramp {n}\n\nkiln --hold\n```\n\n",
    "nested": lambda n: f"- Client {n}\n  - orders {n} mugs\n    - in blue, lot {n}\n  - pays on day {n}\n",
    "steps": lambda n: f"Recipe {n}:\n1. wedge {n} kilos\n2. throw {n} pots\n\n",
    "promotions": lambda n: (
        f"## Promoted From Short-Term Memory (2026-01-{n % 28 + 1:02})\n\n"
        f"<!-- openclaw-memory-promotion:memory:memory/2026-01-01.md:{n}:{n} -->\n- Lot {n} ships [score=0.850]\n\n"
    ),
    "ruled sections": lambda n: f"## Topic {n} ##\n\n<!-- note {n} -->\n- Fact {n} about the studio's clay.\n\n---\n\n",
    "underlined": lambda n: f"Subject {n} > more\n-------\n\n> Quoted words, number {n}, of some length.\n\n",
    "headings": lambda n: f"### Only a heading, number {n}, with nothing at all under it\n\n",
    "comments": lambda n: f"<!-- an old note, number {n}, that was commented out long ago -->\n",
    "chinese": lambda n: f"- 第{n}批青瓷釉在星期二调配完成，加入了{n}克氧化铁，烧成效果很好，客户也很满意。🙂\n",
}
PROTECTED = "# Notes\n\n## Rules\n- ⚠️ PERMANENT: mind the kiln.\n- 📌 PIN: the key is upstairs.\n\n## Studio\n\n"


def oversized(*shapes, size=60_000):
    text, number = PROTECTED, 0
    while len(text) < size:
        text += "".join(SHAPES[shape](number) + "\n" * (len(shapes) > 1) for shape in shapes)
        number += 1
    return text


def size(text):
    return len(text.encode("utf-16-le")) // 2


def everything(home):
    return "\n".join(data.decode() for name, data in home.files().items() if name.endswith(".md"))


def lines(text):
    return Counter(line.strip() for line in text.splitlines() if line.strip())


def topics(home):
    return "".join(data.decode() for name, data in home.files().items() if "/topics/" in name)


@pytest.mark.parametrize(
    ("text", "scale", "has_model"),
    [
        *(pytest.param(oversized(shape, size=6000), 10, False, id=shape) for shape in SHAPES),
        pytest.param("\ufeff" + oversized(*SHAPES).replace("\n", "\r\n").rstrip(), 1, True, id="mixed, CRLF, model"),
    ],
)
def test_a_full_dream_brings_an_oversized_file_under_budget_and_undo_brings_it_back(empty, text, scale, has_model):
    """All shapes together in 60,000 characters, and each alone at a tenth of the size and budget."""
    empty.configure(maxChars=18_000 // scale, maxLines=500 // scale)
    empty.write("MEMORY.md", text)
    before = empty.files()
    run = empty.dream(Scripted() if has_model else None, mode="full")
    assert run.status == "dreamed", run.failure
    main = empty.read()
    assert size(main) <= 18_000 // scale and len(main.splitlines()) <= 500 // scale
    assert "mind the kiln" in main and "the key is upstairs" in main
    assert not lines(text) - lines(everything(empty))
    assert not has_model or not re.search(r"(?<!\r)\n", main + topics(empty))
    assert empty.cli("undo").exit_code == 0
    assert empty.files() == before


@pytest.mark.parametrize("shape", ["tables", "code", "nested", "steps"])
def test_structures_move_whole_and_most_of_the_room_stays_used(empty, shape):
    empty.configure(maxChars=2000)
    empty.write("MEMORY.md", oversized(shape, size=5000))
    empty.dream(mode="full")
    kept = empty.read() + topics(empty)
    assert all(re.sub(r"^#.*\n\n", "", SHAPES[shape](n)).strip() in kept for n in range(25))
    assert 1500 < size(empty.read()) <= 2000
    assert "memory/topics/" in empty.read()


def test_bullets_stay_under_the_paragraph_that_they_followed(empty):
    empty.configure(maxChars=200)
    body = "".join(
        f"About client {n}, {'who is a regular ' * 9}.\n\n- order {n}, {'in blue ' * 20}.\n\n" for n in range(3)
    )
    empty.write("MEMORY.md", "## Clients\n\n" + body)
    empty.dream(mode="full")
    assert body.strip() in topics(empty)


def test_a_table_too_large_to_stay_does_not_take_the_rest_with_it(empty):
    empty.configure(maxChars=1000)
    empty.write("MEMORY.md", oversized("one table", size=3000) + "\n## Last\n- Tea is at four.\n")
    empty.dream(mode="full")
    assert "Tea is at four" in empty.read() and "| mug" not in empty.read()


def test_one_pinned_row_does_not_hold_a_huge_table_in_place(empty):
    empty.configure(maxChars=1000)
    empty.write("MEMORY.md", oversized("one table", size=3000) + "| urn | 📌 PIN: do not drop |\n")
    empty.dream(mode="full")
    assert size(empty.read()) <= 1000 and "do not drop" in empty.read()
    assert "| Item | Note |\n|---|---|\n| mug" in topics(empty)


def test_protected_text_over_the_budget_is_said_with_what_to_do(empty):
    empty.configure(maxChars=300)
    text = "## Rules (PERMANENT)\n" + "".join(map(SHAPES["bullets"], range(9)))
    empty.write("MEMORY.md", text)
    for mode in ("full", "lite"):
        empty.log(f"The {mode} wheel is mended.")
        assert empty.dream(Scripted(keep_everything), mode=mode).status == "dreamed"
        assert text in empty.read() and f"The {mode} wheel" in topics(empty)
    message = empty.json("run", "--mode", "full", "--model", "offline")["message"]
    assert "protected text" in message.lower() and "maxChars" in message


def test_a_lite_dream_leaves_the_owners_oversized_text_alone(empty):
    empty.configure(maxChars=500)
    empty.write("MEMORY.md", text := oversized("bullets", size=900))
    empty.log("The wheel is mended.")
    empty.dream(Scripted(lambda prompt: keep_everything(prompt, "Repairs")), mode="lite")
    assert re.sub(r".*autodream:pointer.*\n\n", "", empty.read()) == text
    assert "The wheel is mended." in topics(empty)


@pytest.fixture
def crowded(empty):
    empty.configure(maxChars=1000)
    empty.write("MEMORY.md", "# Notes\n\n## Studio\n- The owner's own line.\n")
    empty.log("Mira is allergic to peanuts.", day="2026-03-08")
    empty.dream(Scripted(lambda prompt: keep_everything(prompt, kind="vital")), "2026-03-09")
    empty.log(*(f"Shelf {n} holds the bisque ware for the spring fair." for n in range(30)))
    empty.dream(Scripted(lambda prompt: keep_everything(prompt, kind="fact")))
    return empty


def test_room_is_made_to_nine_tenths_and_standing_facts_go_last(crowded):
    main = crowded.read()
    assert 750 < size(main) <= 900
    assert "peanuts" in main and "owner's own" in main and "memory/topics/studio.md" in main
    assert "Shelf 29 " in topics(crowded)


def test_a_moved_entry_returns_when_the_logs_bear_on_it(crowded):
    crowded.log("Checked the bisque ware on shelf 29.", day="2026-03-11")
    confirm = ("reinforce", {"id": crowded.record("Shelf 29 ")["id"], "sources": ["p1"]})
    crowded.dream(Scripted([confirm, FINISH]), "2026-03-12")
    assert "Shelf 29 " in crowded.read() and "Shelf 29 " not in topics(crowded)


def test_a_heading_that_a_dream_made_goes_with_its_last_entry(home):
    home.log("The pump leaks; tape holds it.")
    home.dream(Scripted([remember("The pump leaks; tape holds it.", "Pump", kind="workaround"), FINISH]))
    assert "## Pump" in home.read()
    assert home.dream(today="2026-05-01", mode="full").status == "dreamed"
    assert "Pump" not in home.read() and "## Pump" in home.read("memory/archive.md")


def test_a_correction_lands_even_if_the_owners_text_fills_the_budget(empty):
    text = "# Notes\n- The kiln is old.\n  - bought used\n" + "".join(map(SHAPES["bullets"], range(4)))
    empty.write("MEMORY.md", text)
    empty.configure(maxChars=len(text))
    empty.log(news := "The kiln is old, and was rebuilt with new bricks.")
    run = empty.dream(Scripted(lambda prompt: [revise(prompt.id("kiln is old"), news), FINISH]), mode="lite")
    assert run.status == "dreamed", run.failure
    assert size(empty.read()) <= len(text)


@settings(max_examples=40)
@given(markdown, st.lists(calls, max_size=8), st.sampled_from(["lite", "full"]), st.integers(-2, 2), st.booleans())
def test_no_dream_is_stuck_at_the_very_edge_of_the_budget(text, script, mode, slack, by_lines):
    text = f"{text}\n\n{'Clay is kept damp under plastic. ' * 7}"
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        home.write("MEMORY.md", text)
        edge = {"maxLines": max(5, len(text.splitlines()) + slack)} if by_lines else {"maxChars": size(text) + slack}
        home.configure(**edge)
        home.log("The kiln needs glaze and clay.", "Mend the kiln.", "📌 PIN: the kiln is new.")
        run = home.dream(Scripted([*script, FINISH]), mode=mode)
        assert run.status == "dreamed", run.failure


def test_health_outlasts_rules_and_rules_outlast_other_standing_facts(empty):
    empty.write("MEMORY.md", "# Mira\n\n## Studio\n")
    empty.configure(maxChars=700)
    for day, (kind, count) in enumerate([("vital", 3), ("rule", 4), ("standing", 20), ("rule", 20)], 1):
        empty.log(*(f"The {kind} note {day}{number:02} stands." for number in range(count)), day=f"2026-03-0{day}")
        empty.dream(Scripted(lambda prompt, kind=kind: keep_everything(prompt, kind=kind)), f"2026-03-0{day + 1}")
        assert empty.read().count("The vital") == 3
        assert day == 1 or empty.read().count("The rule") >= 4
    assert "The standing" not in empty.read()


def test_making_room_does_not_slide_a_stray_bullet_under_a_pin(empty):
    kept = "## B\n- 📌 PIN: the key is upstairs.\n\n" + "An old aside. " * 20 + "\n\n  - A stray note.\n"
    empty.write("MEMORY.md", "## A\n- " + "Filler. " * 30 + "\n\n" + kept)
    empty.configure(maxChars=500)
    assert empty.dream(Scripted(), mode="full").status == "dreamed"
    assert "PIN: the key is upstairs.\n\nAn old aside." in empty.read()
    assert len(empty.read()) <= 500
