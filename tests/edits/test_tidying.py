"""Merging and moving what memory already holds."""

import pytest

from support import FINISH, Scripted, remember, rules_of


def merge(home, lines, text):
    home.write("MEMORY.md", "## Notes\n" + "".join(f"- {line}\n" for line in lines))
    return home.dream(Scripted([("merge", {"ids": ["mem_001", "mem_002"], "text": text}), FINISH]), mode="full")


@pytest.mark.parametrize(
    "lines",
    [("Ana pays 30 EUR.", "Ana does not pay 30 EUR."), ("Ana zahlt die Miete nicht.", "Ana zahlt die Miete.")],
)
def test_opposites_are_not_duplicates(empty, lines):
    assert rules_of(merge(empty, lines, lines[0])) == {"grounded"}
    assert all(line in empty.read() for line in lines)


@pytest.mark.parametrize(
    "lines",
    [
        ("Same line", "Same line"),
        ("Jonas does not work on Fridays.", "Jonas is off on Fridays."),
        ("📌 PIN: the key is upstairs.", "The key is kept upstairs."),
    ],
)
def test_duplicates_merge_into_the_first_and_are_reported_so(empty, lines):
    run = merge(empty, lines, lines[0])
    assert [(change.kind, change.id) for change in run.event.changes] == [
        ("merged", "mem_001"),
        ("archived", "mem_002"),
    ]
    assert empty.read() == f"## Notes\n- {lines[0]}\n"


def test_a_pinned_entry_may_move_within_its_file(home):
    run = home.dream(
        Scripted(lambda p: [("move", {"ids": [p.id("landlord")], "file": "MEMORY.md", "section": "Tasks"}), FINISH]),
        mode="full",
    )
    assert not run.refused
    assert home.read().endswith("wheel\n- 📌 PIN: the landlord's number is 555-0101.\n")


def test_a_code_span_is_refused_rather_than_altered(home):
    home.log("Comments open with `<!--` in the shop theme.")
    home.dream(model := Scripted([remember("Comments open with `<!--` in the shop theme."), FINISH]))
    assert "say it in words" in model.answers[0]
    assert "shop theme" not in home.read()


def test_an_entry_keeps_the_day_that_it_opens_with(home):
    home.log("Am 3. Mai hat Ola Geburtstag.")
    home.dream(Scripted([remember("3. Mai: Ola hat Geburtstag."), FINISH]))
    assert "- 3.Mai: Ola hat Geburtstag." in home.read()
