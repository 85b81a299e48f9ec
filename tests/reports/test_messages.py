import importlib.util
import json
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta

import pytest
from msgspec import structs

from autodream.errors import Failure, Violation
from autodream.logs.passage import Omitted, Why
from autodream.memory.changes import EntryChange
from autodream.models.protocol import Outage
from autodream.reports.messages import dream_log_report, message, undo_note
from autodream.reports.outcome import Status
from autodream.reports.quoting import contrast, whole
from autodream.store.history import Spending
from autodream.text.languages import languages, load_catalog
from autodream.text.masking import has_secret
from support import FINISH, Scripted, keep_everything, remember, revise

KEY = "sk-ant-" + "a1B2c3D4" * 5


def varied(outcome, **fields):
    """A copy, with each field set in the part of it that has one of that name."""

    def taken(*names):
        return {name: fields.pop(name) for name in names if name in fields}

    workspace = outcome.snapshot.workspace
    workspace = replace(workspace, settings=structs.replace(workspace.settings, **taken("max_chars", "max_lines")))
    operation = replace(outcome.operation, snapshot=replace(outcome.snapshot, workspace=workspace), **taken("origin"))
    operation = operation.recording(
        **taken("dream", "mode", "model", "changes", "usage", "insights", "reflection", "details")
    )
    backlog = replace(outcome.backlog, **taken("unread", "omitted", "days"))
    return replace(
        outcome,
        operation=operation,
        backlog=backlog,
        **(fields | {"status": Status(fields.get("status", outcome.status))}),
    )


def night(home, day, *lines, **options):
    home.log(*lines, day=str(date.fromisoformat(day) - timedelta(days=1)))
    return home.dream(Scripted(keep_everything), day, **options)


def outage(prompt):
    raise Failure("The model's server answered 529: overloaded.")


@pytest.fixture
def first(home):
    home.log("Decided to sell at the Saturday market.", day="2026-01-05")
    home.log("Never stack wet bowls: two cracked.", day="2026-02-09")
    calls = [
        remember("Decided to sell at the Saturday market.", kind="decision"),
        remember("Never stack wet bowls: two cracked.", sources=["p2"], kind="lesson"),
        ("finish", {"reflection": "You are turning a hobby into a trade. You learn from each firing."}),
    ]
    return home.dream(Scripted(calls), "2026-02-10")


@pytest.fixture
def nightly(home, first):
    home.log("Kiln firing moves to Thursdays.", "Mira is allergic to nickel.")

    def judge(prompt):
        return [
            revise(prompt.id("Kiln firing is"), "Kiln firing is on Thursdays."),
            remember("Mira is allergic to nickel.", sources=["p2"], kind="vital"),
            ("finish", {"insights": ["The kiln sets the rhythm of your week."]}),
        ]

    return varied(home.dream(Scripted(judge)), usage=Spending(1, 5200, 410, 0, 0.0073))


@pytest.fixture
def failed(home, first):
    home.log("Kiln firing moves to Thursdays.")
    return home.dream(Scripted(outage))


def test_first(first, snapshot):
    assert message(first) == snapshot


def test_fresh(empty, snapshot):
    fresh = empty.dream()
    assert message(fresh) == snapshot
    assert "30 3 * * *" in message(varied(fresh, schedule="30 3 * * *"))


def test_nightly(nightly, snapshot):
    assert message(nightly) == snapshot


def test_dream_log(home, nightly, snapshot):
    assert home.read("memory/dream-log.md") == snapshot


def test_quiet(home, nightly, snapshot):
    messages = [message(home.dream(today=f"2026-03-{day}")) for day in (11, 12, 13, 14)]
    assert messages[0] == snapshot
    recalled = [text.split("\n")[3] for text in messages]
    assert len(set(recalled)) == 3  # the one task, and two memories


def test_weekly(home, nightly, snapshot):
    assert message(night(home, "2026-03-15", "Noor now helps with glazing.")) == snapshot


def test_milestone(home, snapshot):
    home.write("MEMORY.md", "# Memory\n\n## Studio\n" + "".join(f"- Shelf {n} holds cups.\n" for n in range(99)))
    home.write("memory/dream-log.md", "## 🌙 Dream #1 — 2026-01-01\n" * 28)
    home.dream(today="2026-03-09")
    assert message(night(home, "2026-03-10", "Noor now helps with glazing.")) == snapshot
    assert "Streak: 2 days in a row" in home.read("memory/dream-log.md")


def test_full(home, nightly, snapshot):
    model = Scripted(
        lambda prompt: [
            ("link", {"ids": [prompt.id(words) for words in ("Kiln firing", "Glaze", "wet bowls", "Saturday")]}),
            FINISH,
        ]
    )
    assert message(home.dream(model, "2026-03-11", "full")) == snapshot


def test_failed(failed, snapshot):
    assert message(failed) == message(failed, "silent") == snapshot


def test_a_stop_after_a_commit_says_what_was_kept(nightly):
    stopped = varied(nightly, failure=Failure("The deadline passed."), unread=dict.fromkeys("abcd", Why.UNREADABLE))
    partial, failure = (message(varied(stopped, status=status), "silent") for status in ("partial", "failed"))
    for text in (partial, failure):
        assert all(part in text for part in ("The deadline passed.", "4 logs are still unread", "nickel", "undo"))
    assert "resume" in partial
    assert "is saved" in failure
    assert "intact" not in failure


def test_a_dry_run_offers_no_undo(home):
    text = message(night(home, "2026-03-10", "Noor now helps with glazing.", dry_run=True))
    assert "nothing was written" in text
    assert "undo" not in text


def test_silence_is_broken_only_by_what_needs_the_owner(home, nightly):
    assert message(varied(nightly, warnings=["A log is unreadable."]), "silent") == "NO_REPLY"
    assert "over budget" in message(varied(nightly, max_lines=5), "silent")
    home.write("MEMORY.md", home.read().replace("- ⚠️ PERMANENT: never fire the kiln unattended.\n", ""))
    assert message(home.dream(today="2026-03-11"), "silent").count("autodream restore") == 1


def test_an_early_run_is_one_line(home, nightly):
    assert message(home.dream(if_due=True)) == "No dream is due yet."


@pytest.mark.parametrize(
    ("mark", "advice"), [("", "--mode full"), ("NEVER ", "--mode full"), ("📌 PIN: ", "Protected text alone")]
)
def test_an_oversized_file_names_what_the_host_drops(empty, mark, advice):
    # Four sections of about 7,000 characters: the host cuts from 15,000 to about 23,000.
    lines = "".join(f"- {mark}{{0}} {n} {'word ' * 26}\n" for n in range(49))
    empty.write("MEMORY.md", "".join(f"## {name}\n{lines.format(name)}" for name in ("Ash", "Elm", "Fir", "Oak")))
    for run in (empty.dream(), empty.dream(today="2026-03-11")):
        text = message(run, "silent")
        assert f"drops {len(empty.read().encode('utf-16-le')) // 2 - 20_000:,} characters" in text
        assert "Affected: Fir, Oak." in text
        assert advice in text


def test_a_small_budget_does_not_mean_that_text_is_dropped(nightly):
    assert "still loads all" in message(varied(nightly, max_chars=300))


def test_long_lists_are_bounded_but_the_log_names_every_removal(nightly):
    added = [EntryChange("added", f"mem_{n}", "MEMORY.md", f"Fact {n}", []) for n in range(1000, 4000)]
    gone = [EntryChange("archived", f"mem_{n}", "MEMORY.md", f"Old {n}", [], reason="faded") for n in range(100, 130)]
    busy = varied(nightly, changes=added + gone, warnings=[f"Warning {n}" for n in range(500)])
    report, text = dream_log_report(busy), message(busy)
    assert all(
        f"[{change.id}] No longer current since 2026-03-10: {change.text} (long unmentioned)" in report
        for change in gone
    )
    assert report.count("\n") < 110
    assert text.count("\n") < 35
    assert "3,000 added · 30 archived" in text


@pytest.mark.parametrize(
    "text",
    [
        "x\n## 🌙 Dream #99 — 2020-01-01\r## y\u2028## z",
        "## {{ 7 * 7 }} {count} {% raw %}",
        "```\n<!-- <script>alert(1)</script> \x1b[2J \udcff",
        f"{'pad ' * 31}{KEY}",
        "password:\n\nhunter2x9 Zx81Kq02Lm77 Qq81Kq02Lm78",
    ],
)
def test_quoted_text_stays_text(nightly, text):
    change = EntryChange("revised", "mem_001", "MEMORY.md", text, [], was=text)
    fields = {"insights": [text], "warnings": [text], "refused": [Violation("scope", text)]}
    hostile = varied(nightly, changes=[change], reflection=text, failure=Failure(text), status="partial", **fields)
    heading, *report = dream_log_report(hostile).splitlines()
    assert heading == "## 🌙 Dream #2 — 2026-03-10"
    assert not any("<script" in line for line in report)
    for line in report + message(hostile, "full").splitlines():
        assert not line.lstrip("- ").startswith("## ")
        assert not has_secret(line)
        assert not any(part in line for part in ("49", "sk-ant", "```", "<!--", "\x1b", "\udcff"))


def test_what_is_due_comes_first_and_in_place_of_a_memory(home, nightly):
    home.append("MEMORY.md", "- [ ] Pay the tax bill by 12 March; it is still unpaid\n")
    home.append("MEMORY.md", "\n### Lyon, 13 March 2026\n- Train at 9.\n- Hotel Bellevue.\n")
    assert message(home.dream(today="2026-03-11")).splitlines()[2:] == [
        "🔔 Coming up",
        "- Tomorrow: Pay the tax bill by 12 March; it is still unpaid",
        "- Friday: Lyon, 13 March 2026",
        "",
        "✅ Memory is fine.",
    ]
    night(home, "2026-03-12", "Clay is late.")
    assert "- Overdue: Pay the tax bill" in message(home.dream(today="2026-03-14"))


def test_the_day_on_which_a_list_was_written_is_not_its_deadline(home, nightly):
    home.append("MEMORY.md", "\n## Open items (11 March)\n- [ ] Mend the gutter\n- [ ] Ring Ola by 11 March\n")
    home.append("MEMORY.md", "\n## Lyon, 13 March\n- Train at 9.\n")
    told = [message(home.dream(today=f"2026-03-{day}")) for day in (11, 12, 13)]
    assert "Today: Ring Ola" in told[0] and "Today: Lyon" in told[2]
    assert not any(f"{when}: Mend" in text for text in told for when in ("Today", "Overdue"))


def test_of_a_long_entry_the_sentence_with_the_day_is_told(home):
    about = "Aldous, 79, lives alone above the harbour, and is deaf in the left ear. He likes dominoes and the radio."
    home.append("MEMORY.md", f"- {about} His new carer starts on 12 March 2026.\n")
    assert "- Tomorrow: Aldous … His new carer starts on 12 March 2026.\n" in message(home.dream(today="2026-03-11"))


def test_a_day_is_not_put_before_a_sentence_about_another(home):
    about = "Renew the kiln's insurance by 30 March 2026. Holm Mutual has quoted a little more than it did last year"
    home.append("MEMORY.md", f"- [ ] {about}; their agent rings on 12 March 2026.\n")
    assert "- Tomorrow: Holm Mutual has quoted" in (text := message(home.dream(today="2026-03-11")))
    assert "rings on 12 March 2026 — Renew the kiln's insurance by 30 March 2026\n" in text


def test_a_crowded_message_leaves_out_the_dates_that_it_gave_before(home):
    places = "Lyon", "Turin", "Ghent", "Porto", "Basel", "Split"
    trips = (
        f"- Crates for the gallery in {place} leave on 13 March 2026, packed in straw, with the invoice.\n"
        for place in places
    )
    home.append("MEMORY.md", "".join(trips) + "- [ ] Pay the tax bill by 13 March 2026\n")
    assert message(home.dream(today="2026-03-10")).count("- Friday") == 7
    home.log("Clay is late.", day="2026-03-10")
    text = message(home.dream(Scripted(keep_everything), "2026-03-11"))
    assert len(text) < 700 and "Crates" not in text and "Friday: Pay the tax bill" in text


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Swimming is at 17:00.", "Swimming is at 17:00, but is cancelled.", "but is cancelled"),
        ("[ ] Pay Holm Mills 400", "[x] Pay Holm Mills 460", "Pay Holm Mills 400 → [x] Pay Holm Mills 460"),
    ],
)
def test_a_correction_may_look_like_an_addition_or_a_tick(home, old, new, told):
    home.append("MEMORY.md", f"- {old}\n")
    home.dream(today="2026-03-09")
    home.log(new, *(f"Order {number} has shipped." for number in range(30)))
    run = home.dream(Scripted(lambda prompt: [revise("mem_006", new), *keep_everything(prompt)[1:]]))
    assert told in message(run).partition("Updated")[2].partition("Learned")[0]


def test_no_correction_is_hidden_behind_news(home):
    home.append("MEMORY.md", "".join(f"- Shelf {name} holds cups.\n" for name in "ABCDEFG"))
    home.dream(today="2026-03-09")
    home.log("All shelves hold bowls.", *(f"Order {number} has shipped." for number in range(30)))

    def judge(prompt):
        changes = (revise(prompt.id(f"Shelf {name}"), f"Shelf {name} holds bowls.") for name in "ABCDEFG")
        return [*changes, *keep_everything(prompt)[1:]]

    text = message(home.dream(Scripted(judge)))
    assert all(f"Shelf {name} holds cups. → Shelf {name} holds bowls." in text for name in "ABCDEFG")
    assert "… and 25 more" in text and "30 added · 7 updated" in text


LONG = "Vexley: orders 40 mugs each spring, wants them in crates by the first week of May, {}; contact is Ana Berg."
OPENS, OWES = "Vexley: Opens at 8:00 → Opens at 9:00", "still owes us for last year's crates 40"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("is paid up", "is still unpaid", "Vexley: is paid up → is still unpaid"),
        ("is paid up", "is paid up, likes blue", "Vexley: is paid up + likes blue"),
        ("is paid up, likes blue", "is paid up", "Vexley: − likes blue"),
        ("pays on 9 Oct. Opens at 8:00. Likes blue", "pays on 9 Oct. Opens at 9:00. Likes blue", OPENS),
        ("has paid. Depot: rent 340", "has paid. Depot: rent 340, soon 365", "Vexley: Depot … rent 340 + soon 365"),
        (OWES, f"{OWES} (disputed)", f"Vexley: {OWES} + (disputed)"),
        (OWES, f"{OWES} 000", f"Vexley: {OWES} → {OWES} 000"),
    ],
)
def test_a_long_entry_shows_the_clauses_that_changed(old, new, told):
    assert contrast(LONG.format(old), LONG.format(new)) == told


def test_text_is_cut_only_between_sentences():
    assert whole("The invoice from Dr. Lee is still unpaid. Ask again in May.", 30) == (
        "The invoice from Dr. Lee is still unpaid. …"
    )


def test_a_ticked_task_is_not_counted_as_an_update(home):
    home.log("The wheel is mended.")
    text = message(home.dream(Scripted([revise("mem_005", "[x] Mend the wheel"), FINISH])))
    assert "📝 1 done\n" in text


def test_an_entry_that_is_merged_away_is_not_also_archived(home):
    home.append("MEMORY.md", "- Firing is on Tuesdays.\n")
    calls = [
        ("merge", {"ids": ["mem_001", "mem_006"], "text": "Kiln firing is on Tuesdays."}),
        ("retire", {"id": "mem_002", "reason": "p1 says that it closed", "sources": ["p1"]}),
    ]
    home.log("Harbour Supplies has closed.")
    text = message(home.dream(Scripted([*calls, FINISH]), mode="full"))
    assert "📝 1 merged · 1 archived" in text and "(memory/2026-03-09.md:1 says that it closed)" in text


def test_a_week_has_one_summary(home, nightly):
    days = [f"2026-03-{day}" for day in (11, 12, 13, 14, 15, 15, 16, 17, 18, 19, 20, 21, 23, 24)]
    told = [day for n, day in enumerate(days) if "📅" in message(night(home, day, f"Order {n} has shipped."))]
    assert told == ["2026-03-15", "2026-03-23"]


def test_a_failure_is_told_in_the_owners_language(home, first):
    def no_key(prompt):
        raise Outage("The key was rejected (HTTP 401).", "key")

    home.configure(language="de")
    home.log("Clay is late.")
    cause = load_catalog("de")["causes"]["key"]
    assert f"{cause} (The key was" in message(home.dream(Scripted(no_key)))
    assert cause in home.json("status")["todo"][0]["text"]


@pytest.mark.parametrize("which", ["nightly", "quiet"])
def test_a_message_that_is_copied_into_a_log_is_not_read(home, nightly, which):
    text = message(nightly if which == "nightly" else home.dream(today="2026-03-11"))
    home.write("memory/2026-03-11.md", f"{text}\n\n- Clay is late.\n")
    home.dream(model := Scripted(), "2026-03-12")
    assert list(model.prompt.passages.values()) == ["Clay is late."]


def test_deep_dreaming_details(nightly):
    closest = {"text": "Prefers matte glaze", "gate": "mentions", "value": 2, "needed": 3}
    details = {"staged": 4, "promoted": 0, "closest": closest, "skillDraft": "memory/skill-drafts/glaze.md"}
    gated = varied(nightly, details=details)
    assert "Closest: Prefers matte glaze\nMentions: 2, needs 3" in message(gated)
    assert "glaze.md" not in message(gated)
    nightly.memory.files[details["skillDraft"]] = "draft"
    assert "glaze.md" in message(gated)


def test_every_message_renders_in_every_language(nightly):
    closest = {"text": "Matte", "gate": "score", "value": 0.75, "needed": 0.8}
    busy = varied(
        nightly,
        dream=7,
        model="anthropic/claude-haiku-4-5",
        max_chars=100,
        warnings=["Odd."],
        refused=[Violation("grounded", "No source.")],
        unread={"a": Why.UNREADABLE, "b": Why.TOO_OLD},
        omitted=[Omitted("c", 1, Why.REPEAT, 90, "", 1)],
        details={"staged": 1, "closest": closest, "predictions": 2, "themes": ["Clay"], "gaps": ["Rent"]},
    )
    stories = [
        *(varied(busy, mode=mode) for mode in ("first", "lite", "full")),
        *(varied(busy, status=status) for status in ("skipped", "partial", "failed")),
        varied(busy, status="skipped", is_early=True),
        varied(busy, mode="first", changes=[], origin={}, days=[]),
    ]
    texts = []
    for language in languages():
        texts += [message(varied(each, language=language), "full") for each in stories]
        texts += [
            dream_log_report(varied(busy, language=language)),
            undo_note("dream", 7, date(2026, 3, 10), load_catalog(language)),
        ]
    assert len(set(texts)) == len(texts)
    assert not any(part in text for text in texts for part in ("{", "[secret]", "\n\n\n"))


@pytest.mark.parametrize("model", ["offline", "anthropic", "openai"])
def test_a_quiet_night_imports_nothing_heavy(home, model):
    home.dream()
    program = (
        "import json, sys\nfrom autodream.cli.app import app\n"
        "app(['run', sys.argv[1], '--today', '2026-03-11', '--model', sys.argv[2]], standalone_mode=False)\n"
        "print(json.dumps(list(sys.modules)))"
    )
    paths = f"import sys; sys.path[:] = {sys.path!r}\n"
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", paths + program, home.root, model]).decode()
    assert "quiet night" in output
    libraries = {"anthropic", "openai", "tiktoken", "pydantic", "markdown_it", "detect_secrets", "rapidfuzz", "rich"}
    ours = {
        "verify.rules",
        "text.values.support",
        "logs.parse",
        "edits.editor",
        "engines.model",
        "text.detection",
        "cli.exchange",
    }
    ours = {f"autodream.{name}" for name in ours}
    assert all(map(importlib.util.find_spec, ours))
    assert not (libraries | ours) & set(json.loads(output.splitlines()[-1]))
