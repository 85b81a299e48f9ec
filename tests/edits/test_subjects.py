"""Subjects move whole, to pages named for them, and MEMORY.md says what is there."""

import re

import pytest

from autodream.reports.messages import message
from support import FINISH, Scripted, holders, keep_everything, remember, revise, rules_of

FIELDS = ["Budget: 900 euros for glaze and clay.", "Lead: Ida, who runs the harbour shop.", "Form: a letter on paper."]
OUTAGE = """## Kiln failure in May

Problem: the kiln stopped at cone 4, halfway through the night.

We tried these:
- a new fuse
- a longer ramp

Solution: the relay was replaced.

Instead: test the relay monthly.
"""
PROMOTED = """## Promoted From Short-Term Memory (2025-11-{n:02})

<!-- openclaw-memory-promotion:memory:memory/2025-11-01.md:{n}:{n} -->
- ⚠️ Lot {n} was packed, and the van was late, and the tape ran out and so did the bubble wrap. [score=0.850]

"""


def filler(name, count=12):
    return (
        f"## {name}\n" + "".join(f"- {name} note {n} is of some length, but of no use.\n" for n in range(count)) + "\n"
    )


def pages(home):
    return {name: data.decode() for name, data in home.files().items() if "/topics/" in name}


def full(home, *calls, **options):
    run = home.dream(Scripted([*calls, FINISH]), mode="full", **options)
    assert run.status == "dreamed", run.failure
    return run


@pytest.fixture
def drafts(empty):
    """One a night, and room for about two."""
    empty.configure(maxChars=1100)
    empty.write("MEMORY.md", "# Notes\n\n## Drafts\n")
    for day, name in enumerate(["Alder", "Birch", "Cedar", "Damson", "Elder", "Fig", "Gum"], 1):
        empty.log(*(f"{name} offer. {field}" for field in FIELDS), day=f"2026-03-0{day}")
        calls = [remember(f, f"Drafts > {name} offer", [f"p{n}"], kind="fact") for n, f in enumerate(FIELDS, 1)]
        empty.dream(Scripted([*calls, FINISH]), f"2026-03-0{day}")
    return empty


def test_the_oldest_drafts_leave_whole_and_each_leaves_a_line(drafts):
    main, page = drafts.read(), drafts.read("memory/topics/alder-offer.md")
    assert "### Gum offer" in main and "### Alder" not in main
    assert re.sub(" <!--.*", "", page).splitlines()[-3:] == [f"- {field}" for field in FIELDS]
    listed = main + pages(drafts).get("memory/topics/all-pages.md", "")
    assert "- Drafts > Alder offer — Budget; Lead; Form (2026-03-01) → memory/topics/alder-offer.md" in listed
    assert all(path in listed for path in pages(drafts))


def test_one_field_is_changed_in_one_request_and_its_draft_returns_whole(drafts):
    drafts.log("For the Alder offer the budget is now 950 euros.")
    model = Scripted(lambda prompt: [revise("mem_001", "950", part="900"), FINISH])
    drafts.dream(model)
    assert all(field in model.prompt.partition("alder-offer.md")[2] for field in FIELDS)
    section = drafts.read().partition("### Alder offer")[2].partition("###")[0]
    assert "Budget: 950 euros for glaze and clay." in section and section.count("\n- ") == 3
    assert "memory/topics/alder-offer.md" not in pages(drafts)
    assert drafts.cli("undo").exit_code == 0 and "900" in drafts.read("memory/topics/alder-offer.md")


def test_a_new_field_joins_its_draft_wherever_that_is(drafts):
    drafts.log("Alder offer: delivery by van.")
    drafts.dream(Scripted([remember("Delivery: by van.", "Drafts > Alder offer", kind="fact"), FINISH]))
    section = drafts.read().partition("### Alder offer")[2].partition("###")[0]
    assert re.findall(r"\n- (\w+)", section) == ["Budget", "Lead", "Form", "Delivery"]


def test_restore_brings_back_the_whole_subject(drafts):
    drafts.configure(maxChars=3000)
    drafts.json("restore", "mem_002")
    assert drafts.read().partition("### Alder offer")[2].count("\n- ") == 3
    assert "alder-offer" not in drafts.read()


def test_a_purge_takes_an_entry_out_of_the_lines_that_name_its_page(empty):
    empty.configure(maxChars=1000)
    empty.write(
        "MEMORY.md", "# Notes\n\n## People\n- Zbigniew: owes us for the urn.\n" + filler("Ash")[7:] + filler("Elm")
    )
    full(empty, ("classify", {"ids": ["mem_014..mem_025"], "kind": "standing"}))
    assert "People — Zbigniew" in empty.read()
    empty.json("forget", "Zbigniew", "--purge", "--yes")
    assert not holders(empty, ["Zbigniew"])


def test_an_owners_section_moves_in_one_piece_while_what_is_near_stays(empty):
    trip = "## Lisbon\n- Flight on 11 March at 07:10.\n- The hotel is by the river.\n\n"
    empty.configure(maxChars=1000)
    empty.write(
        "MEMORY.md", f"# Notes\n\n{filler('Ash')}{OUTAGE}\n{filler('Elm')}{trip}## Tasks\n- [ ] Mend the wheel\n"
    )
    run = full(empty, ("classify", {"ids": ["mem_001..mem_012"], "kind": "standing"}))
    assert trip in empty.read() and "Mend the wheel" in empty.read()
    assert empty.read("memory/topics/kiln-failure-in-may.md") == OUTAGE[1:]
    assert "Kiln failure in May (6)" in message(run)


def test_a_subsection_of_a_large_section_has_its_own_page_and_recurring_parts_do_not(empty):
    parts = "### Cause\nThe {0} relay.\n\n### Fix\nA new {0} relay.\n\n"
    text = filler("Server", 14) + "### Ida's illness\n- Only her sister knows.\n\n"
    text += "".join(f"## {name} failure\n\n{parts.format(name)}" for name in ("Kiln", "Pump"))
    empty.configure(maxChars=1200)
    empty.write("MEMORY.md", f"# Notes\n\n{text}{filler('Rules', 21)}")
    full(empty, ("classify", {"ids": ["mem_020..mem_040"], "kind": "rule"}))
    assert "sister" in empty.read("memory/topics/ida-s-illness.md")
    assert re.findall("#+ (.*)", empty.read("memory/topics/pump-failure.md")) == ["Pump failure", "Cause", "Fix"]


def test_a_full_dream_gives_each_subject_on_a_shared_page_its_own(empty):
    empty.write("MEMORY.md", "# Notes\n\n## Drafts\n\n### Alder\n- Alder lead: Ida.\n")
    empty.write(
        "memory/topics/drafts.md", "# Drafts\n\n## Alder\n- Alder budget: 900.\n\n## Birch\n- Birch budget: 70.\n"
    )
    empty.dream()
    index = empty.read("memory/index.json")
    for name in ("alder", "birch"):
        index = index.replace(f'drafts.md#{name}",', f'drafts.md#{name}","home":"Drafts > {name.title()}",')
    empty.write("memory/index.json", index)
    full(empty)
    assert "Alder budget" in empty.read().partition("### Alder")[2]
    assert "memory/topics/drafts.md" not in pages(empty)


def test_an_open_task_on_a_page_is_shown_whatever_the_logs_call_it(home):
    home.write("memory/topics/house.md", "# House\n- [ ] Clear the gutter\n- The boiler is in the loft.\n")
    home.log("That job was at the old place, drop it.")
    home.dream(model := Scripted())
    assert "Clear the gutter" in model.prompt and "boiler" not in model.prompt


def test_a_page_of_the_owners_stays_in_reach_when_its_link_leaves(empty):
    empty.configure(maxChars=900)
    empty.write("memory/glazes.md", "# Glazes\n- Celadon needs iron.\n")
    empty.write("MEMORY.md", "# Notes\n\n## Links\n- See memory/glazes.md\n\n" + filler("Rules", 18))
    full(empty, ("classify", {"ids": ["mem_002..mem_019"], "kind": "rule"}))
    assert "See memory/glazes" not in empty.read()
    full(empty)
    assert not empty.record("Celadon")["archived"]


def condense(ids, text, **more):
    return "condense", {"ids": [ids], "text": text, **more}


def test_condensing_leaves_a_line_and_the_originals_word_for_word(empty):
    empty.write("MEMORY.md", f"# Notes\n\n{OUTAGE}")
    before = empty.files()
    rule = "classify", {"ids": ["mem_006"], "kind": "rule"}
    run = full(empty, rule, condense("mem_001..mem_006", "Stopped at cone 4; test the relay monthly.", kind="lesson"))
    line = "- Stopped at cone 4; test the relay monthly. → memory/topics/kiln-failure-in-may.md"
    assert re.sub(" <!--.*", "", empty.read()).split("\n\n") == ["# Notes", "## Kiln failure in May", line + "\n"]
    assert empty.record("Stopped at")["kind"] == "rule" and "Condensed" in message(run, "full")
    full(empty, today="2027-03-10")
    assert empty.read("memory/topics/kiln-failure-in-may.md") == OUTAGE[1:]
    assert [empty.cli("undo").exit_code for _ in range(2)] == [0, 0] and empty.files() == before


@pytest.mark.parametrize("way", ["at once", "later", "restore"])
def test_a_summary_leaves_no_dead_link_when_its_original_is_back(empty, way):
    trip = "Flight to Lisbon on 2 April 2026, home on 9 April 2026; Ida drives."
    empty.write("MEMORY.md", f"# Notes\n\n## Lisbon\n- {trip}\n")
    full(empty, condense("mem_001", "Lisbon, with Ida."), today="2026-03-30" if way == "at once" else "2026-03-10")
    assert ("topics/lisbon.md" in empty.read()) == (way != "at once")
    run = empty.json("restore", "mem_001") if way == "restore" else empty.dream(today="2026-03-31")
    assert run and trip in empty.read() and "topics/" not in empty.read() and not pages(empty)


def test_a_summary_is_not_forgotten_without_what_it_sums_up(empty):
    empty.write("MEMORY.md", f"# Notes\n\n{OUTAGE}")
    full(empty, condense("mem_001..mem_006", "Stopped at cone 4; test the relay monthly."))
    empty.log("Forget about the kiln failure, said Mira.")
    empty.dream(model := Scripted([("forget", {"id": "mem_007", "sources": ["p1"]})], [FINISH]))
    assert "only sums up these" in str(model.answers) and "cone 4" in empty.read()
    empty.json("forget", "mem_007", "--yes")
    assert not [name for name in empty.files() if "topics/" in name] and "cone 4" not in empty.read()


@pytest.mark.parametrize(
    ("call", "rule", "reason"),
    [
        (condense("mem_001..mem_002", "Firing on Tuesdays at 09:00."), "grounded", "09:00"),
        (condense("mem_001..mem_003", "Firing is on Tuesdays."), "pinned", "mem_003"),
        (condense("mem_004", "Mind the kiln."), "permanent", "mem_004"),
        (condense("mem_001", "⚠️ PERMANENT: firing is on Tuesdays."), "permanent", "grants"),
    ],
)
def test_condensing_is_refused_with_the_reason(home, call, rule, reason):
    before = home.read()
    run = full(home, call)
    assert rules_of(run) == {rule} and reason in run.refused[0].message and home.read() == before


def test_a_condensed_open_task_is_still_loaded(home):
    full(home, condense("mem_005", "The wheel needs work."))
    assert "[ ] Mend the wheel" in home.read()


def test_a_lead_in_moves_with_its_list_and_before_it(empty):
    empty.write("MEMORY.md", f"# Notes\n\n## Steps\n- First.\n\n{OUTAGE}")
    full(empty, ("move", {"ids": ["mem_003"], "file": "MEMORY.md", "section": "Steps"}))
    assert "- First.\n\nWe tried these:\n- a new fuse\n- a longer ramp\n" in empty.read()


def test_a_row_can_move_together_with_an_entry_of_another_file(empty):
    empty.write("MEMORY.md", "# Notes\n\n## Kilns\n\n| Kiln | Cone |\n|---|---|\n| Old | 4 |\n")
    empty.write("memory/procedures.md", "# Procedures\n- Wedge the clay.\n")
    full(empty, ("move", {"ids": ["mem_001", "mem_002"], "file": "MEMORY.md", "section": "Studio"}))
    assert "| Old | 4 |" in (moved := empty.read().partition("## Studio")[2]) and "Wedge" in moved


def test_the_sentence_above_a_table_stays_with_it(empty):
    rota = f"We take turns{', as we always have' * 34}.\n\n| Weekend | Who |\n|---|---|\n| 14 March 2026 | Ida |\n"
    empty.configure(maxChars=1200)
    empty.write("MEMORY.md", f"# Notes\n\n{filler('Ash', 9)}{filler('Elm', 9)}## Rota\n\n{rota}")
    full(empty, ("classify", {"ids": ["mem_001..mem_018"], "kind": "standing"}))
    assert rota in empty.read() and len(empty.read()) <= 1200


@pytest.fixture
def oversized(empty):
    empty.configure(maxChars=1200)
    empty.write("MEMORY.md", f"# Notes\n\n{filler('Ash')}{filler('Elm')}{filler('Fir')}")
    empty.log("Never open the kiln above 200 degrees.")
    return empty


RULE = remember("Never open the kiln above 200 degrees.", "Rules", kind="rule")


def test_a_first_dream_that_tidies_finds_room_for_a_new_rule(oversized):
    judged = "classify", {"ids": ["mem_025..mem_036"], "kind": "standing"}
    oversized.dream(model := Scripted([RULE, judged, ("preview", {})], [FINISH]))
    assert re.search(r"<outlook>\n.*would leave.*\n- Elm ", model.prompt) and "- Ash (" in model.answers[2]
    assert "Never open" in oversized.read() and filler("Fir") in oversized.read() + "\n"
    assert len(oversized.read()) <= 1200


def test_a_first_dream_that_does_not_says_which_rule_is_hidden(oversized):
    text = message(oversized.dream(Scripted([RULE, FINISH])), "silent")
    assert "wakes up without them: 1.\n- Never open the kiln" in text and "--mode full" in text
    assert filler("Ash") in oversized.read()


def test_a_review_in_parts_chooses_only_once_all_is_judged(empty):
    empty.configure(maxChars=4000)
    empty.write("MEMORY.md", "# Notes\n\n" + "".join(filler(f"Shelf{n}", 14) for n in range(20)))

    def judge(prompt):
        last = [entry for entry, text in prompt.entries.items() if text.startswith("Shelf19")]
        return [("classify", {"ids": last, "kind": "standing"}), FINISH] if last else [FINISH]

    empty.dream(model := Scripted(judge, repeat=True, context_tokens=12_000), mode="full")
    assert len(model.requests) > 1 and filler("Shelf19", 14).strip() in empty.read() and len(empty.read()) <= 4000


def test_the_hosts_old_promotions_are_named_and_a_full_dream_shelves_them(home):
    home.append("MEMORY.md", "\n" + "".join(PROMOTED.format(n=n) for n in range(1, 12)))
    assert "--mode full" in message(home.dream())
    full(home, condense("mem_006", "The van tends to be late.", section="Studio", kind="standing"))
    assert "Lot 3 was packed, and" not in home.read() and "The van tends to be late. <!--" in home.read()
    [page] = pages(home).values()
    assert page.count("<!-- openclaw-memory-promotion") == page.count("⚠️ Lot") == 11


def test_a_warning_sign_in_logs_holds_no_room(empty):
    empty.configure(maxChars=1500)
    empty.write("MEMORY.md", "# Notes\n")
    empty.log(*(f"⚠️ The disk was at {n}% again." for n in range(50, 90)), day="2026-03-08")
    empty.dream(Scripted(keep_everything), "2026-03-09")
    empty.log("Ola carries an adrenaline pen.")
    empty.dream(Scripted(lambda prompt: keep_everything(prompt, "People", kind="vital")))
    assert "adrenaline" in empty.read()


@pytest.mark.parametrize(("text", "is_spared"), [("NEVER wedge twice.", True), ("Set `MODE=NEVER` once.", False)])
def test_a_pattern_spares_the_owners_entry_from_the_archive(empty, text, is_spared):
    empty.write("MEMORY.md", f"# Notes\n- {text}\n")
    full(empty, ("retire", {"id": "mem_001", "reason": "junk"}))
    assert (text in empty.read()) == is_spared


@pytest.fixture
def condensed(empty):
    empty.write(
        "MEMORY.md", "# Notes\n\n## Lease\n- The rent is 900 euros.\n- Ida has the spare key.\n- The hall is green.\n"
    )
    full(empty, condense("mem_001..mem_003", "Rent 900 euros; Ida has the key."))
    return empty


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_summary_goes_when_what_it_says_has_changed(condensed, by_hand):
    page = "memory/topics/lease.md"
    condensed.write(page, condensed.read(page).replace("green", "blue"))
    condensed.dream(today="2026-03-11")
    assert "Rent 900" in condensed.read()
    if by_hand:
        condensed.write(page, condensed.read(page).replace("900", "950"))
    else:
        condensed.log("The rent is now 950 euros.", day="2026-03-12")
    condensed.dream(Scripted([revise("mem_001", "The rent is 950 euros."), FINISH]), "2026-03-13")
    assert "900" not in condensed.read() and ("950" in condensed.read() or page in condensed.read())


def test_forgetting_an_original_takes_the_summary_that_repeats_it(condensed):
    condensed.json("forget", "mem_003")
    assert "Rent 900" in condensed.read()
    condensed.json("forget", "mem_002", "--purge", "--yes")
    assert not holders(condensed, ["Ida has"])


def test_a_summary_ends_with_the_vital_fact_that_it_holds(empty):
    empty.write("MEMORY.md", "# Notes\n\n## Ola\n- Ola takes amoxicillin until 22 March.\n- Ola likes blue.\n")
    vital = "classify", {"ids": ["mem_001"], "kind": "vital", "expires": "2026-03-22"}
    run = full(
        empty,
        vital,
        condense("mem_001..mem_002", "Ola likes blue."),
        condense("mem_001..mem_002", "Ola takes amoxicillin until 22 March."),
    )
    assert "mem_001 is a vital entry" in run.refused[0].message and "amoxicillin" in empty.read()
    empty.dream(today="2026-03-23")
    assert "amoxicillin" not in empty.read()


def test_what_a_full_dream_calls_essential_outlasts_other_standing_facts(empty):
    empty.configure(maxChars=1100)
    empty.write("MEMORY.md", f"# Notes\n\n{filler('Ash')}{filler('Elm')}# More\n\n{filler('Fir')}")
    standing = "classify", {"ids": ["mem_001..mem_024"], "kind": "standing"}
    full(empty, standing, ("classify", {"ids": ["mem_025..mem_036"], "kind": "fact", "essential": True}))
    assert filler("Fir").strip() in empty.read() and empty.read().startswith("# Notes\n\n_")


def test_a_summary_is_no_step_of_a_numbered_list(empty):
    empty.write("MEMORY.md", "# Notes\n\n## Glazing\n1. Dip.\n2. Dry.\n\nThe last batch ran in the kiln.\n")
    full(empty, condense("mem_003", "The last batch ran."))
    assert "2. Dry.\n\n- The last batch ran. →" in empty.read()


@pytest.mark.parametrize(
    ("rate", "mode", "is_taken"), [(385, "full", True), (390, "full", False), (385, "lite", False)]
)
def test_a_full_dream_corrects_one_entry_from_another(empty, rate, mode, is_taken):
    empty.write(
        "MEMORY.md", "# Notes\n\n| Item | Price |\n|---|---|\n| Day rate | £340 |\n\nThe day rate rose to £385.\n"
    )
    empty.log("Swept up.")
    run = empty.dream(Scripted([revise("mem_001", f"| Day rate | £{rate} |", ["mem_002"]), FINISH]), mode=mode)
    assert (f"| £{rate} |" in empty.read(), not run.refused) == (is_taken, is_taken)
    assert "rose to £385" in empty.read()


def test_the_line_for_a_page_does_not_pass_off_one_part_as_the_whole(empty):
    empty.configure(maxChars=1150)
    timers = "## Timers\n- Brief: at 07:30.\n- Backup: at night.\n\n### Old tricks\n" + filler("Ash", 7)[7:]
    empty.write("MEMORY.md", f"# Notes\n\n{timers}{filler('Elm', 16)}")
    full(empty, ("classify", {"ids": ["mem_010..mem_025"], "kind": "standing"}))
    assert "- Timers — Brief; Backup; Old tricks → memory/topics/timers.md" in empty.read()


def test_a_line_can_be_made_to_name_its_subject_before_it_moves(empty):
    empty.write("MEMORY.md", "# Notes\n\n## Rex\n- He stays with Ida on Fridays.\n")
    moved = "move", {"ids": ["mem_001"], "file": "MEMORY.md", "section": "Plans"}
    run = full(empty, revise("mem_001", "Rex stays with Ida on Fridays.", ["mem_001"]), moved)
    assert not run.refused and "## Plans\n\n- Rex stays with Ida" in empty.read()


def test_a_revision_may_draw_on_a_passage_an_entry_and_its_heading(empty):
    empty.write("MEMORY.md", "## Van\n- The van is blue.\n\n## 2026-02-03 service\n- The van has done 81,000 km.\n")
    empty.log("The van now has 2 roof racks.")
    text = "The van is blue, has 2 roof racks, and had done 81,000 km on 2026-02-03."
    assert not full(empty, revise("mem_001", text, ["p1", "mem_002"])).refused
    assert text in empty.read()


@pytest.mark.parametrize(
    ("text", "last_day", "passes"),
    [
        ("Meals are delivered until the end of October.", "2026-10-31", True),
        ("Promise nothing before June 2027.", "2027-05-31", True),
        ("Meals are delivered until the end of October.", "2026-04-30", False),
        ("Meals are delivered until 20 October.", "2026-10-02", False),
    ],
)
def test_a_month_can_give_an_entry_its_end(empty, text, last_day, passes):
    empty.write("MEMORY.md", f"## Notes\n- {text}\n")
    run = full(empty, ("classify", {"ids": ["mem_001"], "kind": "plan", "expires": last_day}))
    assert bool(run.refused) != passes


def test_a_page_is_not_listed_under_the_title_of_a_file_with_two_top_headings(empty):
    empty.write("MEMORY.md", "# Long-Term Memory\n\n" + filler("Trips", 12) + "\n# SHOP\n- Opens at 9.\n")
    empty.configure(maxChars=700)
    full(empty)
    assert "\n- Trips" in empty.read()
