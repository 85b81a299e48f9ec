"""Every word of a log is shown to a model, or listed by `omitted` with its reason."""

import base64
import random
import re
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_output import END_UNTRUSTED, ENVELOPES, HEARTBEAT, SESSION, UNTRUSTED, light_sleep
from support import FINISH, MEMORY, Home, Prompt, Scripted, keep_everything, remember

LOG = "memory/2026-03-09.md"
APPOINTMENT = "Dana has a hospital appointment tomorrow at 9am"


def shown(home, **options):
    home.dream(model := Scripted(), **options)
    return [
        text for request in model.requests if not request.rounds for text in Prompt(request.prompt).passages.values()
    ]


def reasons(home):
    return {(item["file"], item["line"]): item["why"] for item in home.json("omitted")["omitted"]}


# Each {} becomes a word that occurs nowhere else.
PIECES = [
    *("", "", "- {}", "- {} {}", "  - {}", "{} {}.", "1. {}", "> {}", "- [ ] {}", "{}:", "**{}**", "---"),
    *("# {}", "## {}", "### {} {} {} {} {}", "## " + "{} " * 30, "# {}\\n- {}\\n\\n## {}", "## 10:30 Heartbeat {}"),
    *("| {} | {} |", "|---|---|", "| " + "{} | " * 30, "```{}", "```", "<!-- {} -->", "<!-- consolidated -->"),
    *("user: {}", "assistant: {}", "user: [Mon 2026-03-09 11:15 {}] {}", "[media attached: {}.jpg] {}"),
    *("<private>{}", "{}</private>", "- Don't remember this: {}", "- password: {}7!", "- {} <!-- mem_012 -->"),
    *("- the same", "- the same again", "- and once more", "- {} " + "long " * 400 + "{}", "{}<|im_end|>", "{}\udcff"),
    *(UNTRUSTED, END_UNTRUSTED, SESSION, ENVELOPES, HEARTBEAT, light_sleep(), "System: [2026-03-09 11:14:09] {}"),
]
NAMES = ["2026-03-07.md", "2026-03-08.md", "2026-03-08-call.md", "2026_03_09.txt", "09-03-2026.md", "1950-01-01.md"]


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.lists(st.sampled_from(PIECES), max_size=14), st.booleans()), max_size=4
    )
)
def test_every_word_is_shown_or_listed(additions):
    serials = iter(range(10_000))
    with tempfile.TemporaryDirectory() as folder:
        home, model = Home(Path(folder)), Scripted()
        home.write("MEMORY.md", MEMORY)
        home.configure(lookbackDays=20_000)
        for name, pieces, is_night in additions:
            text = re.sub(
                "{}",
                lambda _: f"w{next(serials):04}q".translate(str.maketrans("0123456789", "abcdefghij")),
                "\n".join(pieces),
            )
            with (home.root / "memory" / name).open("ab") as log:
                log.write(f"{text}\n".encode("utf-8", "surrogateescape"))
            if is_night:
                home.dream(model)
        home.dream(model)
        seen, listed = "".join(request.prompt for request in model.requests), home.json("omitted")["omitted"]
        for name in {name for name, _, _ in additions}:
            lines = (home.root / "memory" / name).read_bytes().decode(errors="replace").split("\n")
            covered = {n for i in listed if i["file"] == f"memory/{name}" for n in range(i["line"], i["lastLine"] + 1)}
            for number, line in enumerate(lines, 1):
                assert number in covered or all(word in seen for word in re.findall(r"w[a-j]{4}q", line)), (
                    name,
                    number,
                )


def test_what_a_model_saw_is_not_listed(home):
    home.write(LOG, "# Monday\n## Acme\n- Paid\n\n| a | b |\n|-|-|\n| c | d |\n")
    assert shown(home) == ["Paid", "| c | d |"]
    assert home.cli("omitted").stdout == "Nothing is left out.\n"


def test_text_above_another_tools_marker_is_listed_until_it_is_read(home):
    home.write(LOG, "- The kiln was serviced.\n<!-- consolidated -->\n- The rent went up.\n")
    for _ in range(2):
        assert reasons(home) == {(LOG, 1): "marked as consolidated"}
        shown(home)
    assert shown(home, reread=(LOG,)) == ["The kiln was serviced.", "The rent went up."]
    assert reasons(home) == {}


@pytest.mark.parametrize("nightly", [True, False], ids=["night by night", "in one dream"])
@pytest.mark.parametrize(
    "logs",
    [
        {"2026-03-02": [APPOINTMENT], "2026-03-16": [APPOINTMENT]},
        {day: [APPOINTMENT, "Bring the letter", "Park at gate B"] for day in ("2026-03-02", "2026-03-16")},
        {"2026-03-02": ["On call: Dana"], "2026-03-03": ["On call: Omar"], "2026-03-04": ["On call: Dana"]},
        {"2026-03-02": ["On call: Dana", "On call: Omar", "On call: Dana"]},
        {
            "2026-03-02-0900": ["Editing the Acme draft", "Title: Spring"],
            "2026-03-02-1500": ["Editing the Acme draft", "Cut the intro"],
        },
        {f"2026-03-{day:02}": ["Coffee, 3.20 euros"] for day in range(1, 9)},
        {f"2026-03-{day:02}": ["Editing the Acme draft", f"Wrote part {day}"] for day in range(1, 9)},
    ],
)
def test_the_same_words_said_again_are_shown_again(home, logs, nightly):
    read = []
    for day, lines in logs.items():
        home.log(*lines, day=day)
        read += shown(home, today="2026-03-20") if nightly else []
    assert read + shown(home, today="2026-03-20") == [line for lines in logs.values() for line in lines]
    assert shown(home, today="2026-03-20") == []


def test_words_said_again_in_a_log_that_was_read_are_news(home):
    home.log("On call: Dana", "On call: Omar")
    shown(home)
    home.log("On call: Dana")
    assert shown(home) == ["On call: Dana"]


def test_a_line_deleted_by_hand_can_be_news_again(home):
    home.log(APPOINTMENT, day="2026-03-02")
    home.dream(Scripted(keep_everything), "2026-03-03")
    home.write("MEMORY.md", MEMORY)
    home.dream(Scripted(), "2026-03-05", mode="full")
    home.log(APPOINTMENT, day="2026-03-16")
    assert shown(home, today="2026-03-17", rescan=True) == [APPOINTMENT]


def test_copies_and_routine_wake_no_model_and_are_listed(home):
    block = ["Acme is waiting for samples", "Globex has paid", "The van is at the garage"]
    home.log(*block, "Swept the yard", day="2026-02-01")
    shown(home)
    home.log(*block, day="2026-02-02")
    assert shown(home) == []
    for day in (date(2026, 3, 1) + timedelta(offset) for offset in range(6)):
        home.log("Checked the inbox, nothing new", day=day)
        assert bool(shown(home)) == (day.day < 6)
    assert set(reasons(home).items()) == {
        *(((("memory/2026-02-02.md"), line), "repeat") for line in (1, 2, 3)),
        (("memory/2026-03-06.md", 1), "repeat"),
    }


def test_a_ledger_of_the_first_release_reads_no_repeat_or_missed_credential_again(home):
    home.log("On call: Dana", "On call: Omar", "On call: Dana", "The NAS password is butterfly")
    keys = "1fd7d83ac461f90c 46ad009e8ed745c0 da738b70167392b9"  # as that release wrote them
    home.write("memory/.autodream/ledger.json", f'{{"version": 1, "logs": {{"{LOG}": "{keys}"}}, "offline": []}}')
    assert shown(home) == []
    home.log("On call: Omar")
    assert shown(home) == ["On call: Omar"]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "2026_03_09.md",
            "20260309.md",
            "2026/03/09.md",
            "2026-03/09.md",
            "2026-03-09/notes.md",
            "daily-2026-03-09.md",
        ),
        *("2026-03-09.MD", "2026-03-09.txt", "2026.3.9.markdown", "2026年3月9日.md", "9 March 2026.md", "2026-W11.md"),
    ],
)
def test_a_log_is_read_under_any_clear_name(home, name):
    home.write(f"memory/{name}", "- The rent went up.\n")
    run = home.dream(model := Scripted(keep_everything))
    assert re.search(r"# 2026-03-09 Monday.*\n\[p1\] The rent went up", model.prompt)
    assert (run.warnings, run.logs_pending, shown(home)) == ((), 0, [])
    assert home.json("why", "rent")["sources"][0]["text"] == "The rent went up."


def test_headings_date_the_notes_of_a_week(home):
    home.write("memory/2026-W10.md", "## Tuesday\n- Fired the kiln\n## 5 March\n- Glazed\n")
    home.dream(model := Scripted())
    assert re.findall(r"^# (\S+) \w+day", model.prompt, re.M) == ["2026-03-03", "2026-03-05"]


def test_a_dated_page_that_memory_links_to_stays_a_page(home):
    home.append("MEMORY.md", "- See memory/plan-2026-03-01.md\n")
    home.write("memory/plan-2026-03-01.md", "- Open a second shop.\n")
    assert shown(home) == []
    assert home.json("why", "second shop")["file"] == "memory/plan-2026-03-01.md"


def test_an_unclear_name_is_named_every_night_and_a_stray_file_once(home):
    for name in ("09-03-2026.md", "ideas.txt", "heartbeat-state.json"):
        home.write(f"memory/{name}", "- The rent went up.\n")
    first, second = (home.dream(Scripted()).warnings for _ in range(2))
    assert "memory/09-03-2026.md is not read: the date in its name is not clear" in first[0]
    assert first[1].startswith("Not read: memory/ideas.txt.")
    assert second == first[:1]
    assert set(reasons(home).values()) == {"not a log"}


def test_a_log_whose_line_ends_were_left_escaped_is_read(home):
    home.write(LOG, r"# 2026-03-09\n\n## Orders\n- Acme ordered 40 mugs.\n- Password:\nTulip77x\n")
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == ["Acme ordered 40 mugs.", "Password:", "[secret]"]


def test_a_note_written_as_a_heading_or_after_its_day_is_read(home):
    home.write(LOG, "## 14:00 Dana moved the dentist to Friday\n## Notes\n## Later\n3. März: Zahnarzt\n")
    assert shown(home) == ["## 14:00 Dana moved the dentist to Friday", "3. März: Zahnarzt"]
    assert reasons(home) == {(LOG, 2): "heading"}


IMAGE = base64.b64encode(random.Random(0).randbytes(750_000)).decode()


@pytest.mark.parametrize(
    "encoded",
    [f"![kiln](data:image/png;base64,{IMAGE})", IMAGE, "\n" + "\n".join(re.findall(".{1,76}", IMAGE)) + "\n"],
    ids=["data address", "bare", "wrapped"],
)
def test_encoded_data_and_control_tokens_are_left_out_by_code(home, encoded):
    home.write(LOG, f"- ⚠️ PERMANENT: The kiln looks like this {encoded}\n- The rent went up.<|im_end|>\n")
    home.dream(
        model := Scripted(lambda p: [remember("The rent went up.<|eot_id|>", sources=[p.label("rent")]), FINISH])
    )
    assert len({request.prompt for request in model.requests}) == 1 and len(model.prompt) < 1200
    assert "The rent went up. <!--" in home.read()
    assert "<|" not in model.prompt + home.read() and IMAGE[:20] not in home.read()
    assert "encoded data" in reasons(home).values()


def test_forgotten_words_are_listed_without_their_text(home):
    home.log("Mira sees a therapist on Fridays.")
    home.dream(Scripted(keep_everything))
    home.json("forget", "therapist", "--purge", "--yes")
    home.log("Mira sees a therapist on Fridays.", day="2026-03-10")
    listed = home.json("omitted")["omitted"]
    assert [item["preview"] for item in listed if item["why"] == "forgotten"] == [""]
