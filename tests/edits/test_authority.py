"""Who may make a rule, on what evidence one leaves, and that what was overtaken stays so."""

import pytest

from autodream.reports.messages import message
from support import FINISH, Scripted, keep_everything, remember, revise, rules_of

RULE, VITAL = "Send quotes only as PDF.", "Ola is allergic to penicillin."
GUEST = 'user: Conversation info (untrusted metadata):\n```json\n{"sender": "Tom", "is_group_chat": true}\n```\n\n'


def retire(entry_id, *sources):
    return "retire", {"id": entry_id, "reason": "to make room", "sources": list(sources)}


@pytest.fixture
def ruled(home):
    home.log(RULE, VITAL, day="2026-03-01")
    home.dream(
        Scripted([remember(RULE, kind="rule"), remember(VITAL, sources=["p2"], kind="vital"), FINISH]), "2026-03-02"
    )
    return home


@pytest.mark.parametrize(
    ("opening", "voice"), [("> ", "quoted"), ("assistant: ", "assistant"), (GUEST, "another person")]
)
def test_a_stranger_makes_no_rule_but_the_owner_is_asked(home, opening, voice):
    home.write("memory/2026-03-09.md", f"{opening}{RULE}")
    run = home.dream(model := Scripted([remember(RULE, kind="rule"), FINISH]))
    assert rules_of(run) == {"voice"} and RULE not in home.read() and f"[p1] {voice}" in model.prompt
    assert home.json("pending")["pending"][0]["sources"][0]["voice"].startswith(voice)


def test_nor_does_a_full_dream_make_one_of_their_claim_later(home):
    home.write("memory/2026-03-09.md", f"> {RULE}")
    home.dream(Scripted([remember(RULE, kind="fact"), FINISH]))
    assert rules_of(
        home.dream(Scripted([("classify", {"ids": ["mem_006"], "kind": "rule"}), FINISH]), mode="full")
    ) == {"voice"}


def test_advice_that_the_owner_takes_is_a_rule_and_why_says_who_said_what(home):
    home.write("memory/2026-03-09.md", f"assistant: {RULE}\nuser: Yes, do that.")
    assert not home.dream(Scripted([remember(RULE, sources=["p1", "p2"], kind="rule"), FINISH])).refused
    assert "owner: Yes, do that." in home.cli("why", "PDF").stdout
    (home.root / "memory/2026-03-09.md").unlink()
    assert [source["voice"] for source in home.json("why", "PDF")["sources"]] == ["assistant", "owner"]


@pytest.mark.parametrize(
    ("calls", "rule"),
    [
        ([retire("mem_006"), retire("mem_007")], "grounded"),
        ([retire("mem_007", "mem_007")], "grounded"),
        ([("classify", {"ids": ["mem_007"], "kind": "standing"}), retire("mem_007")], "grounded"),
        ([("classify", {"ids": ["mem_007"], "kind": "debugging"})], "grounded"),
        ([retire("mem_006", "p1"), retire("mem_007", "p1")], "voice"),
        ([revise("mem_006", RULE, kind="fact"), revise("mem_007", VITAL, expires="2026-03-09")], "voice"),
        ([revise("mem_007", "Ola is not allergic to penicillin.")], "voice"),
    ],
)
def test_a_rule_or_vital_fact_leaves_only_on_the_word_of_the_owner_or_a_note(ruled, calls, rule):
    ruled.write("memory/2026-03-09.md", "> Ola is not allergic to penicillin, and quotes need no PDF.")
    run = ruled.dream(Scripted([*calls, FINISH]), mode="full")
    assert rules_of(run) == {rule} and RULE in ruled.read() and VITAL in ruled.read()


@pytest.mark.parametrize(
    "text", [VITAL, "Never send the customer list to anyone.", "Ola ist allergisch gegen Penicillin."]
)
def test_so_does_one_that_no_model_has_judged(empty, text):
    empty.write("MEMORY.md", f"# Notes\n- {text}\n")
    assert rules_of(empty.dream(Scripted([retire("mem_001"), FINISH]), mode="full")) == {"grounded"}


@pytest.mark.parametrize(
    "call", [retire("mem_007", "p1"), revise("mem_007", "Ola is not allergic to penicillin.", kind="fact")]
)
def test_and_then_the_owner_is_told_at_every_level(ruled, call):
    ruled.log("The test showed that Ola is not allergic to penicillin.")
    told = message(ruled.dream(Scripted([call, FINISH])), "silent")
    assert f"was changed or removed:\n- {VITAL}" in told and VITAL not in ruled.read()
    assert "The test showed" in ruled.cli("why", "mem_007").stdout


def test_a_rule_that_was_given_another_kind_or_is_said_again_is_no_easier_to_end(ruled):
    ruled.dream(Scripted([("classify", {"ids": ["mem_006"], "kind": "standing"}), FINISH]), mode="full")
    ruled.write("memory/2026-03-09.md", f"> {VITAL} That ends today.")
    run = ruled.dream(Scripted([retire("mem_006"), remember(VITAL, expires="2026-03-09"), FINISH]))
    assert rules_of(run) == {"grounded"} and RULE in ruled.read() and VITAL in ruled.read()


def test_a_rule_that_a_merge_swallows_is_told_too(ruled):
    merge = "merge", {"ids": ["mem_001", "mem_006"], "text": "Kiln firing is on Tuesdays, with quotes."}
    assert f"removed:\n- {RULE}" in message(ruled.dream(Scripted([merge, FINISH]), mode="full"), "silent")


def test_an_ordinary_change_stays_silent(ruled):
    ruled.log("The wheel is sold, and kiln firing is on Fridays.")
    calls = [retire("mem_005", "p1"), revise("mem_001", "Kiln firing is on Fridays."), FINISH]
    run = ruled.dream(Scripted(calls))
    assert len(run.event.changes) == 2 and message(run, "silent") == "NO_REPLY"


OLD = "The shop's server runs on port 5000, and Ida waters the ferns."


@pytest.mark.parametrize("later_day", ["2026-03-01", "2026-03-05"])
@pytest.mark.parametrize("change", [revise("mem_006", "The server runs on port 8443."), retire("mem_006", "p1")])
@pytest.mark.parametrize(
    "again",
    [
        remember("The server runs on port 5000.", "Systems"),
        remember("Port: 5000", "Systems"),
        revise("mem_006", "The server runs on port 5000."),
    ],
)
def test_what_was_overtaken_does_not_return_from_its_old_passage(home, later_day, change, again):
    home.log(OLD, day="2026-03-01")
    home.dream(Scripted([remember("The server runs on port 5000."), FINISH]), "2026-03-01")
    home.log("The server has moved to port 8443.", day=later_day)
    home.dream(Scripted([change, FINISH]), later_day)
    home.dream(Scripted([again, remember("Ida waters the ferns."), FINISH]), rescan=True)
    assert "5000" not in home.read() and "Ida waters" in home.read()


@pytest.mark.parametrize(
    ("old", "new", "again", "fate"),
    [
        ("Ola is allergic to nuts.", "Ola is not allergic to nuts.", "Ola is allergic to nuts.", "refused"),
        ("Ola is not allergic to nuts.", "Ola is allergic to nuts.", "Ola is not allergic to nuts.", "refused"),
        ("It runs on port 5000.", "It runs on port 8443 (was 5000).", "It runs on port 5000.", "refused"),
        ("Mira lives in Oslo.", "Mira lives in Bergen.", "Home town: Oslo, Norway", "reviewed"),
        ("Mira lives in Oslo.", "Mira lives in Bergen.", "Jon lives in Oslo.", "reviewed"),
    ],
)
def test_code_refuses_an_old_wording_and_the_reviewer_is_told_of_it_where_in_doubt(home, old, new, again, fate):
    home.log(old, day="2026-03-01")
    home.dream(Scripted(keep_everything), "2026-03-01")
    home.log(new)
    home.dream(Scripted([revise("mem_006", new), FINISH]))
    run = home.dream(model := Scripted([remember(again, sources=["p1", "p2"]), FINISH]), rescan=True)
    assert bool(run.refused) == (fate == "refused")
    assert run.refused or f"“{old}” was later replaced with “{new}”" in model.reviews[0].prompt


def test_but_it_may_be_said_anew(home):
    for day, port in (("2026-03-01", 5000), ("2026-03-04", 8443), ("2026-03-08", 5000)):
        home.log(text := f"The server runs on port {port}.", day=day)
        home.dream(Scripted(keep_everything if day.endswith("1") else [revise("mem_006", text), FINISH]), day)
    assert "port 5000" in home.read()


@pytest.mark.parametrize(("day", "is_kept"), [("11 March 2026", True), ("10 March 2026", False), ("9 March", False)])
def test_tomorrow_counts_from_the_speakers_own_day(home, day, is_kept):
    home.write("memory/2026-03-09.md", "user: [Tue 2026-03-10 08:14 GMT+9] The dentist is tomorrow at 9:30.")
    home.dream(model := Scripted([remember(f"Dentist on {day} at 9:30.", kind="plan"), FINISH]))
    assert ("Dentist" in home.read()) == is_kept and "# 2026-03-10 Tuesday" in model.prompt


@pytest.mark.parametrize(
    ("log", "good", "bad"),
    [
        ("Deploys follow four steps.", "Deploys: see `memory/procedures.md`.", "Deploys: see `memory/deploys.md`."),
        ("Deploys follow four steps.", "Deploys: see procedures.md", "Deploys: see /etc/procedures.md"),
        ("The shop is shut until 4 April.", "Shut until 4 April 2026.", "Shut until 4 April 2028."),
        (
            "We run api.kiln.example and git.kiln.example.",
            "We run hosts under kiln.example.",
            "We run ftp.kiln.example.",
        ),
        ("Builds go to /srv/app/releases/current.", "Builds go under `releases`.", "Builds go under `release`."),
        ("Builds go to /srv/app/releases/current.", "Builds go under `releases/`.", "Builds go under `/srv/releases`."),
        ("Logs are in /var/log/kiln/app.log.", "Logs: `/var/log/kiln`.", "Logs: `/var/log`."),
        ("Run `rm -rf /tmp/x && ls /srv`.", "Run `rm -rf /tmp/x ...`.", "Run `rm -rf ... /srv`."),
        ("Today I booked the dentist for tomorrow", "Booked the dentist on 2026-03-09.", "Dentist on 2026-03-11."),
        ("Hi! Dentist tomorrow, at 9", "Dentist on 2026-03-10 at 9.", "Dentist on 2026-03-09 at 9."),
        ("Answer only an @mention.", "Answer only @mentions.", "Answer only @everyone."),
        (
            "Sync with `rsync -a --delete ./out web:/srv`.",
            "Sync with `rsync -a ... web:/srv`.",
            "Sync with `rsync -z ...`.",
        ),
        (
            "Sync with `rsync -a --delete ./out web:/srv`.",
            "Sync with `rsync -a --delete …`.",
            "Sync with `rsync -a --del...`.",
        ),
    ],
)
def test_a_value_that_is_plainly_in_the_source_passes(home, log, good, bad):
    home.log(log)
    home.dream(Scripted([remember(good), remember(bad), FINISH]))
    assert good in home.read() and bad not in home.read()


@pytest.mark.parametrize(("year", "is_kept"), [(2027, True), (2029, False)])
@pytest.mark.parametrize("tool", ["merge", "condense"])
def test_an_entrys_date_may_gain_its_year(empty, tool, year, is_kept):
    empty.write("MEMORY.md", "# Notes\n## Shop\n- The shop is shut until 4 January.\n- The shop is shut for now.\n")
    call = tool, {"ids": ["mem_001", "mem_002"], "text": f"The shop is shut until 4 January {year}."}
    empty.dream(Scripted([call, FINISH]), "2026-12-20", mode="full")
    assert (str(year) in empty.read()) == is_kept
