"""Edits that a strong model made on two invented workspaces. Each must get through the tools and the verifier."""

import pytest

from support import FINISH, Scripted, remember, revise

# The entry that is replaced, if any; the new text; the passages, by the day of their log.
EDITS = [
    (
        "| Dunmarrow Freight | Harlan Voske | 45 days |",
        "| Dunmarrow Freight | Perpetua Nkemi, p.nkemi@example.com (replaced Harlan Voske, 2026-11-09) | 45 days |",
        {"11-09": "Harlan is leaving. Our contact at Dunmarrow is now Perpetua Nkemi, p.nkemi@example.com."},
    ),
    (
        "Day rate is £640 plus VAT.",
        "Day rate is £700 plus VAT, from November 2026 work (was £640).",
        {"11-04": "The day rate goes up to £700 plus VAT, starting with this month's work."},
    ),
    (
        "Accountant is Osric Bellamy.",
        "Accountant is Thandeka Moyle, 555-0163, same firm as Osric Bellamy, who retired at the end of November 2026.",
        {"11-18": "Osric is retiring at the end of the month. Our accountant is now Thandeka Moyle, 555-0163."},
    ),
    (
        "Pellworth deploys go out Tuesday evenings.",
        "Pellworth deploys go out Thursday evenings after 19:30 (since 2026-11-19).",
        {"11-12": "Pellworth deploys move to Thursday evenings, after 19:30, starting next week."},
    ),
    (
        "[ ] Transfer the studio domain",
        "[x] Transfer the studio domain (done 2026-11-16)",
        {"11-16": "16:30 — Domain transfer completed. The old registrar sent three emails begging us to stay."},
    ),
    (
        "",
        "Launch is 8 February 2027 (put back from 18 January by the second hall refit).",
        {"10-30": "Vexley launch is 18 January.", "11-23": "The refit is behind: launch is put back to 8 February."},
    ),
    (
        "",
        "Marit can't take anything before 09:30 or after 15:00.",
        {"10-30": "Marit does both school runs and can't take anything before half nine or after three."},
    ),
    (
        "",
        "Solveig's birthday is 23 March; nudge Marit ten days ahead, on 13 March.",
        {"11-08": "Solveig's birthday is 23 March, and Marit would like a nudge ten days ahead."},
    ),
    (
        "",
        "Friday 4 December 2026, 14:00: Wen's salary review.",
        {"11-26": "Wen's salary review is set for next Friday, the 4th, at 14:00."},
    ),
    (
        "",
        "Thursday 10 December 2026, 18:00: Isla's winter concert.",
        {"11-26": "Isla's winter concert is two weeks from today at 18:00 in the school hall."},
    ),
    (
        "",
        "23 December 2026 to 3 January 2027: studio closed.",
        {"11-23": "The studio will be closed from 23 December to 3 January."},
    ),
    ("", "14 to 29 January 2027: Wen on leave.", {"11-06": "Wen has booked leave for 14 to 29 January."}),
    (
        "每周三晚上八点直播，一般播一个半小时。",
        "每周五晚上八点直播，一般播一个半小时（2026-11-27 起；周三晚上要接送豆豆上游泳课）。",
        {"11-18": "豆豆的游泳课调到了周三晚上，得有人接送，所以从下周起直播改到每周五晚上八点。"},
    ),
    (
        "默认快递是云雀速运。",
        "默认快递是驰鹭快递，首重 6 元，每天下午五点上门（2026-11-24 起）。",
        {"11-23": "决定：默认快递从明天起换成驰鹭快递，首重 6 元，每天下午五点上门。"},
    ),
    ("", "青崖坞肉桂起订量 30000 克（30 公斤）。", {"11-11": "青崖坞的肉桂起订量是 30 公斤，少了不给单独焙一炉。"}),
    (
        "",
        "2026-12-04（周五）上午十点，祁师傅来店里谈明年的联名盖碗。",
        {"11-25": "祁师傅说下周五来店里谈明年的联名盖碗，上午十点到。"},
    ),
]


@pytest.mark.parametrize(("old", "new", "passages"), EDITS, ids=[edit[1][:30] for edit in EDITS])
def test_a_good_edit_lands(empty, old, new, passages):
    entry = f"| Client | Contact | Terms |\n|---|---|---|\n{old}" if old.startswith("|") else f"- {old or 'Be brief.'}"
    empty.write("MEMORY.md", f"# Notes\n\n## Studio\n{entry}\n")
    for day, passage in passages.items():
        empty.log(passage, day=f"2026-{day}")

    def answer(prompt):
        sources = list(prompt.passages)
        return [revise(prompt.id(old[4:12]), new, sources) if old else remember(new, sources=sources), FINISH]

    run = empty.dream(Scripted(answer), today="2026-12-01")

    assert not run.refused
    assert new in empty.read()
