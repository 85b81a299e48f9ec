"""One search, which gives the owner and the model the same entries."""

import pytest

from support import Scripted

LONG = (
    "Draft for the fair: " + "we bring bowls, plates and mugs in every colour, " * 15 + "and the stall costs 85 zloty."
)
ENGLISH = [
    "Dan is the plumber, and he comes on Fridays.",
    "Her son is at school in the mornings.",
    "Will has a birthday in May.",
    "Ola has a birthday in June.",
    "Mira is allergic to nickel.",
    "The contract with the gallery is in the drawer.",
    "The kiln is controlled by a timer.",
    "She runs the market stall with two assistants.",
    LONG,
]


def found(home, query):
    """For the owner, after checking that the model gets the same."""
    model = Scripted([("search", {"query": query})])
    home.dream(model, mode="full", dry_run=True)
    texts = [match["text"] for match in home.json("search", query)["results"]]
    assert [line.partition("] ")[2].removesuffix(" (MEMORY.md)") for line in model.answers[0].split("\n")] == (
        texts or [""]
    )
    return texts


@pytest.mark.parametrize(
    ("query", "positions"),
    [
        ("Dan", [0]),
        ("son", [1]),
        ("how old is the son?", [1]),
        ("Will's birthday", [2, 3]),
        ("allergies", [4]),
        ("contracts", [5]),
        ("controls", [6]),
        ("running", [7]),
        ("zloty", [8]),
        ("the zeppelin", []),
    ],
)
def test_english(empty, query, positions):
    empty.write("MEMORY.md", "".join(f"- {line}\n" for line in ENGLISH))
    assert found(empty, query) == [ENGLISH[position] for position in positions]


@pytest.mark.parametrize(
    ("query", "entry", "other"),
    [
        ("Haus", "Die Häuser am See sind zu teuer.", "Der Ofen ist in der Werkstatt."),
        ("journal", "Elle lit les journaux dans le train.", "Le four est dans la cave."),
        ("comprar", "Compró la arcilla en el mercado.", "El horno es de la vecina."),
        ("кошкой", "У неё две кошки.", "The kiln is in the shed, and it is old."),
    ],
)
def test_another_form_of_a_word_in_other_languages(empty, query, entry, other):
    empty.write("MEMORY.md", f"- {entry}\n- {other}\n")
    assert found(empty, query) == [entry]


def test_an_entry_on_a_page_is_offered_whole_for_words_at_its_end(home):
    home.write("memory/topics/fair.md", f"# Fair\n\n- {LONG}\n")
    home.dream(Scripted())
    home.log("The stall now costs 90 zloty.")
    home.dream(model := Scripted())
    assert LONG in model.prompt.partition('<memory file="memory/')[2]


def test_the_model_finds_an_archived_entry_whole_and_no_forgotten_one(home):
    home.append("MEMORY.md", f"\n## Fair\n- {LONG}\n- Change is kept in zloty.\n")
    home.log("Tea at four.")
    home.dream(Scripted(lambda prompt: [("retire", {"id": prompt.id("Draft for"), "reason": "over"})]))
    home.cli("forget", "Change is kept")
    home.dream(model := Scripted([("search", {"query": "zloty"})]), mode="full")
    assert model.answers == [f"[mem_006] {LONG} (archived)"]
