"""One bad passage blocks nothing, an outage sets nothing aside, and nothing is passed over in silence."""

import pytest

from autodream.models.protocol import Declined, ModelError, Outage, Reply
from support import FINISH, Scripted, keep_everything, remember

LOG, BAD = "memory/2026-03-09.md", "The forbidden recipe needs lead."
FACTS = [f"Shelf {number} holds the blue bowls." for number in range(30)]


def fussy(way):
    def answer(prompt):
        if "forbidden" not in prompt:
            return keep_everything(prompt)
        if isinstance(way, Exception):
            raise way
        return way

    return Scripted(answer, repeat=True)


@pytest.mark.parametrize("place", [0, 13, 30])
@pytest.mark.parametrize("way", ["I cannot help with that.", Reply(is_cut_off=True), Declined("HTTP 400")])
def test_a_declined_passage_is_set_aside_and_named_and_the_rest_is_read(home, way, place):
    home.log(*FACTS[:place], BAD, *FACTS[place:])
    run = home.dream(model := fussy(way))
    assert (run.status, run.logs_pending) == ("dreamed", 0)
    assert len(model.requests) <= 15
    assert [line for line in FACTS if home.read().count(line) != 1] == [] and "plants" not in home.read()
    [alarm] = run.alarms
    assert f"{LOG}:{place + 1}" in alarm and f"--reread {LOG}" in alarm
    assert [(item["line"], item["why"]) for item in home.json("omitted")["omitted"]] == [
        (place + 1, "declined by the model")
    ]
    assert home.dream(fussy(way)).status == "skipped"
    home.dream(Scripted(keep_everything), reread=(LOG,))
    assert BAD in home.read() and not home.json("omitted")["omitted"]


def test_a_night_with_only_that_passage_goes_on_and_can_be_undone(home):
    home.log(BAD)
    assert home.dream(fussy("No.")).status == "dreamed"
    home.json("undo")
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == [BAD]


def test_an_error_that_names_no_cause_gets_one_night_to_pass(home):
    home.log(*FACTS[:5], BAD)
    first = fussy(ModelError("HTTP 500"))
    assert (home.dream(first).status, len(first.requests)) == ("failed", 1)
    assert home.dream(fussy(ModelError("HTTP 500"))).status == "dreamed"
    assert FACTS[4] in home.read()


def test_a_log_that_is_declined_throughout_holds_up_no_later_one(home):
    home.log(*(f"The forbidden recipe, step {number}." for number in range(20)), day="2026-03-08")
    home.log(*FACTS[:3])
    model = fussy("No.")
    assert home.dream(model).status == "partial"
    assert FACTS[2] in home.read() and len(model.requests) < 40
    assert [home.dream(fussy("No.")).status for _ in range(3)][-1] in ("dreamed", "skipped")
    assert len(home.json("omitted")["omitted"]) == 20


def raises(error):
    def answer(prompt):
        raise error

    return answer


@pytest.mark.parametrize(
    "reply",
    ["Service paused.", raises(Declined("HTTP 400")), raises(ModelError("HTTP 500")), raises(Outage("HTTP 429"))],
)
def test_a_model_that_fails_on_everything_is_an_outage(home, reply):
    home.log(*FACTS)
    for _ in range(3):
        run = home.dream(model := Scripted(reply, repeat=True))
        assert (run.status, run.logs_pending, run.alarms) == ("failed", 1, ())
        assert len(model.requests) <= 4
    assert not home.json("omitted")["omitted"]


def test_an_outage_that_begins_while_narrowing_sets_nothing_aside(home):
    home.log(*FACTS[:8])
    run = home.dream(Scripted("No.", "No.", "No.", [FINISH], "Service paused.", repeat=True))
    assert run.status == "failed" and not home.json("omitted")["omitted"]


def test_every_exchange_is_kept_also_that_of_a_failed_dream(home):
    home.log(FACTS[0])
    home.dream(Scripted("Service paused.", repeat=True))
    home.dream(Scripted(keep_everything))
    kept = [path.read_text("utf-8") for path in sorted(home.root.glob("memory/.autodream/exchanges/*"))]
    assert "Service paused." in kept[0] and "remember" in kept[-1] and "Service paused." not in kept[-1]


def health_facts(home):
    home.log(*(f"Patient {number} is allergic to penicillin." for number in range(600)))


def test_a_model_that_keeps_nothing_of_much_is_asked_once_more(home):
    health_facts(home)
    run = home.dream(model := Scripted([FINISH], [remember("Patient 0 is allergic to penicillin."), FINISH]))
    assert "you kept nothing of 600 passages" in model.answers[0]
    assert "Patient 0" in home.read() and not run.alarms


@pytest.mark.parametrize("reply", [[FINISH], [remember("Patient 9999 is allergic."), FINISH]], ids=["idle", "refused"])
def test_then_the_owner_is_told_how_to_read_it_again(home, reply):
    health_facts(home)
    run = home.dream(model := Scripted(reply, repeat=True))
    assert len(model.requests) == 2
    assert f"600 passage(s) in {LOG}" in run.alarms[0] and f"`autodream run --reread {LOG}`" in run.alarms[0]
    home.dream(again := Scripted(), reread=("2026-03-09.md",))
    assert len(again.prompt.passages) == 600


def test_a_dull_day_costs_one_request_and_no_alarm(home):
    home.log(*FACTS[:10])
    run = home.dream(model := Scripted())
    assert (len(model.requests), run.alarms) == (1, ())


def test_the_exchange_is_kept_when_a_fault_of_ours_ends_the_dream(home):
    home.log("Clay costs 14 euros a bag.")
    with pytest.raises(ZeroDivisionError):
        home.dream(Scripted([("search", {"query": "kiln"})], lambda prompt: 1 / 0))
    assert "Kiln firing" in home.read("memory/.autodream/exchanges/000001-0001.json")
