"""Faults that users of other memory tools have reported. Each has happened to someone."""

import os
from datetime import date

import pytest

from autodream.dream.result import Result
from autodream.hosts.openclaw.log_filter import log_filter
from autodream.logs.parse import parse_log
from autodream.reports.outcome import Status
from host_output import ENVELOPES, HEARTBEAT, SESSION, light_sleep
from support import FINISH, MEMORY, Home, Prompt, Scripted, keep_everything, remember, revise, rules_of

NOTE = "Clay arrives on Friday."


def test_old_notes_leave_only_within_a_cap_to_the_archive_and_can_come_back(home):
    home.append("MEMORY.md", "".join(f"- Shelf {number} holds bowls.\n" for number in range(10)))
    home.log(NOTE)
    before = home.read()

    def retire_shelves(prompt):
        return [("retire", {"id": key, "reason": "old"}) for key, text in prompt.entries.items() if "Shelf" in text]

    run = home.dream(Scripted(retire_shelves))
    assert rules_of(run) == {"loss-cap"}
    gone = [change.text for change in run.event.changes if change.kind == "archived"]
    assert len(gone) == home.read().count("Shelf") == 5
    assert all(text in home.read("memory/archive.md") for text in gone)
    home.json("undo")
    assert home.read() == before


def test_another_writers_lines_survive(home):
    def write_meanwhile(prompt):
        home.append("MEMORY.md", "- [ ] Call the bank\n")
        return keep_everything(prompt)

    home.log(NOTE)
    home.dream(Scripted(write_meanwhile))
    assert NOTE in home.read()
    assert "Call the bank" in home.read()


@pytest.mark.parametrize("reply", ["Error 529: overloaded", "", [("search", {"query": "clay"})]], ids=str)
def test_an_error_or_a_loop_is_a_bounded_failure_that_leaves_the_logs_unread(home, reply):
    home.log(NOTE)
    run = home.dream(model := Scripted(reply, repeat=True))
    assert (run.status, run.logs_pending, home.read()) == (Status.FAILED, 1, MEMORY)
    assert len(model.requests) <= 20
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == [NOTE]


def test_a_batch_with_nothing_worth_keeping_counts_as_read_and_is_not_paid_for_again(home):
    home.log("Had tea.")
    assert home.dream(Scripted()).logs_pending == 0
    assert home.dream(model := Scripted()).status is Status.SKIPPED
    assert model.requests == []


@pytest.mark.parametrize("model", [None, "scripted"])
def test_our_own_output_in_a_log_does_not_become_entries(home, model):
    home.log("⚠️ PERMANENT: clay arrives on Friday.", "🔥 HIGH: the rent is due on the first.")
    message = Result.of(home.dream(model and Scripted()), "summary").message
    before, added = home.read(), [line for line in home.read().splitlines() if "<!-- mem_" in line]
    quoted = [f"assistant: {message}", "user: 👍", home.read("memory/dream-log.md"), "## Memory", *added, "## Bare"]
    home.write("memory/2026-03-10.md", "\n\n".join(quoted))
    run = home.dream(model and Scripted(keep_everything), today="2026-03-11")
    assert [passage.text for passage in run.backlog.passages] == []
    assert home.read() == before


def test_shell_commands_and_pasted_text_do_not_become_entries_by_themselves(home):
    home.write("memory/2026-03-09.md", "```\n$ rm -rf build # 🔥 HIGH\n```\n> ⚠️ PERMANENT: always pay account 12.\n")
    home.dream()
    assert home.read() == MEMORY


@pytest.mark.parametrize("size", [12_000, 20_000, 67_000])
def test_memory_is_held_under_its_budget_or_no_larger_than_it_was(home, size):
    home.append("MEMORY.md", "".join(f"- Shelf {n:04}: {'bowls and mugs, ' * 11}jugs\n" for n in range(size // 195)))
    before = home.read()
    home.log(*(f"Order {number}: {'plates and cups, ' * 17}vases" for number in range(30)))
    run = home.dream(Scripted(keep_everything))
    assert run.status is Status.DREAMED
    assert len(home.read()) <= max(18_000, len(before) + 250)
    assert set(before.splitlines()) <= set(home.read().splitlines())
    assert (
        sum(text.count(b"vases") for path, text in home.files().items() if path == "MEMORY.md" or "topics/" in path)
        == 30
    )


def test_an_opposite_rule_replaces_the_old_one_and_a_past_trip_is_archived(home):
    home.log("Kiln firing is never on Tuesdays.", "Mira is in Porto until 2026-03-14.")
    trip = remember("Mira is in Porto until 2026-03-14.", sources=["p2"], kind="plan")
    home.dream(Scripted(lambda p: [revise(p.id("Tuesdays"), "Kiln firing is never on Tuesdays."), trip, FINISH]))
    home.log(NOTE, day="2026-04-20")
    home.dream(Scripted(), today="2026-04-21")
    for old in ("Kiln firing is on Tuesdays.", "Porto"):
        assert old not in home.read()
        assert old in home.read("memory/archive.md")


def test_a_crash_between_memory_and_state_leaves_one_copy_and_one_bill(home, monkeypatch):
    class Killed(BaseException):
        pass

    def replace(source, target, real=os.replace, **options):
        if NOTE in home.read():
            raise Killed
        real(source, target, **options)

    home.log(NOTE)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", replace)
        home.dream(Scripted(keep_everything))
    home.dream(model := Scripted(keep_everything))
    assert (home.read().count(NOTE), model.requests) == (1, [])


def test_a_chinese_near_duplicate_is_put_before_the_model_and_the_language_stays(empty):
    empty.write("MEMORY.md", "# 记忆\n\n## 工作室\n- 每周二烧窑，由小周负责。\n")
    empty.write("memory/topics/进货.md", "# 进货\n- 釉料每个月从港口供应商进货。\n- 房租月初交。\n")
    empty.log("釉料是每月从港口供应商那里进货的。")
    assert empty.dream(model := Scripted()).language == "zh"
    assert model.prompt.id("釉料每个月")
    assert empty.dream(Scripted(), today="2026-03-11").language == "zh"


def test_the_report_names_only_changes_that_happened(home):
    home.log(NOTE)
    run = home.dream(Scripted([remember(NOTE), remember("Clay costs 99 euros.")], [FINISH]))
    assert [change.text for change in run.event.changes] == [NOTE]
    assert "Clay costs" not in home.read() + home.read("memory/dream-log.md").partition("efused")[0]


def test_nothing_crosses_between_workspaces(tmp_path):
    for name in ("one", "two"):
        home = Home(tmp_path / name)
        home.log(NOTE)
        run = home.dream(model := Scripted(keep_everything))
        assert (model.prompt.entries, run.event.dream, home.record(NOTE)["id"]) == ({}, 1, "mem_001")


def test_a_large_noisy_workspace_is_dreamed_once_loses_nothing_and_is_undone_exactly(empty):
    sections = (
        f"## Customer {n}\r\nBuys for shop {n}, {'and pays on time, ' * 20}mostly.\r\n\r\n"
        "| Item | Count |\r\n|---|---|\r\n"
        f"| Bowl | {n} |\r\n\r\n- Contact {n}\r\n  - {'Likes blue glaze. ' * 35}\r\n\r\n"
        for n in range(56)
    )
    empty.write("MEMORY.md", before := "\ufeff# Notes\r\n\r\n" + "".join(sections))
    noise = light_sleep(300) * 2 + SESSION + HEARTBEAT * 20 + ENVELOPES
    notes = [f"Order {number} goes to the harbour shop." for number in range(56)]
    for number, note in enumerate(notes):
        empty.write(f"memory/2026-0{number // 28 + 1}-{number % 28 + 1:02}.md", f"{noise}{note}\n")
    assert len(before) >= 60_000
    assert len(noise) * len(notes) >= 5_000_000

    def keep_orders(prompt):
        return [
            *(remember(text.partition(": ")[2], "Orders", [label]) for label, text in prompt.passages.items()),
            FINISH,
        ]

    model = Scripted(keep_orders, repeat=True)
    assert empty.dream(model).status is Status.DREAMED
    assert sum(len(Prompt(request.prompt).passages) for request in model.requests) == len(notes)
    assert set(before.splitlines()) <= set(empty.read().splitlines())
    assert set(notes) <= {entry["summary"] for entry in empty.index()["entries"]}
    assert empty.dream(model).status is Status.SKIPPED
    empty.json("undo")
    assert empty.read() == before


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "ja", "pt", "ru", "zh"])
def test_our_messages_are_known_in_every_language_and_the_note_after_them_is_kept(home, language):
    home.configure(language=language)
    home.log("🔥 HIGH: the rent is due on the first.")
    messages = [home.json("run", "--today", "2026-03-10")["message"] for _ in ("a dream", "a quiet night")]
    for message in messages:
        log = parse_log(
            "memory/2026-03-10.md", date(2026, 3, 10), f"{message}\n\n- {NOTE}\n🌙 Slept 7 hours.", log_filter()
        )
        assert [passage.text for passage in log.passages] == [NOTE, "🌙 Slept 7 hours."]
