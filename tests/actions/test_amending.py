"""`remember`, `correct`, `done`, `pin`, `unpin`, `show` and `undo --only`."""

import pytest

from support import FINISH, TODAY, Scripted, remember, revise, rules_of

SWIMMING = "Swimming is on Tuesdays at 17:00, and costs £12."


@pytest.fixture
def home(home):
    home.append("MEMORY.md", f"\n## Family\n- {SWIMMING}\n")
    home.dream(Scripted(), "2026-03-08")
    return home


def do(home, *words, exit_code=0):
    return home.json(*words, "--today", TODAY, exit_code=exit_code)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (("remember", "Ola starts in May.", "--section", "Studio"), "- Ola starts in May. <!-- mem_007 -->"),
        (("remember", "Order cones", "--kind", "task"), "wheel\n- [ ] Order cones <!--"),
        (("remember", "The dentist is tomorrow"), "tomorrow (said on 2026-03-10)"),
        (("remember", "3. Mai: Geburtstag von Ola"), "- 3.Mai: Geburtstag"),
        (("remember", "> 5 kg needs a crate"), "- \\> 5 kg needs"),
        (("remember", "Kiln firing is on Tuesdays.", "--section", "Annex"), "Tuesdays. <!-- mem_007"),
        (("correct", "swimming", "Swimming is on Fridays."), "- Swimming is on Fridays.\n"),
        (("correct", "swimming", "17:30"), SWIMMING.replace("17:00", "17:30")),
        (("correct", "17:00", "17:30."), SWIMMING.replace("17:00", "17:30")),
        (("correct", "mem_006", "£1,400"), SWIMMING.replace("£12", "£1,400")),
        (("correct", "swimming", "Thursdays"), SWIMMING.replace("Tuesdays", "Thursdays")),
        (("correct", "landlord", "The landlord is on 555-0199."), "- 📌 PIN: The landlord is on 555-0199."),
        (("correct", "wheel", "Mend the big wheel"), "- [ ] Mend the big wheel"),
        (("done", "wheel"), "- [x] Mend the wheel\n"),
        (("pin", "harbour"), "- 📌 PIN: Glaze comes from Harbour Supplies.\n"),
        (("pin", "wheel"), "- [ ] 📌 PIN: Mend the wheel\n"),
        (("unpin", "landlord"), "- the landlord's number is 555-0101.\n"),
    ],
)
def test_each_command_changes_one_entry_and_can_be_undone(home, words, line):
    before = home.read()
    assert len(do(home, *words)["changes"]) == 1
    assert line in home.read()
    assert home.json("verify")["ok"]
    home.json("undo")
    assert home.read() == before


@pytest.mark.parametrize(
    ("words", "exit_code", "said"),
    [
        (("correct", "zebra", "Zebras are striped."), 2, "No entry holds"),
        (("correct", "swimming lessons", "It is on Fridays."), 2, "mem_006  Swimming"),
        (("pin", "Tuesdays"), 2, "2 entries fit"),
        (("done", "mem_999"), 2, "no entry mem_999"),
        (("done", "harbour"), 2, "is no task"),
        (("correct", "harbour", "Vexley"), 2, "whole new text"),
        (("correct", "unattended", "Fire the kiln alone."), 3, "PERMANENT"),
        (("unpin", "unattended"), 3, "PERMANENT"),
        (("correct", "harbour", "The Harbour login password is Zq8!mmT4rr"), 3, "credential"),
        (("remember", "The wifi password is Zq8!mmT4rr"), 3, "credential"),
        (("remember", " "), 2, "Give some words"),
        (("remember", "long " * 400), 2, "at most"),
        (("remember", "Away", "--expires", "2026-01-01"), 2, "already past"),
        (("remember", "Kiln firing is on Tuesdays."), 0, "already"),
        (("unpin", "harbour"), 0, "not pinned"),
    ],
)
def test_what_cannot_be_done_is_said_and_changes_nothing(home, words, exit_code, said):
    before, result = home.files(), do(home, *words, exit_code=exit_code)
    assert said in result["message"]
    assert "Zq8" not in str(result)
    assert home.files() == before


@pytest.mark.parametrize(
    ("entry", "value", "result"),
    [
        ("Dentist on 12 March 2026 at 9:00.", "14 April 2026", "Dentist on 14 April 2026 at 9:00."),
        ("Call the vet on +44 20 7946 0100.", "+44 20 7946 0199", "Call the vet on +44 20 7946 0199."),
        ("Choir is on Tuesdays at 17:00.", "Wednesdays at 17:30", "Choir is on Wednesdays at 17:30."),
        ("Choir is on Tuesdays at 17:00.", "Wednesday", "Choir is on Wednesdays at 17:00."),
        ("Choir is on Tuesdays at 17:00.", "Wednesday at 17:30", "Choir is on Wednesdays at 17:30."),
        ("The vet comes on Tuesday at noon.", "Friday", "The vet comes on Friday at noon."),
        ("El coro ensaya los sábados.", "lunes", "El coro ensaya los lunes."),
        ("Pay the rates of £900 by 7 August 2027.", "8 May 2027", "Pay the rates of £900 by 8 May 2027."),
        ("Der Chor probt um 17:00 Uhr.", "um 17:30 Uhr", "Der Chor probt um 17:30 Uhr."),
        ("豆豆的游泳课在下午5点半。", "下午6点半", "豆豆的游泳课在下午6点半。"),
        ("Choir is on Tuesdays at 17:00.", "Choir is at 18:00", "Choir is at 18:00"),
        ("Rent for flat 4B is nine hundred pounds.", "950", None),
        ("Takes vitamin D3 twice a day.", "1", None),
        ("The vet comes on Tuesday 2026-03-17.", "Thursday", None),
        ("Choir is on Tuesdays at 17:00.", "at 6", None),
        ("The dentist is Dr Lee.", "Dr Okafor", None),
    ],
)
def test_a_bare_value_replaces_its_like_or_is_refused(empty, entry, value, result):
    empty.write("MEMORY.md", f"- {entry}\n")
    do(empty, "correct", "mem_001", value, exit_code=0 if result else 2)
    assert empty.read() == f"- {result or entry}\n"


@pytest.mark.parametrize(
    ("old", "new", "expires"),
    [
        ("Mira is in Rome for the fair.", "Mira is in Rome for the fair from 2026-03-12.", None),
        ("Mira is in Rome for the fair.", "Mira is in Rome until the end of April.", None),
        ("Mira is in Rome for the fair.", "Mira is in Milan for the fair.", "2026-03-20"),
        ("Mira is in Rome until 2026-03-20.", "Mira is in Rome until 2026-03-25.", "2026-03-25"),
    ],
)
def test_a_correction_never_ends_an_entry_early(home, old, new, expires):
    do(home, "remember", old, "--expires", "2026-03-20")
    do(home, "correct", "mem_007", new)
    assert home.record("Mira is in").get("expires") == expires


def test_known_words_still_take_the_flags(home):
    do(home, "remember", SWIMMING, "--sensitive", "--kind", "rule")
    assert (home.record("Swimming")["sensitive"], home.record("Swimming")["kind"]) == (True, "rule")


def test_words_on_standard_input_stay_text(home):
    text = 'Never run `rm -rf $HOME`; it\'s "bad" {{ 1 }} ü'
    assert home.cli("remember", "-", stdin=f"\ufeff# {text}\r\n").exit_code == 0
    assert f"- {text} <!--" in home.read()


def test_remember_sets_up_an_empty_workspace(empty):
    do(empty, "remember", "Mira is left-handed.")
    assert "Mira is left-handed." in empty.read()
    assert empty.dream(Scripted()).event.mode == "first"


def test_an_older_log_does_not_undo_a_correction(home):
    home.log("Swimming is at 17:00 on Tuesdays, says the pool.")
    do(home, "correct", "swimming", "17:30")
    assert rules_of(home.dream(Scripted([revise("mem_006", SWIMMING), FINISH]), "2026-03-11")) == {"grounded"}
    assert "17:30" in home.read()


def test_remember_names_what_it_may_contradict(home):
    assert "mem_001  Kiln firing is on Tuesdays." in do(home, "remember", "Kiln firing is on Fridays.")["message"]


def test_a_row_and_a_long_bullet_keep_their_shape(empty):
    text = "| Client | Days |\r\n|---|---|\r\n| Vexley | 60 |\r\n\r\n- [ ] Send the crates\r\n  before noon\r\n"
    empty.write("MEMORY.md", text)
    do(empty, "correct", "vexley", "45")
    do(empty, "done", "crates")
    do(empty, "pin", "vexley")
    assert empty.read() == text.replace("| Vexley | 60", "| 📌 PIN: Vexley | 45").replace("[ ]", "[x]")


@pytest.mark.parametrize("pinned", ["📌 PIN: {}", "{} 📌 PIN", "**📌 PIN:** {}", "[PIN] {}", "📌 **PINNED** — {}"])
def test_unpin_takes_off_any_form_and_frees_what_is_nested(empty, pinned):
    empty.write("MEMORY.md", f"- {pinned.format('Keys')}\n  - Spare with Odile\n")
    assert "pinned by what" in do(empty, "unpin", "odile", exit_code=3)["message"]
    do(empty, "unpin", "keys")
    assert empty.read().split() == ["-", "Keys", "-", "Spare", "with", "Odile"]
    assert "marks" not in empty.record("Odile")


def test_the_owners_word_makes_room_and_a_pin_brings_an_entry_back(empty):
    empty.configure(maxChars=900)
    empty.write("MEMORY.md", "## Studio\n- Opens at 9.\n")
    empty.log(*(f"Visitor number {n} came by and looked at the shelves for a while." for n in range(20)))
    empty.dream(Scripted(lambda p: [*(remember(t, sources=[n], kind="fact") for n, t in p.passages.items()), FINISH]))
    away = next(entry["id"] for entry in empty.index()["entries"] if "/topics/" in entry["target"])
    do(empty, "remember", f"The lease ends in 2031{', and so on' * 12}.")
    do(empty, "pin", away)
    assert "2031" in empty.read() and away in empty.read()
    assert len(empty.read()) <= 900


def test_show_gives_a_subject_as_it_is_now(home):
    home.append("MEMORY.md", "\n## Clients\n### Acme\n- Pays in 30 days.\n- Likes blue.\n")
    do(home, "correct", "pays", "45 days")
    shown = do(home, "show", "acme")
    assert [entry["text"] for entry in shown["entries"]] == ["Pays in 45 days.", "Likes blue."]
    assert "Clients > Acme" in shown["message"]
    assert do(home, "show", "zebra")["entries"] == []


def test_commands_speak_the_owners_language(home):
    home.configure(language="de")
    english = ("Nothing", "entry", "Corrected", "undo it", "entries")
    for words, code in ((("correct", "swimming", "17:30"), 0), (("pin", "Tuesdays"), 2), (("done", "harbour"), 2)):
        assert not any(word in do(home, *words, exit_code=code)["message"] for word in english)


@pytest.fixture
def dreamt(home):
    home.append("MEMORY.md", "- Glaze is from Harbour Supplies.\n")
    home.log("Firing moves to Fridays.", "Ola starts in May.", "The wheel is sold.")
    calls = [
        revise("mem_001", "Kiln firing is on Fridays."),
        remember("Ola starts in May.", sources=["p2"]),
        ("retire", {"id": "mem_005", "reason": "sold", "sources": ["p3"]}),
        ("merge", {"ids": ["mem_002", "mem_007"], "text": "Glaze: Harbour Supplies."}),
    ]
    home.dream(Scripted([*calls, FINISH]))
    home.log("Clay is late.", day="2026-03-10")
    home.dream(Scripted([remember("Clay is late."), FINISH]), "2026-03-11")
    return home


@pytest.mark.parametrize(
    ("what", "back", "gone"),
    [
        ("kiln firing", ["firing is on Tuesdays"], "Fridays"),
        ("Ola", [], "Ola"),
        ("wheel", ["[ ] Mend the wheel"], ""),
        ("mem_002", ["Glaze comes from Harbour", "Glaze is from Harbour"], "Glaze:"),
    ],
)
def test_one_change_of_an_earlier_dream_can_be_taken_back(dreamt, what, back, gone):
    dreamt.json("undo", "--only", what)
    assert all(words in dreamt.read() for words in (*back, "Clay is late."))
    assert [words for words in ("Fridays", "Ola", "Glaze:") if words not in dreamt.read()] == [gone] * bool(gone)


def test_a_change_is_not_taken_back_over_an_edit_by_hand(dreamt):
    dreamt.write("MEMORY.md", dreamt.read().replace("on Fridays", "on Sundays"))
    assert "by hand" in dreamt.json("undo", "--only", "kiln firing", exit_code=3)["message"]
    assert "no change" in dreamt.json("undo", "--only", "swimming", exit_code=2)["message"]
