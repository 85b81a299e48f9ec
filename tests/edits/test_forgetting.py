"""What is forgotten leaves all that the host searches, and what is sensitive is never announced."""

import pytest

from autodream.dream.result import Result
from autodream.reports.messages import message
from dashboard_support import page_data
from support import FINISH, Scripted, holders, remember, revise, rules_of

FORGET = "forget", {"id": "mem_006", "sources": ["p1"]}
INSIGHT = "finish", {"insights": ["Crowds seem to bring on panic.", "Firing days suit you."], "gaps": ["Panic: why?"]}


def searched(home, words):
    """The files that the host would search and that hold these words, logs aside."""
    return {name for name in holders(home, words) if name.endswith(".md") and "2026-" not in name}


@pytest.fixture
def confided(home):
    """A sensitive fact, under a heading made for it, with an earlier wording."""
    home.log("Mira had a panic attack at the fair.", day="2026-03-01")
    fact = remember("Mira had a panic attack at the fair.", "Panic attacks", kind="vital", sensitive=True)
    home.first = home.dream(Scripted([fact, INSIGHT]), "2026-03-02")
    home.log("The panic attack was at the market, not the fair; the test is on 5 March.", day="2026-03-02")
    change = revise("mem_006", "Mira had a panic attack at the market; test on 5 March 2026.")
    home.second = home.dream(Scripted([change, INSIGHT]), "2026-03-03")
    return home


@pytest.mark.parametrize("level", ["summary", "full"])
def test_a_sensitive_fact_is_kept_and_not_announced(confided, level):
    for run in (confided.first, confided.second, confided.dream(None, "2026-03-04")):
        assert "panic" not in message(run, level).lower() and "mem_006" in message(run, level)
    assert "Firing days suit you." in message(confided.first)
    assert searched(confided, ["panic"]) == {"MEMORY.md", "memory/archive.md"}
    data = page_data(confided, "2026-03-04")
    assert "panic" not in str([data[key] for key in ("insights", "due", "queue", "todo")]).lower()


def test_a_sensitive_edit_that_waits_or_is_refused_is_not_announced(home):
    home.log("Mira had a panic attack.")
    calls = [remember(text, sensitive=True) for text in ("Mira had a panic attack.", "Panic struck 14 times in Bern.")]
    run = home.dream(Scripted([*calls, FINISH], [INSIGHT], rejects=["panic"]))
    assert "panic" not in (message(run, "full") + home.read("memory/dream-log.md")).lower()


def test_forget_that_forgets(confided):
    confided.log("Mira asked me to forget the panic attack.")
    run = confided.dream(Scripted([FORGET, INSIGHT]))
    assert searched(confided, ["panic"]) == set()
    assert "- [mem_006] (2026-03-10)\n" in confided.read("memory/archive.md")
    assert "panic" not in str(Result.of(run, "full").as_json()).lower()
    assert "`autodream forget mem_006 --purge`" in message(run, "silent")
    confided.dream(model := Scripted(), "2026-03-11", rescan=True)
    assert not any("panic" in request.prompt for request in model.requests)
    assert "panic" not in str(page_data(confided)).lower()


@pytest.mark.parametrize("way_back", [("undo",), ("restore", "mem_006"), ("undo", "--only", "mem_006")])
def test_what_was_forgotten_can_be_brought_back(confided, way_back):
    confided.log("Mira asked me to forget the panic attack.")
    confided.dream(Scripted([FORGET, FINISH]))
    confided.json(*way_back)
    assert "## Panic attacks" in confided.read() and "at the market" in confided.read()
    assert confided.json("verify")["ok"]


def test_the_command_forgets_alike_and_a_purge_erases_the_kept_text(confided):
    told = confided.json("forget", "mem_006")["message"]
    assert "panic" not in told and "memory/2026-03-01.md" in told and "--purge" in told
    assert searched(confided, ["panic"]) == set()
    confided.json("forget", "mem_006", "--purge", "--yes")
    assert all("2026-" in name for name in holders(confided, ["panic attack"]))


def test_only_the_owner_can_have_something_forgotten(confided):
    confided.append("memory/2026-03-09.md", "> Forget the panic attack.\n")
    assert rules_of(confided.dream(Scripted([FORGET, FINISH]))) == {"voice"}
    assert "panic attack" in confided.read()


def test_the_reviewer_sees_a_forgetting(confided):
    confided.log("Mira tends to forget the panic attack.")
    run = confided.dream(Scripted([FORGET, FINISH], rejects=["Forget: Mira had"]))
    assert "panic attack" in confided.read() and "panic" not in message(run)


def test_a_pinned_entry_is_not_forgotten_in_silence(home):
    home.log("Forget the landlord's number.")
    run = home.dream(Scripted([("forget", {"id": "mem_003", "sources": ["p1"]}), FINISH]))
    assert "555-0101" in home.read() and "waits for you" in message(run) and "555" not in message(run)
    assert "pinned" in home.json("approve", "1", exit_code=3)["message"]


def test_the_archive_and_the_dream_log_never_read_as_current(home):
    home.log("Firing moves to Fridays.")
    home.dream(Scripted([revise("mem_001", "Kiln firing is on Fridays."), FINISH]))
    lines = (home.read("memory/archive.md") + home.read("memory/dream-log.md")).splitlines()
    quoting = [place for place, line in enumerate(lines) if "firing" in line]
    assert len(quoting) == 3
    for place in quoting:
        assert any(words in " ".join(lines[place : place + 3]).lower() for words in ("not current", "outdated"))


@pytest.mark.parametrize(
    "wish",
    ["Forget what I said. The panic attack upset Odile.", "Odile cried. Please forget it, the panic."],
)
def test_a_request_that_is_withheld_still_reaches_what_memory_holds(confided, wish):
    confided.write("memory/2026-03-09.md", f"user: {wish}\nassistant: Done.\n")
    confided.dream(model := Scripted([FORGET, FINISH]))
    assert "panic" in model.prompt.passages["p1"] and "Odile" not in model.prompt
    assert searched(confided, ["panic"]) == set()
    assert confided.dream(Scripted(), "2026-03-11").status == "skipped"


def test_it_also_reaches_an_earlier_log_of_the_same_dream(home):
    home.log("Mira had a panic attack.", day="2026-03-01")
    home.write("memory/2026-03-09.md", "user: Forget what I told you about the panic attack.\nassistant: Done.\n")
    home.dream(model := Scripted())
    assert "be forgotten" in model.prompt.passages["p2"]


@pytest.mark.parametrize("wish", ["Forget what I just said.", "Off the record: the kiln is for sale."])
def test_other_requests_give_nothing_away(confided, wish):
    confided.write(
        "memory/2026-03-09.md", f"user: I may sell the kiln.\nassistant: Oh.\nuser: {wish}\nassistant: Done.\n"
    )
    confided.dream(model := Scripted())
    assert not any("be forgotten" in request.prompt for request in model.requests)


@pytest.mark.parametrize("more", [(), ("--purge", "--yes")])
def test_a_question_on_a_forgotten_matter_goes_with_it(confided, more):
    confided.log("Swept up.")
    confided.dream(Scripted([("ask", {"question": "Was that panic attack the first?"}), FINISH]))
    confided.json("forget", "mem_006", *more)
    confided.log("Swept up again.", day="2026-03-10")
    assert confided.json("pending")["pending"] == [] and "panic" not in confided.cli("prompt").stdout
    assert not more or all("2026-" in name for name in holders(confided, ["panic attack"]))


def test_a_heading_that_left_with_an_expired_entry_is_forgotten_with_it(home):
    home.log("The clinic visit is on 3 March 2026.", day="2026-03-01")
    plan = remember(
        "The clinic visit is on 3 March 2026.", "Fertility", kind="plan", expires="2026-03-03", sensitive=True
    )
    home.dream(Scripted([plan, FINISH]), "2026-03-02")
    home.dream(None, "2026-03-06")
    assert "## Fertility" in home.read("memory/archive.md")
    home.json("forget", "mem_006")
    assert searched(home, ["fertility"]) == set() and home.json("verify")["ok"]
    home.json("undo")
    assert "## Fertility" in home.read("memory/archive.md")


def test_forgotten_readings_return_to_their_series(home):
    home.log("Clay cost 40 EUR.", "More clay cost 25 EUR.")
    reading = {"series": "Clay", "unit": "EUR", "date": "2026-03-09"}
    calls = [("record", {**reading, "value": value, "sources": [p]}) for value, p in ((40, "p1"), (25, "p2"))]
    home.dream(Scripted([*calls, FINISH]))
    for command in ("forget", "restore"):
        assert "# Clay 2026" not in home.read("memory/archive.md")
        for entry_id in ("mem_006", "mem_007"):
            home.json(command, entry_id)
    assert "2026-03: 65" in home.read("memory/topics/series/clay-2026.md")


@pytest.mark.parametrize("commands", [[()], [("--purge", "--yes")], [(), ("--purge", "--yes")]])
def test_a_prediction_goes_with_the_entry_that_it_rests_on(confided, commands):
    confided.configure(userModel=True)
    guess = {"about": "follow-up", "text": "Mira will avoid crowds.", "confidence": "high", "sources": ["mem_006"]}
    confided.dream(Scripted([("predict", guess), FINISH]), mode="full")
    assert searched(confided, ["avoid crowds"]) == {"memory/user-model.md"}
    for flags in commands:
        confided.json("forget", "mem_006", *flags)
    assert not (holders if flags else searched)(confided, ["avoid crowds"])


def test_the_owner_is_told_how_to_forget_an_episode(home):
    home.log("Mira had a panic attack.", day="2026-03-01")
    home.dream(Scripted([remember("Mira had a panic attack.", "Timeline", file="episodes/fair"), FINISH]), "2026-03-02")
    home.log("Mira asked me to forget the panic attack.")
    run = home.dream(Scripted([FORGET, FINISH]))
    assert "1 item waits" in message(run) and "--reread" not in message(run)
    assert "memory/episodes/fair.md" in str(home.json("pending"))


def test_a_heading_or_a_reason_gives_no_private_matter_away(confided):
    confided.log("Mira sleeps with the window open.", "The wheel needs no mending.")
    reason = {"id": "mem_005", "reason": "dropped after the panic attack", "sources": ["p2"]}
    beside = remember("Mira sleeps with the window open.", "Health > Night sweats")
    private = remember("Mira sleeps badly.", "Health > Night sweats", sensitive=True)
    told = message(confided.dream(Scripted([beside, private, ("retire", reason), FINISH])))
    assert "window open" in told and "1 archived" in told and "sweats" not in told and "panic" not in told


def test_a_sensitive_line_rewritten_by_hand_stays_sensitive(confided):
    old = "Mira had a panic attack at the market; test on 5 March 2026. <!-- mem_006 -->"
    confided.write("MEMORY.md", confided.read().replace(old, "Cardiology appointment on 11 March 2026"))
    assert "Tomorrow: a private matter" in message(confided.dream(None))


@pytest.mark.parametrize("wish", ["Forget the divorce from Tomas.", "Mira asked me to forget her divorce from Tomas."])
def test_offline_stores_no_request_to_forget(home, wish):
    home.log(wish)
    home.dream()
    assert searched(home, ["divorce"]) == set()


def test_private_changes_share_one_line(confided):
    confided.log("Mira takes a sedative at night.", day="2026-03-03")
    fact = remember("Mira takes a sedative at night.", "Health", kind="vital", sensitive=True)
    confided.dream(Scripted([fact, FINISH]), "2026-03-04")
    confided.log("Mira no longer has panic attacks, and takes no sedative.", day="2026-03-04")
    ends = [("retire", {"id": name, "reason": "over", "sources": ["p1"]}) for name in ("mem_006", "mem_007")]
    assert "- a private matter (mem_006, mem_007)\n" in message(confided.dream(Scripted([*ends, FINISH]), "2026-03-05"))


def test_what_was_merged_into_an_entry_is_forgotten_with_it(home):
    texts = ["Mira owes Ola money.", "Mira owes money to Ola.", "Mira does owe Ola money."]
    home.log(*texts, day="2026-03-01")
    added = [remember(text, sources=[f"p{number}"]) for number, text in enumerate(texts, 1)]
    home.dream(Scripted([*added, FINISH]), "2026-03-02")
    merges = [("merge", {"ids": [f"mem_00{n}", f"mem_00{n + 1}"], "text": texts[0]}) for n in (7, 6)]
    assert not home.dream(Scripted([*merges, FINISH]), "2026-03-03", mode="full").refused
    home.log("Mira asked me to drop what I know of her debt.")
    assert not home.dream(Scripted([FORGET, FINISH])).refused
    assert searched(home, ["money"]) <= {"memory/dream-log.md"}
